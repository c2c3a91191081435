"""Fits under the conventions of R's glmnet (Gaussian, by default), and its listing of them.

It minimizes RSS/(2n) + λ Σ v_j [α |s_j β_j| + (1 − α)(s_j β_j)²/(2 s_y)], where s_j and s_y are
standard deviations with the divisor n, and the factors v_j are rescaled to average 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Rational, S

from quizwright.exact import decimal_places, fixed, units
from quizwright.regression.moments import Moments, Vector
from quizwright.regression.scaling import Line, Scaler
from quizwright.regression.solver import elastic_net

LISTED_DECIMALS = 3


class Summary(NamedTuple):
    """All that a fit needs of the data. `standardized` has x standardized and y only centered."""

    standardized: Moments
    means: Sequence[Rational]
    sds: Sequence[Rational]
    y_mean: Rational
    y_sd: Rational


def fit(
    data: Summary,
    lam: Rational,
    alpha: Rational = S.One,
    *,
    factors: Sequence[Rational] | None = None,
    standardize: bool = True,
) -> Vector:
    """The intercept, then the slopes. They are in the original units, as `coef` reports them."""
    count = len(data.sds)
    lasso, ridge = [lam * alpha] * count, [lam * (1 - alpha) / data.y_sd] * count
    for j in range(count):
        if factors:
            rescaled = count * factors[j] / sum(factors)
            lasso[j], ridge[j] = lasso[j] * rescaled, ridge[j] * rescaled
        if not standardize:
            lasso[j], ridge[j] = lasso[j] / data.sds[j], ridge[j] / data.sds[j] ** 2
    thetas = elastic_net(data.standardized, lasso, ridge)
    intercept, slopes = Scaler(data.means, data.sds).in_original_units(Line(data.y_mean, thetas))
    return intercept, *slopes


def as_listed(coefficients: Sequence[Rational]) -> Vector:
    return tuple(Rational(units(b, LISTED_DECIMALS), 10**LISTED_DECIMALS) for b in coefficients)


def listing(names: Sequence[str], columns: Sequence[Sequence[Rational]]) -> str:
    """What R prints for `coef(fit, s = ...)`, with a column of rounded values for each λ."""
    rows = ["", "(Intercept)", *names]
    width = max(map(len, rows))
    table = [[row.ljust(width) for row in rows]]
    table += [_column(f"s{number}", column) for number, column in enumerate(columns, 1)]
    title = f'{len(names) + 1} x {len(columns)} sparse Matrix of class "dgCMatrix"'
    return "\n".join([title, *(" ".join(cells).rstrip() for cells in zip(*table, strict=True))])


def _column(head: str, values: Sequence[Rational]) -> list[str]:
    """A zero is a dot, in line with the units digits."""
    decimals = max(decimal_places(value) or 0 for value in values)
    dot = ".".ljust(len(fixed(0, decimals)))
    cells = [head, *(fixed(v, decimals) if v else dot for v in values)]
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]
