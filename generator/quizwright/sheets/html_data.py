"""What the practice page's script is told: each problem's text, bands and named mistakes."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Any

import msgspec
from markupsafe import Markup

from quizwright.marking import band
from quizwright.markup.plain import to_plain
from quizwright.model import ChoicePart, NumberPart, Part, Problem, WrittenPart
from quizwright.sheets.html_prose import prose

# Variants share most of what lies between numbers, paths, fields, formulas and sentences.
_PHRASE_BREAK = re.compile(r'(<mn>[^<]*</mn>|d=\\"[^"]*"|"-?\d[\d/]*"|\},\{|","|<math>|\. )')


class Catalog:
    """The page's problems, in which each phrase stands only once."""

    def __init__(self) -> None:
        self._entries: list[dict[str, Any]] = []
        self._phrases: dict[str, int] = defaultdict(count().__next__)

    def add(self, problem: Problem, details: str) -> None:
        pieces = filter(None, _PHRASE_BREAK.split(details))
        self._entries.append(
            {
                "key": problem.id or f"{problem.template}-{problem.style}-{problem.variant}",
                "id": problem.id,
                "template": problem.template,
                "title": problem.title,
                "topic": problem.topic,
                "style": problem.style,
                "partCount": len(problem.parts),
                "phrases": [self._phrases[piece] for piece in pieces],
            }
        )

    def embedded(self, sheet_length: int) -> Markup:
        """JSON that is safe inside a `<script>` element."""
        keys = " ".join(entry["key"] for entry in self._entries)
        embedded = {
            "page": sha256(keys.encode()).hexdigest()[:16],
            "sheetLength": sheet_length,
            "entries": self._entries,
            "phrases": list(self._phrases),
        }
        # Only these two can end the element or change how the browser looks for its end.
        return Markup(re.sub(r"<(?=(?i:/script)|!--)", r"\\u003c", _json(embedded)))


def details(problem: Problem, *, illustrated: bool) -> str:
    """A problem's text and bands, as JSON."""
    pictured = problem if illustrated else None
    return _json(
        {
            "stem": _html(problem.stem, problem),
            "instructions": problem.instructions,
            "parts": [part_data(part, problem) for part in problem.parts],
            "hint": _html(problem.hint, problem),
            "steps": [
                {"label": _html(step.label, inline=True), "html": _html(step.text, pictured)}
                for step in problem.solution_steps
            ],
        }
    )


def part_data(part: Part, problem: Problem | None = None) -> dict[str, Any]:
    common = {"name": part.name, "prompt": _html(part.prompt, problem)}
    if isinstance(part, NumberPart):
        return common | _number_data(part)
    if isinstance(part, ChoicePart):
        return common | _choice_data(part, problem)
    return common | _written_data(part, problem)


def _number_data(part: NumberPart) -> dict[str, Any]:
    mistakes = [
        {"name": mistake.name, "value": str(mistake.value)}
        | {"band": _band(mistake.value, part.decimals)}
        | _feedback(mistake.feedback)
        for mistake in part.mistakes
    ]
    return {
        "kind": "number",
        "answer": _html(part.short_answer, inline=True),
        "decimals": part.decimals,
        "band": _band(part.answer, part.decimals),
        "follows": part.follows,
        "mistakes": mistakes,
    }


def _choice_data(part: ChoicePart, problem: Problem | None) -> dict[str, Any]:
    options = [
        {"name": option.name, "correct": option.correct, "follows": option.follows}
        | {"html": _html(option.text, problem, inline=True)}
        | _feedback(option.feedback)
        for option in part.options
    ]
    return {"kind": "multi" if part.multiple else "choice", "options": options}


def _written_data(part: WrittenPart, problem: Problem | None) -> dict[str, Any]:
    rubric = [{"points": c.points, "html": _html(c.text, inline=True)} for c in part.rubric]
    return {"kind": "written", "model": _html(part.model_answer, problem), "rubric": rubric}


def _band(value: Fraction, decimals: int) -> list[str]:
    return list(map(str, band(value, decimals)))


@lru_cache(maxsize=2048)
def _feedback(markdown: str) -> dict[str, str]:
    return {"feedback": _html(markdown), "plain": " ".join(to_plain(markdown).split())}


def _html(markdown: str, problem: Problem | None = None, *, inline: bool = False) -> str:
    return str(prose(markdown, problem, inline=inline))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
