"""Reading the computed coefficient paths of the lasso or of ridge regression."""

from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, Literal, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    Multi,
    Positive,
    Rational,
    exact,
    exacts,
    require,
)
from quizwright.plot import CURVE_STYLES, Axis, Label, Line, Plot, axis_around, coordinate, ticks_at
from quizwright.regression.moments import Moments, correlation_matrix, times
from quizwright.regression.solver import Knot, LassoPath, elastic_net, lasso_path

NAMES = ("x1", "x2", "x3", "x4")
PLACES = range(len(NAMES))
RIDGE_GRID = exacts("0 0.025 0.05 0.1 0.15 0.2 0.25 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1")
# What the eye needs, as shares of an axis: between two events, and between a curve and 0.
APART, VISIBLE = 0.06, 0.035
# A smaller coefficient would read as 0.00 in the figure's text equivalent.
LEAST_READING = exact("0.005")
ZERO = exact(0)


class Inputs(NamedTuple):
    method: Literal["lasso", "ridge"]
    least_squares: tuple[Rational, ...]
    rho: tuple[Rational, ...]
    lam: Positive


def draw(rng: Draws, case: str) -> Inputs:
    """Predictors are built from the weakest to the strongest, and then dealt their numbers."""
    sizes = [rng.number("0.35", "0.5", step="0.05")]
    for _ in range(3):
        sizes.append(sizes[-1] + rng.number("0.15", "0.3", step="0.05"))
    signs = rng.shuffled([1, -1, 1, rng.sign()])
    # A predictor lasts longer where its effect and its correlation with another point one way.
    overlaps = {(rng.integer(0, 2), 3): rng.sign() * rng.number("0.1", "0.3", step="0.1")}
    if case != "lasso-in-order":
        helper, rival = rng.pick(((3, 2), (2, 3), (2, 3)))
        overlaps = {(0, helper): rng.number("0.2", "0.4", step="0.1")}
        overlaps[1, rival] = -rng.number("0.2", "0.5", step="0.1")
    ranks = rng.shuffled(PLACES)
    rho = tuple(
        overlaps.get((min(j, k), max(j, k)), ZERO) * signs[j] * signs[k]
        for j, k in combinations(ranks, 2)
    )
    least_squares = tuple(signs[rank] * sizes[rank] for rank in ranks)
    if case == "ridge":
        return Inputs("ridge", least_squares, rho, rng.number("0.2", "0.8", step="0.1"))
    given = Inputs("lasso", least_squares, rho, ZERO)
    events = [knot.lam for knot in lasso_path(_moments(given)).knots]
    # The line mostly stands in a wide gap after the first predictor has left.
    gaps = [(a, b) for a, b in pairwise(events[1:]) if 7 * (b - a) > events[-1]]
    low, high = rng.pick(gaps) if gaps and rng.chance(9, 10) else events[:2]
    return given._replace(lam=Rational(int(10 * (low + high) + exact("0.5")), 20))


def _moments(given: Inputs) -> Moments:
    gram = correlation_matrix(len(NAMES), given.rho)
    return Moments(gram, times(gram, given.least_squares))


@lru_cache(maxsize=1)
def _knots(given: Inputs) -> tuple[Knot, ...]:
    data = _moments(given)
    if given.method == "lasso":
        return lasso_path(data).knots
    return tuple(Knot(lam, elastic_net(data, 0, 2 * lam)) for lam in RIDGE_GRID)


def solve(given: Inputs) -> Answers:
    method, least_squares, _, lam = given
    require(len(least_squares) == 4 and all(least_squares), "Give 4 least_squares other than 0.")
    is_lasso, data, knots = method == "lasso", _moments(given), _knots(given)
    require(lam < knots[-1].lam, f"lam must be below {knots[-1].lam}, where the paths end.")
    require(is_lasso or all(knots[-1].beta), "A ridge curve would end at 0. Change rho.")
    marked = elastic_net(data, lam) if is_lasso else elastic_net(data, 0, 2 * lam)
    plot = _plot(knots, lam, is_lasso)
    require(
        _is_legible(plot, knots, Knot(lam, marked)), "The paths would be too hard to read by eye."
    )
    readings = _readings(knots, Knot(lam, marked), is_lasso)
    require(
        all(abs(b) >= LEAST_READING for _, beta in readings for b in beta if b),
        "The coefficients are too small to read to 2 decimals.",
    )
    exits = {j: next(k.lam for k in knots if not k.beta[j]) for j in PLACES if is_lasso}
    order = sorted(exits, key=exits.__getitem__)
    kept = [j for j in PLACES if marked[j]]
    weakest = min(PLACES, key=lambda j: abs(least_squares[j]))
    return Answers(
        Choice("which", method),
        Multi("selected", [f"x{j + 1}" for j in kept]),
        Choice("first_out", f"x{order[0] + 1}" if order else "none"),
        case=("lasso-in-order" if order[0] == weakest else "lasso-upset") if order else "ridge",
        figures={"paths": plot},
        readings=readings,
        marked=marked,
        kept=kept,
        exits=exits,
        order=order,
        weakest=weakest,
        last=knots[-1],
    )


def _readings(knots: tuple[Knot, ...], marked: Knot, is_lasso: bool) -> list[Knot]:
    """Enough points to work the problem without the figure: one on each of the lasso's pieces."""
    inner = knots[3::3]
    if is_lasso:
        pieces = ((a.lam, b.lam) for a, b in pairwise(knots))
        middles = ((a + b) / 2 for a, b in pieces if not a < marked.lam < b)
        inner = tuple(Knot(lam, LassoPath(knots).at(lam)) for lam in middles)
    return sorted({knots[0], *inner, marked, knots[-1]})


def _plot(knots: tuple[Knot, ...], lam: Rational, is_lasso: bool) -> Plot:
    end = coordinate(knots[-1].lam) * (1.08 if is_lasso else 1)
    scale = axis_around("λ", (0, end))
    end = scale.high if is_lasso else end
    # The names stand in a strip to the left of λ = 0.
    across = Axis("λ", -0.09 * end, end, ticks_at(at for at, _ in scale.shown_ticks))
    values = [coordinate(b) for knot in knots for b in knot.beta]
    low, high = min(0, *values), max(0, *values)
    up = Axis("Coefficient", low - (high - low) / 16, high + (high - low) / 32)
    marks: list[Line | Label] = [
        Line(((0, 0), (end, 0)), "axis"),
        Line(((lam, up.low), (lam, up.high)), "guide"),
    ]
    for j, name in enumerate(NAMES):
        # Each curve stops where it reaches 0, so that the four do not pile up along the axis.
        stop = next((n + 1 for n, knot in enumerate(knots) if not knot.beta[j]), None)
        points = tuple((knot.lam, knot.beta[j]) for knot in knots[:stop])
        marks += Line(points, CURVE_STYLES[j]), Label(points[0], name, "w")
    return Plot(across, up, tuple(marks))


def _is_legible(plot: Plot, knots: tuple[Knot, ...], marked: Knot) -> bool:
    def is_spread(axis: Axis, values: list[Rational], least: float) -> bool:
        places = sorted(axis.position(coordinate(value)) for value in values)
        return all(b - a >= least for a, b in pairwise(places))

    if not all(is_spread(plot.y, [ZERO, b], VISIBLE) for b in (*marked.beta, *knots[-1].beta) if b):
        return False
    # No curve may come back from 0 or cross it.
    pieces = (zip(a.beta, b.beta, strict=True) for a, b in pairwise(knots))
    if any(after and before * after <= 0 for piece in pieces for before, after in piece):
        return False
    exits = [next((k.lam for k in knots if not k.beta[j]), None) for j in PLACES]
    events = [lam for lam in exits if lam is not None]
    return is_spread(plot.y, [ZERO, *knots[0].beta], APART) and is_spread(
        plot.x, [ZERO, marked.lam, *events], APART
    )


def certify(given: Inputs, keys: Any) -> bool:
    """Every plotted point meets the optimality conditions of the method named, and the keys are
    what those points show."""
    data, knots = _moments(given), _knots(given)
    if keys.which == "lasso":
        path = LassoPath(knots)
        is_true, marked = path.is_optimal(data), path.at(given.lam)
    else:
        is_true = all(data.is_minimum(beta, 0, 2 * lam) for lam, beta in knots)
        marked = next(beta for lam, beta in knots if lam >= given.lam)
    zeros = ([f"x{j + 1}" for j in PLACES if not beta[j]] for _, beta in knots)
    events = sorted([given.lam, *(lam for lam, beta in knots if not all(beta))])
    return bool(
        is_true
        and all(b - a >= APART * events[-1] for a, b in pairwise(events))
        and keys.selected == {f"x{j + 1}" for j in PLACES if marked[j]}
        and [keys.first_out] == next(filter(None, zeros), ["none"])
    )
