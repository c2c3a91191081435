"""Reading glmnet's coefficients: what is selected, a prediction, and what α could be."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from quizwright.authoring import (
    Answers,
    Draws,
    Multi,
    Number,
    Positive,
    Rational,
    exact,
    exacts,
    require,
)
from quizwright.regression.glmnet import Summary, as_listed, fit, listing
from quizwright.regression.moments import Moments, correlation_matrix, times
from quizwright.regression.scaling import Line

# Each predictor's name, mean, standard deviation and the direction of its effect.
PREDICTORS: dict[str, tuple[tuple[Any, ...], ...]] = {
    "auto": (
        ("driver_age", 42, 10, -1),
        ("car_age", 8, 3, -1),
        ("car_value", 24, 8, 1),
        ("mileage", 12, 4, 1),
    ),
    "home": (
        ("roof_age", 14, 5, 1),
        ("rooms", 7, 2, 1),
        ("coast_dist", 25, 10, -1),
        ("tenure", 9, 4, -1),
    ),
    "health": (("age", 45, 10, 1), ("bmi", 27, 4, 1), ("visits", 5, 2, 1), ("exercise", 4, 2, -1)),
}
SMALLEST_SHOWN = exact("0.005")
# Between the two columns' predictions, so that reading the wrong one shows.
LEAST_GAP = exact("0.05")


class Inputs(NamedTuple):
    at_min: tuple[Rational, ...]
    """The intercept and the four slopes at the λ taken for lambda.min, as printed."""
    at_1se: tuple[Rational, ...]
    record: tuple[Rational, ...]
    rule: Literal["min", "one-se", "default"] = "one-se"
    min_first: bool = True
    setting: Literal["auto", "home", "health"] = "auto"
    lam: tuple[Positive, ...] = exacts("0.05 0.3")
    """The two fits' λ. No folds are run: the question supposes that cross-validation chose them."""


def draw(rng: Draws, case: str) -> Inputs | None:
    setting: Any = rng.pick(tuple(PREDICTORS))
    _, means, sds, signs = zip(*PREDICTORS[setting], strict=True)
    # Standardized effects: the weak ones fall between the two thresholds, or below both.
    weak = 0 if case == "none-dropped" else rng.integer(1, 2)
    sizes = rng.shuffled([rng.integer(*((4, 24) if j < weak else (45, 110))) for j in range(4)])
    effects = [Rational(sign * size, 100) for sign, size in zip(signs, sizes, strict=True)]
    gram = correlation_matrix(4, [rng.number("-0.1", "0.2", step="0.1") for _ in range(6)])
    y_mean = rng.number(8, 14, step="0.01")
    data = Summary(
        Moments(gram, times(gram, effects)), means, sds, y_mean, exact(rng.integer(3, 5))
    )
    alpha = rng.pick(exacts("1 0.5" if weak else "0 0 0.5 1"))
    cuts = rng.number("0.03", "0.12", step="0.01"), rng.number("0.25", "0.35", step="0.01")
    lams = tuple(cut / (alpha or exact("0.25")) for cut in cuts)
    fits = [fit(data, lam, alpha) for lam in lams]
    if any(b and abs(b) < SMALLEST_SHOWN for beta in fits for b in beta):
        return None
    spans = (3 * sd // 2 for sd in sds)
    record = tuple(exact(m + rng.integer(-s, s)) for m, s in zip(means, spans, strict=True))
    rules: Any = ("min",) if case == "dropped-elsewhere" else ("min", "one-se", "default")
    at_min, at_1se = map(as_listed, fits)
    if abs(_predict(at_min, record) - _predict(at_1se, record)) < LEAST_GAP:
        return None
    return Inputs(at_min, at_1se, record, rng.pick(rules), rng.chance(1, 2), setting, lams)


def variant(given: Inputs) -> object:
    return given[:4]


def _listing(given: Inputs) -> str:
    names = [name for name, *_ in PREDICTORS[given.setting]]
    return listing(names, _in_order(given, (given.at_min, given.at_1se)))


def _in_order(given: Inputs, pair: Sequence[Any]) -> Sequence[Any]:
    return pair if given.min_first else pair[::-1]


def _predict(beta: Sequence[Rational], record: Sequence[Rational]) -> Rational:
    return Line(beta[0], beta[1:]).at(record)


def solve(given: Inputs) -> Answers:
    at_min, at_1se, record, rule, *_ = given
    require(len(at_min) == len(at_1se) == 5, "at_min and at_1se must each have 5 entries.")
    require(len(given.lam) == 2 and given.lam[0] < given.lam[1], "lam must be 2 rising values.")
    require(len(record) == 4, "record must have 4 entries.")
    require(as_listed(at_min + at_1se) == at_min + at_1se, "Coefficients have at most 3 decimals.")
    require(
        all(b[0] and any(b[1:]) for b in (at_min, at_1se)),
        "Each fit needs an intercept and a slope.",
    )
    beta, other = (at_min, at_1se) if rule == "min" else (at_1se, at_min)
    prediction, has_zero = _predict(beta, record), not all(at_min + at_1se)
    kept = [j for j, b in enumerate(beta[1:]) if b]
    mistakes = {
        "other-column": _predict(other, record),
        "no-intercept": prediction - beta[0],
        "signs-dropped": _predict([beta[0], *map(abs, beta[1:])], record),
    }
    # An option far below the key would be no believable cost.
    lowest = prediction - abs(prediction) / 2
    return Answers(
        Multi("selected", [f"row-{j + 1}" for j in kept]),
        Number("prediction", prediction, mistakes=mistakes, at_least=lowest),
        Multi("alpha", ["mixed", "lasso"] + ([] if has_zero else ["ridge"])),
        case="dropped" if not all(beta) else "dropped-elsewhere" if has_zero else "none-dropped",
        listing=_listing(given),
        s=_in_order(given, given.lam),
        names=[name for name, *_ in PREDICTORS[given.setting]],
        beta=beta,
        kept=kept,
    )


def certify(given: Inputs, keys: Any) -> bool:
    """Reads the printed listing back, as a student does."""
    rows = [line.split()[1:] for line in _listing(given).splitlines()[2:]]
    s = _in_order(given, given.lam)
    cells = [row[s.index(min(s) if given.rule == "min" else max(s))] for row in rows]
    terms = zip(cells, (1, *given.record), strict=True)
    return bool(
        keys.prediction == sum(exact(cell) * x for cell, x in terms if cell != ".")
        and keys.selected == {f"row-{j}" for j in range(1, 5) if cells[j] != "."}
        and keys.alpha == {"ridge", "mixed", "lasso"} - {"ridge" for row in rows if "." in row}
    )
