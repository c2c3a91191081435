"""The elastic net's penalty, and its coefficient for one predictor."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Draws,
    NonNegative,
    Number,
    Positive,
    Rational,
    exact,
    exacts,
    require,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import lasso_coefficient, soft_threshold
from quizwright.regression.scaling import is_entry_point

MIXES = exacts("0.2 0.25 0.3 0.4 0.5 0.6 0.7 0.75 0.8")
SECOND_MOMENTS = exacts("1 1.2 1.5 2 2.5 3 4")
TRIALS = exacts("0.2 0.3 0.4 0.5 0.6 0.8 1.2 1.5 2.5")


class Inputs(NamedTuple):
    q: Positive
    r: Rational
    lam: NonNegative
    alpha: NonNegative
    trial: Rational = exact("0.5")
    halved: bool = True


def draw(rng: Draws, case: str) -> Inputs:
    alpha, lam = rng.pick(MIXES), rng.number("0.4", "2", step="0.1")
    # |r| in twentieths, placed among the elastic net's threshold and the lasso's.
    cut, lasso_cut = int(20 * lam * alpha), int(20 * lam)
    first, last = {
        "selected": (lasso_cut + 1, lasso_cut + 20),
        "lasso-would-drop": (cut + 1, lasso_cut),
    }.get(case, (1, cut))
    size = lam * alpha if case == "tie" else Rational(rng.integer(first, last), 20)
    trial = rng.sign() * rng.pick(TRIALS)
    return Inputs(rng.pick(SECOND_MOMENTS), rng.sign() * size, lam, alpha, trial, rng.chance(2, 3))


def solve(given: Inputs) -> Answers:
    q, r, lam, alpha, trial, halved = given
    require(alpha <= 1, "alpha must be from 0 to 1.")
    # The objective's quadratic part is ridge·β²/2 under either convention.
    scale = 1 if halved else 2
    cut, ridge = lam * alpha, scale * lam * (1 - alpha)
    misread_ridge = 2 * ridge if halved else ridge / 2
    swapped = lam - cut, scale * cut

    def penalty(absolute: Rational, quadratic: Rational) -> Rational:
        return absolute * abs(trial) + quadratic * trial * trial / 2

    def coefficient(absolute: Rational, quadratic: Rational) -> Rational:
        return lasso_coefficient(q + quadratic, r, absolute)

    beta = coefficient(cut, ridge)
    penalty_mistakes = {
        "mix-swapped": penalty(*swapped),
        "half-misread": penalty(cut, misread_ridge),
        "sign-kept": cut * trial + penalty(Rational(0), ridge),
        "lambda-left-out": penalty(cut, ridge) / lam if lam else None,
    }
    beta_mistakes = {
        "threshold-at-lambda": coefficient(lam, ridge),
        "ridge-left-out": soft_threshold(r, cut) / q,
        "mix-swapped": coefficient(*swapped),
        "factor-of-two": coefficient(cut, misread_ridge),
        "no-threshold": r / (q + ridge),
    }
    parts = [
        Number("penalty", penalty(cut, ridge), mistakes=penalty_mistakes, at_least=0),
        Number("beta", beta, mistakes=beta_mistakes),
    ]
    if alpha:
        mistakes = {
            "lasso-value": abs(r),
            "times-alpha": abs(r) * alpha,
            "mix-swapped": abs(r) / (1 - alpha) if alpha < 1 else None,
            "divided-by-q": abs(r) / alpha / q,
        }
        parts.append(Number("lam_zero", abs(r) / alpha, mistakes=mistakes, at_least=0))
    selected = "selected" if abs(r) > lam else "lasso-would-drop"
    dropped = "tie" if abs(r) == cut else "not-selected"
    return Answers(*parts, case=selected if beta else dropped, cut=cut, ridge=ridge)


def certify(given: Inputs, keys: Any) -> bool:
    q, r, lam, alpha, trial, halved = given
    data = Record.with_moments(q, r)

    def penalty(beta: Rational) -> Rational:
        return lam * (alpha * abs(beta) + (1 - alpha) * beta**2 / (2 if halved else 1))

    # Two values of the penalty as printed reveal its curvature and its slope beside 0.
    at_one, at_two = penalty(Rational(1)), penalty(Rational(2))
    curvature = at_two - 2 * at_one
    return (
        # The penalty is its own definition, so only the other keys have a second route.
        keys.penalty == penalty(trial)
        and data.is_minimum(keys.beta, at_one - curvature / 2, curvature)
        and (not alpha or is_entry_point(data, keys.lam_zero * alpha))
    )
