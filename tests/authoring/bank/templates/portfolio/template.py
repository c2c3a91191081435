from typing import NamedTuple

from sympy import Matrix, Rational, sqrt

from quizwright.authoring import Answers, Choice, Number, Positive, earlier
from quizwright.plot import Axis, Dots, Label, Line, Plot, axis_around


class Inputs(NamedTuple):
    w: Positive
    sa: Positive
    sb: Positive
    rho: Rational


def draw(rng, case):
    return Inputs(
        rng.number("0.1", "0.9", step="0.1"),
        rng.number(8, 15),
        rng.number(16, 30),
        rng.number("-0.8", "0.8", step="0.1"),
    )


def risk(w, sa, sb, rho):
    return sqrt(w**2 * sa**2 + (1 - w) ** 2 * sb**2 + 2 * w * (1 - w) * rho * sa * sb)


def solve(given):
    w, sa, sb, rho = given
    sd = risk(*given)
    curve = [(Rational(k, 20), risk(Rational(k, 20), sa, sb, rho)) for k in range(21)]
    plot = Plot(
        Axis("Weight in A", 0, 1),
        axis_around("Standard deviation (%)", [y for _, y in curve]),
        (Line(curve), Dots([(w, sd)]), Label((w, sd), "Portfolio")),
    )
    return Answers(
        Number(
            "sd",
            sd,
            decimals=2,
            at_least=0,
            mistakes={"average": w * sa + (1 - w) * sb, "no-covariance": risk(w, sa, sb, 0)},
        ),
        Choice("safer", sd < sa, follows={"yes": earlier("sd") < sa, "no": ~(earlier("sd") < sa)}),
        figures={"curve": plot},
        var=sd**2,
    )


def certify(given, keys):
    w, sa, sb, rho = given
    v = Matrix([w, 1 - w])
    var = (v.T * Matrix([[sa**2, rho * sa * sb], [rho * sa * sb, sb**2]]) * v)[0]
    return keys.sd**2 == var and (keys.safer == "yes") == bool(var < sa**2)
