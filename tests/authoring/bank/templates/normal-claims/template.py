from statistics import NormalDist
from typing import NamedTuple

from quizwright.authoring import Answers, Count, Number, Phi, Positive, agrees, earlier, require


class Inputs(NamedTuple):
    mu: Positive
    sigma: Positive
    limit: Positive
    n: Count


def draw(rng, case):
    mu = rng.number(400, 900, step=50)
    sigma = rng.number(40, 120, step=10)
    gap = rng.number(20, 150, step=5)
    return Inputs(
        mu, sigma, mu + gap if case == "above" else mu - gap, rng.number(200, 900, step=100)
    )


def solve(given):
    mu, sigma, limit, n = given
    require(limit != mu, "the limit must differ from the mean")
    z = (limit - mu) / sigma
    p = 1 - Phi(z)
    return Answers(
        Number(
            "prob",
            p,
            decimals=3,
            at_least=0,
            at_most=1,
            mistakes={"wrong-tail": Phi(z), "variance": 1 - Phi(z / sigma)},
        ),
        Number(
            "count",
            n * p,
            decimals=1,
            at_least=0,
            follows=n * earlier("prob"),
            mistakes={"wrong-tail": n * Phi(z)},
        ),
        case="above" if limit > mu else "below",
        z=z,
    )


def certify(given, keys):
    p = 1 - NormalDist(float(given.mu), float(given.sigma)).cdf(float(given.limit))
    return agrees(keys.prob, p) and agrees(keys.count, given.n * p)
