"""Reusing a formula's Typst with other numbers gives what walking it afresh would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.markup import typst_maths

NUMBERS = st.sampled_from(["0", "1", "23", "234", "0.5", "12.250", "1.2.3", "7031.0000"])


@pytest.mark.parametrize(
    "shape",
    [
        r"\frac{#}{#} = -#\times(#).",
        r"x^{#}_{#} + \sqrt[#]{#}",
        r"x^#_{#} y_ # \hat #",
        r"\frac # # + \frac{a}#",
        r"\mathbf{#} \text{# to #} \mathrm{#}",
        r"#{,}# + #{,}{#}",
        r"a\hspace{1.5em}#, .# #.",
        r"\begin{aligned}#&=#\\[4pt]&-#\end{aligned}",
    ],
)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(numbers=st.lists(NUMBERS, min_size=4, max_size=4))
def test_numbers_land_where_the_walk_puts_them(shape, numbers):
    for number in numbers:
        shape = shape.replace("#", number, 1)
    assert typst_maths.typst_formula(shape, True) == typst_maths._walk(shape, True)
