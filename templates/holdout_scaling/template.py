"""A prediction for a test record, which must be standardized with the training statistics."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Draws,
    NonZero,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
    require,
)
from quizwright.regression.scaling import Line, Scaler

AGE_SDS, OTHER_SDS = exacts("8 10 12.5"), exacts("2 2.5 4")


class Inputs(NamedTuple):
    theta: tuple[NonZero, ...]
    y_mean: Rational
    train_means: tuple[Rational, ...]
    train_sds: tuple[Positive, ...]
    test_means: tuple[Rational, ...]
    test_sds: tuple[Positive, ...]
    x: tuple[Rational, ...]


def draw(rng: Draws, case: str) -> Inputs:
    side = {"above-means": 1, "below-means": -1}.get(case, rng.sign())
    other_side = -side if case == "either-side" else side
    age, other = rng.number(38, 50), rng.number(8, 12)
    age_sd, other_sd = rng.pick(AGE_SDS), rng.pick(OTHER_SDS)

    def near(value: Rational, *gaps: str) -> Rational:
        return value + rng.sign() * rng.number(*gaps)

    return Inputs(
        theta=(rng.sign() * rng.number(120, 600, 20), rng.sign() * rng.number(80, 500, 20)),
        y_mean=rng.number(4000, 9000, 50),
        train_means=(age, other),
        train_sds=(age_sd, other_sd),
        test_means=(near(age, "1", "3", "0.5"), near(other, "0.2", "0.8", "0.1")),
        test_sds=(near(age_sd, "0.5", "1.5", "0.5"), near(other_sd, "0.2", "0.5", "0.1")),
        x=(age + side * rng.number(4, 18), other + other_side * rng.number(1, 5, "0.5")),
    )


def solve(given: Inputs) -> Answers:
    theta, y_mean, train_means, train_sds, test_means, test_sds, x = given
    lengths = set(map(len, (theta, train_means, train_sds, test_means, test_sds, x)))
    require(len(lengths) == 1, "theta, x and the lists of means and sds need the same length.")
    require(len(x) <= 3, "x needs from 1 to 3 entries.")
    fit, z = Line(y_mean, theta), Scaler(train_means, train_sds).standardized(x)
    wrong = {
        "test-statistics": Scaler(test_means, test_sds).standardized(x),
        "test-mean": Scaler(test_means, train_sds).standardized(x),
        "test-scale": Scaler(train_means, test_sds).standardized(x),
        "not-centered": Scaler([0] * len(x), train_sds).standardized(x),
        "not-scaled": Scaler(train_means, [1] * len(x)).standardized(x),
    }
    scores = [
        Number(f"z_{j + 1}", z[j], mistakes={name: bad[j] for name, bad in wrong.items()})
        for j in range(len(x))
    ]
    return Answers(
        *scores,
        Number(
            "prediction",
            fit.at(z),
            decimals=2,
            mistakes={name: fit.at(bad) for name, bad in wrong.items()},
            follows=fit.at([earlier(score.name) for score in scores]),
        ),
        case="above-means" if min(z) > 0 else "below-means" if max(z) < 0 else "either-side",
        z=z,
    )


def certify(given: Inputs, keys: Any) -> bool:
    # The training fit, rewritten in original units, needs no standardizing at all.
    scaler = Scaler(given.train_means, given.train_sds)
    original = scaler.in_original_units(Line(given.y_mean, given.theta))
    return keys.prediction == original.at(given.x) and all(
        mean + s * vars(keys)[f"z_{j}"] == x
        for j, (mean, s, x) in enumerate(zip(scaler.means, scaler.sds, given.x, strict=True), 1)
    )
