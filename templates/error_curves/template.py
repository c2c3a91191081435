"""Telling apart the errors, the variance and the squared bias as a penalty or a budget grows."""

from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from quizwright.authoring import Answers, Choice, Draws, Positive, Rational, exact, exacts, require
from quizwright.plot import CURVE_STYLES, Axis, Label, Line, Plot

Quantity: TypeAlias = Literal["test", "training", "variance", "bias", "irreducible"]

QUANTITIES = get_args(Quantity)
LETTERS = "VWXYZ"
# The share of each least squares coefficient that ridge keeps, from λ = 0 to λ = 9.
KEPT = tuple(Rational(n, 20) for n in range(20, 1, -1))
# The least gap between named curves, and the least dip in the test error, as a share of the axis.
MARGIN = 0.06


class Inputs(NamedTuple):
    axis: Literal["penalty", "budget"]
    curves: tuple[Quantity, ...]
    """What the curves V to Z show."""
    find: Quantity
    name: Quantity
    side: Literal["left", "right"] = "left"
    noise: Positive = exact(1)
    signal: Positive = exact("0.7")
    """The variance of the true mean, as a multiple of the noise."""
    load: Positive = exact("0.35")
    """Predictors per record."""


def draw(rng: Draws, case: str) -> Inputs:
    find, name = rng.sample(QUANTITIES, 2)
    return Inputs(
        "penalty" if case == "against-penalty" else "budget",
        tuple(rng.shuffled(QUANTITIES)),
        find,
        name,
        rng.pick(("left", "right")),
        rng.pick(exacts("1 2 4 5 10")),
        rng.number("0.6", "1", step="0.1"),
        rng.pick(exacts("0.35 0.4 0.6 0.65 0.7")),
    )


def variant(given: Inputs) -> object:
    return given.axis, *given[2:]


def _heights(given: Inputs) -> dict[str, list[Rational]]:
    """Expected values for ridge on orthogonal predictors, from the most flexible fit down."""
    noise, load = given.noise, given.load
    variance = [noise * load * kept**2 for kept in KEPT]
    bias = [noise * given.signal * (1 - kept) ** 2 for kept in KEPT]
    test = [noise + v + b for v, b in zip(variance, bias, strict=True)]
    training = [error - 2 * noise * load * kept for error, kept in zip(test, KEPT, strict=True)]
    return dict(zip(QUANTITIES, (test, training, variance, bias, [noise] * len(KEPT)), strict=True))


def solve(given: Inputs) -> Answers:
    require(
        sorted(given.curves) == sorted(QUANTITIES), f"curves must order {', '.join(QUANTITIES)}."
    )
    require(given.find != given.name, "find and name must differ.")
    require(10 * given.noise >= 1, "noise must be at least 0.1, to be read to 2 decimals.")
    require(given.load < 1, "load must be below 1.")
    heights, is_penalty = _heights(given), given.axis == "penalty"
    test = heights["test"]
    starts = sorted(curve[0] for curve in heights.values())
    gaps = [b - a for a, b in pairwise(starts)] + [end - min(test) for end in (test[0], test[-1])]
    require(min(gaps) >= MARGIN * max(test), "The curves would be too hard to tell apart by eye.")
    letters = dict(zip(given.curves, LETTERS, strict=True))
    return Answers(
        Choice("curve", letters[given.find]),
        Choice("quantity", given.name, shuffle=True),
        Choice("fit", "overfit" if (given.side == "left") == is_penalty else "underfit"),
        case=f"against-{given.axis}",
        figures={"curves": _plot([heights[q] for q in given.curves], is_penalty)},
        letters=letters,
        heights={q: curve if is_penalty else curve[::-1] for q, curve in heights.items()},
    )


def _plot(curves: list[list[Rational]], is_penalty: bool) -> Plot:
    """The names stand at the flexible end, where the curves are farthest apart."""
    last = len(KEPT) - 1
    places = range(last + 1) if is_penalty else range(last, -1, -1)
    if is_penalty:
        across = Axis("Penalty λ", -1.5, last, ((0, "0"), (last, "Large")))
    else:
        across = Axis("Budget s", 0, last + 1.5, ((0, "Small"), (last, "Large")))
    marks: list[Line | Label] = []
    for letter, style, curve in zip(LETTERS, CURVE_STYLES, curves, strict=True):
        points = tuple(zip(places, curve, strict=True))
        marks += Line(points, style), Label(points[0], letter, "w" if is_penalty else "e")
    top = max(max(curve[0], curve[-1]) for curve in curves)
    return Plot(across, Axis("Mean squared error", -top / 16, top * 21 / 20), tuple(marks))


def certify(given: Inputs, keys: Any) -> bool:
    """Names each plotted curve from its shape alone, as a student must."""
    heights, shown = _heights(given), {}
    for letter, curve in zip(LETTERS, map(heights.__getitem__, given.curves), strict=True):
        rises = {bool(b > a) for a, b in pairwise(curve) if a != b}
        if rises == {True}:
            shown[letter] = "training" if curve[0] else "bias"
        else:
            shown[letter] = ("irreducible", "variance", "test")[len(rises)]
    from_left = heights["variance"][:: 1 if given.axis == "penalty" else -1]
    is_most_variable = from_left[0 if given.side == "left" else -1] == max(from_left)
    return (
        sorted(shown.values()) == sorted(QUANTITIES)
        # Only its height at the flexible end tells the training error from the squared bias.
        and heights["training"][0] >= MARGIN * max(heights["test"])
        and shown[keys.curve] == given.find
        and shown[LETTERS[given.curves.index(given.name)]] == keys.quantity
        and (keys.fit == "overfit") == is_most_variable
    )
