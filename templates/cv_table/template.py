"""The best λ and the one-standard-error λ from a table of fold errors."""

from itertools import combinations
from math import isqrt
from typing import Any, NamedTuple

from sympy import sqrt

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    Number,
    Positive,
    Rational,
    exacts,
    require,
)
from quizwright.regression.formulas import sum_of_squares
from quizwright.regression.validation import (
    best_place,
    follows_the_rules,
    one_se_place,
    require_grid,
)

GRIDS = tuple(
    map(
        exacts,
        (
            "0.01 0.02 0.05 0.1 0.2",
            "0.05 0.1 0.2 0.4 0.8",
            "0.1 0.2 0.3 0.4 0.5",
            "0.02 0.05 0.1 0.2 0.5",
            "0.1 0.2 0.5 1 2",
        ),
    )
)
# Five deviations that sum to 0, by their standard error, which is a whole number.
DEVIATIONS = {
    2: ((-7, -1, 1, 2, 5), (-6, -3, 1, 3, 5), (-6, -2, 0, 2, 6)),
    3: ((-11, 0, 1, 3, 7), (-9, -5, 3, 4, 7), (-9, -3, -1, 5, 8), (-9, -3, 0, 3, 9)),
}
JITTERS = ((-2, -1, 0, 1, 2), (-3, -1, 0, 2, 2), (-2, -2, 0, 1, 3), (-1, -1, -1, 1, 2))
# With the cases' weights, these make each row the one-standard-error choice equally often.
CHOSEN_ROWS = {"same-lambda": {0: 4, 1: 1, 2: 1}, "larger-lambda": {1: 3, 2: 3, 3: 4, 4: 4}}


class Inputs(NamedTuple):
    lam: tuple[Positive, ...]
    errors: tuple[tuple[Positive, ...], ...]
    """A row for each λ, with an entry for each fold."""


def draw(rng: Draws, case: str) -> Inputs:
    """Errors are built in tenths."""
    chosen = rng.weighted(CHOSEN_ROWS[case])
    best = chosen if case == "same-lambda" else rng.integer(1 if chosen > 1 else 0, chosen - 1)
    size, scale = rng.integer(2, 3), rng.integer(3, 7)
    se, flip = size * scale, rng.sign()
    folds = [flip * scale * d for d in rng.shuffled(rng.pick(DEVIATIONS[size]))]
    gaps = [
        *sorted(rng.sample(range(2, 2 * se), best), reverse=True),
        0,
        *sorted(rng.sample(range(1, se), chosen - best)),
        *sorted(rng.sample(range(se + 1, 4 * se), 4 - chosen)),
    ]
    lowest, rows = rng.integer(200, 480), []
    for gap in gaps:
        jitter = rng.shuffled(rng.pick(JITTERS)) if gap else [0] * 5
        rows.append(
            tuple(
                Rational(lowest + gap + f + 3 * j, 10) for f, j in zip(folds, jitter, strict=True)
            )
        )
    return Inputs(rng.pick(GRIDS), tuple(rows))


def solve(given: Inputs) -> Answers:
    lam, errors = given
    require(2 <= len(lam) == len(errors) <= 10, "Give 2 to 10 values of lam, and errors for each.")
    require_grid(lam)
    folds = len(errors[0])
    require(
        all(2 <= len(row) == folds <= 10 for row in errors), "Give each λ the same 2 to 10 folds."
    )
    totals = [sum(row) for row in errors]
    means = [total / folds for total in totals]
    best = best_place(means)
    deviations = [error - means[best] for error in errors[best]]
    squares = sum_of_squares(deviations)
    se = _root(squares / (folds * (folds - 1)))
    chosen = one_se_place(means, means[best] + se)
    lowest = [min(fold) for fold in zip(*errors, strict=True)]
    return Answers(
        Choice("best", f"row-{best + 1}", exam=False),
        Number(
            "cv_error",
            means[best],
            decimals=2,
            mistakes={
                "best-fold": min(lowest),
                "best-of-each-fold": sum(lowest) / folds,
                "total": totals[best],
            },
            at_least=0,
        ),
        Number(
            "se",
            se,
            decimals=2,
            mistakes={
                "deviation": _near_root(squares / (folds - 1)),
                "divisor-k": _near_root(squares / folds**2),
                "no-root": squares / (folds * (folds - 1)),
            },
            at_least=0,
        ),
        Choice("one_se", f"row-{chosen + 1}"),
        case="same-lambda" if chosen == best else "larger-lambda",
        folds=folds,
        totals=totals,
        means=means,
        best_row=best,
        chosen_row=chosen,
        deviations=deviations,
        squares=squares,
    )


def _root(value: Rational) -> Any:
    # sympy would find a whole root too, but slowly.
    near = _near_root(value)
    return near if near * near == value else sqrt(value)


def _near_root(value: Rational) -> Rational:
    """Exact where the root is rational, and otherwise close enough to recognize a mistake by."""
    return Rational(isqrt(value.p * value.q * 10**18), value.q * 10**9)


def certify(given: Inputs, keys: Any) -> bool:
    """Compares folds in pairs, which gives the variance with no mean and no deviations."""
    best, chosen = (int(key.removeprefix("row-")) - 1 for key in (keys.best, keys.one_se))
    row, folds = given.errors[best], len(given.errors[best])
    differences = (a - b for a, b in combinations(row, 2))
    squared_error = sum_of_squares(differences) / (folds**2 * (folds - 1))
    totals = [sum(errors) for errors in given.errors]
    return bool(
        sum(error - keys.cv_error for error in row) == 0
        and keys.se >= 0
        and keys.se * keys.se == squared_error
        and follows_the_rules(totals, folds**2 * squared_error, best, chosen)
    )
