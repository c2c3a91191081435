"""How values print in a template's text: exactly, and bracketed where a reader needs it.

A number whose look depends on its place (negative, a fraction, 1,000 or more) is first written
between two marks. `settle` resolves the marks once the text around them is known.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from jinja2 import Undefined
from sympy import Rational

from quizwright import exact
from quizwright.engine.answers import closed_tex, to_fraction
from quizwright.model import is_readable, listed

_OPEN, _CLOSE = "\x02", "\x03"
_OPERATORS = ("+", "-", "/", r"\times", r"\cdot", r"\div", r"\pm", r"\mp")
_SPACING = re.compile(r"\s|\\left|\\right")
_RATIONAL = (Rational, int, Fraction)


def finalize(value: Any) -> str:
    """Jinja calls this on everything between `<<` and `>>`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Rational):
        return _marked_ratio(value.p, value.q)
    if isinstance(value, list | tuple):
        return ", ".join(map(finalize, value))
    number = _number(value)
    if isinstance(value, _RATIONAL):
        return _marked_ratio(number.numerator, number.denominator)
    tex = closed_tex(value)
    return _mark(rf"\left({tex}\right)" if value.is_Add else tex)


def settle(text: str) -> str:
    first, *rest = text.split(_OPEN)
    pieces, before, in_maths = [first], first, False
    for piece in rest:
        opened = max(before.rfind("\\("), before.rfind("\\["))
        closed = max(before.rfind("\\)"), before.rfind("\\]"))
        in_maths = opened > closed or (in_maths and opened == closed)
        tex, after = piece.split(_CLOSE)
        if tex[0] == "=":
            pieces += ("" if _ends_with("".join(pieces), tex[1:]) else tex), after
        else:
            pieces += (_in_maths(tex, before, after) if in_maths else _in_prose(tex)), after
        before = after
    return "".join(pieces)


def _ends_with(text: str, tex: str) -> bool:
    return _SPACING.sub("", text).endswith(_SPACING.sub("", tex))


def _in_maths(tex: str, before: str, after: str) -> str:
    is_negative, is_base = tex[0] == "-", after.lstrip(" ").startswith("^")
    if is_negative and (is_base or before.rstrip().endswith(_OPERATORS)):
        return _bracketed(tex)
    return _bracketed(tex) if is_base and "\\" in tex else tex


def _in_prose(tex: str) -> str:
    return rf"\({tex}\)" if "\\" in tex else tex.replace("{,}", ",").replace("-", exact.MINUS)


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"


def _mark(tex: str) -> str:
    return tex if tex.replace(".", "").isdigit() else f"{_OPEN}{tex}{_CLOSE}"


@lru_cache(maxsize=16384)
def _marked_ratio(numerator: int, denominator: int) -> str:
    return _mark(exact.exact_tex(Fraction(numerator, denominator)))


def _number(value: Any) -> Fraction:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    number = to_fraction(value, "a printed value")
    if number is None:
        raise ValueError(f"cannot print {value}, which is not a real number")
    return number


def _is_exact_at(value: Any, decimals: int) -> bool:
    return isinstance(value, _RATIONAL) and exact.is_exact_at(value, decimals)


def places(value: Any, least: int) -> str:
    """The exact value, padded with zeros: `0.20`. A list is padded entry by entry."""
    if isinstance(value, list | tuple):
        return ", ".join(places(item, least) for item in value)
    return rounded(value, least) if _is_exact_at(value, least) else finalize(value)


def rounded(value: Any, decimals: int = 3) -> str:
    """The rounded value alone; the text must say that it is approximate."""
    return _mark(exact.fixed_tex(_number(value), decimals))


def approx(value: Any, decimals: int = 3) -> str:
    r"""`= 0.15`, or `\approx 0.211` where rounding changes the value."""
    if _is_exact_at(value, decimals):
        return f"= {finalize(value)}"
    return rf"\approx {rounded(value, decimals)}"


def result(value: Any, decimals: int = 3) -> str:
    r"""Like `approx`, with the exact value first: `= \frac{19}{90} \approx 0.211`."""
    rounding = approx(value, decimals)
    is_rational = isinstance(value, _RATIONAL)
    shown = finalize(value) if is_rational else closed_tex(value)
    if _is_exact_at(value, decimals) or not is_readable(shown):
        return rounding
    # The text may have just written a closed form itself; `settle` then leaves it out.
    return f"= {shown} {rounding}" if is_rational else f"{_mark(f'= {shown} ')}{rounding}"


def fraction(value: Any) -> str:
    r"""`\frac{9}{10}` even where a decimal would do."""
    return _mark(exact.fraction_tex(value)) if isinstance(value, _RATIONAL) else finalize(value)


def paren(value: Any) -> str:
    """Always bracketed, as in `2(0.45)`; a list becomes a vector."""
    return _bracketed(finalize(value))


def signed(value: Any, symbol: str = "") -> str:
    r"""A further term of a sum: `+ 3`, `- 2\beta`, `+ \beta`, or nothing for 0."""
    if not _number(value):
        return ""
    return f"{'-' if value < 0 else '+'} {times(abs(value), symbol)}"


def times(value: Any, symbol: str) -> str:
    """A multiple of a symbol: `2x`, `x`, `-x` or `0`."""
    if not symbol or not _number(value):
        return finalize(value)
    if abs(value) == 1:
        return symbol if value == 1 else f"-{symbol}"
    return finalize(value) + symbol


def money(value: Any) -> str:
    r"""`\$1,250` or `\$1,250.50`, never rounded."""
    amount = places(abs(value), 0 if _is_exact_at(value, 0) else 2)
    return rf"{exact.MINUS if _number(value) < 0 else ''}\${amount}"


def percent(value: Any) -> str:
    return rf"{finalize(100 * value)}\%"


def series(items: Iterable[Any], conjunction: str = "and") -> str:
    """`a, b and c`."""
    return listed([finalize(item) for item in items], conjunction)


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


FILTERS = {
    function.__name__: function
    for function in (
        *(places, rounded, approx, result, fraction, paren, signed, times),
        *(money, percent, series, upper_first),
    )
}
