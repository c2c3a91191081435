"""The lasso objective near β = 0: its values, its two slopes and whether 0 is the minimum."""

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
    require,
)
from quizwright.regression.certificate import Sample
from quizwright.regression.formulas import lasso_coefficient, sum_of_squares
from quizwright.regression.illustrations import kink_plot

_FALLS_NEITHER_WAY = ~(earlier("right_slope") < 0) & ~(earlier("left_slope") > 0)
CONSISTENT = {"yes": _FALLS_NEITHER_WAY, "no": ~_FALLS_NEITHER_WAY}


class Inputs(NamedTuple):
    x: tuple[Rational, ...]
    y: tuple[Rational, ...]
    lam: NonNegative
    step: Positive


def draw(rng: Draws, case: str) -> Inputs | None:
    x = sorted(rng.sample(exacts("-3 -2 -1 1 2 3"), rng.integer(2, 4)))
    y = [rng.number(-4, 4) for _ in x]
    pull = 2 * sum(a * b for a, b in zip(x, y, strict=True))
    if not 4 <= abs(pull) <= 24:
        return None
    if case == "at-threshold":
        lam = abs(pull)
    elif case == "minimum-at-zero":
        lam = abs(pull) + rng.integer(1, 8)
    else:
        lam = rng.number(1, int(abs(pull)) - 1)
        y = y if (pull > 0) == (case == "minimum-positive") else [-value for value in y]
    return Inputs(tuple(x), tuple(y), lam, rng.pick(exacts("0.1 0.1 0.2 0.5")))


def solve(given: Inputs) -> Answers:
    x, y, lam, step = given
    require(len(x) == len(y), "x and y must have the same length.")
    require(any(x), "x needs a value other than 0.")
    sxx, syy = sum_of_squares(x), sum_of_squares(y)
    sxy = sum(a * b for a, b in zip(x, y, strict=True))
    right, left = lam - 2 * sxy, -lam - 2 * sxy

    def value(name: str, beta: Rational) -> Number:
        rss, penalty = syy - 2 * sxy * beta + sxx * beta**2, lam * abs(beta)
        mistakes = {
            "negative-penalty": rss + lam * beta,
            "penalty-ignored": rss,
            "penalty-squared": rss + lam * beta**2,
            "residuals-reversed": rss + 4 * sxy * beta + penalty,
            "curvature-dropped": rss - sxx * beta**2 + penalty,
        }
        return Number(name, rss + penalty, decimals=2, mistakes=mistakes, at_least=0)

    def slope(name: str, side: int) -> Number:
        mistakes = {
            "same-sign-on-left": right if side < 0 else None,
            "penalty-ignored": -2 * sxy,
            "two-dropped": side * lam - sxy,
            "minus-dropped": side * lam + 2 * sxy,
        }
        return Number(name, side * lam - 2 * sxy, decimals=2, mistakes=mistakes)

    if right < 0 or left > 0:
        case = "minimum-positive" if right < 0 else "minimum-negative"
    else:
        case = "minimum-at-zero" if right and left else "at-threshold"
    return Answers(
        Number("at_zero", syy, decimals=2, mistakes={"zero-penalized": syy + lam}, exam=False),
        value("at_plus", step),
        value("at_minus", -step),
        slope("right_slope", 1),
        slope("left_slope", -1),
        Choice("minimum_at_zero", left <= 0 <= right, follows=CONSISTENT),
        case=case,
        figures={"kink": kink_plot(syy, -2 * sxy, sxx, lam)},
        lowest=lasso_coefficient(sxx, sxy, lam / 2),
        sxx=sxx,
        sxy=sxy,
    )


def certify(given: Inputs, keys: Any) -> bool:
    data, zero, step = Sample([[x] for x in given.x], given.y), Rational(0), given.step

    def f(beta: Rational) -> Rational:
        return data.rss([beta]) + given.lam * abs(beta)

    def slope(h: Rational) -> Rational:
        """A one-sided difference formula that is exact for a parabola."""
        return (4 * f(h) - f(2 * h) - 3 * f(zero)) / (2 * h)

    return (
        (keys.at_zero, keys.at_plus, keys.at_minus) == (f(zero), f(step), f(-step))
        and (keys.right_slope, keys.left_slope) == (slope(step), slope(-step))
        and (keys.minimum_at_zero == "yes") == data.is_minimum([zero], [given.lam], [zero])
    )


def variant(given: Inputs) -> object:
    return sorted(zip(given.x, given.y, strict=True)), given.lam, given.step
