"""The exact lasso for two or three correlated predictors, and whether a proposal is optimal."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    Multi,
    Number,
    Positive,
    Rational,
    exact,
    exacts,
    require,
)
from quizwright.regression.formulas import sign, soft_threshold
from quizwright.regression.moments import Moments, Vector, correlation_matrix, times
from quizwright.regression.solver import elastic_net

CORRELATIONS = exacts("0.2 0.3 0.4 0.5 0.6")
STRONG_CORRELATIONS = exacts("0.4 0.5 0.6 0.7 0.8")
ZERO = exact(0)


class Inputs(NamedTuple):
    r: tuple[Rational, ...]
    rho: tuple[Rational, ...]
    lam: Positive
    other_lam: Positive = exact("0.1")
    proposal: tuple[Rational, ...] = ()
    """An estimate offered for `other_lam`. Without one, that part is not asked."""


def draw(rng: Draws, case: str) -> Inputs | None:
    count, lam = rng.pick((2, 2, 3)), rng.number("0.1", "0.5", step="0.05")
    lead, second, *_ = rng.shuffled(range(count))
    # Predictors compete when their effects and their correlation point the same way.
    overlap = rng.pick(STRONG_CORRELATIONS) * (-1 if case == "drawn-in" else 1)
    if case == "same-selection":
        overlap = rng.pick(CORRELATIONS) * rng.pick((1, 1, -1))
    signs = [rng.sign() for _ in range(count)]
    rho = [rng.sign() * rng.pick(CORRELATIONS[:3]) for _ in range(2 * count - 3)]
    rho[lead + second - 1] = overlap * signs[lead] * signs[second]
    beta = [ZERO] * count
    beta[lead] = signs[lead] * rng.number("0.4", "1.5", step="0.01")
    if case != "crowded-out" or count == 3:
        beta[second] = signs[second] * rng.number("0.1", "0.6", step="0.01")
    pulls = [
        s * (lam if b else lam - rng.number("0.05", "0.1", step="0.05"))
        for s, b in zip(signs, beta, strict=True)
    ]
    gram = correlation_matrix(count, rho)
    r = tuple(a + b for a, b in zip(times(gram, beta), pulls, strict=True))
    if _first_try(Moments(gram, r), lam).next_signs != [sign(b) for b in beta]:
        return None
    shift = rng.sign() * rng.number("0.1", "0.2", step="0.1")
    other_lam = lam + shift * (1 + overlap if beta[second] else 1)
    if other_lam <= 0:
        return None
    if rng.chance(3, 5):
        proposal = tuple(b - shift * sign(b) for b in beta)
    elif rng.chance(1, 2):
        proposal = tuple(soft_threshold(value, other_lam) for value in r)
    else:
        proposal = _first_try(Moments(gram, r), other_lam).beta
    return Inputs(r, tuple(rho), lam, other_lam, proposal) if any(proposal) else None


class Try(NamedTuple):
    """The strongest predictor alone, and the one that then has the best claim to join it."""

    lead: int
    beta: Vector
    pulls: Vector
    joiner: int | None
    next_signs: list[int]


def _first_try(data: Moments, lam: Rational) -> Try:
    places = range(len(data.cross))
    lead = max(places, key=lambda j: abs(data.cross[j]))
    size = soft_threshold(data.cross[lead], lam)
    beta = tuple(size if j == lead else ZERO for j in places)
    pulls = _pulls(data, beta)
    worst = max(places, key=lambda j: abs(pulls[j]))
    joiner = worst if abs(pulls[worst]) > lam else None
    return Try(
        lead, beta, pulls, joiner, [sign(pulls[j] if j == joiner else beta[j]) for j in places]
    )


def _pulls(data: Moments, beta: Vector) -> Vector:
    return tuple(r - part for r, part in zip(data.cross, times(data.gram, beta), strict=True))


def solve(given: Inputs) -> Answers:
    r, rho, lam, other_lam, proposal = given
    require(len(r) in (2, 3), "r must have 2 or 3 entries.")
    require(len(proposal) in (0, len(r)), "proposal must have as many entries as r.")
    data = Moments(correlation_matrix(len(r), rho), r)
    beta, first = elastic_net(data, lam), _first_try(data, lam)
    separate = [soft_threshold(value, lam) for value in r]
    least_squares = elastic_net(data, 0)
    parts: list[Any] = [
        Number(
            f"beta_{j + 1}",
            beta[j],
            mistakes={
                "correlation-ignored": separate[j],
                "least-squares-thresholded": soft_threshold(least_squares[j], lam),
                "stopped-early": first.beta[j],
                "no-penalty": least_squares[j],
            },
        )
        for j in range(2)
    ]
    chosen = [j for j, b in enumerate(beta) if b]
    parts.append(Multi("selected", [f"x{j + 1}" for j in chosen] or ["none"]))
    other_beta = elastic_net(data, other_lam)
    if proposal:
        parts.append(Choice("optimal", other_beta == proposal))
    drawn_in = [j for j, b in enumerate(beta) if b and sign(b) != sign(separate[j])]
    crowded_out = [j for j, b in enumerate(beta) if separate[j] and not b]
    return Answers(
        *parts,
        case="drawn-in" if drawn_in else "crowded-out" if crowded_out else "same-selection",
        gram=data.gram,
        beta=beta,
        chosen=chosen,
        other_beta=other_beta,
        signs=[sign(b) for b in beta],
        first=first,
        pulls=_pulls(data, beta),
        proposal_pulls=_pulls(data, proposal) if proposal else (),
        drawn_in=drawn_in,
        crowded_out=crowded_out,
    )


def certify(given: Inputs, keys: Any) -> bool:
    data = Moments(correlation_matrix(len(given.r), given.rho), given.r)
    beta = [keys.beta_1, keys.beta_2]
    if len(given.r) == 3:
        # No part asks for the third coefficient: try the values that its own condition allows.
        rest = data.pulls([*beta, ZERO])[2]
        tries = ([*beta, third] for third in (ZERO, rest - given.lam, rest + given.lam))
        beta = next((b for b in tries if data.is_minimum(b, given.lam)), [])
    elif not data.is_minimum(beta, given.lam):
        beta = []
    if given.proposal and (keys.optimal == "yes") != data.is_minimum(
        given.proposal, given.other_lam
    ):
        return False
    selected = {f"x{j}" for j, b in enumerate(beta, 1) if b} or {"none"}
    return bool(beta) and keys.selected == selected
