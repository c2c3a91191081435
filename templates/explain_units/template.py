"""A written explanation of why a change of units changed what the lasso selects."""

from typing import Literal, NamedTuple

from quizwright.authoring import (
    Answers,
    Draws,
    NonZero,
    Positive,
    Rational,
    Written,
    exacts,
    require,
)
from quizwright.regression.formulas import lasso_coefficient, soft_threshold

Setting = Literal["auto", "health", "home", "workers", "fleet"]
# For each setting: the small units in a large one, the effect's sign, and likely spreads.
UNITS: dict[Setting, tuple[int, int, tuple[Rational, ...]]] = {
    "auto": (12, -1, exacts("2 2.5 3 4 5")),
    "health": (7, 1, exacts("0.4 0.5 0.6 0.8")),
    "home": (10, 1, exacts("0.5 0.6 0.7 0.8 0.9")),
    "workers": (12, -1, exacts("2.5 3 4 5 6")),
    "fleet": (60, 1, exacts("0.5 0.8 1.2 1.5 2")),
}


class Inputs(NamedTuple):
    sd: Positive
    """The predictor's standard deviation in the large unit. So too for r."""
    r: NonZero
    lam: Positive
    first_unit: Literal["large", "small"] = "large"
    setting: Setting = "auto"


def draw(rng: Draws, case: str) -> Inputs:
    setting = rng.pick(sorted(UNITS))
    factor, sign, spreads = UNITS[setting]
    sd = rng.pick(spreads)
    size = sd * rng.number("0.1", "0.9", step="0.05")
    # λ in twentieths, above |r| but well short of its value in the small unit.
    least = int(20 * size) + 1
    most = min(least + 12, int(15 * size * factor))
    # Standardizing selects the predictor only if λ < |r|/sd, which by chance alone would be rare.
    selecting = int(20 * size / sd) - 1
    if selecting >= least and rng.chance(2, 3):
        most = min(most, selecting)
    lam = Rational(rng.integer(least, most), 20)
    return Inputs(sd, sign * size, lam, "large" if case == "selection-gained" else "small", setting)


def solve(given: Inputs) -> Answers:
    sd, r, lam, first_unit, setting = given
    factor = UNITS[setting][0]
    require(
        abs(r) <= lam < factor * abs(r),
        f"the selection changes only if lam is at least |r| and below {factor} times |r|.",
    )
    slope = lasso_coefficient((factor * sd) ** 2, factor * r, lam)
    return Answers(
        Written("explain"),
        Written("recommend"),
        case="selection-gained" if first_unit == "large" else "selection-lost",
        factor=factor,
        slope=slope,
        r_standard=r / sd,
        theta=soft_threshold(r / sd, lam),
    )
