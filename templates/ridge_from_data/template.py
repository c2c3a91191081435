"""Ridge regression on a few rows, with one or two predictors and an unpenalized intercept."""

from operator import mul
from typing import Any, NamedTuple

from quizwright.authoring import Answers, Draws, NonNegative, Number, Rational, earlier, require
from quizwright.regression.certificate import Sample
from quizwright.regression.ridge import centered, mean, ridge_coefficients, sums_of_products
from quizwright.regression.scaling import Line


class Inputs(NamedTuple):
    x1: tuple[Rational, ...]
    y: tuple[Rational, ...]
    lam: NonNegative
    x2: tuple[Rational, ...] = ()


def draw(rng: Draws, case: str) -> Inputs | None:
    rows = rng.integer(4, 5)
    first, second = sorted(_deviations(rng, rows, 3)), _deviations(rng, rows, 2)
    if case == "uncorrelated":
        candidates = (_deviations(rng, rows, 2) for _ in range(30))
        second = next((d for d in candidates if any(d) and not sum(map(mul, first, d))), second)
    response = _deviations(rng, rows, 5)
    columns = [first] if case == "one-predictor" else [first, second]
    if not all(sum(map(mul, column, response)) for column in columns):
        return None

    def around(deviations: list[int], low: int, high: int) -> tuple[Rational, ...]:
        center = rng.number(low, high)
        return tuple(center + deviation for deviation in deviations)

    x2 = () if case == "one-predictor" else around(second, 4, 9)
    return Inputs(around(first, 4, 9), around(response, 8, 15), rng.number(2, 12), x2)


def _deviations(rng: Draws, rows: int, reach: int) -> list[int]:
    """Whole numbers within the reach that sum to 0, so that means are whole too."""
    values: list[int] = []
    for left in reversed(range(rows)):
        total = sum(values)
        low, high = max(-reach, -total - left * reach), min(reach, left * reach - total)
        values.append(rng.integer(low, high))
    return rng.shuffled(values)


def solve(given: Inputs) -> Answers:
    x1, y, lam, x2 = given
    columns = [x1, x2] if x2 else [x1]
    require(all(len(x) == len(y) for x in columns), "x1, y and any x2 need the same length.")
    require(2 <= len(y) <= 12, "y needs from 2 to 12 entries.")
    deviations, dy, means = list(map(centered, columns)), centered(y), list(map(mean, columns))
    gram, cross = sums = sums_of_products(deviations, dy)
    slopes = ridge_coefficients(sums, lam)
    require(slopes, "with lam = 0, constant or perfectly correlated predictors have no unique fit.")
    least_squares = ridge_coefficients(sums, Rational(0))
    all_penalized = ridge_coefficients(sums_of_products([[Rational(1)] * len(y), *columns], y), lam)
    wrong = {
        "correlation-ignored": [s / (gram[j][j] + lam) for j, s in enumerate(cross)],
        "no-penalty": least_squares,
        "not-centered": ridge_coefficients(sums_of_products(columns, y), lam),
        "orthonormal-rule": [slope / (1 + lam) for slope in least_squares],
        "lambda-times-n": ridge_coefficients(sums, len(y) * lam),
    }
    parts = [
        Number(f"slope_{j + 1}", slope, mistakes={name: b[j] for name, b in wrong.items() if b})
        for j, slope in enumerate(slopes)
    ]

    def intercept(slopes: list[Any]) -> Any:
        return Line(mean(y), slopes).at([-center for center in means])

    intercept_mistakes = {
        "intercept-penalized": all_penalized[0],
        "left-at-mean": mean(y),
        "least-squares-intercept": intercept(least_squares) if least_squares else None,
        "shift-added": Line(mean(y), slopes).at(means),
    }
    follows = intercept([earlier(part.name) for part in parts])
    return Answers(
        *parts,
        Number("intercept", intercept(slopes), mistakes=intercept_mistakes, follows=follows),
        case="one-predictor" if not x2 else "correlated" if gram[0][1] else "uncorrelated",
        columns=columns,
        deviations=[*deviations, dy],
        means=means,
        y_mean=mean(y),
        gram=gram,
        cross=cross,
        slopes=slopes,
    )


def variant(given: Inputs) -> object:
    columns = [given.x1, given.y, given.x2] if given.x2 else [given.x1, given.y]
    return sorted(zip(*columns, strict=True)), given.lam


def certify(given: Inputs, keys: Any) -> bool:
    columns = [[Rational(1)] * len(given.y), given.x1, *filter(None, [given.x2])]
    slopes = [vars(keys)[f"slope_{j}"] for j in range(1, len(columns))]
    data, free = Sample(list(zip(*columns, strict=True)), given.y), [Rational(0)]
    ridge = free + [given.lam] * len(slopes)
    return data.is_minimum([keys.intercept, *slopes], free * len(columns), ridge)
