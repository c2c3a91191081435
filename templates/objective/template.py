"""The value of a lasso objective under a stated convention."""

from typing import NamedTuple, get_args

from quizwright.authoring import Answers, Count, Draws, NonNegative, Number, Rational, require
from quizwright.regression.formulas import (
    Convention,
    loss_divisor,
    sum_of_magnitudes,
    sum_of_squares,
)


class Inputs(NamedTuple):
    rss: NonNegative
    beta: tuple[Rational, ...]
    lam: NonNegative
    convention: Convention
    n: Count = 10
    intercept: Rational = Rational(0)
    """0 means that the model has none."""
    intercept_penalized: bool = False


def draw(rng: Draws, case: str) -> Inputs:
    convention, n = rng.pick(get_args(Convention)), rng.pick((10, 20, 25, 40, 50))
    beta = [rng.sign() * rng.number("0.1", "1.8", step="0.1") for _ in range(rng.integer(2, 4))]
    # A λ in proportion to the loss term, so that neither term swamps the other.
    is_averaged = convention in ("mean", "half-mean")
    lam = rng.number("0.1", "0.9", step="0.05") if is_averaged else rng.number("1.5", 9, step="0.5")
    intercept = Rational(0) if case == "no-intercept" else rng.number(3, 9, step="0.5")
    rss = rng.number(n, 5 * n)
    return Inputs(rss, tuple(beta), lam, convention, n, intercept, case == "penalized-intercept")


def solve(given: Inputs) -> Answers:
    rss, beta, lam, convention, n, intercept, intercept_penalized = given
    require(beta, "beta needs at least one coefficient.")
    require(intercept or not intercept_penalized, "intercept_penalized needs an intercept.")
    charged = (intercept, *beta) if intercept_penalized else beta
    divisor, size = loss_divisor(convention, n), sum_of_magnitudes(charged)
    fit, penalty, on_intercept = rss / divisor, lam * size, lam * abs(intercept)
    # The convention most easily confused with the stated one.
    other_divisor = {"rss": n, "half": 1, "mean": 2 * n, "half-mean": n}[convention]
    case = "penalized-intercept" if intercept_penalized else "free-intercept"
    return Answers(
        Number(
            "objective",
            fit + penalty,
            mistakes={
                "intercept-skipped": fit + penalty - on_intercept if intercept_penalized else None,
                "intercept-penalized": None
                if intercept_penalized
                else fit + penalty + on_intercept,
                "penalty-divided": (rss + penalty) / divisor,
                "wrong-divisor": rss / other_divisor + penalty,
                "signs-kept": fit + lam * sum(charged),
                "squares-for-lasso": fit + lam * sum_of_squares(charged),
                "lambda-left-out": fit + size,
            },
            at_least=0,
        ),
        case=case if intercept else "no-intercept",
        charged=charged,
        divisor=divisor,
        other_divisor=other_divisor,
        size=size,
        fit=fit,
        penalty=penalty,
    )


def variant(given: Inputs) -> object:
    return given._replace(beta=tuple(sorted(given.beta)))
