"""All that a template's Python imports from Quizwright."""

from sympy import Rational

from quizwright.engine.answers import Answers, Choice, Multi, Number, Written, agrees
from quizwright.engine.draws import Draws, exact, exacts
from quizwright.engine.inputs import Count, NonNegative, NonZero, Positive, require
from quizwright.engine.normal import Phi
from quizwright.formula import Earlier, earlier

__all__ = [
    "Answers",
    "Choice",
    "Count",
    "Draws",
    "Earlier",
    "Multi",
    "NonNegative",
    "NonZero",
    "Number",
    "Phi",
    "Positive",
    "Rational",
    "Written",
    "agrees",
    "earlier",
    "exact",
    "exacts",
    "require",
]
