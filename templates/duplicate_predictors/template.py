"""One predictor entered twice: ridge splits its effect evenly, and the lasso does not care how."""

from typing import Any, NamedTuple

from quizwright.authoring import Answers, Choice, Draws, Number, Positive, Rational, earlier, exacts
from quizwright.regression.formulas import lasso_coefficient, soft_threshold
from quizwright.regression.moments import Moments

SECOND_MOMENTS = exacts("0.8 1 1.25 1.5 2 2.5 3 4")
SHARES = exacts("0 0.25 0.5 1")


class Inputs(NamedTuple):
    q: Positive
    r: Rational
    lam: Positive


def draw(rng: Draws, case: str) -> Inputs:
    cut = rng.integer(3, 24)
    first, last = {"not-selected": (1, cut - 1), "tie": (cut, cut)}.get(case, (cut + 2, cut + 26))
    sign = {"positive": 1, "negative": -1}.get(case, rng.sign())
    r = Rational(sign * rng.integer(first, last), 20)
    return Inputs(rng.pick(SECOND_MOMENTS), r, Rational(cut, 20))


def solve(given: Inputs) -> Answers:
    q, r, lam = given
    each, total = r / (2 * q + lam), lasso_coefficient(q, r, lam)
    ridge_mistakes = {
        "copy-ignored": r / (q + lam),
        "single-fit-halved": r / (q + lam) / 2,
        "sum-given": 2 * each,
        "no-penalty": r / (2 * q),
    }
    lasso_mistakes = {
        "counted-twice": 2 * total,
        "penalty-doubled": lasso_coefficient(q, r, 2 * lam),
        "one-share": total / 2,
        "q-forgotten": soft_threshold(r, lam),
        "no-threshold": r / q,
    }
    is_zero = earlier("lasso_sum").equals(0)
    dropped = "tie" if abs(r) == lam else "not-selected"
    return Answers(
        Number("ridge_each", each, mistakes=ridge_mistakes),
        Number("lasso_sum", total, mistakes=lasso_mistakes),
        Choice(
            "solutions",
            "same-sign" if total else "zero",
            follows={"zero": is_zero, "same-sign": ~is_zero},
            exam=False,
        ),
        case=dropped if not total else "positive" if total > 0 else "negative",
    )


def certify(given: Inputs, keys: Any) -> bool:
    q, r, lam = given
    data, total = Moments([[q, q], [q, q]], [r, r]), keys.lasso_sum

    def is_lasso_fit(first: Rational) -> bool:
        return data.is_minimum([first, total - first], lam)

    return (
        data.is_minimum([keys.ridge_each] * 2, 0, lam)
        and all(is_lasso_fit(share * total) for share in SHARES)
        and not is_lasso_fit(abs(total) + 1)
        and keys.solutions == ("zero" if data.is_minimum([Rational(0)] * 2, lam) else "same-sign")
    )
