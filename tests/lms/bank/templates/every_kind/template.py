"""Every kind of part, with the numbers and the text that importers stumble on."""

from typing import NamedTuple

from sympy import sqrt

from quizwright.authoring import Answers, Choice, Multi, Number, Positive, Written, exact
from quizwright.plot import Axis, Line, Plot


class Inputs(NamedTuple):
    k: Positive


def draw(rng, case):
    return Inputs(rng.number(2, 400))


def solve(given):
    third = given.k + exact("1/3")
    rising = Plot(Axis("x", 0, 1), Axis("y", 0, 400), (Line(((0, 0), (1, float(given.k)))),))
    flat = Plot(Axis("x", 0, 1), Axis("y", 0, 2), (Line(((0, 1), (1, 1))),))
    near = {"near": third + exact("0.002"), "nearer": third + exact("0.003")}
    return Answers(
        Number("zero", 0, decimals=0, mistakes={"near": 1}),
        Number("large", 100_000 * given.k, decimals=0, mistakes={"near": 0}),
        Number("third", third, mistakes=near),
        Number("root", -sqrt(given.k**2 + 1), decimals=2),
        Choice("signs", "secret-right"),
        Multi("several", ["one", "three", "five"]),
        Choice("picture", "rising"),
        Choice("eighth", False),
        Written("essay"),
        figures={"secret-rising": rising, "secret-flat": flat, "aside": flat},
    )
