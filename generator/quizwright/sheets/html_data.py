"""What the practice page's script is told: each problem's text, bands and named mistakes."""

import re
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec
from markupsafe import Markup

from quizwright.marking import band
from quizwright.markup.plain import to_plain
from quizwright.model import ChoicePart, NumberPart, Part, Problem, WrittenPart
from quizwright.sheets.document import Sheet
from quizwright.sheets.html_prose import prose

# Variants share most of what lies between numbers, paths, fields, formulas and sentences.
_PHRASE_BREAK = re.compile(r'(<mn>[^<]*</mn>|d=\\"[^"]*"|"-?\d[\d/]*"|\},\{|","|<math>|\. )')


def embedded_problems(sheet: Sheet) -> Markup:
    """JSON that is safe inside a `<script>` element, in which each phrase stands only once."""
    phrases: dict[str, int] = {}
    entries = [_entry(problem, phrases, illustrated=True) for problem in sheet.problems]
    # A solution's figures only illustrate it, and drawing them for every spare is slow.
    entries += [_entry(problem, phrases, illustrated=False) for problem in sheet.spares]
    keys = " ".join(entry["key"] for entry in entries)
    embedded = {
        "page": sha256(keys.encode()).hexdigest()[:16],
        "sheetLength": len(sheet.problems),
        "entries": entries,
        "phrases": list(phrases),
    }
    # Only these two can end the element or change how the browser looks for its end.
    return Markup(re.sub(r"(?i)<(?=/script|!--)", r"\\u003c", _json(embedded)))


def part_data(part: Part, problem: Problem | None = None) -> dict[str, Any]:
    common = {"name": part.name, "prompt": _html(part.prompt, problem)}
    if isinstance(part, NumberPart):
        return common | _number_data(part)
    if isinstance(part, ChoicePart):
        return common | _choice_data(part, problem)
    return common | _written_data(part, problem)


def _entry(problem: Problem, phrases: dict[str, int], *, illustrated: bool) -> dict[str, Any]:
    pictured = problem if illustrated else None
    details = {
        "stem": _html(problem.stem, problem),
        "instructions": problem.instructions,
        "parts": [part_data(part, problem) for part in problem.parts],
        "hint": _html(problem.hint, problem),
        "steps": [
            {"label": _html(step.label, inline=True), "html": _html(step.text, pictured)}
            for step in problem.solution_steps
        ],
    }
    pieces = filter(None, _PHRASE_BREAK.split(_json(details)))
    return {
        "key": problem.id or f"{problem.template}-{problem.style}-{problem.variant}",
        "id": problem.id,
        "template": problem.template,
        "title": problem.title,
        "topic": problem.topic,
        "style": problem.style,
        "partCount": len(problem.parts),
        "phrases": [phrases.setdefault(piece, len(phrases)) for piece in pieces],
    }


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
