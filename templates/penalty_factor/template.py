"""A change of units with the penalty factor kept, and then adjusted to undo it."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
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
from quizwright.regression.formulas import lasso_coefficient, soft_threshold
from quizwright.regression.scaling import selection_change

STRETCHES, SHRINKS = exacts("1.5 2 2.5 3 4 5 10"), exacts("0.1 0.2 0.25 0.4 0.5 0.8")
FACTORS = exacts("0.5 0.8 1 1.2 1.5 2 2.5 3")
SECOND_MOMENTS = exacts("0.5 0.8 1 1.25 2 2.5 4")


class Inputs(NamedTuple):
    q: Positive
    r: Rational
    lam: NonNegative
    gamma: NonNegative
    c: NonZero


def draw(rng: Draws, case: str) -> Inputs | None:
    scales = {"selection-gained": STRETCHES, "selection-lost": SHRINKS}
    c = rng.pick(scales.get(case, STRETCHES + SHRINKS))
    gamma = Rational(0) if case == "unpenalized" else rng.pick(FACTORS)
    lam = rng.number("0.1", "0.6", step="0.05")
    # |r| in twentieths, placed among the two values at which selection changes.
    low, high = sorted((int(20 * lam * gamma), int(20 * lam * gamma / c)))
    first, last = {
        "selection-kept": (high + 1, 36),
        "never-selected": (1, low),
        "unpenalized": (2, 36),
    }.get(case, (low + 1, min(high, 36)))
    if first > last:
        return None
    r = rng.sign() * Rational(rng.integer(first, last), 20)
    return Inputs(rng.pick(SECOND_MOMENTS), r, lam, gamma, -c if rng.chance(1, 4) else c)


def solve(given: Inputs) -> Answers:
    q, r, lam, gamma, c = given
    q_new, r_new, gamma_new = c * c * q, c * r, abs(c) * gamma

    def refit(factor: Rational) -> Rational:
        return lasso_coefficient(q_new, r_new, lam * factor)

    beta, same, restored = lasso_coefficient(q, r, lam * gamma), refit(gamma), refit(gamma_new)
    outcome = selection_change(beta, same)
    case = "never-selected" if outcome == "never" else f"selection-{outcome}"
    beta_mistakes = {
        "gamma-left-out": lasso_coefficient(q, r, lam),
        "q-forgotten": soft_threshold(r, lam * gamma),
        "no-threshold": r / q,
    }
    same_mistakes = {
        "fit-invariant": beta / c,
        "gamma-left-out": refit(Rational(1)),
        "original-units": c * same,
        "no-threshold": r_new / q_new,
    }
    factor_mistakes = {
        "gamma-over-c": gamma / abs(c),
        "sign-kept": c * gamma,
        "c-squared": c * c * gamma,
        "old-factor-ignored": abs(c),
    }
    restored_mistakes = {
        "original-units": beta,
        "factor-kept": same,
        "beta-times-c": beta * c,
        "gamma-left-out": refit(Rational(1)),
        "no-threshold": r_new / q_new,
    }
    return Answers(
        Number("beta", beta, mistakes=beta_mistakes, exam=False),
        Number("beta_same_factor", same, mistakes=same_mistakes),
        Number("gamma_new", gamma_new, mistakes=factor_mistakes, exam=bool(gamma)),
        Number(
            "beta_new_factor", restored, mistakes=restored_mistakes, follows=earlier("beta") / c
        ),
        case=case if gamma else "unpenalized",
        q_new=q_new,
        r_new=r_new,
    )


def certify(given: Inputs, keys: Any) -> bool:
    before = Record.with_moments(given.q, given.r)
    after, lam = before.scaled(given.c), given.lam
    # This coefficient on x′ predicts what a coefficient of 1 on x does, so it must cost as much.
    like_one = before.fitted(Rational(1)) / after.x
    return (
        before.is_minimum(keys.beta, lam * given.gamma)
        and after.is_minimum(keys.beta_same_factor, lam * given.gamma)
        and keys.gamma_new * abs(like_one) == given.gamma
        and after.is_minimum(keys.beta_new_factor, lam * keys.gamma_new)
        and after.fitted(keys.beta_new_factor) == before.fitted(keys.beta)
    )
