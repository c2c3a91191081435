"""Ridge's effective degrees of freedom, from singular values or eigenvalues."""

from math import gcd, lcm
from typing import Any, Literal, NamedTuple

from quizwright.authoring import Answers, Draws, NonNegative, Number, Positive, Rational, require
from quizwright.regression.ridge import Smoother

Spectrum = Literal["singular-values", "eigenvalues"]
LARGEST_DENOMINATOR = 2000


class Inputs(NamedTuple):
    values: tuple[Positive, ...]
    lam: NonNegative
    spectrum: Spectrum = "singular-values"


def draw(rng: Draws, case: Spectrum) -> Inputs | None:
    pool, power = (range(2, 16), 2) if case == "singular-values" else (range(2, 61, 2), 1)
    lam = rng.integer(2, 60)
    # The solution adds the factors exactly, so their common denominator must stay short.
    count, values, common = rng.integer(3, 4), [], 1
    for value in rng.shuffled(pool):
        widened = lcm(common, (value**power + lam) // gcd(value**power, lam))
        if widened <= LARGEST_DENOMINATOR:
            values.append(Rational(value))
            common = widened
    if len(values) < 3:
        return None
    return Inputs(tuple(sorted(values[:count], reverse=True)), Rational(lam), case)


def solve(given: Inputs) -> Answers:
    values, lam, spectrum = given
    require(2 <= len(values) <= 6, "values needs from 2 to 6 entries.")
    squares = [value * value for value in values]
    singular = spectrum == "singular-values"
    eigenvalues, misread = (squares, values) if singular else (values, squares)
    factors = [e / (e + lam) for e in eigenvalues]
    wrong = {
        "not-squared" if singular else "squared-again": [e / (e + lam) for e in misread],
        "share-removed": [1 - factor for factor in factors],
        "lambda-squared": [e / (e + lam * lam) for e in eigenvalues],
    }
    last, df = values.index(min(values)), sum(factors)
    df_mistakes = {name: sum(terms) for name, terms in wrong.items()}
    df_mistakes |= {"intercept-counted": df + 1, "predictors-counted": len(values)}
    factor_mistakes = {name: terms[last] for name, terms in wrong.items()}
    factor_mistakes["first-component"] = max(factors)
    return Answers(
        Number("factor", factors[last], mistakes=factor_mistakes, at_least=0, at_most=1),
        Number("df", df, mistakes=df_mistakes, at_least=0, at_most=len(values)),
        case=spectrum,
        eigenvalues=list(eigenvalues),
    )


def variant(given: Inputs) -> object:
    return sorted(given.values), given.lam, given.spectrum


def certify(given: Inputs, keys: Any) -> bool:
    power = 2 if given.spectrum == "singular-values" else 1
    smoother = Smoother([value**power for value in sorted(given.values)], given.lam)
    return keys.df == smoother.trace() and smoother.scales(0, keys.factor)
