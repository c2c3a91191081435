"""One part, whose kind is the case."""

from typing import NamedTuple

from quizwright.authoring import Answers, Choice, Multi, Number, Positive, Written

CASES = ("number", "choice", "three-right", "eleven-right", "written")


class Inputs(NamedTuple):
    k: Positive


def draw(rng, case):
    return Inputs(5 * rng.number(1, 400) + CASES.index(case))


def solve(given):
    k, case = given.k, CASES[given.k % 5]
    part = {
        "number": Number("only", k / 7, mistakes={"sign": -k / 7}),
        "choice": Choice("only", "n2"),
        "three-right": Multi("only", ["n1", "n2", "n3"]),
        "eleven-right": Multi("only", [f"n{n}" for n in range(1, 12)]),
        "written": Written("only"),
    }[case]
    return Answers(part, case=case, last={"choice": 2, "three-right": 3}.get(case, 11))
