"""What the practice page's script is told: each problem's text, bands and named mistakes."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

import msgspec

from quizwright.marking import band_units
from quizwright.markup.plain import to_plain
from quizwright.model import ChoicePart, NumberPart, Part, Problem, WrittenPart
from quizwright.sheets.html_prose import CUT, as_phrase, phrased


class Entry(NamedTuple):
    about: dict[str, Any]
    details: bytes
    """JSON, with a `CUT` between phrases."""


class Catalog:
    """The page's problems, in which each phrase stands only once."""

    def __init__(self) -> None:
        self._entries: list[dict[str, Any]] = []
        self._phrases: dict[bytes, int] = defaultdict(count().__next__)

    def add(self, entry: Entry) -> None:
        phrases = list(map(self._phrases.__getitem__, entry.details.split(CUT.encode())))
        self._entries.append(entry.about | {"phrases": phrases})

    def embedded(self, sheet_length: int) -> bytes:
        """JSON that is safe inside a `<script>` element."""
        keys = " ".join(entry["key"] for entry in self._entries)
        embedded = {
            "page": sha256(keys.encode()).hexdigest()[:16],
            "sheetLength": sheet_length,
            "entries": self._entries,
            "phrases": list(map(bytes.decode, self._phrases)),
        }
        # Only these two can end the element or change how the browser looks for its end.
        return re.sub(rb"<(?=(?i:/script)|!--)", rb"\\u003c", msgspec.json.encode(embedded))


def entry_of(problem: Problem, *, illustrated: bool) -> Entry:
    about = {
        "key": problem.id or f"{problem.template}-{problem.style}-{problem.variant}",
        "id": problem.id,
        "template": problem.template,
        "title": problem.title,
        "topic": problem.topic,
        "style": problem.style,
        "partCount": len(problem.parts),
    }
    return Entry(about, _details(problem, problem if illustrated else None))


def _details(problem: Problem, pictured: Problem | None) -> bytes:
    """A problem's text and bands."""
    return msgspec.json.encode(
        {
            "stem": phrased(problem.stem, problem),
            "instructions": problem.instructions,
            "parts": [part_data(part, problem) for part in problem.parts],
            "hint": phrased(problem.hint, problem),
            "steps": [
                {"label": phrased(step.label, inline=True), "html": phrased(step.text, pictured)}
                for step in problem.solution_steps
            ],
        }
    )


def part_data(part: Part, problem: Problem | None = None) -> dict[str, Any]:
    common = {"name": part.name, "prompt": phrased(part.prompt, problem)}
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
        "answer": phrased(part.short_answer, inline=True),
        "decimals": part.decimals,
        "band": _band(part.answer, part.decimals),
        "follows": part.follows,
        "mistakes": mistakes,
    }


def _choice_data(part: ChoicePart, problem: Problem | None) -> dict[str, Any]:
    options = [
        {"name": option.name, "correct": option.correct, "follows": option.follows}
        | {"html": phrased(option.text, problem, inline=True)}
        | _feedback(option.feedback)
        for option in part.options
    ]
    return {"kind": "multi" if part.multiple else "choice", "options": options}


def _written_data(part: WrittenPart, problem: Problem | None) -> dict[str, Any]:
    rubric = [{"points": c.points, "html": phrased(c.text, inline=True)} for c in part.rubric]
    return {"kind": "written", "model": phrased(part.model_answer, problem), "rubric": rubric}


def _band(value: Fraction, decimals: int) -> list[str]:
    return [f"{count}/{10 ** (decimals + 1)}" for count in band_units(value, decimals)]


@lru_cache(maxsize=2048)
def _feedback(markdown: str) -> dict[str, str]:
    plain = " ".join(to_plain(markdown).split())
    return {"feedback": phrased(markdown), "plain": as_phrase(plain)}
