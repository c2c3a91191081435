"""Statements on units, standardizing and penalty factors."""

from quizwright.statements import from_pool

Inputs, draw, solve, variant = from_pool(__file__)
