"""The penalty and the λ that a Laplace or a normal prior implies."""

from typing import Any, Literal, NamedTuple, get_args

from quizwright.authoring import Answers, Choice, Count, Draws, Number, Positive, Rational, exacts
from quizwright.regression.certificate import Record
from quizwright.regression.conventions import is_minimized_at_one
from quizwright.regression.formulas import Convention, loss_divisor

SCALES = exacts("0.1 0.2 0.25 0.3 0.4 0.5 0.6 0.75 0.8 1.2 1.25 1.5 2 2.5")
SAMPLE_SIZES = (20, 25, 30, 40, 50, 60, 80, 100)


class Inputs(NamedTuple):
    prior: Literal["laplace", "normal"]
    scale: Positive
    """The Laplace scale b, or the normal standard deviation τ."""
    variance: Positive
    convention: Convention = "rss"
    n: Count = 50


def draw(rng: Draws, case: str) -> Inputs:
    return Inputs(
        "laplace" if case == "laplace-prior" else "normal",
        rng.pick(SCALES),
        rng.number("1.5", 16, step="0.5"),
        rng.pick(("rss", *get_args(Convention))),
        rng.pick(SAMPLE_SIZES),
    )


def solve(given: Inputs) -> Answers:
    prior, scale, variance, convention, n = given
    divisor = loss_divisor(convention, n)
    as_lasso, as_ridge = 2 * variance / scale, variance / scale**2
    on_rss = as_lasso if prior == "laplace" else as_ridge
    lam = on_rss / divisor
    if prior == "laplace":
        own = {"two-dropped": lam / 2, "other-prior": as_ridge / divisor}
    else:
        own = {"tau-not-squared": lam * scale, "two-kept": 2 * lam}
    return Answers(
        Choice("method", "lasso" if prior == "laplace" else "ridge"),
        Number(
            "lam",
            lam,
            mistakes=own
            | {
                "convention-ignored": on_rss,
                "variance-ignored": lam / variance,
                "scale-multiplied": lam * scale ** (2 if prior == "laplace" else 4),
            },
            at_least=0,
        ),
        case=f"{prior}-prior",
        divisor=divisor,
        on_rss=on_rss,
    )


def certify(given: Inputs, keys: Any) -> bool:
    """On n records equal to (1, y) whose posterior mode is 1, the objective is least at 1 too."""
    prior, scale, variance, convention, n = given
    zero, one = Rational(0), Rational(1)
    # Minus the log prior is |β|/b or β²/(2τ²), and minus the log likelihood is RSS/(2σ²).
    absolute, square = (1 / scale, zero) if prior == "laplace" else (zero, 1 / scale**2)
    y = 1 + (absolute + square) * variance / n
    penalties = (keys.lam, zero) if keys.method == "lasso" else (zero, keys.lam)
    return (
        Record(n / variance, one, y).is_minimum(one, absolute, square)
        and keys.method == ("lasso" if absolute else "ridge")
        and is_minimized_at_one(convention, n, y, *penalties)
    )


def variant(given: Inputs) -> object:
    """Where n plays no part, it makes no new problem."""
    return given._replace(n=1) if given.convention in ("rss", "half") else given
