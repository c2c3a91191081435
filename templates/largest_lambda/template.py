"""The λ that empties the model, the order of entry, and the range that keeps exactly k."""

from typing import Any, NamedTuple

from sympy import Expr, sqrt

from quizwright.authoring import (
    Answers,
    Choice,
    Count,
    Draws,
    NonZero,
    Number,
    Positive,
    Rational,
    exacts,
    require,
)
from quizwright.regression.certificate import Record
from quizwright.regression.scaling import is_entry_point

PREDICTORS = 5
DEVIATIONS = exacts("0.5 0.8 1 1.2 1.5 2 2.5 3 4")


class Inputs(NamedTuple):
    q: tuple[Positive, ...]
    r: tuple[NonZero, ...]
    k: Count = 1
    n: Count = 100
    standardized: bool = False


def draw(rng: Draws, case: str) -> Inputs:
    standardized, sds = case == "standardized", rng.sample(DEVIATIONS, PREDICTORS)
    entries = [Rational(size, 20) for size in rng.sample(range(2, 37), PREDICTORS)]
    r = [rng.sign() * e * (s if standardized else 1) for e, s in zip(entries, sds, strict=True)]
    n = rng.pick((200, 400, 600, 800, 1000))
    return Inputs(tuple(s * s for s in sds), tuple(r), rng.integer(2, 3), n, standardized)


def solve(given: Inputs) -> Answers:
    q, r, k, n, standardized = given
    require(len(q) == len(r), f"q and r need the same length, not {len(q)} and {len(r)}.")
    require(k < len(q) <= 8, f"q and r need more than k = {k} entries each, and at most 8.")
    require(n > len(q), "n must exceed the number of predictors.")
    raw = [abs(value) for value in r]
    scaled = [size / sqrt(moment) for size, moment in zip(raw, q, strict=True)]
    entries = scaled if standardized else raw
    require(len(set(entries)) == len(q), "two predictors would enter together; change q or r.")
    rivals = {
        "wrong-scale": raw if standardized else scaled,
        "least-squares": [size / moment for size, moment in zip(raw, q, strict=True)],
        "signs-kept": [e if value > 0 else -e for e, value in zip(entries, r, strict=True)],
        "doubled": [2 * entry for entry in entries],
    }
    order, rival_orders = _order(entries), {name: _order(e) for name, e in rivals.items()}

    def entry_point(part: str, place: int, mistakes: dict[str, Expr]) -> Number:
        mistakes |= {name: rivals[name][them[place]] for name, them in rival_orders.items()}
        possible = {name: value for name, value in mistakes.items() if value > 0}
        return Number(part, entries[order[place]], mistakes=possible, at_least=0)

    low, high = entries[order[k]], entries[order[k - 1]]
    return Answers(
        entry_point("lam_max", 0, {"last-to-enter": entries[order[-1]]}),
        Choice("entrant", f"x{order[k - 1] + 1}"),
        entry_point("lam_low", k, {"ends-swapped": high}),
        entry_point("lam_high", k - 1, {"ends-swapped": low}),
        case="standardized" if standardized else "raw",
        entries=entries,
        sds=list(map(sqrt, q)),
        order=[j + 1 for j in order],
        rival_entrants={name: them[k - 1] + 1 for name, them in rival_orders.items()},
    )


def _order(entries: list[Expr]) -> list[int]:
    return sorted(range(len(entries)), key=entries.__getitem__, reverse=True)


def variant(given: Inputs) -> object:
    return sorted(zip(given.q, given.r, strict=True)), given.k, given.standardized


def certify(given: Inputs, keys: Any) -> bool:
    # Orthogonality splits the objective into one term for each predictor.
    records = list(map(Record.with_moments, given.q, given.r))
    if given.standardized:
        records = [data.scaled(1 / sqrt(data.weight)) for data in records]

    def is_entry(lam: Expr, already_in: int, candidates: list[Record]) -> bool:
        selected = sum(not data.is_minimum(Rational(0), lam) for data in records)
        return selected == already_in and any(is_entry_point(data, lam) for data in candidates)

    return (
        is_entry(keys.lam_max, 0, records)
        and is_entry(keys.lam_low, given.k, records)
        and is_entry(keys.lam_high, given.k - 1, [records[int(keys.entrant[1:]) - 1]])
    )
