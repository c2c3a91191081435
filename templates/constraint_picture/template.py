"""Contours of the RSS with a diamond or a disc."""

from typing import Any, Literal, NamedTuple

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
from quizwright.regression.constraint import Constrained
from quizwright.regression.formulas import sum_of_magnitudes, sum_of_squares
from quizwright.regression.moments import Vector

# Not 1 or 2, where the radius or the width of a disc would pass for its budget.
REACHES = exacts("0.5 0.8 1.2 1.5 1.8 2.5 3")
# What the eye needs. Away from a corner, the estimate stays this share of the reach from the axes.
CLEARANCE = Rational(7, 20)
# At a corner, the contour parts from both edges by at least 18 degrees.
SIDEWAYS = Rational(1, 2)
FARTHEST = 3


class Inputs(NamedTuple):
    method: Literal["lasso", "ridge"]
    reach: Positive
    least_squares: tuple[Rational, ...]
    rho: Rational


def draw(rng: Draws, case: str) -> Inputs | None:
    reach, rho = rng.pick(REACHES), rng.sign() * rng.number("0.2", "0.6", step="0.1")
    is_ridge = case == "disc" or (case == "not-binding" and rng.chance(1, 2))
    # The larger and the smaller coordinate, in twentieths of the reach.
    large, small = {
        "not-binding": ((6, 11), (3, 7)),
        "edge": ((22, 34), (18, 30)),
        "disc": ((28, 42), (14, 30)),
    }.get(case, ((32, 48), (6, 24)))
    sizes = [Rational(int(reach * rng.integer(*span) / 2), 10) for span in (large, small)]
    if case == "first-zero" or (case != "second-zero" and rng.chance(1, 2)):
        sizes.reverse()
    center = tuple(rng.pick((1, 1, -1)) * size for size in sizes)
    return Inputs("ridge" if is_ridge else "lasso", reach, center, rho) if all(center) else None


def solve(given: Inputs) -> Answers:
    method, reach, center, _ = given
    require(len(center) == 2 and all(center), "least_squares must be two numbers other than 0.")
    require(max(map(abs, center)) <= FARTHEST * reach, "The region is too small to see.")
    require(5 * reach >= 1, "reach must be at least 0.2, to be read to 3 decimals.")
    fit = Constrained(*given)
    estimate = fit.estimate()
    require(_is_legible(fit, estimate), "The picture would be too close to call by eye.")
    outcome = "shrunk" if all(estimate) else "second-zero" if estimate[0] else "first-zero"
    outcome = "not-binding" if estimate == center else outcome
    is_lasso, plot = method == "lasso", fit.picture(estimate)
    magnitudes, squares = sum_of_magnitudes(center), sum_of_squares(center)
    return Answers(
        Choice("which", method),
        Choice("outcome", outcome, shuffle=True),
        Number(
            "budget",
            fit.budget,
            decimals=2,
            mistakes={"radius": reach, "squared": reach**2, "width": 2 * reach},
            at_least=0,
            at_most=4 * max(reach, reach**2),
        ),
        Number(
            "full_budget",
            magnitudes if is_lasso else squares,
            decimals=2,
            mistakes={
                "other-method": squares if is_lasso else magnitudes,
                "signs-kept": abs(sum(center)) if is_lasso else None,
                "sum-squared": None if is_lasso else magnitudes**2,
                "larger-only": fit.spent((max(map(abs, center)),)),
            },
            at_least=0,
        ),
        case=outcome if outcome != "shrunk" else "edge" if is_lasso else "disc",
        figures={"contours": plot},
        estimate=estimate,
        level=fit.outer_level(estimate),
        on_boundary=(reach * (2 if is_lasso else 4) / 5, reach * 3 / 5),
    )


def _is_legible(fit: Constrained, estimate: Vector) -> bool:
    share = fit.spent(fit.least_squares) / fit.budget
    inside, outside = (fit.spent((Rational(n, 10),)) for n in (8, 14))
    if share <= 1:
        return bool(share <= inside and min(map(abs, estimate)) >= fit.reach / 8)
    if all(estimate):
        return bool(share >= outside and min(map(abs, estimate)) >= CLEARANCE * fit.reach)
    return fit.method == "lasso" and share >= outside and fit.is_corner_minimum(estimate, SIDEWAYS)


def certify(given: Inputs, keys: Any) -> bool:
    """Tests the four points where the region meets the axes, and solves for nothing.

    The method and the two budgets are definitions, so they have no second route.
    """
    fit, power = Constrained(*given), {"lasso": 1, "ridge": 2}[keys.which]
    needed = sum(abs(b) ** power for b in given.least_squares)
    found = ["not-binding"] if needed <= keys.budget else []
    for end in (given.reach, -given.reach):
        for name, corner in (
            ("first-zero", (Rational(0), end)),
            ("second-zero", (end, Rational(0))),
        ):
            if fit.is_corner_minimum(corner):
                found.append(name if fit.is_corner_minimum(corner, SIDEWAYS) else "illegible")
    return bool(
        keys.which == given.method
        and keys.budget == given.reach**power
        and keys.full_budget == needed
        and [keys.outcome] == (found or ["shrunk"])
    )
