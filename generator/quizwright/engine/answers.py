"""What a template's `solve` returns: the key of each part, and the values that its text uses."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import sympy
from sympy import Expr, Float, Rational
from sympy.logic.boolalg import BooleanAtom

from quizwright.exact import decimal_places, exact_tex, units
from quizwright.formula import Earlier
from quizwright.model import ClosedForm
from quizwright.plot import Plot

MOST_DRAWN_DECIMALS = 3
_MOST_PINNED_DECIMALS = 12
_IRRATIONAL_DIGITS = 30
# Values recur throughout a bank, and a Fraction is slow to make.
_fraction = lru_cache(maxsize=16384)(Fraction)


def to_fraction(value: Any, what: str) -> Fraction | None:
    """An exact number's value, to 30 digits if irrational; None if it is no real number."""
    if isinstance(value, Rational):
        return _fraction(value.p, value.q)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, float) or (isinstance(value, Expr) and value.has(Float)):
        raise TypeError(
            f"{what} is the float {value}, which is not exact. "
            'Write 0.5 as exact("0.5") and int / int as Rational(a, b), '
            "take functions from sympy, not math, and leave out round()"
        )
    if not isinstance(value, Expr):
        raise TypeError(f"{what} must be an exact number, not {value!r}")
    approximation = value.evalf(_IRRATIONAL_DIGITS, chop=True)
    return Fraction(str(approximation)) if approximation.is_Float or approximation == 0 else None


def closed_tex(value: Expr) -> str:
    """An irrational value as LaTeX. sympy alone would write √87.4 as √2185 over 5."""
    factor, root = value.as_coeff_Mul()
    is_root = root.is_Pow and root.exp == sympy.S.Half and root.base.is_Integer
    if is_root and root.base > 10 and factor.q > 1 and decimal_places(value**2) is not None:
        return rf"{'-' if factor < 0 else ''}\sqrt{{{exact_tex(value**2)}}}"
    return str(sympy.latex(value))


def agrees(key: Any, other: Any) -> bool:
    """Whether a second, perhaps numerical, route matches an irrational key to 12 digits."""
    size, gap = (abs(sympy.N(value, _IRRATIONAL_DIGITS)) for value in (key, key - other))
    return bool(gap * 10**12 <= (size or 1))


class Number:
    """A part answered with a number.

    `mistakes` maps each named mistake to the value that it gives (None where it does not apply).
    `follows` is the key in terms of `earlier` answers. `exam=False` keeps exam style from asking
    the part. `at_least` and `at_most` bound the values that a wrong option could plausibly take.
    """

    def __init__(
        self,
        name: str,
        key: Any,
        *,
        decimals: int = 3,
        mistakes: Mapping[str, Any] | None = None,
        follows: Earlier | None = None,
        exam: bool = True,
        at_least: Any = None,
        at_most: Any = None,
    ) -> None:
        value = to_fraction(key, f"the key of '{name}'")
        if value is None:
            raise ValueError(f"the key of '{name}' is {key}, which is not a real number")
        if decimals not in range(MOST_DRAWN_DECIMALS + 1):
            raise ValueError(
                f"decimals must be from 0 to {MOST_DRAWN_DECIMALS}, not {decimals}, so that Canvas "
                "can mark it. For more digits, ask for a percentage or a smaller unit"
            )
        self.name, self.key, self.value, self.decimals = name, key, value, decimals
        self.mistakes = {
            mistake: number
            for mistake, wrong in (mistakes or {}).items()
            if wrong is not None
            and (number := to_fraction(wrong, f"the mistake '{mistake}'")) is not None
        }
        self.follows, self.exam = follows, exam
        self.at_least = None if at_least is None else to_fraction(at_least, "at_least")
        self.at_most = None if at_most is None else to_fraction(at_most, "at_most")

    @property
    def closed_form(self) -> ClosedForm | None:
        if isinstance(self.key, Rational | int | Fraction):
            return None
        return ClosedForm(str(self.key), closed_tex(self.key))

    @property
    def shows_two_digits(self) -> bool:
        return not self.value or abs(units(self.value, self.decimals)) >= 10

    def add_decimals_as_needed(self) -> None:
        while not self.shows_two_digits and self.decimals < _MOST_PINNED_DECIMALS:
            self.decimals += 1


class Choice:
    """A part answered by picking one of the text's options; True and False name `yes` and `no`.

    `follows` maps options to the condition on `earlier` answers that makes each consistent.
    Exam style can ask a part that has five options.
    """

    def __init__(
        self,
        name: str,
        key: Any,
        *,
        shuffle: bool = False,
        follows: Mapping[str, Earlier] | None = None,
        exam: bool = True,
    ) -> None:
        if isinstance(key, bool | BooleanAtom):
            key = "yes" if key else "no"
        if not isinstance(key, str):
            raise TypeError(f"the key of '{name}' must be an option's name, True or False")
        self.name, self.key, self.shuffle, self.exam = name, key, shuffle, exam
        self.follows = follows or {}


class Multi:
    """A part answered by picking every correct option; at least one is."""

    def __init__(self, name: str, key: Iterable[str], *, shuffle: bool = False) -> None:
        self.name, self.key, self.shuffle = name, frozenset(key), shuffle
        if not self.key:
            raise ValueError(f"'{name}' needs a correct option; offer one that says 'None'")


class Written:
    """A part answered in prose. Its model answer and rubric are in the text."""

    key = None

    def __init__(self, name: str) -> None:
        self.name = name


Ask: TypeAlias = Number | Choice | Multi | Written


class Answers:
    """The parts in order, the case that these inputs fall in, and further values for the text."""

    def __init__(
        self,
        *parts: Ask,
        case: str | None = None,
        figures: Mapping[str, Plot] | None = None,
        **values: Any,
    ) -> None:
        if not parts or not all(isinstance(part, Ask) for part in parts):
            raise TypeError("Answers(...) takes one or more of Number, Choice, Multi and Written")
        self.keys = {part.name: part.key for part in parts}
        if len(self.keys) < len(parts):
            raise ValueError("two parts have the same name")
        self.parts, self.case, self.figures, self.values = parts, case, dict(figures or {}), values
