"""Orthogonal predictors fitted raw and standardized, and the way back to original units."""

from functools import reduce
from itertools import combinations
from operator import and_
from typing import Any, NamedTuple

from sympy import sqrt

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    Earlier,
    NonNegative,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
    require,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import soft_threshold
from quizwright.regression.scaling import (
    is_standardized_minimum,
    selection_change,
    standardized_coefficient,
)

NARROW, WIDE = exacts("0.4 0.5 0.6 0.8"), exacts("1.5 2 2.5 3 4 5")
FATES = {
    "selection-unchanged": ["kept"],
    "selection-gained": ["gained"],
    "selection-lost": ["lost"],
    "selection-swapped": ["gained", "lost"],
    "tie": ["tie"],
}


class Inputs(NamedTuple):
    q: tuple[Positive, ...]
    r: tuple[Rational, ...]
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs:
    fates, cut = FATES[case], rng.integer(4, 16)
    # A third predictor would make ten parts, so it appears only when pinned.
    if len(fates) == 1 and rng.chance(7, 8):
        fates = [*fates, "never" if rng.chance(1, 8) else "kept"]
    moments: dict[Rational, Rational] = {}
    for fate in fates:
        pool = {"gained": NARROW, "never": NARROW, "kept": NARROW + WIDE}.get(fate, WIDE)
        s = rng.pick([s for s in pool if s * s not in moments])
        moments[s * s] = _cross_product(rng, fate, s, cut)
    q, r = zip(*rng.shuffled(list(moments.items())), strict=True)
    return Inputs(q, r, Rational(cut, 20))


def _cross_product(rng: Draws, fate: str, s: Rational, cut: int) -> Rational:
    """In twentieths, r/s is placed among λ and λ/s, the values at which selection changes."""
    raw_cut = cut * s.q // s.p
    first, last = {
        "gained": (cut + 1, raw_cut),
        "lost": (raw_cut + 1, cut - 1),
        "tie": (cut, cut),
        "never": (1, cut - 1),
        "kept": (max(cut, raw_cut) + 2, max(cut, raw_cut) + 16),
    }[fate]
    return rng.sign() * s * Rational(rng.integer(first, last), 20)


def solve(given: Inputs) -> Answers:
    q, r, lam = given
    require(len(q) == len(r), f"q and r need the same length, not {len(q)} and {len(r)}.")
    require(1 <= len(q) <= 3, "q and r need from 1 to 3 entries each.")
    numbers = range(1, len(q) + 1)
    raw, theta, back = zip(*(_parts(j, q[j - 1], r[j - 1], lam) for j in numbers), strict=True)
    fates = [selection_change(b.key, t.key) for b, t in zip(raw, theta, strict=True)]
    ties = [r_j**2 == lam**2 * q_j for q_j, r_j in zip(q, r, strict=True)]
    subsets = {_name(s): s for size in range(len(q) + 1) for s in combinations(numbers, size)}
    selected = _name(tuple(j for j in numbers if theta[j - 1].key))
    changes = sorted({"gained", "lost"}.intersection(fates)) or ["kept"]
    consistent = {name: _selects(subset, numbers) for name, subset in subsets.items()}
    return Answers(
        *raw,
        *theta,
        *back,
        Choice("selected", selected, follows=consistent),
        case="tie" if any(ties) else next(c for c, wanted in FATES.items() if wanted == changes),
        predictors=[
            {"j": j, "q": q_j, "r": r_j, "s": sqrt(q_j), "fate": fate, "tie": tie}
            | {"raw": b.key, "theta": t.key}
            for j, q_j, r_j, fate, tie, b, t in zip(
                numbers, q, r, fates, ties, raw, theta, strict=True
            )
        ],
        subsets=subsets,
    )


def _parts(j: int, q: Rational, r: Rational, lam: Rational) -> tuple[Number, Number, Number]:
    s, excess, theta = sqrt(q), soft_threshold(r, lam), standardized_coefficient(q, r, lam)
    raw_mistakes = {"q-forgotten": excess, "no-threshold": r / q}
    theta_mistakes = {
        "r-divided-by-q": soft_threshold(r / q, lam),
        "r-not-scaled": excess,
        "raw-rescaled": excess / s,
        "no-threshold": r / s,
    }
    back_mistakes = {
        "theta-as-slope": theta or None,
        "theta-times-s": theta * s,
        "fit-invariant": excess / q,
        "theta-divided-by-q": theta / q,
        "no-threshold": r / q,
    }
    follows = earlier(f"theta_{j}") / s if s.is_Rational else None
    return (
        Number(f"raw_{j}", excess / q, mistakes=raw_mistakes, exam=False),
        Number(f"theta_{j}", theta, mistakes=theta_mistakes),
        Number(f"back_{j}", (theta / s).expand(), mistakes=back_mistakes, follows=follows),
    )


def _name(subset: tuple[int, ...]) -> str:
    return "-".join(f"x{j}" for j in subset) or "none"


def _selects(subset: tuple[int, ...], numbers: range) -> Earlier:
    zeros = {j: earlier(f"theta_{j}").equals(0) for j in numbers}
    return reduce(and_, (~zero if j in subset else zero for j, zero in zeros.items()))


def variant(given: Inputs) -> object:
    return sorted(zip(given.q, given.r, strict=True)), given.lam


def certify(given: Inputs, keys: Any) -> bool:
    # Orthogonality splits the objective into one term for each predictor.
    key, selected = vars(keys), keys.selected.split("-")
    return all(
        data.is_minimum(key[f"raw_{j}"], given.lam)
        and is_standardized_minimum(data, key[f"theta_{j}"], key[f"back_{j}"], given.lam)
        and (f"x{j}" in selected) == bool(key[f"theta_{j}"])
        for j, data in enumerate(map(Record.with_moments, given.q, given.r), 1)
    )
