"""Changes of scale, exact even where a standard deviation is irrational."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Expr, Rational, S, sqrt

from quizwright.regression.certificate import Record, is_stationary
from quizwright.regression.formulas import sign

_JUST_UNDER_ONE = 1 - Rational(1, 10**30)


def selection_change(before: object, after: object) -> str:
    """What becomes of a predictor, given whether each of two fits selects it."""
    if before:
        return "kept" if after else "lost"
    return "gained" if after else "never"


def standardized_coefficient(q: Rational, r: Rational, lam: Rational) -> Expr:
    """The lasso's coefficient on x/√q."""
    return r / sqrt(q) - sign(r) * lam if r * r > lam * lam * q else S.Zero


class Line(NamedTuple):
    intercept: Rational
    slopes: Sequence[Rational]

    def at(self, point: Sequence[Rational]) -> Rational:
        return sum((b * x for b, x in zip(self.slopes, point, strict=True)), self.intercept)


class Scaler(NamedTuple):
    """The means and standard deviations by which predictors are standardized."""

    means: Sequence[Rational]
    sds: Sequence[Rational]

    def standardized(self, point: Sequence[Rational]) -> list[Rational]:
        return [(x - m) / s for x, m, s in zip(point, self.means, self.sds, strict=True)]

    def in_original_units(self, fit: Line) -> Line:
        slopes = [theta / s for theta, s in zip(fit.slopes, self.sds, strict=True)]
        return Line(fit.intercept - Line(S.Zero, slopes).at(self.means), slopes)


def is_standardized_minimum(data: Record, theta: Expr, slope: Expr, lam: Rational) -> bool:
    """Whether θ is optimal once `data` is standardized, and `slope` on x predicts the same."""
    z = data.scaled(1 / sqrt(data.weight * data.x**2))
    pull = (z.weight * z.x * (z.y - z.fitted(theta))).expand()
    direction = S.One if theta.is_positive else S.NegativeOne if theta else S.Zero
    same_predictions = not (z.fitted(theta) - data.fitted(slope)).expand()
    return same_predictions and is_stationary(pull, direction, lam)


def is_entry_point(data: Record, weight: Expr) -> bool:
    """Whether `weight` is the least weight on |β| at which the minimum is at 0."""
    is_least = not weight or not data.is_minimum(S.Zero, weight * _JUST_UNDER_ONE)
    return is_least and data.is_minimum(S.Zero, weight)
