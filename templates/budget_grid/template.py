"""The best fit in a table of RSS values under a lasso or a ridge budget."""

from itertools import product
from typing import Any, Literal, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    NonNegative,
    Rational,
    exact,
    exacts,
    require,
)
from quizwright.regression.formulas import sum_of_magnitudes, sum_of_squares

SIZE = {"lasso": sum_of_magnitudes, "ridge": sum_of_squares}
# In units of the grid's step (lasso) or its square (ridge), at which some cell is on the boundary.
BUDGETS = {"lasso": (2, 3, 3, 4), "ridge": (2, 4, 5, 5, 8, 9, 10)}
RANGE_WIDTH = exact("0.5")


class Inputs(NamedTuple):
    beta_1: tuple[Rational, ...]
    beta_2: tuple[Rational, ...]
    rss: tuple[tuple[NonNegative, ...], ...]
    """One row for each value of beta_1."""
    method: Literal["lasso", "ridge"]
    budget: NonNegative
    x: tuple[Rational, ...] = exacts("1 2")
    intercept: Rational = exact(5)
    lowest_edge: Rational = exact(5)
    """Where the first of the five ranges ends."""


class Cell(NamedTuple):
    name: str
    beta: tuple[Rational, Rational]
    rss: Rational
    size: Rational


def draw(rng: Draws, case: str) -> Inputs | None:
    method: Any = rng.pick(tuple(SIZE)) if case == "budget-slack" else case.partition("-")[0]
    step, signs = rng.pick(exacts("0.4 0.5 0.5 0.6")), (rng.sign(), rng.sign())
    axes = [tuple(sign * step * k for k in range(4)) for sign in signs]
    # The RSS of real data: a bowl about the least squares point, tilted by a correlation.
    reach = (6, 19) if case == "budget-slack" else (12, 32)
    u, v = (Rational(rng.integer(*reach), 10) for _ in signs)
    floor, scale, tilt = rng.integer(150, 400), rng.integer(8, 20), rng.number(-1, 1, step="0.2")
    rss = tuple(
        tuple(
            Rational(floor + int(scale * ((i - u) ** 2 + tilt * (i - u) * (j - v) + (j - v) ** 2)))
            for j in range(4)
        )
        for i in range(4)
    )
    budget = rng.pick(BUDGETS[method]) * SIZE[method]([step])
    x = tuple(rng.sample(exacts("-2 -1.5 -1 1 1.5 2"), 2))
    given = Inputs(axes[0], axes[1], rss, method, budget, x, rng.number(7, 12, step="0.5"))
    # The key's range is drawn first, and the five ranges are laid around it.
    below = predict(given, best_fit(given, cells(given)).beta) // RANGE_WIDTH
    return given._replace(lowest_edge=(below + 1 - rng.integer(0, 4)) * RANGE_WIDTH)


def cells(given: Inputs) -> list[Cell]:
    """From the lowest RSS to the highest."""
    grid = [
        Cell(f"{i + 1}-{j + 1}", (a, b), given.rss[i][j], SIZE[given.method]((a, b)))
        for (i, a), (j, b) in product(enumerate(given.beta_1), enumerate(given.beta_2))
    ]
    return sorted(grid, key=lambda cell: cell.rss)


def best_fit(given: Inputs, ranked: list[Cell]) -> Cell:
    allowed = [cell for cell in ranked if cell.size <= given.budget]
    require(allowed, "no cell of the table is within the budget.")
    require(len(allowed) < 2 or allowed[0].rss < allowed[1].rss, "two cells tie for the best fit.")
    return allowed[0]


def predict(given: Inputs, beta: tuple[Rational, Rational]) -> Rational:
    return given.intercept + beta[0] * given.x[0] + beta[1] * given.x[1]


def solve(given: Inputs) -> Answers:
    beta_1, beta_2, rss, method, budget, x, _, lowest_edge = given
    require(len(x) == 2, "x needs two values.")
    for axis in (beta_1, beta_2):
        require(
            len(set(axis)) == len(axis) > 1, "beta_1 and beta_2 need two or more different values."
        )
    require(
        [len(row) for row in rss] == [len(beta_2)] * len(beta_1),
        "rss needs a row for each beta_1 and a column for each beta_2, with ';' between rows.",
    )
    ranked, other = cells(given), SIZE["ridge" if method == "lasso" else "lasso"]
    best = best_fit(given, ranked)
    rules = {
        "budget-ignored": lambda cell: True,
        "other-method": lambda cell: other(cell.beta) <= budget,
        "signs-kept": lambda cell: method == "lasso" and sum(cell.beta) <= budget,
        "boundary-excluded": lambda cell: cell.size < budget,
        "budget-spent": lambda cell: cell.size == budget,
    }
    slips = {name: next(filter(rule, ranked), best) for name, rule in rules.items()}
    edges = [lowest_edge + k * RANGE_WIDTH for k in range(4)]

    def range_of(beta: tuple[Rational, Rational]) -> str:
        return str(1 + sum(bool(edge <= predict(given, beta)) for edge in edges))

    # Where two slips agree, the one listed first explains the option.
    named = [(name, cell) for name, cell in reversed(slips.items()) if cell != best]
    in_range = {range_of(best.beta[::-1]): "slopes-swapped"}
    in_range |= {range_of(cell.beta): name for name, cell in named}
    runners_up = sorted(ranked, key=lambda cell: abs(cell.rss - best.rss))
    return Answers(
        Choice("best", best.name, shuffle=True, exam=False),
        Choice("prediction", range_of(best.beta)),
        case="budget-slack" if best.rss == ranked[0].rss else f"{method}-budget",
        fit=best,
        predicted=predict(given, best.beta),
        offered=list(dict.fromkeys((best, *slips.values(), *runners_up)))[:5],
        cell_slips={cell.name: name for name, cell in named},
        range_slips=in_range,
        edges=edges,
        grid={cell.beta: cell for cell in ranked},
        closer=[cell for cell in ranked if cell.rss < best.rss],
    )


def certify(given: Inputs, keys: Any) -> bool:
    """The named cell is within budget, no other that fits as well is, and the range holds."""
    row, column = (int(index) - 1 for index in keys.best.split("-"))
    power = 1 if given.method == "lasso" else 2
    rivals = [
        (i, j)
        for i, a in enumerate(given.beta_1)
        for j, b in enumerate(given.beta_2)
        if abs(a) ** power + abs(b) ** power <= given.budget
        and given.rss[i][j] <= given.rss[row][column]
    ]
    slopes = given.beta_1[row], given.beta_2[column]
    value = sum((b * x for b, x in zip(slopes, given.x, strict=True)), given.intercept)
    place = (value - given.lowest_edge) // RANGE_WIDTH + 2
    return rivals == [(row, column)] and int(keys.prediction) == max(1, min(place, 5))


def variant(given: Inputs) -> object:
    """Moving the ranges changes only the key's letter."""
    return given._replace(lowest_edge=Rational(0))
