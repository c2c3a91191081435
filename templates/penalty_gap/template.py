"""Which penalty charges one coefficient more, and by how much."""

from typing import NamedTuple

from quizwright.authoring import Answers, Choice, Draws, NonNegative, Number, Rational

SIZES = {"below-one": ("0.06", "0.94", "0.02"), "above-one": ("1.1", "3", "0.05")}


class Inputs(NamedTuple):
    beta: Rational
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs:
    size = rng.number(*SIZES[case]) if case in SIZES else Rational(1)
    return Inputs(rng.sign() * size, rng.number("0.2", "6", step="0.1"))


def solve(given: Inputs) -> Answers:
    beta, lam = given
    size = abs(beta)
    lasso, ridge = lam * size, lam * size**2
    larger = "equal" if lasso == ridge else "lasso" if lasso > ridge else "ridge"
    return Answers(
        Choice("larger", larger),
        Number(
            "gap",
            abs(lasso - ridge),
            mistakes={
                "ridge-assumed-larger": ridge - lasso,
                "sign-kept": abs(lam * beta - ridge),
                "lambda-squared": abs(lasso - lasso**2),
                "lambda-left-out": abs(size - size**2),
                "one-penalty": max(lasso, ridge),
            },
            at_least=0,
        ),
        case="at-one" if size == 1 else "below-one" if size < 1 else "above-one",
        size=size,
        lasso=lasso,
        ridge=ridge,
    )
