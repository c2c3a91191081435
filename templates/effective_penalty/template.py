"""What a real change of units does to a coefficient and to the penalty on it."""

from typing import Any, Literal, NamedTuple, get_args

from quizwright.authoring import (
    Answers,
    Choice,
    Draws,
    NonZero,
    Number,
    Positive,
    Rational,
    earlier,
)

Change = Literal["larger-unit", "smaller-unit", "standardized"]
Setting = Literal["value", "deductible", "tenure", "age", "delay", "area"]


class Units(NamedTuple):
    ratio: int
    """Small units in a large one."""
    slopes: tuple[str, str, str]
    """The grid of sizes of the coefficient, in dollars for each small unit."""
    spreads: tuple[str, str, str]
    """The grid of standard deviations, in large units."""


UNITS = {
    "value": Units(1000, ("0.012", "0.09", "0.002"), ("6", "15", "1")),
    "deductible": Units(100, ("0.1", "0.9", "0.02"), ("2", "6", "0.5")),
    "tenure": Units(12, ("1.5", "15", "0.5"), ("2", "8", "0.5")),
    "age": Units(10, ("4", "40", "1"), ("1.2", "1.8", "0.1")),
    "delay": Units(7, ("5", "45", "1"), ("2", "9", "1")),
    # A standard deviation below 1, so that standardizing sometimes lightens the penalty.
    "area": Units(1000, ("0.2", "1.5", "0.05"), ("0.4", "0.8", "0.1")),
}
SMALLEST_SHOWN = Rational(1, 200)
# Squaring a larger factor gives a value that no student would believe.
LARGEST_SQUARED = 100


class Inputs(NamedTuple):
    beta: NonZero
    lam: Positive
    s: Positive
    change: Change
    setting: Setting


def draw(rng: Draws, case: Change) -> Inputs:
    setting = rng.pick(get_args(Setting))
    ratio, slopes, spreads = UNITS[setting]
    beta, s = rng.sign() * rng.number(*slopes), rng.number(*spreads)
    beta, s = (beta, s * ratio) if case == "larger-unit" else (beta * ratio, s)
    return Inputs(beta, rng.number(10, 150, step=5), s, case, setting)


def solve(given: Inputs) -> Answers:
    beta, lam, s, change, setting = given
    ratio = Rational(UNITS[setting].ratio)
    c = {"larger-unit": 1 / ratio, "smaller-unit": ratio, "standardized": 1 / s}[change]
    beta_new, lam_effective = beta / c, lam / c
    decimals = 3 if c > 1 else 2

    def mistakes(unchanged: Rational) -> dict[str, Rational]:
        values = {"reversed": unchanged * c, "unchanged": unchanged}
        if max(c, 1 / c) <= LARGEST_SQUARED:
            values["squared"] = unchanged / c**2
        # Turning a factor of 1,000 upside down can leave nothing but zeros to show.
        return {name: value for name, value in values.items() if abs(value) >= SMALLEST_SHOWN}

    return Answers(
        Number("beta_new", beta_new, decimals=decimals, mistakes=mistakes(beta)),
        Number(
            "penalty_new",
            lam * abs(beta_new),
            decimals=decimals,
            mistakes={"sign-kept": lam * beta_new} | mistakes(lam * abs(beta)),
            follows=abs(earlier("beta_new")) * lam,
        ),
        Number(
            "lam_effective",
            lam_effective,
            decimals=decimals,
            mistakes=mistakes(lam),
            at_least=0,
        ),
        Choice("shrinkage", "same" if c == 1 else "weaker" if c > 1 else "stronger"),
        case=change,
        c=c,
        ratio=ratio,
    )


def certify(given: Inputs, keys: Any) -> bool:
    # One record, measured in the old units and in the new.
    ratio = UNITS[given.setting].ratio
    readings = {"larger-unit": (ratio, 1), "smaller-unit": (1, ratio), "standardized": (given.s, 1)}
    old, new = readings[given.change]
    charge = given.lam * abs(keys.beta_new) - given.lam * abs(given.beta)
    return bool(
        new * keys.beta_new == old * given.beta
        and keys.penalty_new * new == given.lam * abs(old * given.beta)
        and keys.lam_effective * abs(given.beta) == keys.penalty_new
        and keys.shrinkage == ("stronger" if charge > 0 else "weaker" if charge else "same")
    )
