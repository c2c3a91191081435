"""Two candidate fits, judged by the lasso objective and by the ridge objective."""

from typing import NamedTuple

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    NonNegative,
    Number,
    Rational,
    earlier,
    require,
)
from quizwright.regression.formulas import sum_of_magnitudes, sum_of_squares

# Each option is named for the lasso's winner and then ridge's.
_LASSO, _RIDGE = (
    {"a": earlier(f"{m}_a") < earlier(f"{m}_b"), "b": earlier(f"{m}_b") < earlier(f"{m}_a")}
    for m in ("lasso", "ridge")
)
CONSISTENT = {f"{one}-{two}": _LASSO[one] & _RIDGE[two] for one in "ab" for two in "ab"}
CONSISTENT["tie"] = ~(~(~_LASSO["a"] & ~_LASSO["b"]) & ~(~_RIDGE["a"] & ~_RIDGE["b"]))


class Inputs(NamedTuple):
    rss_a: NonNegative
    beta_a: tuple[Rational, ...]
    rss_b: NonNegative
    beta_b: tuple[Rational, ...]
    lam: NonNegative


def draw(rng: Draws, case: str) -> Inputs | None:
    signs = rng.shuffled([1, -1, rng.sign()][: rng.integer(2, 3)])
    beta_a, beta_b = (tuple(s * rng.number(0, "1.8", step="0.1") for s in signs) for _ in "ab")
    lam = rng.number(2, 6)
    # How much more RSS than A the candidate B can afford, under each method.
    lasso, ridge = (lam * (f(beta_a) - f(beta_b)) for f in (sum_of_magnitudes, sum_of_squares))
    low, high = sorted((lasso, ridge))
    if case == "tie":
        extra = lasso
    elif case == "methods-disagree":
        extra = Rational(rng.integer(int(10 * low), int(10 * high)), 10)
    else:
        margin = rng.number("0.2", 2, step="0.1")
        extra = Rational(int(10 * rng.pick((low - margin, high + margin))), 10)
    if not (0 < abs(extra) <= 8 and any(beta_a) and any(beta_b) and low != high):
        return None
    rss_a = rng.number(20, 60, step="0.5")
    return Inputs(rss_a, beta_a, rss_a + extra, beta_b, lam)


def solve(given: Inputs) -> Answers:
    rss_a, beta_a, rss_b, beta_b, lam = given
    require(len(beta_a) == len(beta_b) > 0, "beta_a and beta_b must have the same length.")
    lasso_a, ridge_a = objectives("a", rss_a, beta_a, lam)
    lasso_b, ridge_b = objectives("b", rss_b, beta_b, lam)
    by_lasso, by_ridge = winner(lasso_a.key, lasso_b.key), winner(ridge_a.key, ridge_b.key)
    winners = f"{by_lasso}-{by_ridge}" if by_lasso and by_ridge else "tie"
    return Answers(
        *(lasso_a, lasso_b, ridge_a, ridge_b),
        Choice("winners", winners, shuffle=True, follows=CONSISTENT),
        case={"tie": "tie", "a-a": "methods-agree", "b-b": "methods-agree"}.get(
            winners, "methods-disagree"
        ),
        by_rss=winner(rss_a, rss_b),
        by_lasso=by_lasso,
        by_ridge=by_ridge,
        sizes=(sum_of_magnitudes(beta_a), sum_of_magnitudes(beta_b)),
        sums_of_squares=(sum_of_squares(beta_a), sum_of_squares(beta_b)),
    )


def objectives(
    name: str, rss: Rational, beta: tuple[Rational, ...], lam: Rational
) -> tuple[Number, Number]:
    size, square, total = sum_of_magnitudes(beta), sum_of_squares(beta), sum(beta)
    lasso, ridge = rss + lam * size, rss + lam * square
    for_lasso = {"signs-kept": rss + lam * total, "squares-for-lasso": ridge}
    for_ridge = {"magnitudes-for-ridge": lasso, "sum-squared": rss + lam * total**2}
    for mistakes, penalty in ((for_lasso, size), (for_ridge, square)):
        mistakes |= {"lambda-left-out": rss + penalty, "rss-alone": rss}
    # One objective of one fit compares nothing, so exam style asks for the winners.
    return (
        Number(f"lasso_{name}", lasso, decimals=2, mistakes=for_lasso, at_least=rss, exam=False),
        Number(f"ridge_{name}", ridge, decimals=2, mistakes=for_ridge, at_least=rss, exam=False),
    )


def winner(a: Rational, b: Rational) -> str:
    """Empty for a tie."""
    return "" if a == b else "a" if a < b else "b"


def variant(given: Inputs) -> object:
    pairs = list(zip(given.beta_a, given.beta_b, strict=True))
    as_given = (given.rss_a, given.rss_b, sorted(pairs))
    swapped = (given.rss_b, given.rss_a, sorted((b, a) for a, b in pairs))
    return min(as_given, swapped), given.lam
