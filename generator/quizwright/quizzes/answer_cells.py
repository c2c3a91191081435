"""Reading one cell of the responses. An entry that is not plainly one answer is a `ValueError`."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal, TypeAlias

from quizwright.exact import ascii_signs, exact_text
from quizwright.marking import band, mark_number, read_number
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart, Part, WrittenPart

Answer: TypeAlias = Fraction | frozenset[int] | None
"""A number or a written part's points, the options picked, or a blank."""
DecimalMark: TypeAlias = Literal[",", "."] | None

_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?|\d{1,2}\.?[- /]?[^\W\d]{3,9}\.?([- ]\d{2,4})?"
    r"|[^\W\d]{3,9}[- ]\d{1,4}"
)
# A date shown as a number. Its two decimals are those of a spreadsheet's Number format.
_SERIAL = re.compile(r"([1-9]\d{3,6})(?:[.,]00)?", re.ASCII)
# Spreadsheets count days from one of these. 3/20 becomes a day of the year in which it is typed.
_DAY_ZEROS = (datetime.date(1899, 12, 30), datetime.date(1904, 1, 1))
_YEARS_OF_TYPING = range(2000, 2050)
_LARGE_KEY = 1000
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
    if isinstance(part, WrittenPart):
        return _points(text, part, points, mark)
    if (serial := _SERIAL.fullmatch(text)) and _may_be_a_date(int(serial[1]), part):
        raise ValueError(
            f"'{text}' may be a date that was a fraction. "
            f"Type the fraction's decimal, or {serial[1]}/1 if the number is meant"
        )
    return _number(text, mark)


def _may_be_a_date(serial: int, part: NumberPart) -> bool:
    """Whether a spreadsheet makes this number of a fraction, and it is no likely answer."""
    marked = mark_number(part, Fraction(serial))
    if marked.credit or marked.mistake:
        return False
    is_outsized = abs(part.answer) < _LARGE_KEY and 10 * abs(part.answer) < serial
    key = band(part.answer, part.decimals)
    return any(is_outsized or key.holds(fraction) for fraction in _fractions_behind(serial))


def _fractions_behind(serial: int) -> Iterator[Fraction]:
    for zero in _DAY_ZEROS:
        if serial > (datetime.date.max - zero).days:
            continue
        date = zero + datetime.timedelta(serial)
        if date.year in _YEARS_OF_TYPING:
            yield from (Fraction(date.month, date.day), Fraction(date.day, date.month))
        if date.day == 1:
            # 7/60, 7/1960 and 1960/7 all become the first of July 1960.
            for year in filter(None, (date.year, date.year % 100)):
                yield from (Fraction(date.month, year), Fraction(year, date.month))


def _points(text: str, part: WrittenPart, points: Fraction, mark: DecimalMark) -> Fraction:
    """A written part's points, or `x/y` for x out of y."""
    halves = ascii_signs(text).split("/")
    if len(halves) != 2 or _DATE.fullmatch(text):
        value = _number(text, mark)
        if not 0 <= value <= points:
            raise ValueError(
                f"a written part takes points from 0 to {exact_text(points)}, not {text}"
            )
        return value
    earned, out_of = (_number(half.strip(), mark) for half in halves)
    if not (out_of and 0 <= earned <= out_of):
        raise ValueError(f"'{text}' is not a score such as 3/4, for 3 out of 4")
    if earned == 1 and out_of == 2 and points not in (1, 2) and part.points != 2:
        raise ValueError(
            f"'{text}' could be half a point or half the points. "
            f"Type 0.5 or {exact_text(points / 2)}"
        )
    return points * earned / out_of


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
