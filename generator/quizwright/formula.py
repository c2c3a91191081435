"""How a later answer follows from earlier ones, as data that a quiz record can hold.

A formula is a nested list: `["*", ["number", "2"], ["part", "beta_scaled"]]`.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from quizwright import limits
from quizwright.exact import Ratio, parse_exact

Formula: TypeAlias = Sequence[Any]

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "abs": abs,
    "max": max,
    "min": min,
    "<": operator.lt,
    "=": operator.eq,
    "and": lambda left, right: bool(left and right),
    "not": operator.not_,
}


def evaluate(formula: Formula, answers: Mapping[str, Fraction]) -> Fraction | None:
    """The formula's value (1 or 0 for a condition); None if it lacks an answer or divides by 0."""
    name, *operands = formula
    if name == "number":
        return parse_exact(operands[0], limits.STORED_NUMBER_LENGTH)
    if name == "part":
        return answers.get(operands[0])
    values = [evaluate(operand, answers) for operand in operands]
    if None in values or (name == "/" and not values[1]):
        return None
    return Fraction(_OPERATIONS[name](*values))


def parts_used(formula: Formula) -> set[str]:
    name, *operands = formula
    if name in ("number", "part"):
        return set(operands) if name == "part" else set()
    return set().union(*map(parts_used, operands))


class Earlier:
    """A student's answer to an earlier number part. Arithmetic on it builds a formula."""

    __slots__ = ("formula",)

    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    def __add__(self, other: "Operand") -> "Earlier":
        return _apply("+", self, other)

    def __sub__(self, other: "Operand") -> "Earlier":
        return _apply("-", self, other)

    def __rsub__(self, other: "Operand") -> "Earlier":
        return _apply("-", other, self)

    def __mul__(self, other: "Operand") -> "Earlier":
        return _apply("*", self, other)

    def __truediv__(self, other: "Operand") -> "Earlier":
        return _apply("/", self, other)

    def __rtruediv__(self, other: "Operand") -> "Earlier":
        return _apply("/", other, self)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Earlier":
        return _apply("-", 0, self)

    def __abs__(self) -> "Earlier":
        return _apply("abs", self)

    def __lt__(self, other: "Operand") -> "Earlier":
        return _apply("<", self, other)

    def __gt__(self, other: "Operand") -> "Earlier":
        return _apply("<", other, self)

    def __and__(self, other: "Earlier") -> "Earlier":
        return _apply("and", self, other)

    def __invert__(self) -> "Earlier":
        return _apply("not", self)

    def __bool__(self) -> bool:
        raise TypeError("an earlier answer has no value yet; combine conditions with & and ~")

    def equals(self, other: "Operand") -> "Earlier":
        return _apply("=", self, other)

    def at_least(self, floor: "Operand") -> "Earlier":
        return _apply("max", self, floor)

    def at_most(self, ceiling: "Operand") -> "Earlier":
        return _apply("min", self, ceiling)


Operand: TypeAlias = Earlier | Ratio


def earlier(part: str) -> Earlier:
    """The student's own answer to `part`, for follow-through credit."""
    return Earlier(["part", part])


def _apply(name: str, *operands: Operand) -> Earlier:
    return Earlier([name, *map(_formula, operands)])


def _formula(operand: Operand) -> Formula:
    if isinstance(operand, Earlier):
        return operand.formula
    if not hasattr(operand, "denominator"):
        raise TypeError(
            f"a follow-through formula takes whole numbers and fractions, not {operand}"
        )
    return ["number", f"{operand.numerator}/{operand.denominator}"]
