"""The exact lasso for two or three correlated predictors, and whether a proposal is optimal."""

from collections.abc import Sequence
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
    if _surprise(beta, r, lam)[0] != case:
        return None
    if _first_try(Moments(gram, r), lam).next_signs != [sign(b) for b in beta]:
        return None
    if rng.chance(1, 2):
        # Sliding along the path keeps the decimals short. Past a knot it is no longer optimal.
        shift, rate = rng.number("0.1", "0.3", step="0.1"), 1 + overlap if beta[second] else 1
        shift *= rng.sign() if shift * rate < lam else 1
        other_lam = lam + shift * rate
        proposal = tuple(sign(b) * max(abs(b) - shift, ZERO) for b in beta)
    else:
        other_lam = lam + rng.number("0.1", "0.5", step="0.05")
        proposal = tuple(soft_threshold(value, other_lam) for value in r)
        if rng.chance(1, 2):
            proposal = tuple(b if j == lead else ZERO for j, b in enumerate(proposal))
    return Inputs(r, tuple(rho), lam, other_lam, proposal) if any(proposal) else None


def _surprise(beta: Sequence[Rational], r: Vector, lam: Rational) -> tuple[str, int | None]:
    """The case, and the predictor about which the one-predictor rule is wrong."""
    wrong = [j for j, b in enumerate(beta) if sign(b) != sign(soft_threshold(r[j], lam))]
    if not wrong:
        return "same-selection", None
    j = max(wrong, key=lambda j: bool(beta[j]))
    return "drawn-in" if beta[j] else "crowded-out", j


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
    pulls = tuple(data.pulls(beta))
    worst = max(places, key=lambda j: abs(pulls[j]))
    joiner = worst if abs(pulls[worst]) > lam else None
    return Try(
        lead, beta, pulls, joiner, [sign(pulls[j] if j == joiner else beta[j]) for j in places]
    )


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
                "cross-product": r[j],
            },
        )
        for j in range(2)
    ]
    chosen = [j for j, b in enumerate(beta) if b]
    parts.append(Multi("selected", [f"x{j + 1}" for j in chosen] or ["none"]))
    other_beta = elastic_net(data, other_lam)
    if proposal:
        parts.append(Choice("optimal", other_beta == proposal))
    case, surprising = _surprise(beta, r, lam)
    return Answers(
        *parts,
        case=case,
        gram=data.gram,
        beta=beta,
        chosen=chosen,
        other_beta=other_beta,
        signs=[sign(b) for b in beta],
        first=first,
        pulls=tuple(data.pulls(beta)),
        proposal_pulls=tuple(data.pulls(proposal)) if proposal else (),
        surprising=surprising,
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
