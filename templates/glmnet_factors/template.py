"""glmnet rescales penalty factors to sum to the number of predictors."""

from typing import Any, NamedTuple

from quizwright.authoring import (
    Answers,
    Count,
    Draws,
    NonNegative,
    Number,
    Positive,
    Rational,
    earlier,
    exacts,
    require,
)
from quizwright.regression.certificate import Record
from quizwright.regression.formulas import sign, soft_threshold

SMALL, LARGE = exacts("0.2 0.25 0.4 0.5 0.6 0.8 1"), exacts("1 1.5 2 2.5 3 4 5")


class Inputs(NamedTuple):
    r: tuple[Rational, ...]
    gamma: tuple[NonNegative, ...]
    lam: Positive
    j: Count = 1


def draw(rng: Draws, case: str) -> Inputs | None:
    p, lam = rng.integer(3, 4), rng.number("0.2", "0.8", step="0.05")
    pool = {"factors-scaled-up": SMALL, "factors-scaled-down": LARGE}.get(case, SMALL + LARGE)
    gamma = [rng.pick(pool) for _ in range(p)]
    j, other = rng.sample(range(p), 2)
    if case == "unpenalized-predictor":
        gamma[other] = Rational(0)
    elif case == "factors-unchanged":
        gamma[other] += p - sum(gamma)
    if min(gamma) < 0 or len(set(gamma)) == 1:
        return None
    # The asked predictor's |r| in twentieths: one time in six, it fails to clear its threshold.
    cut = int(20 * lam * gamma[j] * p / sum(gamma))
    sizes = [rng.integer(2, 30) for _ in range(p)]
    sizes[j] = rng.integer(1, cut) if cut and rng.chance(1, 6) else cut + rng.integer(2, 16)
    r = tuple(Rational(rng.sign() * size, 20) for size in sizes)
    return Inputs(r, tuple(gamma), lam, j + 1)


def solve(given: Inputs) -> Answers:
    r, gamma, lam, j = given
    p, total = len(r), sum(gamma)
    require(len(gamma) == p, f"r and gamma need the same length, not {p} and {len(gamma)}.")
    require(2 <= p <= 8, "r needs from 2 to 8 entries: glmnet refuses a single predictor.")
    require(j <= p, f"j must be at most {p}, the number of predictors.")
    require(total, "gamma needs an entry greater than 0.")
    cross, supplied, scale = r[j - 1], gamma[j - 1], p / total
    wrong_scales = {
        "not-rescaled": Rational(1),
        "zero-not-counted": sum(map(bool, gamma)) / total,
        "sum-to-one": 1 / total,
        "inverted": 1 / scale,
    }

    def mistakes(value: Rational) -> dict[str, Rational]:
        return {name: value * wrong for name, wrong in wrong_scales.items()}

    beta_mistakes = {name: soft_threshold(cross, c) for name, c in mistakes(lam * supplied).items()}
    beta_mistakes |= {"factor-left-out": soft_threshold(cross, lam), "no-threshold": cross}
    change = "up" if scale > 1 else "down"
    case = "factors-unchanged" if scale == 1 else f"factors-scaled-{change}"
    return Answers(
        Number("factor", supplied * scale, mistakes=mistakes(supplied), at_least=0, at_most=p),
        Number(
            "beta",
            soft_threshold(cross, lam * supplied * scale),
            mistakes=beta_mistakes,
            follows=(abs(cross) - earlier("factor") * lam).at_least(0) * sign(cross),
        ),
        Number("lam_equivalent", lam * scale, mistakes=mistakes(lam), at_least=0, exam=scale != 1),
        case=case if all(gamma) else "unpenalized-predictor",
        p=p,
        total=total,
        rescaled=[factor * scale for factor in gamma],
    )


def variant(given: Inputs) -> object:
    rows = list(zip(given.r, given.gamma, strict=True))
    return sorted(rows), rows[given.j - 1], given.lam


def certify(given: Inputs, keys: Any) -> bool:
    # These factors are in the supplied proportions, so they are glmnet's if they average 1.
    factors = [keys.lam_equivalent * factor / given.lam for factor in given.gamma]
    data = Record.with_moments(Rational(1), given.r[given.j - 1])
    return (
        sum(factors) == len(factors)
        and keys.factor == factors[given.j - 1]
        and data.is_minimum(keys.beta, given.lam * keys.factor)
    )
