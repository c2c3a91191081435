"""Reading, rounding and printing exact numbers, with no float in between."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from quizwright import limits

MINUS = "−"
# Past this, a fraction reads better than the decimal that equals it.
LONGEST_DECIMAL = 8

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?", re.ASCII)
_ASCII_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | dict.fromkeys("⁄∕", "/"))


class Ratio(Protocol):
    """An `int`, a `Fraction` or a sympy `Rational`."""

    @property
    def numerator(self) -> int: ...
    @property
    def denominator(self) -> int: ...


def ascii_signs(text: str) -> str:
    return text.translate(_ASCII_SIGNS)


def parse_exact(text: str, longest: int = limits.NUMBER_LENGTH) -> Fraction:
    """Read a decimal or a fraction. Anything else is a `ValueError` and is never evaluated."""
    if len(text) > longest:
        raise ValueError(f"'{text[:20]}…' is longer than a number's {longest:,} characters")
    match = _NUMBER.fullmatch(ascii_signs(text).strip())
    if not match:
        raise ValueError(f"{text[:40]!r} is not a decimal or a fraction such as 0.45 or 19/90")
    divisor = Fraction(match[2] or 1)
    if not divisor:
        raise ValueError(f"{text!r} divides by zero")
    return Fraction(match[1]) / divisor


def units(value: Ratio, decimals: int) -> int:
    """The value in units of the last decimal place, rounded half away from zero."""
    top, bottom = value.numerator, value.denominator
    magnitude: int = (2 * abs(top) * 10**decimals + bottom) // (2 * bottom)
    return -magnitude if top < 0 else magnitude


def rounded(value: Ratio, decimals: int) -> Fraction:
    return Fraction(units(value, decimals), 10**decimals)


def is_exact_at(value: Ratio, decimals: int) -> bool:
    return not 10**decimals % value.denominator


def decimal_places(value: Ratio) -> int | None:
    """The places that print the value exactly, or None where a fraction is needed."""
    return _places(value.denominator)


@lru_cache(maxsize=4096)
def _places(denominator: int) -> int | None:
    return next((n for n in range(LONGEST_DECIMAL + 1) if not 10**n % denominator), None)


def fixed(value: Ratio, decimals: int, thousands: str = "") -> str:
    """The rounded value in ASCII with exactly these decimals: never `-0.00` or `1e-05`."""
    return fixed_units(units(value, decimals), decimals, thousands)


def fixed_units(count: int, decimals: int, thousands: str = "") -> str:
    """Like `fixed`, for a value in units of the last place."""
    text = str(abs(count)).zfill(decimals + 1)
    if thousands and len(text) > decimals + 3:
        cut = len(text) - decimals
        text = f"{int(text[:cut]):,}".replace(",", thousands) + text[cut:]
    if decimals:
        text = f"{text[:-decimals]}.{text[-decimals:]}"
    return f"-{text}" if count < 0 else text


def fixed_tex(value: Ratio, decimals: int) -> str:
    return fixed(value, decimals, "{,}")


def fraction_tex(value: Ratio) -> str:
    if value.denominator == 1:
        return fixed_tex(value, 0)
    top, bottom = fixed_tex(abs(value.numerator), 0), fixed_tex(value.denominator, 0)
    return rf"{'-' if value.numerator < 0 else ''}\frac{{{top}}}{{{bottom}}}"


def exact_tex(value: Ratio) -> str:
    """The value itself: a short decimal where there is one, else a fraction."""
    places = decimal_places(value)
    return fraction_tex(value) if places is None else fixed_tex(value, places)


def exact_text(value: Ratio) -> str:
    """Like `exact_tex`, in ASCII that `parse_exact` reads back."""
    places = decimal_places(value)
    return f"{value.numerator}/{value.denominator}" if places is None else fixed(value, places)
