"""The best λ and the one-standard-error λ, read off a plot with error bars."""

from itertools import pairwise
from typing import Any, NamedTuple

from quizwright.authoring import Answers, Choice, Draws, Positive, Rational, exacts, require
from quizwright.plot import Axis, Dots, ErrorBars, Plot, axis_around, ticks_at
from quizwright.regression.validation import (
    best_place,
    follows_the_rules,
    one_se_place,
    require_grid,
)

LADDER = exacts("0.002 0.005 0.01 0.02 0.05 0.1 0.2 0.5 1 2")
POINTS, OPTIONS = 9, 5
# As a share of the horizontal axis.
DIGIT_WIDTH = 0.019
# The least gap that decides an answer, as a share of the vertical axis: 2 mm in print.
MARGIN = Rational(1, 28)
# With the cases' weights, these make each option the one-standard-error choice equally often.
OPTIONS_BELOW = {"same-lambda": {0: 1}, "larger-lambda": {1: 1, 2: 1, 3: 1, 4: 1}}


class Inputs(NamedTuple):
    lam: tuple[Positive, ...]
    means: tuple[Positive, ...]
    errors: tuple[Positive, ...]
    sizes: tuple[int, ...]
    below: int = 2
    """How many options should lie below the one-standard-error λ."""


def draw(rng: Draws, case: str) -> Inputs:
    """Heights are built in units of about a hundredth of the axis."""
    below = rng.weighted(OPTIONS_BELOW[case])
    chosen = rng.integer(max(below, 3), min(below + 4, 7))
    best = chosen - (rng.integer(1, min(below, 3, chosen - 2)) if below else 0)
    se = rng.integer(19, 24)
    rise = rng.integer(5, 7)
    gaps = [rise + (best - 1 - place) * (rise - 1) for place in range(best)] + [0]
    gaps += sorted(rng.sample(range(6, se - 4, 2), chosen - best))
    gaps += sorted(rng.sample(range(se + 6, se + 38, 6), POINTS - 1 - chosen))
    errors = [se if gap == 0 else se + rng.integer(-3, 3) for gap in gaps]
    unit, lowest = rng.pick(exacts("0.01 0.02 0.05 0.1")), rng.integer(250, 500)
    sizes = [rng.integer(1, 2)]
    for step in range(1, POINTS):
        sizes.insert(0, sizes[0] + rng.integer(1, 2 if step < 3 else 4))
    first = rng.integer(0, len(LADDER) - POINTS)
    means = tuple(unit * (lowest + gap) for gap in gaps)
    lam = LADDER[first : first + POINTS]
    return Inputs(lam, means, tuple(unit * e for e in errors), tuple(sizes), below)


def variant(given: Inputs) -> object:
    return given[:-1]


def solve(given: Inputs) -> Answers:
    lam, means, errors, sizes, below = given
    is_even = OPTIONS <= len(lam) == len(means) == len(errors) == len(sizes) <= POINTS
    require(is_even, "lam, means, errors and sizes must all have one length, from 5 to 9.")
    require_grid(lam)
    require(all(a > b >= 0 for a, b in pairwise(sizes)), "sizes must fall, to no less than 0.")
    plot = _plot(given)
    spacing = min(b - a for a, b in pairwise(plot.x.position(at) for at, _ in plot.x.shown_ticks))
    widest = max(len(text) for _, text in plot.x.shown_ticks)
    require(
        spacing > DIGIT_WIDTH * max(widest, 3),
        "The values of lam are too close together to read on a log scale.",
    )
    best = best_place(means)
    limit = means[best] + errors[best]
    chosen = one_se_place(means, limit)
    require(_is_legible(given, best), "A mean is too close to the minimum or the limit to read.")
    require(chosen - best < OPTIONS, "The two choices of λ must be at most 4 places apart.")
    first = max(0, chosen - OPTIONS + 1, min(chosen - below, best, len(lam) - OPTIONS))
    return Answers(
        Choice("best", f"point-{best + 1}", exam=False),
        Choice("one_se", f"point-{chosen + 1}"),
        Choice("size", f"point-{chosen + 1}"),
        case="same-lambda" if chosen == best else "larger-lambda",
        figures={"cv": plot},
        offered=list(range(first, first + OPTIONS)),
        best_point=best,
        chosen_point=chosen,
        limit=limit,
    )


def _vertical(given: Inputs) -> Axis:
    """It leaves a little room, so that no bar ends on the frame."""
    bars = zip(given.means, given.errors, strict=True)
    ends = (mean + side * error * 21 / 20 for mean, error in bars for side in (-1, 1))
    return axis_around("CV mean squared error", ends, grid=True)


def _plot(given: Inputs) -> Plot:
    points = tuple(zip(given.lam, given.means, strict=True))
    low, high = given.lam[0] * 2 / 3, given.lam[-1] * 3 / 2
    counts = tuple(zip(given.lam, map(str, given.sizes), strict=True))
    return Plot(
        Axis("λ (log scale)", low, high, ticks_at(given.lam), log=True, grid=True),
        _vertical(given),
        (ErrorBars(points, given.errors), Dots(points)),
        top=Axis("Number of predictors selected", low, high, counts, log=True),
    )


def _is_legible(given: Inputs, best: int) -> bool:
    axis, lowest = _vertical(given), given.means[best]
    gaps = [mean - lowest for place, mean in enumerate(given.means) if place != best]
    gaps += [abs(mean - lowest - given.errors[best]) for mean in given.means[best:]]
    return float(min(gaps) / MARGIN) >= axis.high - axis.low


def certify(given: Inputs, keys: Any) -> bool:
    best, chosen, sized = (
        int(k.removeprefix("point-")) - 1 for k in (keys.best, keys.one_se, keys.size)
    )
    return _is_legible(given, best) and all(
        follows_the_rules(given.means, given.errors[best] ** 2, best, place)
        for place in (chosen, sized)
    )
