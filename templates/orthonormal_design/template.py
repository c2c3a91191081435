"""Least squares, ridge and the lasso side by side when XᵀX = I."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Count,
    Draws,
    NonNegative,
    Number,
    Rational,
    earlier,
    require,
)
from quizwright.regression.certificate import Sample
from quizwright.regression.formulas import soft_threshold

PREDICTORS = 4
UNIT_COLUMN = Rational(3, 5), Rational(-4, 5)


class Inputs(NamedTuple):
    xty: tuple[Rational, ...]
    lam: NonNegative
    j: Count = 1
    n: Count = 50


def draw(rng: Draws, case: str) -> Inputs:
    half = rng.integer(5, 25)
    # An empty model needs the asked predictor dropped, so those cases supply all the zero counts.
    if case == "selected":
        others_kept = rng.integer(0, PREDICTORS - 1)
    else:
        others_kept = 0 if rng.chance(4, 5) else rng.integer(1, PREDICTORS - 1)
    above, below = range(half + 1, 2 * half + 25), range(1, half)
    asked = rng.pick({"selected": above, "not-selected": below, "tie": [half]}[case])
    others = rng.sample(above, others_kept) + rng.sample(below, PREDICTORS - 1 - others_kept)
    tenths, j = rng.shuffled(others), rng.integer(1, PREDICTORS)
    tenths.insert(j - 1, asked)
    xty = tuple(Rational(rng.sign() * size, 10) for size in tenths)
    return Inputs(xty, Rational(half, 5), j, rng.pick((20, 25, 40, 50)))


def solve(given: Inputs) -> Answers:
    xty, lam, j, n = given
    require(0 < len(xty) <= 6, "xty needs from 1 to 6 entries.")
    require(j <= len(xty), f"j must be at most {len(xty)}, the length of xty.")
    require(n > len(xty), "n must exceed the number of predictors.")
    b, cut = xty[j - 1], lam / 2
    ridge, lasso = b / (1 + lam), soft_threshold(b, cut)
    kept = [k for k, value in enumerate(xty, 1) if abs(value) > cut]
    ridge_mistakes = {
        "lambda-halved": b / (1 + cut),
        "methods-swapped": lasso,
        "one-left-out": b / lam if lam else None,
        "divided-by-n": b / (n + lam),
    }
    lasso_mistakes = {
        "threshold-at-lambda": soft_threshold(b, lam),
        "past-zero": b - cut if b > 0 else b + cut,
        "not-shrunk": b,
        "methods-swapped": ridge,
    }
    return Answers(
        Number("least_squares", b, mistakes={"divided-by-n": b / n}, exam=False),
        Number(
            "ridge", ridge, mistakes=ridge_mistakes, follows=earlier("least_squares") / (1 + lam)
        ),
        Number("lasso", lasso, mistakes=lasso_mistakes),
        Choice("count", str(len(kept))),
        case="selected" if lasso else "tie" if abs(b) == cut else "not-selected",
        b=b,
        cut=cut,
        kept=kept,
        pulls=[2 * abs(value) for value in xty],
        count_at_lambda=len([value for value in xty if abs(value) > lam]),
    )


def variant(given: Inputs) -> object:
    return sorted(given.xty), given.xty[given.j - 1], given.lam


def certify(given: Inputs, keys: Any) -> bool:
    # Orthogonality splits the objective into one term for each column of length 1.
    rows, zero, lam = [[x] for x in UNIT_COLUMN], [Rational(0)], [given.lam]
    samples = [Sample(rows, [b * x for x in UNIT_COLUMN]) for b in given.xty]
    asked = samples[given.j - 1]
    return (
        asked.is_minimum([keys.least_squares], zero, zero)
        and asked.is_minimum([keys.ridge], zero, lam)
        and asked.is_minimum([keys.lasso], lam, zero)
        and int(keys.count) == sum(not data.is_minimum(zero, lam, zero) for data in samples)
    )
