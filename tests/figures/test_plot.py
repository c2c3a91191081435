import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, sqrt

from quizwright.plot import Axis, Dots, ErrorBars, Label, Line, Plot, axis_around, number_text
from quizwright.regression.illustrations import kink_plot, soft_threshold_plot

UNIT = Axis("x", 0, 1)
SIZES = st.builds(
    lambda n, e: Rational(n) * Rational(10) ** e, st.integers(1, 99), st.integers(-9, 9)
)
NUMBERS = SIZES | SIZES.map(lambda size: -size) | st.just(Rational(0))


def test_exact_values_survive_a_record():
    marks = (
        Line(((Rational(1, 3), sqrt(2) / 2),), "dashed"),
        ErrorBars(((1, 0.5),), (Rational(1, 4),)),
    )
    plot = Plot(UNIT, UNIT, (*marks, Label((0, 1), "β")), top=Axis("", 1, 9, ((3, "a"),), log=True))
    assert plot.marks[0].points == ((0.3333333, 0.7071068),)
    assert msgspec.json.decode(msgspec.json.encode(plot), type=Plot) == plot


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Axis("x", 1, 1), "cannot run"),
        (lambda: Axis("x", 0, 1, log=True), "cannot run"),
        (lambda: Axis("x", 0, 1, ((2, "2"),)), "outside the axis"),
        (lambda: Plot(UNIT, UNIT, (ErrorBars(((0, 0.9),), (0.2,)),)), "outside the axis"),
        (lambda: Plot(UNIT, UNIT, (Dots(((0, 0),) * 20_001),)), "at most"),
        (lambda: Dots(((0, float("nan")),)), "cannot show"),
        (lambda: Dots(()), "at least one point"),
        (lambda: ErrorBars(((0, 0),), ()), "one error for each"),
        (lambda: Label((0, 0), "two\nlines"), "one line"),
        (lambda: Label((0, 0), "a", "left"), "Choose from: n, ne"),
        (lambda: Line(((0, 0),), "wavy"), "Choose from: solid"),
    ],
)
def test_what_cannot_be_drawn_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (Axis("", -0.3, 0.3), "−0.3 −0.2 −0.1 0 0.1 0.2 0.3"),
        (Axis("", 0.00005, 20, log=True), "0.0001 0.001 0.01 0.1 1 10"),
        (Axis("", 3, 7, log=True), "3 4 5 6 7"),
        (axis_around("", [1200, 4700]), "1,000 2,000 3,000 4,000 5,000"),
    ],
)
def test_ticks_are_round_numbers_in_plain_decimals(axis, texts):
    assert [text for _, text in axis.shown_ticks] == texts.split()
    assert number_text(-0.0) == "0"


@given(SIZES, NUMBERS, NUMBERS.map(abs))
def test_the_marked_point_is_the_lasso_coefficient(q, r, lam):
    (dot,) = (mark for mark in soft_threshold_plot(q, r, lam).marks if isinstance(mark, Dots))
    beta = (r - lam if r > lam else r + lam if r < -lam else 0) / q
    assert dot.points[0] == pytest.approx(
        (float(r), float(beta)), abs=1e-6 * float(abs(r) / q), rel=1e-6
    )


@given(NUMBERS, NUMBERS, SIZES, NUMBERS.map(abs))
def test_the_marked_minimum_is_the_lowest_point_of_the_objective(constant, linear, square, lam):
    _, curve, dot, _ = kink_plot(constant, linear, square, lam).marks
    assert dot.points[0][1] <= min(y for _, y in curve.points)
    assert (dot.points[0][0] == 0) == (abs(linear) <= lam)
