"""The closed forms that keys come from."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from sympy import Rational, S

Convention: TypeAlias = Literal["rss", "half", "mean", "half-mean"]


def loss_divisor(convention: Convention, n: int) -> int:
    """What a convention divides the residual sum of squares by."""
    return {"rss": 1, "half": 2, "mean": n, "half-mean": 2 * n}[convention]


def sum_of_magnitudes(beta: Iterable[Rational]) -> Rational:
    return sum(map(abs, beta), S.Zero)


def sum_of_squares(beta: Iterable[Rational]) -> Rational:
    return sum((value * value for value in beta), S.Zero)


def sign(value: Rational) -> int:
    # sympy's own sign and Max cost a hundred times as much on a plain rational.
    return int(value.p > 0) - int(value.p < 0)


def soft_threshold(r: Rational, threshold: Rational) -> Rational:
    excess = abs(r) - threshold
    if excess.p <= 0:
        return S.Zero
    return excess if r.p > 0 else -excess


def lasso_coefficient(q: Rational, r: Rational, threshold: Rational) -> Rational:
    """The minimizer of RSS/(2n) + threshold·|β| for one centered or orthogonal predictor."""
    return soft_threshold(r, threshold) / q
