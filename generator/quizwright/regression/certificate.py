"""Second routes to a key: data, residuals and optimality conditions, and no closed form."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Rational, S


def is_stationary(pull: Rational, beta: Rational, weight: Rational) -> bool:
    """Whether the loss's pull on β (minus its derivative) is a subgradient of weight·|β|."""
    if not beta:
        return bool(abs(pull) <= weight)
    return bool(pull == (weight if beta.p > 0 else -weight))


class Record(NamedTuple):
    """One weighted observation that stands for a whole centered sample of one predictor."""

    weight: Rational
    x: Rational
    y: Rational

    @classmethod
    def with_moments(cls, q: Rational, r: Rational) -> "Record":
        return cls(q, S.One, r / q)

    def scaled(self, c: Rational) -> "Record":
        """The same data with x replaced by cx."""
        return Record(self.weight, c * self.x, self.y)

    def fitted(self, beta: Rational) -> Rational:
        return self.x * beta

    def is_minimum(self, beta: Rational, lasso: Rational, ridge: Rational = S.Zero) -> bool:
        """Whether β minimizes RSS/(2n) + lasso·|β| + ridge·β²/2."""
        pull = self.weight * self.x * (self.y - self.fitted(beta))
        return is_stationary(pull - ridge * beta if ridge else pull, beta, lasso)


class Sample(NamedTuple):
    """Rows of data, fitted with no intercept; add a column of ones with no penalty for one."""

    rows: Sequence[Sequence[Rational]]
    y: Sequence[Rational]

    def residuals(self, beta: Sequence[Rational]) -> list[Rational]:
        return [y - _dot(row, beta) for row, y in zip(self.rows, self.y, strict=True)]

    def rss(self, beta: Sequence[Rational]) -> Rational:
        residuals = self.residuals(beta)
        return _dot(residuals, residuals)

    def is_minimum(
        self, beta: Sequence[Rational], lasso: Sequence[Rational], ridge: Sequence[Rational]
    ) -> bool:
        """Whether β minimizes RSS + Σ lasso_j |β_j| + Σ ridge_j β_j²."""
        residuals, columns = self.residuals(beta), zip(*self.rows, strict=True)
        return all(
            is_stationary(2 * (_dot(column, residuals) - quadratic * b), b, weight)
            for column, b, weight, quadratic in zip(columns, beta, lasso, ridge, strict=True)
        )


def _dot(left: Sequence[Rational], right: Sequence[Rational]) -> Rational:
    return sum((a * b for a, b in zip(left, right, strict=True)), S.Zero)
