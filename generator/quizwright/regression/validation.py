"""Choosing λ from cross-validation errors. Candidates are listed by increasing λ."""

from collections.abc import Sequence
from itertools import pairwise

from sympy import Expr, Rational

from quizwright.errors import InputError


def require_grid(lams: Sequence[Rational]) -> None:
    if any(left >= right for left, right in pairwise(lams)):
        raise InputError("The values of lam must increase.")


def best_place(means: Sequence[Rational]) -> int:
    if means.count(lowest := min(means)) > 1:
        raise InputError("Two values of λ tie for the smallest mean error. Change one.")
    return means.index(lowest)


def one_se_place(means: Sequence[Rational], limit: Expr) -> int:
    """The largest λ whose mean error is at most the limit."""
    return max(place for place, mean in enumerate(means) if mean <= limit)


def follows_the_rules(
    means: Sequence[Rational], squared_error: Rational, best: int, one_se: int
) -> bool:
    """For certificates: tests both choices against every rival, with no root and no search."""
    gaps = [mean - means[best] for mean in means]
    return (
        all(gap > 0 for place, gap in enumerate(gaps) if place != best)
        and gaps[one_se] * gaps[one_se] <= squared_error
        and all(gap * gap > squared_error for gap in gaps[one_se + 1 :])
    )
