"""The one-predictor lasso before and after x′ = cx."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    NonNegative,
    NonZero,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import soft_threshold
from quizwright.regression.scaling import selection_change

STRETCHES = exacts("1.5 2 2.5 3 4 5 10")
SHRINKS = exacts("0.1 0.2 0.25 0.4 0.5 0.6 0.8")
SECOND_MOMENTS = exacts("0.5 0.8 1 1.25 1.5 2 2.5 3 4 5")

_ZERO_BEFORE, _ZERO_AFTER = earlier("beta").equals(0), earlier("beta_scaled").equals(0)
CONSISTENT_OUTCOME = {
    "kept": ~_ZERO_BEFORE & ~_ZERO_AFTER,
    "lost": ~_ZERO_BEFORE & _ZERO_AFTER,
    "gained": _ZERO_BEFORE & ~_ZERO_AFTER,
    "never": _ZERO_BEFORE & _ZERO_AFTER,
}


class Inputs(NamedTuple):
    q: Positive
    r: Rational
    lam: NonNegative
    c: NonZero


def draw(rng: Draws, case: str) -> Inputs | None:
    stretch = {"selection-gained": True, "selection-lost": False}.get(case, rng.chance(1, 2))
    c = rng.pick(STRETCHES if stretch else SHRINKS)
    size = rng.number("0.1", "1.5", step="0.05")
    # λ in twentieths, placed among |r| and |cr|, the two values at which selection changes.
    low, high = sorted((20 * size, 20 * size * c))
    first, last = {
        "selection-kept": (1, (low.p - 1) // low.q),
        "never-selected": (high.p // high.q, high.p // high.q + 6),
    }.get(case, (low.p // low.q, min((high.p - 1) // high.q, 40)))
    if not 0 < first <= last <= 40:
        return None
    lam = Rational(rng.integer(first, last), 20)
    return Inputs(rng.pick(SECOND_MOMENTS), rng.sign() * size, lam, -c if rng.chance(1, 4) else c)


def solve(given: Inputs) -> Answers:
    q, r, lam, c = given
    q_new, r_new = c * c * q, c * r
    excess, excess_new = soft_threshold(r, lam), soft_threshold(r_new, lam)
    beta, scaled, least_squares = excess / q, excess_new / q_new, r / q
    outcome = selection_change(beta, scaled)
    return Answers(
        # Asked alone, the original fit would leave the rescaling out of the question.
        Number(
            "beta",
            beta,
            mistakes={"no-threshold": least_squares, "q-forgotten": excess},
            exam=False,
        ),
        Number(
            "beta_scaled",
            scaled,
            mistakes={
                "fit-invariant": beta / c,
                "q-times-c": excess_new / (c * q),
                "q-not-updated": excess_new / q,
                "r-not-updated": excess / q_new,
                "no-threshold": r_new / q_new,
            },
        ),
        Number(
            "beta_equivalent",
            c * scaled,
            mistakes={
                "divided-by-c": scaled / c,
                "fit-invariant": beta,
                "not-converted": scaled,
                "no-threshold": least_squares,
            },
            follows=earlier("beta_scaled") * c,
        ),
        Choice("selection", outcome, follows=CONSISTENT_OUTCOME),
        case="never-selected" if outcome == "never" else f"selection-{outcome}",
        q_new=q_new,
        r_new=r_new,
        lam_effective=lam / abs(c),
    )


def certify(given: Inputs, keys: Any) -> bool:
    before = Record.with_moments(given.q, given.r)
    after = before.scaled(given.c)
    return (
        before.is_minimum(keys.beta, given.lam)
        and after.is_minimum(keys.beta_scaled, given.lam)
        and before.fitted(keys.beta_equivalent) == after.fitted(keys.beta_scaled)
        and (keys.selection in ("kept", "lost")) != before.is_minimum(Rational(0), given.lam)
        and (keys.selection in ("kept", "gained")) != after.is_minimum(Rational(0), given.lam)
    )
