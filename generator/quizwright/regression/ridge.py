"""Ridge regression by exact linear algebra, for the objective RSS + λΣβ²."""

from collections.abc import Sequence

from sympy import QQ, Rational, S
from sympy.polys.matrices import DomainMatrix

from quizwright.errors import InputError
from quizwright.regression.moments import Moments, times
from quizwright.regression.solver import elastic_net

Column = Sequence[Rational]


def mean(values: Column) -> Rational:
    return sum(values, S.Zero) / len(values)


def centered(values: Column) -> list[Rational]:
    center = mean(values)
    return [value - center for value in values]


def sums_of_products(columns: Sequence[Column], y: Column) -> Moments:
    """XᵀX and Xᵀy, not divided by n."""
    return Moments([times(columns, column) for column in columns], times(columns, y))


def ridge_coefficients(sums: Moments, lam: Rational) -> list[Rational]:
    """(XᵀX + λI)⁻¹Xᵀy, with every column penalized; empty where that matrix has no inverse."""
    try:
        return list(elastic_net(sums, 0, lam))
    except InputError:
        return []


class Smoother:
    """(XᵀX + λI)⁻¹XᵀX, which turns least squares coefficients into ridge ones.

    XᵀX is a full matrix with the given eigenvalues, so nothing here works one direction at a time.
    """

    def __init__(self, eigenvalues: Column, lam: Rational) -> None:
        axis = range(1, len(eigenvalues) + 1)
        length = sum(i * i for i in axis)
        # A reflection is orthogonal, and its entries are rational.
        self._directions = _matrix(
            [[int(i == j) - Rational(2 * i * j, length) for j in axis] for i in axis]
        )
        spectrum = DomainMatrix.diag([QQ.from_sympy(value) for value in eigenvalues], QQ)
        gram = self._directions * spectrum.to_dense() * self._directions
        ridge = DomainMatrix.eye(len(axis), QQ).to_dense() * QQ.from_sympy(lam)
        self._matrix = (gram + ridge).lu_solve(gram)

    def trace(self) -> Rational:
        return QQ.to_sympy(sum(self._matrix.diagonal()))

    def scales(self, direction: int, factor: Rational) -> bool:
        """Whether ridge multiplies coefficients along one eigenvector by `factor`."""
        vector = self._directions[:, direction]
        return bool(self._matrix * vector == vector * QQ.from_sympy(factor))


def _matrix(rows: Sequence[Column]) -> DomainMatrix:
    entries = [[QQ.from_sympy(value) for value in row] for row in rows]
    return DomainMatrix(entries, (len(rows), len(rows[0])), QQ)
