"""Figures that illustrate a solution. They are only data, so a template can always afford one."""

from sympy import Rational

from quizwright.exact import MINUS, exact_text, is_exact_at, rounded
from quizwright.plot import Axis, Dots, Label, Line, Plot, coordinate

_PIECES_PER_SIDE = 12


def soft_threshold_plot(q: Rational, r: Rational, threshold: Rational) -> Plot:
    """The lasso and least squares coefficients against r, with this variant's r marked."""
    slope, at, cut = 1 / coordinate(q), coordinate(r), coordinate(threshold)
    reach = max(1.35 * abs(at), 2.2 * cut) or 1.0
    full, shrunk = reach * slope, (reach - cut) * slope
    point = at, (at - max(-cut, min(at, cut))) * slope
    # Names go on the half that the point leaves empty.
    far = -1 if at > 0 else 1
    return Plot(
        Axis("Cross-product r", -reach, reach),
        Axis("Coefficient", -full, full),
        (
            Line(((-reach, -full), (reach, full)), "guide"),
            Line(((-reach, -shrunk), (-cut, 0), (cut, 0), (reach, shrunk))),
            Dots((point,)),
            Label(point, f"r {_is(r)}", "se" if at > 0 else "nw"),
            Label(
                (far * reach * 0.8, far * full * 0.8), "Least squares", "nw" if far > 0 else "se"
            ),
            Label((far * reach, far * shrunk), "Lasso", "se" if far > 0 else "ne"),
        ),
    )


def kink_plot(constant: Rational, linear: Rational, square: Rational, lam: Rational) -> Plot:
    """The objective constant + linear·β + square·β² + lam·|β| about its kink and its minimum."""
    c, b, a, weight = map(coordinate, (constant, linear, square, lam))
    best = -(b - max(-weight, min(b, weight))) / (2 * a)
    reach = max(2 * abs(best), 0.6 * weight / a) or 1.0
    low, high = min(best, 0) * 1.2 - reach * 0.5, max(best, 0) * 1.2 + reach * 0.5

    def objective(beta: float) -> tuple[float, float]:
        return beta, c + beta * (b + a * beta) + weight * abs(beta)

    shares = [step / _PIECES_PER_SIDE for step in range(_PIECES_PER_SIDE + 1)]
    curve = [objective(low * s) for s in shares[:0:-1]] + [objective(high * s) for s in shares]
    minimum, top = objective(best), max(curve[0][1], curve[-1][1])
    # The floor keeps the axis open when the constant dwarfs the curve's rise.
    bottom = minimum[1] - max(0.2 * (top - minimum[1]), 1e-5 * abs(top))
    return Plot(
        Axis("β", low, high),
        Axis("Objective", bottom, top),
        (
            Line(((0, bottom), (0, top)), "guide"),
            Line(tuple(curve)),
            Dots((minimum,)),
            Label(minimum, "Minimum", "s" if best else "se"),
        ),
    )


def _is(value: Rational) -> str:
    shown = exact_text(rounded(value, 3)).replace("-", MINUS)
    return f"{'=' if is_exact_at(value, 3) else '≈'} {shown}"
