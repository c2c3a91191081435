"""Least squares for two coefficients within a diamond or a disc, and the picture of it."""

from itertools import pairwise
from math import ceil, cos, floor, hypot, sin, sqrt, tau
from typing import Literal, NamedTuple, TypeAlias

from sympy import Rational, S

from quizwright.plot import AnyMark, Axis, Dots, Line, Plot, Point, Region, coordinate, ticks_at
from quizwright.regression.formulas import sum_of_magnitudes, sum_of_squares
from quizwright.regression.moments import Moments, Vector, correlation_matrix, times
from quizwright.regression.solver import elastic_net, lasso_path

Method: TypeAlias = Literal["lasso", "ridge"]

_CIRCLE = [(cos(tau * step / 72), sin(tau * step / 72)) for step in range(73)]
_HALVINGS = 30


class Constrained(NamedTuple):
    """`reach` is how far the region extends along each axis."""

    method: Method
    reach: Rational
    least_squares: Vector
    rho: Rational

    @property
    def moments(self) -> Moments:
        gram = correlation_matrix(2, (self.rho,))
        return Moments(gram, times(gram, self.least_squares))

    def spent(self, beta: Vector) -> Rational:
        return sum_of_magnitudes(beta) if self.method == "lasso" else sum_of_squares(beta)

    @property
    def budget(self) -> Rational:
        return self.spent((self.reach,))

    def estimate(self) -> Vector:
        """Exact for the lasso. For ridge it is the exact fit at a λ that is right to 8 digits."""
        if self.spent(self.least_squares) <= self.budget:
            return self.least_squares
        if self.method == "ridge":
            return elastic_net(self.moments, 0, self._ridge_lambda())
        path = lasso_path(self.moments)
        left, right = next(p for p in pairwise(path.knots) if self.spent(p[1].beta) <= self.budget)
        most, least = self.spent(left.beta), self.spent(right.beta)
        return path.at(left.lam + (right.lam - left.lam) * (most - self.budget) / (most - least))

    def _ridge_lambda(self) -> Rational:
        """It solves a quartic, so bisect. Ridge shrinks the sum and the difference separately."""
        first, second, rho, reach = map(coordinate, (*self.least_squares, self.rho, self.reach))
        low, high = 0.0, 2 * hypot(first, second) / reach
        for _ in range(_HALVINGS):
            lam = (low + high) / 2
            along = (first + second) * (1 + rho) / (1 + rho + lam)
            across = (first - second) * (1 - rho) / (1 - rho + lam)
            is_outside = along * along + across * across > 2 * reach * reach
            low, high = (lam, high) if is_outside else (low, lam)
        return Rational(round(high * 10**9), 10**9)

    def is_corner_minimum(self, corner: Vector, slack: Rational = S.One) -> bool:
        """Whether the loss pulls straight out of the region at an axis point.

        A diamond's corner also takes a sideways pull, up to `slack` times the outward one.
        """
        pulls = self.moments.pulls(corner)
        outward, sideways = pulls if corner[0] else pulls[::-1]
        allowed = abs(outward) * slack if self.method == "lasso" else 0
        return bool(outward * sum(corner) >= 0 and abs(sideways) <= allowed)

    def outer_level(self, estimate: Vector) -> Rational:
        """The outermost contour is d₁² + 2ρd₁d₂ + d₂² = this, for d measured from the center.

        It passes through the estimate, unless that is the center itself.
        """
        dx, dy = (a - b for a, b in zip(estimate, self.least_squares, strict=True))
        return dx * dx + 2 * self.rho * dx * dy + dy * dy or (self.reach * 7 / 10) ** 2

    def picture(self, estimate: Vector) -> Plot:
        reach, rho = coordinate(self.reach), coordinate(self.rho)
        center = coordinate(self.least_squares[0]), coordinate(self.least_squares[1])
        size = sqrt(coordinate(self.outer_level(estimate)))
        contours = [_ellipse(center, size * share, rho) for share in (0.4, 0.7, 1)]
        outline = _CIRCLE[:-1:18] if self.method == "lasso" else _CIRCLE[:-1]
        region = tuple((reach * round(u, 6), reach * round(v, 6)) for u, v in outline)
        across, up = (
            _axis(name, [point[j] for point in (*region, *contours[-1])], reach)
            for j, name in enumerate(("First coefficient, β₁", "Second coefficient, β₂"))
        )
        marks: tuple[AnyMark, ...] = (
            Region(region),
            Line(((across.low, 0), (across.high, 0)), "guide"),
            Line(((0, up.low), (0, up.high)), "guide"),
            *(Line(contour, "thin") for contour in contours),
            Dots((center,)),
        )
        return Plot(across, up, marks, equal=True)


def _ellipse(center: Point, size: float, rho: float) -> tuple[Point, ...]:
    """Where d₁² + 2ρd₁d₂ + d₂² = size², for d measured from the center."""
    along, across = size / sqrt(2 * (1 + rho)), size / sqrt(2 * (1 - rho))
    x, y = center
    return tuple((x + along * u + across * v, y + along * u - across * v) for u, v in _CIRCLE)


def _axis(name: str, values: list[float], reach: float) -> Axis:
    low, high = min(values) - reach / 4, max(values) + reach / 4
    steps = range(ceil(low / reach), floor(high / reach) + 1)
    return Axis(name, low, high, ticks_at(reach * step for step in steps), grid=True)
