"""A written recommendation of α and λ from cross-validation results and a business goal."""

from typing import Any, Literal, NamedTuple

from quizwright.authoring import (
    Answers,
    Count,
    Draws,
    Positive,
    Rational,
    Written,
    exacts,
    require,
)

ALPHAS = exacts("0 0 0.5 0.5 1 1")


class Inputs(NamedTuple):
    """Each list has six entries: a lighter and then a heavier penalty for α = 0, 0.5 and 1."""

    goal: Literal["accuracy", "simplicity", "limit"]
    lam: tuple[Positive, ...]
    kept: tuple[Count, ...]
    error: tuple[Positive, ...]
    se: tuple[Positive, ...]
    limit: Count = 10
    """The most predictors allowed, where that is the goal."""


class Model(NamedTuple):
    number: int
    alpha: Rational
    lam: Rational
    kept: int
    error: Rational
    se: Rational


def draw(rng: Draws, case: Any) -> Inputs | None:
    p, base, se = rng.integer(24, 40), rng.integer(300, 900), rng.integer(12, 24)
    light, heavier = rng.number("0.01", "0.04", step="0.005"), rng.integer(3, 6)
    lam = [scale * light * step for scale in (10, 2, 1) for step in (1, heavier)]
    lasso_light, lasso_heavy = rng.integer(13, 17), rng.integer(4, 8)
    kept = (p, p, lasso_light + rng.integer(2, 5), lasso_heavy + rng.integer(2, 4))
    # In hundredths. Each α has its own best error, and its heavier penalty costs a little more.
    error = []
    for gap in rng.shuffled((0, rng.integer(2, se - 2), rng.integer(se // 2, se + 8))):
        error += [base + gap, base + gap + rng.integer(3, se + 4)]
    ses = [se + rng.integer(-2, 2) for _ in ALPHAS]
    # A model exactly at the cutoff would leave "within one standard error" open to argument.
    if base + ses[error.index(base)] in error:
        return None
    return Inputs(
        case,
        tuple(lam),
        (*kept, lasso_light, lasso_heavy),
        tuple(Rational(value, 100) for value in error),
        tuple(Rational(value, 100) for value in ses),
        rng.pick((12, 12, 15, 18)),
    )


def solve(given: Inputs) -> Answers:
    goal, lam, kept, error, se, limit = given
    columns = (lam, kept, error, se)
    require({len(c) for c in columns} == {6}, "lam, kept, error and se need six values each.")
    require(len(set(error)) == 6, "the six errors must all differ.")
    require(kept[0] == kept[1] > max(kept[2:]), "ridge, in the first two rows, must keep the most.")
    require(
        all(lam[i] < lam[i + 1] for i in (0, 2, 4)) and kept[5] < kept[4],
        "lam must rise within each pair of rows, and the last row must keep fewer than row 5.",
    )
    models = [Model(i, *row) for i, row in enumerate(zip(ALPHAS, *columns, strict=True), 1)]
    ranked = sorted(models, key=lambda model: model.error)
    best, ceiling = ranked[0], ranked[0].error + ranked[0].se
    eligible = {
        "accuracy": ranked,
        "simplicity": sorted((m for m in ranked if m.error <= ceiling), key=lambda m: m.kept),
        "limit": [m for m in ranked if m.kept <= limit],
    }[goal]
    require(eligible, "no model is within the limit.")
    require(goal == "accuracy" or eligible[0] != best, "the goal must rule out the lowest error.")
    return Answers(
        Written("describe"),
        Written("recommend"),
        case=goal,
        models=models,
        best=best,
        runner_up=ranked[1],
        ceiling=ceiling,
        eligible=sorted(eligible),
        choice=eligible[0],
        simpler=[model for model in ranked if model.kept < eligible[0].kept],
        smallest=min(ranked, key=lambda model: model.kept),
    )


def variant(given: Inputs) -> object:
    return given if given.goal == "limit" else given._replace(limit=1)
