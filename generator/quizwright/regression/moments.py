"""Centered data on a few correlated predictors, summed up by its moments."""

from collections.abc import Sequence
from itertools import combinations
from math import lcm
from typing import NamedTuple, TypeAlias

from sympy import Rational, S

from quizwright.errors import InputError
from quizwright.regression.certificate import is_stationary

Vector: TypeAlias = tuple[Rational, ...]
Penalty: TypeAlias = Rational | int | Sequence[Rational]
"""One weight for all the coefficients, or one for each."""


class Moments(NamedTuple):
    """XᵀX/n and Xᵀy/n. Its methods serve certificates: the solver uses none of them."""

    gram: Sequence[Sequence[Rational]]
    cross: Sequence[Rational]

    def pulls(self, beta: Sequence[Rational]) -> list[Rational]:
        """Each predictor's mean cross-product with the residuals."""
        return [
            r - explained for r, explained in zip(self.cross, times(self.gram, beta), strict=True)
        ]

    def is_minimum(self, beta: Sequence[Rational], lasso: Penalty, ridge: Penalty = 0) -> bool:
        """Whether β minimizes RSS/(2n) + Σ lasso_j |β_j| + Σ ridge_j β_j²/2."""
        weights = for_each(lasso, len(beta)), for_each(ridge, len(beta))
        return all(
            is_stationary(pull - quadratic * b if quadratic else pull, b, weight)
            for pull, b, weight, quadratic in zip(self.pulls(beta), beta, *weights, strict=True)
        )


def for_each(penalty: Penalty, count: int) -> Sequence[Rational]:
    return penalty if isinstance(penalty, Sequence) else [S(penalty)] * count


def times(matrix: Sequence[Sequence[Rational]], vector: Sequence[Rational]) -> Vector:
    return tuple(
        sum((a * b for a, b in zip(row, vector, strict=True) if a and b), S.Zero) for row in matrix
    )


def correlation_matrix(count: int, correlations: Sequence[Rational]) -> tuple[Vector, ...]:
    """From the correlations of the pairs (1, 2), (1, 3), ..., (2, 3), ..."""
    pairs = list(combinations(range(count), 2))
    if len(correlations) != len(pairs):
        raise InputError(
            f"{count} predictors need {len(pairs)} correlation{'s' * (len(pairs) > 1)}, "
            f"one for each pair, not {len(correlations)}."
        )
    matrix = [[S.One] * count for _ in range(count)]
    for (j, k), correlation in zip(pairs, correlations, strict=True):
        matrix[j][k] = matrix[k][j] = correlation
    require_positive_definite(matrix)
    return tuple(map(tuple, matrix))


def require_positive_definite(gram: Sequence[Sequence[Rational]]) -> None:
    """Exactly then can data have these moments with no predictor a combination of the others."""
    scale = lcm(*(entry.q for row in gram for entry in row))
    rows = [[entry.p * (scale // entry.q) for entry in row] for row in gram]
    # Elimination that multiplies through by each pivot keeps to whole numbers and keeps signs.
    while rows:
        (pivot, *top), *rest = rows
        if pivot <= 0:
            raise InputError(
                "No data has these correlations unless one predictor is a combination of the "
                "others. Move them closer to 0."
            )
        rows = [[pivot * a - row[0] * b for a, b in zip(row[1:], top, strict=True)] for row in rest]
