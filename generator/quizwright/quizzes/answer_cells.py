"""Reading one cell of the responses. An entry that is not plainly one answer is a `ValueError`."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, TypeAlias

from quizwright.exact import ascii_signs, exact_text
from quizwright.marking import read_number
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart, Part

Answer: TypeAlias = Fraction | frozenset[int] | None
"""A number or a written part's points, the options picked, or a blank."""
DecimalMark: TypeAlias = Literal[",", "."] | None

_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?|\d{1,2}\.?[- /]?[^\W\d]{3,9}\.?([- ]\d{2,4})?"
    r"|[^\W\d]{3,9}[- ]\d{1,4}"
)
# Spreadsheets count days from 1900, which puts this century's first half here.
_DAY_NUMBERS = range(36_526, 54_789)
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_A_MARK = re.compile(r"[+-]?\d*([.,])\d+")
_BETWEEN_LETTERS = re.compile(r"\bAND\b|[\s,;&+().]")


def decimal_mark(cells: Iterable[str], delimiter: str | None) -> DecimalMark:
    """A comma if the file comes from a spreadsheet that writes decimal commas throughout."""
    numbers = list(filter(None, (_WITH_A_MARK.fullmatch(ascii_signs(cell)) for cell in cells)))
    certain = {number[1] for number in numbers if not _MAYBE_THOUSANDS.fullmatch(number[0])}
    if delimiter == ";" and any(number[1] == "," for number in numbers):
        certain.add(",")
    return "," if delimiter in (";", "\t") and certain == {","} else None


def read_answer(cell: str, part: Part, points: Fraction, mark: DecimalMark) -> Answer:
    text = _narrow(cell)
    if not text:
        return None
    if isinstance(part, ChoicePart):
        return _picked(text, part)
    value = _number(text, mark)
    if isinstance(part, NumberPart):
        if text.isdigit() and value in _DAY_NUMBERS and abs(part.answer) < 1000:
            raise ValueError(
                f"'{text}' may be a date that was a fraction. Type the decimal, or {text}.0"
            )
    elif not 0 <= value <= points:
        raise ValueError(f"a written part takes points from 0 to {exact_text(points)}, not {text}")
    return value


def _narrow(cell: str) -> str:
    """Full-width digits and letters as ASCII. NFKC throughout would read 2² as 22."""
    return "".join(
        unicodedata.normalize("NFKC", c) if "\uff01" <= c <= "\uff5e" else c for c in cell
    ).removeprefix("'")


def _number(text: str, mark: DecimalMark) -> Fraction:
    if _DATE.fullmatch(text):
        raise ValueError(
            f"'{text[:40]}' looks like a date that a spreadsheet made of a fraction. "
            "Type the decimal"
        )
    if mark == "," and _MAYBE_THOUSANDS.fullmatch(ascii_signs(text)):
        if "." in text:
            raise ValueError(f"'{text}' has a point, where the file has decimal commas")
        text = text.replace(",", ".")
    return read_number(text)


def _picked(text: str, part: ChoicePart) -> frozenset[int]:
    offered = OPTION_LETTERS[: len(part.options)]
    letters = _BETWEEN_LETTERS.sub("", text.upper())
    if not letters or not set(letters) <= set(offered) or len(set(letters)) < len(letters):
        raise ValueError(f"'{text[:40]}' is not a letter from A to {offered[-1]}")
    if len(letters) > 1 and not part.multiple:
        raise ValueError(f"'{text}' is several letters, where one is asked. A blank scores 0")
    return frozenset(map(offered.index, letters))
