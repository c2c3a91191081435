"""Habits from other tools that would otherwise reach a student unnoticed."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from quizwright.engine.bank import place_of, read_text
from quizwright.errors import TemplateError
from quizwright.markup.source import CODE

_NOT_PROSE = re.compile(rf"<#(?s:.*?)#>|{CODE.pattern}", re.MULTILINE)
_FLOAT_AS_RATIO = re.compile(r"^[^#\n]*\b((?:Rational|Fraction)\((-?\d*\.\d+)\))", re.MULTILINE)
_HABITS = {
    # As in Pandoc, the dollars of "$5 to $10" and "$<< low >>-$<< high >>" are no pair.
    r"\$(?<!\\\$)(?:\$|(?![\s,.;)|])[^$\n]*(?<![\s\\(])\$(?!\d|<<))": (
        r"write math between \( \) or \[ \], and a dollar sign as \$"
    ),
    r"\{\{(?: +[A-Za-z_]|[A-Za-z_]\w)[^{}\n]*\}\}": "print a value with << >>",
    r"\{%.*?%\}": "write a statement between <% %>, or on a line that starts with %",
    r"\n##?[A-Z][a-z].*": "put a space after a heading's #",
}


def refuse_code_habits(path: Path, namespace: Mapping[str, Any]) -> None:
    """`namespace` is what the file defines."""
    if (draw := getattr(namespace["draw"], "__code__", None)) and "random" in draw.co_names:
        place = place_of(path, "random.", "random(")
        raise TemplateError(f"{place}: draw with rng, since no ID can repeat what 'random' gives.")
    if habit := _FLOAT_AS_RATIO.search(read_text(path)):
        advice = f'{habit[2]} is a float, which is not exact; write exact("{habit[2]}").'
        raise TemplateError(f"{place_of(path, habit[1])}: {advice}")
    if "certify" not in namespace:
        from difflib import get_close_matches

        if close := get_close_matches("certify", namespace, n=1, cutoff=0.8):
            place = place_of(path, f"def {close[0]}(")
            raise TemplateError(f"{place}: nothing calls '{close[0]}'. Did you mean 'certify'?")


def refuse_text_habits(path: Path) -> None:
    source = _NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), read_text(path))
    for pattern, advice in _HABITS.items():
        if habit := re.search(pattern, source):
            line = source.count("\n", 0, habit.end()) + 1
            raise TemplateError(f"{path}:{line}: '{habit[0].strip()}' prints as typed; {advice}.")
