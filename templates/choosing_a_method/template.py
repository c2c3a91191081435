"""Statements on ridge, the lasso, the elastic net and subset selection."""

from quizwright.statements import from_pool

Inputs, draw, solve, variant = from_pool(__file__)
