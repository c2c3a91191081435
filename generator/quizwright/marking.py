"""The one marking rule, shared by every grader and every export."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from quizwright.exact import Ratio, ascii_signs, is_exact_at, parse_exact, units
from quizwright.formula import evaluate
from quizwright.model import ChoicePart, NumberPart

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+", re.ASCII)
_SIGN_AND_CURRENCY = re.compile(r"^([+-]?)\s*\$?\s*")


class Band(NamedTuple):
    """The accepted numbers, edges included. `margin` has one decimal more than `center`."""

    center: Fraction
    margin: Fraction

    def holds(self, value: Fraction) -> bool:
        return abs(value - self.center) <= self.margin


class Mark(NamedTuple):
    credit: Fraction
    mistake: str | None = None
    feedback: str = ""
    follows_through: bool = False


def band_units(value: Ratio, decimals: int) -> tuple[int, int]:
    """A band's center and margin, in tenths of the last place.

    A key that had to be rounded forgives one unit, so that truncating or breaking a tie the
    other way costs nothing. A key that needs no rounding, such as 0 or a count, does not.
    """
    return 10 * units(value, decimals), 5 if is_exact_at(value, decimals) else 15


def band(value: Ratio, decimals: int) -> Band:
    center, margin = band_units(value, decimals)
    scale = 10 ** (decimals + 1)
    return Band(Fraction(center, scale), Fraction(margin, scale))


def stands_apart(wrong: Ratio, key_band: tuple[int, int], decimals: int) -> bool:
    """Whether a wrong value lies outside the key's `band_units`, both exactly and once rounded."""
    (center, margin), bottom = key_band, wrong.denominator
    return bool(abs(wrong.numerator * 10 ** (decimals + 1) - center * bottom) > margin * bottom)


def read_number(entry: str) -> Fraction:
    """Read a student's number. An unreadable or ambiguous one is a `ValueError` that says why."""
    text = _SIGN_AND_CURRENCY.sub(r"\1", ascii_signs(entry).strip())
    grouped, decimal_comma = _GROUPED.fullmatch(text), _DECIMAL_COMMA.fullmatch(text)
    if grouped and decimal_comma:
        raise ValueError(f"{entry!r} could be {text.replace(',', '')} or {text.replace(',', '.')}")
    if grouped or decimal_comma:
        text = text.replace(",", "" if grouped else ".")
    return parse_exact(text)


def mark_number(
    part: NumberPart, value: Fraction, earlier: Mapping[str, Fraction] | None = None
) -> Mark:
    """`earlier` holds the student's own answers by part name, for follow-through credit."""
    if band(part.answer, part.decimals).holds(value):
        return Mark(Fraction(1))
    expected = evaluate(part.follows, earlier) if part.follows and earlier else None
    if expected is not None and band(expected, part.decimals).holds(value):
        return Mark(Fraction(1), follows_through=True)
    matches = [m for m in part.mistakes if band(m.value, part.decimals).holds(value)]
    if not matches:
        return Mark(Fraction(0))
    nearest = min(matches, key=lambda mistake: abs(mistake.value - value))
    return Mark(Fraction(0), nearest.name, nearest.feedback)


def mark_choice(
    part: ChoicePart, picked: Collection[int], earlier: Mapping[str, Fraction] | None = None
) -> Mark:
    """With k correct options, each right pick earns 1/k and each wrong one costs 1/k, down to 0."""
    options = [part.options[index] for index in sorted(set(picked))]
    net = sum(1 if option.correct else -1 for option in options)
    credit = Fraction(max(net, 0), len(part.correct))
    wrong = [option for option in options if not option.correct]
    if len(options) == 1 and wrong and wrong[0].follows and earlier:
        consistent = evaluate(wrong[0].follows, earlier)
        if consistent:
            return Mark(Fraction(1), follows_through=True)
    named = next((option for option in wrong if option.feedback), None)
    return Mark(credit, named.name, named.feedback) if named else Mark(credit)
