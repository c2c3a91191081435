"""The exact lasso, ridge and elastic net for a few correlated predictors, and the lasso's path.

Once the signs of the coefficients are known, the optimality conditions are linear equations. So
both routines search over signs, in sympy's field QQ, which is far quicker than `Rational`.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple, TypeAlias

from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix

from quizwright.regression.moments import (
    Moments,
    Penalty,
    Vector,
    for_each,
    require_positive_definite,
)

_Numbers: TypeAlias = list[Any]


class Knot(NamedTuple):
    lam: Rational
    beta: Vector


class LassoPath(NamedTuple):
    """Straight between its knots, which run from λ = 0 to the smallest λ that empties the model."""

    knots: tuple[Knot, ...]

    def at(self, lam: Rational) -> Vector:
        for left, right in pairwise(self.knots):
            if lam <= right.lam:
                share = (lam - left.lam) / (right.lam - left.lam)
                return tuple(
                    a + share * (b - a) for a, b in zip(left.beta, right.beta, strict=True)
                )
        return self.knots[-1].beta

    def is_optimal(self, moments: Moments) -> bool:
        """Whether every point is a minimum. Along a piece the conditions are linear in λ."""
        middles = [(left.lam + right.lam) / 2 for left, right in pairwise(self.knots)]
        points = [*self.knots, *(Knot(lam, self.at(lam)) for lam in middles)]
        is_whole = not self.knots[0].lam and not any(self.knots[-1].beta)
        return is_whole and all(moments.is_minimum(beta, lam) for lam, beta in points)


def elastic_net(moments: Moments, lasso: Penalty, ridge: Penalty = 0) -> Vector:
    """The minimizer of RSS/(2n) + Σ lasso_j |β_j| + Σ ridge_j β_j²/2; either may be 0."""
    count = len(moments.cross)
    rows = [list(row) for row in moments.gram]
    for j, weight in enumerate(for_each(ridge, count)):
        rows[j][j] += weight
    require_positive_definite(rows)
    gram, cross = [_field(row) for row in rows], _field(moments.cross)
    weights = _field(for_each(lasso, count))
    signs = [_sign(r) * (abs(r) > w) if w else 1 for r, w in zip(cross, weights, strict=True)]
    # Mending only the first broken condition never revisits a pattern (Murty's least-index rule).
    for _ in range(3**count):
        targets = [r - s * w for r, s, w in zip(cross, signs, weights, strict=True)]
        beta = _solve(gram, targets, signs)
        for j in range(count):
            if signs[j]:
                if weights[j] and signs[j] * beta[j] < 0:
                    signs[j] = 0
                    break
            elif abs(pull := cross[j] - _dot(gram[j], beta)) > weights[j]:
                signs[j] = _sign(pull)
                break
        else:
            return _rationals(beta)
    raise ArithmeticError("no pattern of signs meets the optimality conditions")


def lasso_path(moments: Moments) -> LassoPath:
    """The minimizers of RSS/(2n) + λ Σ |β_j| for every λ, followed down from the empty model."""
    require_positive_definite(moments.gram)
    gram, pulls = [_field(row) for row in moments.gram], _field(moments.cross)
    lam, beta = max(map(abs, pulls)), [QQ.zero] * len(pulls)
    knots = [(lam, beta)]
    while lam:
        rates, falls = _direction(gram, beta, pulls, lam)
        # The piece ends when a coefficient reaches 0, a pull reaches ±λ, or λ reaches 0.
        ends = [-b / rate for b, rate in zip(beta, rates, strict=True) if b * rate < 0]
        for pull, fall, side in (
            (p, f, s) for p, f in zip(pulls, falls, strict=True) for s in (1, -1)
        ):
            if side * fall < 1:
                ends.append((lam - side * pull) / (1 - side * fall))
        step = min([lam, *ends])
        beta = [b + step * rate for b, rate in zip(beta, rates, strict=True)]
        pulls = [pull - step * fall for pull, fall in zip(pulls, falls, strict=True)]
        lam -= step
        knots.append((lam, beta))
    return LassoPath(tuple(Knot(QQ.to_sympy(lam), _rationals(beta)) for lam, beta in knots[::-1]))


def _direction(
    gram: list[_Numbers], beta: _Numbers, pulls: _Numbers, lam: Any
) -> tuple[_Numbers, _Numbers]:
    """How fast the coefficients grow, and the pulls fall, as λ falls.

    A coefficient at 0 with a pull of ±λ may enter or not. Several can tie, so each way is tried.
    """
    sides = [_sign(pull) * (abs(pull) == lam) for pull in pulls]
    tied = [j for j, side in enumerate(sides) if side and not beta[j]]
    for signs in product(*((side, 0) if j in tied else (side,) for j, side in enumerate(sides))):
        rates = _solve(gram, [QQ(sign) for sign in signs], signs)
        falls = [_dot(row, rates) for row in gram]
        if all(sides[j] * rates[j] > 0 if signs[j] else sides[j] * falls[j] >= 1 for j in tied):
            return rates, falls
    raise ArithmeticError("the lasso path has no way to go on")


def _solve(gram: list[_Numbers], targets: _Numbers, signs: Sequence[int]) -> _Numbers:
    """Solves the equations of the coefficients that have a sign, with the others held at 0."""
    active = [j for j, sign in enumerate(signs) if sign]
    rows = [[*(gram[j][k] for k in active), targets[j]] for j in active]
    solution = [QQ.zero] * len(signs)
    if active:
        system = DomainMatrix(rows, (len(active), len(active) + 1), QQ)
        for j, row in zip(active, system.rref(method="GJ_dense")[0].to_list(), strict=True):
            solution[j] = row[-1]
    return solution


def _dot(left: _Numbers, right: _Numbers) -> Any:
    return sum((a * b for a, b in zip(left, right, strict=True) if a and b), QQ.zero)


def _sign(value: Any) -> int:
    return int(value > 0) - int(value < 0)


def _field(values: Iterable[Rational]) -> _Numbers:
    return [QQ(value.p, value.q) for value in values]


def _rationals(values: _Numbers) -> Vector:
    return tuple(map(QQ.to_sympy, values))
