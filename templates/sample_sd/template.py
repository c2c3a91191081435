"""The lasso on a predictor scaled by its sample standard deviation, whose divisor is n − 1."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Count,
    Draws,
    NonNegative,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
    require,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import soft_threshold

SIZES = (5, 6, 8, 9, 10, 12, 15, 16, 20, 25)
DEVIATIONS = exacts("1.2 1.5 2 2.5 3 4")


class Inputs(NamedTuple):
    n: Count
    s: Positive
    sxy: Rational
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs:
    n, s, cut = rng.pick(SIZES), rng.pick(DEVIATIONS), rng.integer(3, 16)
    first, last = {"not-selected": (1, cut - 1), "tie": (cut, cut)}.get(case, (cut + 3, cut + 30))
    sign = {"positive": 1, "negative": -1}.get(case, rng.sign())
    r = sign * Rational(rng.integer(first, last), 20)
    return Inputs(n, s, n * s * r, Rational(cut, 20))


def solve(given: Inputs) -> Answers:
    n, s, sxy, lam = given
    require(n >= 2, "n must be at least 2: one record has no sample standard deviation.")
    q, r = Rational(n - 1, n), sxy / (n * s)
    excess = soft_threshold(r, lam)
    theta = excess / q
    theta_mistakes = {
        "moment-one": excess,
        "divisor-throughout": soft_threshold(r / q, lam),
        "moment-inverted": excess * q,
        "r-not-scaled": soft_threshold(r * s, lam) / q,
        "no-threshold": r / q,
    }
    slope_mistakes = {
        "moment-one": excess / s,
        "theta-as-slope": theta,
        "theta-times-s": theta * s,
        "no-threshold": r / q / s,
    }
    dropped = "tie" if abs(r) == lam else "not-selected"
    return Answers(
        Number("moment", q, mistakes={"moment-one": 1, "moment-inverted": 1 / q}, exam=False),
        Number("theta", theta, mistakes=theta_mistakes, follows=excess / earlier("moment")),
        Number("slope", theta / s, mistakes=slope_mistakes, follows=earlier("theta") / s),
        case=dropped if not theta else "positive" if theta > 0 else "negative",
        r=r,
    )


def certify(given: Inputs, keys: Any) -> bool:
    n, s, sxy, lam = given
    raw = Record.with_moments((n - 1) * s * s / n, sxy / n)
    z = raw.scaled(1 / s)
    return (
        keys.moment == z.weight * z.x**2
        and z.is_minimum(keys.theta, lam)
        and raw.fitted(keys.slope) == z.fitted(keys.theta)
    )
