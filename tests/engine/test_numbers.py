from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizwright.authoring import agrees, exact
from quizwright.engine import printing
from quizwright.exact import exact_text, fixed, parse_exact

fractions = st.fractions(-(10**6), 10**6, max_denominator=10**5)


@pytest.mark.parametrize(
    ("value", "decimals", "printed"),
    [
        ("-0.125", 2, "-0.13"),
        ("2.675", 2, "2.68"),
        ("-0.004", 2, "0.00"),
        ("100000", 0, "100000"),
        ("0.0001", 4, "0.0001"),
    ],
)
def test_rounding_is_half_away_from_zero(value, decimals, printed):
    assert fixed(Fraction(value), decimals) == printed


@given(fractions, st.integers(0, 4))
def test_rounding_agrees_with_the_decimal_module(value, decimals):
    with localcontext(prec=60):
        quotient = Decimal(value.numerator) / value.denominator
        expected = quotient.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    assert Decimal(fixed(value, decimals)) == expected


@given(fractions)
def test_exact_text_reads_back(value):
    assert parse_exact(exact_text(value)) == value


@pytest.mark.parametrize(
    "text", ["9**9**9", "1e999999999", "__import__('os')", "1/0", "nan", "1_0", "", "9" * 100]
)
def test_anything_but_a_number_is_refused(text):
    with pytest.raises(ValueError):
        parse_exact(text)


@pytest.mark.parametrize(
    ("text", "value", "printed"),
    [
        (r"\(1 + @\)", "-3", r"\(1 + (-3)\)"),
        (r"\(x = @\)", "-3", r"\(x = -3\)"),
        (r"\(@^2\)", "-0.5", r"\((-0.5)^2\)"),
        (r"\(@^2\)", "1/3", r"\(\left(\frac{1}{3}\right)^2\)"),
        (r"\(2 \times @\)", "-1/3", r"\(2 \times \left(-\frac{1}{3}\right)\)"),
        (r"\[@ - @\] or @", "-1250", r"\[-1{,}250 - (-1{,}250)\] or −1,250"),
        (r"\(x\) is @", "1/3", r"\(x\) is \(\frac{1}{3}\)"),
    ],
)
def test_a_number_prints_to_suit_its_place(text, value, printed):
    assert printing.settle(text.replace("@", printing.finalize(exact(value)))) == printed


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (exact("0.15"), "= 0.15"),
        (exact("0.1125"), r"= 0.1125 \approx 0.113"),
        (exact("19/90"), r"= \frac{19}{90} \approx 0.211"),
        (sympy.sqrt(2), r"= \sqrt{2} \approx 1.414"),
    ],
)
def test_a_result_gives_the_exact_value_before_rounding(value, printed):
    assert printing.settle(rf"\({printing.result(value)}\)") == rf"\({printed}\)"


def test_agrees_holds_to_twelve_digits():
    assert agrees(sympy.sqrt(2), 2**0.5) and agrees(0, 1e-15)
    assert not agrees(sympy.sqrt(2), exact("1.41421356")) and not agrees(0, 1e-9)
