"""The lasso and ridge penalties of one coefficient vector."""

from typing import NamedTuple

from quizwright.authoring import Answers, Draws, NonNegative, Number, Rational, exacts, require
from quizwright.regression.formulas import sum_of_magnitudes, sum_of_squares

LAMBDAS = exacts("0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1.2 1.4 1.5 1.6 1.8 2 2.4 2.5 3 3.5 4 5 6 8")
SMALL = tuple(Rational(twentieths, 20) for twentieths in range(2, 20))
LARGE = tuple(Rational(tenths, 10) for tenths in range(11, 31))


class Inputs(NamedTuple):
    beta: tuple[Rational, ...]
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs:
    count = rng.pick((2, 3, 3, 4, 4, 5) if case == "mixed-sizes" else (1, 2, 2, 3, 3, 3, 4, 4, 5))
    small = {"all-small": count, "all-large": 0}.get(case)
    if small is None:
        small = rng.integer(1, count - 1)
    sizes = rng.sample(SMALL, small) + rng.sample(LARGE, count - small)
    # One coefficient is always negative, since signs are what the problem tests.
    beta = [-sizes[0], *(-size if rng.chance(1, 3) else size for size in sizes[1:])]
    return Inputs(tuple(rng.shuffled(beta)), rng.pick(LAMBDAS))


def solve(given: Inputs) -> Answers:
    beta, lam = given
    require(beta, "beta needs at least one coefficient.")
    size, square, total = sum_of_magnitudes(beta), sum_of_squares(beta), sum(beta[1:], beta[0])
    lasso, ridge = lam * size, lam * square
    is_large = {abs(b.p) >= b.q for b in beta if b}
    return Answers(
        Number(
            "lasso",
            lasso,
            mistakes={
                "signs-kept": lam * total,
                "squares-for-lasso": ridge,
                "lambda-left-out": size,
            },
            at_least=0,
        ),
        Number(
            "ridge",
            ridge,
            mistakes={
                "sum-squared": lam * total * total,
                "magnitudes-for-ridge": lasso,
                "lambda-left-out": square,
            },
            at_least=0,
        ),
        case="mixed-sizes" if len(is_large) > 1 else "all-large" if any(is_large) else "all-small",
        size=size,
        square=square,
    )


def variant(given: Inputs) -> object:
    # Any fixed order will do, and comparing whole numbers is far quicker than comparing in sympy.
    return sorted((b.p, b.q) for b in given.beta), given.lam
