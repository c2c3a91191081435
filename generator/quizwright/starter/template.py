from typing import Any, NamedTuple

from quizwright.authoring import Answers, Count, Draws, Number, Positive


class Inputs(NamedTuple):  # What varies. text.md can print each of these.
    loan: Positive
    rate: Positive
    years: Count


def draw(rng: Draws, case: str) -> Inputs:  # Decimals go in quotes, which keeps them exact.
    loan = rng.number(5000, 50000, step=1000)
    return Inputs(loan, rng.number("0.03", "0.09", step="0.005"), rng.integer(3, 15))


def solve(given: Inputs) -> Answers:  # The key, and the value that each named mistake gives.
    loan, rate, years = given
    payment = loan * rate / (1 - (1 + rate) ** -years)
    mistakes = {"no-interest": loan / years, "paid-in-advance": payment / (1 + rate)}
    part = Number("payment", payment, decimals=2, mistakes=mistakes, at_least=0)
    return Answers(part, interest=loan * rate)  # A keyword is a further value for text.md.


def certify(given: Inputs, keys: Any) -> bool:  # A second route, with no formula from solve.
    balance = given.loan
    for _ in range(given.years):
        balance = balance * (1 + given.rate) - keys.payment
    return bool(balance == 0)
