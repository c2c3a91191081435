"""Data on which to test that a λ means what it should under a loss convention."""

from sympy import Rational, S

from quizwright.regression.certificate import Record
from quizwright.regression.formulas import Convention


def is_minimized_at_one(
    convention: Convention, n: int, y: Rational, lasso: Rational, ridge: Rational = S.Zero
) -> bool:
    """Whether β = 1 minimizes loss + lasso·|β| + ridge·β² on n records that all equal (1, y)."""
    return Record(curvature(convention, n), S.One, y).is_minimum(S.One, lasso, 2 * ridge)


def curvature(convention: Convention, n: int) -> Rational:
    """The second derivative in β of the loss on those records, whose RSS is n(y − β)²."""
    return Rational({"rss": 2 * n, "half": n, "mean": 2, "half-mean": 1}[convention])
