"""Slopes and intercept in the original units, from a fit on standardized predictors."""

from typing import Any, NamedTuple

from quizwright.authoring import Answers, Draws, Number, Positive, Rational, earlier, require
from quizwright.regression.scaling import Line, Scaler


class Inputs(NamedTuple):
    theta: tuple[Rational, ...]
    means: tuple[Rational, ...]
    sds: tuple[Positive, ...]
    y_mean: Rational


def draw(rng: Draws, case: str) -> Inputs:
    count = 3 if case == "predictor-dropped" or rng.chance(1, 4) else 2
    means = [rng.number(34, 52), *(rng.number(7, 13, "0.5") for _ in range(count - 1))]
    sds = [rng.number(8, 14), *(rng.number(2, 5, "0.5") for _ in range(count - 1))]
    sizes = [rng.number(6, 45, "1.5"), *(rng.number(22, 160, 3) for _ in range(count - 1))]
    first = rng.sign()
    second = {"same-sign": first, "mixed-signs": -first}.get(case, rng.sign())
    third = {"same-sign": first, "predictor-dropped": 0}.get(case, rng.sign())
    signs = rng.shuffled([first, second, third][:count])
    theta = tuple(sign * size * s for sign, size, s in zip(signs, sizes, sds, strict=True))
    return Inputs(theta, tuple(means), tuple(sds), rng.number(4000, 9000, 50))


def solve(given: Inputs) -> Answers:
    theta, means, sds, y_mean = given
    require(len(theta) <= 3 and any(theta), "theta needs from 1 to 3 entries, not all 0.")
    require(len(theta) == len(means) == len(sds), "theta, means and sds need the same length.")
    intercept, slopes = Scaler(means, sds).in_original_units(Line(y_mean, theta))
    kept = [
        {"j": j, "theta": t, "mean": mean, "s": s, "slope": slope}
        for j, (t, mean, s, slope) in enumerate(zip(theta, means, sds, slopes, strict=True), 1)
        if t
    ]
    mistakes = {
        "left-at-mean": y_mean,
        "shift-added": Line(y_mean, slopes).at(means),
        "theta-in-shift": 2 * y_mean - Line(y_mean, theta).at(means),
        "mean-forgotten": intercept - y_mean,
    }
    follows = sum((earlier(f"slope_{p['j']}") * -p["mean"] for p in kept), y_mean)
    one_sign = min(theta) > 0 or max(theta) < 0
    return Answers(
        *(_slope(p["j"], p["theta"], p["s"], p["slope"]) for p in kept),
        Number("intercept", intercept, decimals=2, mistakes=mistakes, follows=follows),
        case="same-sign" if one_sign else "mixed-signs" if all(theta) else "predictor-dropped",
        kept=kept,
    )


def _slope(j: int, theta: Rational, s: Rational, slope: Rational) -> Number:
    mistakes = {"theta-times-s": theta * s, "theta-as-slope": theta, "variance": slope / s}
    return Number(f"slope_{j}", slope, decimals=2, mistakes=mistakes)


def certify(given: Inputs, keys: Any) -> bool:
    # Two linear equations are the same if they agree at the origin and one step along each axis.
    axes = range(1, len(given.theta) + 1)
    original = Line(keys.intercept, [vars(keys).get(f"slope_{j}", 0) for j in axes])
    fit, scaler = Line(given.y_mean, given.theta), Scaler(given.means, given.sds)
    points = [[Rational(int(j == axis)) for j in axes] for axis in (0, *axes)]
    return all(original.at(x) == fit.at(scaler.standardized(x)) for x in points)
