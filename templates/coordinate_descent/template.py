"""One sweep of coordinate descent for the lasso."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Draws,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
    require,
)
from quizwright.regression.certificate import is_stationary
from quizwright.regression.formulas import sign, soft_threshold
from quizwright.regression.moments import Moments, Vector, correlation_matrix

CORRELATIONS = exacts("-0.5 -0.4 -0.3 -0.2 0.2 0.3 0.4 0.5 0.6")


class Inputs(NamedTuple):
    r: tuple[Rational, ...]
    rho: tuple[Rational, ...]
    lam: Positive
    start: tuple[Rational, ...]


def draw(rng: Draws, case: str) -> Inputs | None:
    count = rng.pick((2, 3, 3))
    rho = tuple(rng.pick(CORRELATIONS) for _ in range(2 * count - 3))
    gram, lam = correlation_matrix(count, rho), rng.number("0.1", "0.4", step="0.05")
    start = tuple(rng.sign() * rng.number("0.1", "0.9", step="0.1") for _ in range(count))
    zeroed = rng.integer(0, count - 1) if case == "zeroed" else None
    beta, r = list(start), []
    for j in range(count):
        # Aim each update, then move r to the nearest short decimal.
        if j == zeroed:
            aim = lam * rng.number("-0.7", "0.7", step="0.1")
        else:
            aim = sign(start[j]) * (lam + rng.number("0.1", "1", step="0.05"))
        others = _others(gram[j], beta, j)
        r.append(Rational(int(20 * (aim + others)), 20))
        if 100 * abs(r[j] - others) < 1:
            return None  # Forgetting to threshold would not show.
        beta[j] = soft_threshold(r[j] - others, lam)
        if (1000 * beta[j]).q == 2:
            return None  # The key would lie halfway between two roundings.
    return Inputs(tuple(r), rho, lam, start)


def solve(given: Inputs) -> Answers:
    r, rho, lam, start = given
    require(len(r) in (2, 3), "r must have 2 or 3 entries.")
    require(len(start) == len(r), "start must have as many entries as r.")
    gram = correlation_matrix(len(r), rho)
    beta, parts, updates = list(start), [], []
    for j, row in enumerate(gram):
        before = tuple(beta)
        z = r[j] - _others(row, beta, j)
        beta[j] = soft_threshold(z, lam)
        mistakes = {
            "stale-values": soft_threshold(r[j] - _others(row, start, j), lam) if j else None,
            "others-ignored": soft_threshold(r[j], lam),
            "no-threshold": z,
            "own-term": soft_threshold(z - start[j], lam),
            "others-added": soft_threshold(2 * r[j] - z, lam),
        }
        follows = _follows(given, row, j) if j else None
        parts.append(Number(f"beta_{j + 1}", beta[j], mistakes=mistakes, follows=follows))
        costs = [b * (b / 2 - z) + lam * abs(b) for b in (start[j], beta[j])]
        updates.append((before, z, beta[j], *costs))
    case = "none-zeroed" if all(beta) else "zeroed"
    return Answers(*parts, case=case, gram=gram, updates=updates)


def _others(row: Vector, beta: Sequence[Rational], j: int) -> Rational:
    return sum(b * rho for k, (rho, b) in enumerate(zip(row, beta, strict=True)) if k != j)


def _follows(given: Inputs, row: Vector, j: int) -> Any:
    z: Any = given.r[j] - sum(row[k] * given.start[k] for k in range(j + 1, len(row)))
    for k in range(j):
        z = earlier(f"beta_{k + 1}") * -row[k] + z
    return (z - given.lam).at_least(0) + (z + given.lam).at_most(0)


def certify(given: Inputs, keys: Any) -> bool:
    """After its update, each coefficient meets its own optimality condition."""
    data = Moments(correlation_matrix(len(given.r), given.rho), given.r)
    beta = list(given.start)
    for j in range(len(beta)):
        beta[j] = getattr(keys, f"beta_{j + 1}")
        if not is_stationary(data.pulls(beta)[j], beta[j], given.lam):
            return False
    return True
