"""The one-predictor lasso, derived from its objective."""

from math import isqrt
from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    NonNegative,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import soft_threshold
from quizwright.regression.illustrations import soft_threshold_plot

SECOND_MOMENTS = exacts("0.5 0.6 0.75 0.8 1 1.2 1.25 1.5 1.6 2 2.4 2.5 3 3.2 4 5 6 8 9 10")
_IS_ZERO = earlier("beta").equals(0)
CONSISTENT = {"yes": ~_IS_ZERO, "no": _IS_ZERO}


class Inputs(NamedTuple):
    q: Positive
    r: Rational
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs:
    q = rng.pick(SECOND_MOMENTS)
    # In hundredths. Keeping |r| below √q suits a response whose variance is about 1.
    most = isqrt(9000 * q.p // q.q)
    cut = 5 * rng.integer(2, most // 5 - 3)
    if case == "at-threshold":
        size = cut
    elif case == "below-threshold":
        size = rng.integer(max(5, cut // 4), cut - 1)
    else:
        size = rng.integer(cut + 10, most)
    sign = {"positive": 1, "negative": -1}.get(case) or rng.sign()
    return Inputs(q, Rational(sign * size, 100), Rational(cut, 100))


def solve(given: Inputs) -> Answers:
    q, r, lam = given
    excess, least_squares = soft_threshold(r, lam), r / q
    beta, pull = excess / q, -lam if r.p < 0 else lam
    if excess:
        case = "positive" if r.p > 0 else "negative"
    else:
        case = "at-threshold" if r == pull else "below-threshold"
    mistakes = {
        "sign-lost": -beta if beta.p < 0 else None,
        "past-zero": None if beta else (r - pull) / q,
        "q-forgotten": excess,
        "divided-first": soft_threshold(least_squares, lam),
        "no-threshold": least_squares,
        "half-threshold": None if beta else soft_threshold(r, lam / 2) / q,
        "moved-outward": (r + pull) / q,
    }
    return Answers(
        Number("beta", beta, mistakes=mistakes),
        Choice("selected", bool(beta), follows=CONSISTENT),
        case=case,
        figures={"threshold": soft_threshold_plot(q, r, lam)},
        right_slope=lam - r,
        left_slope=-lam - r,
    )


def certify(given: Inputs, keys: Any) -> bool:
    data = Record.with_moments(given.q, given.r)
    return data.is_minimum(keys.beta, given.lam) and (keys.selected == "yes") == bool(keys.beta)
