"""Statements on the lasso objective, its kink and its conventions."""

from quizwright.statements import from_pool

Inputs, draw, solve, variant = from_pool(__file__)
