"""The λ that gives the same lasso fit under another loss convention."""

from typing import Any, NamedTuple, get_args

from quizwright.authoring import (
    Answers,
    Count,
    Draws,
    NonNegative,
    Number,
    Rational,
    exact,
    require,
)
from quizwright.regression.conventions import curvature, is_minimized_at_one
from quizwright.regression.formulas import Convention, loss_divisor

SAMPLE_SIZES = (10, 12, 15, 16, 20, 24, 25, 30, 32, 36, 40, 45, 48, 50, 60, 64, 75, 80, 90, 100)
HALVED, AVERAGED = ("half", "half-mean"), ("mean", "half-mean")


class Inputs(NamedTuple):
    lam: NonNegative
    n: Count
    source: Convention
    target: Convention


def draw(rng: Draws, case: str) -> Inputs:
    conventions = get_args(Convention)
    source, n = rng.pick(conventions), rng.pick(SAMPLE_SIZES)
    target = next(other for other in conventions if difference(source, other) == case)
    # Drawn on the scale of RSS/(2n), where a λ below 1 is usual, so both values are believable.
    lam = rng.number("0.05", "0.95", step="0.01") * 2 * n / loss_divisor(source, n)
    return Inputs(lam, n, source, target)


def difference(source: Convention, target: Convention) -> str:
    two, n = ((source in group) != (target in group) for group in (HALVED, AVERAGED))
    return "factor" + "-2" * two + "-and" * (two and n) + "-n" * n


def solve(given: Inputs) -> Answers:
    lam, n, source, target = given
    old, new = loss_divisor(source, n), loss_divisor(target, n)
    require(old != new, "source and target give the same loss here. Change one of them.")
    ratio, case = Rational(old, new), difference(source, target)
    by_two = Rational(loss_divisor(source, 1), loss_divisor(target, 1))
    mistakes = {
        "inverted": lam / ratio,
        "two-dropped": lam * ratio / by_two,
        "n-dropped": lam * by_two if case == "factor-2-and-n" or by_two == 1 else None,
        "two-inverted": lam * ratio / by_two**2,
        "n-brought-in": lam * ratio * n if case == "factor-2" else None,
        "unchanged": lam,
    }
    # Nobody would offer a value that prints as 0.
    visible = {name: v for name, v in mistakes.items() if v is None or v >= exact("0.001")}
    return Answers(
        Number("lam_new", lam * ratio, mistakes=visible, at_least=0),
        case=case,
        old=old,
        new=new,
        ratio=ratio,
    )


def certify(given: Inputs, keys: Any) -> bool:
    """Data that the first objective fits with β = 1 get that fit from the second one too."""
    lam, n, source, target = given
    y = 1 + lam / curvature(source, n)
    return is_minimized_at_one(source, n, y, lam) and is_minimized_at_one(
        target, n, y, keys.lam_new
    )


def variant(given: Inputs) -> object:
    """Where n plays no part, it makes no new problem."""
    return given._replace(n=1) if difference(given.source, given.target) == "factor-2" else given
