"""Reusing a conversion with other numbers gives what converting afresh would."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quizwright
from quizwright.markup.forms import once_per_form
from quizwright.markup.html import mathml, to_html
from quizwright.markup.typst_maths import typst_formula
from quizwright.sheets.html_prose import prose

NUMBERS = st.lists(
    st.sampled_from(["0", "1", "23", "234", "0.5", "12.250", "1.2.3", "7.000", "0.12345678"]),
    min_size=4,
    max_size=4,
)


def filled(shape, numbers):
    for number in numbers:
        shape = shape.replace("@", number, 1)
    return shape


def afresh(markdown, inline):
    return to_html(markdown, maths=mathml.__wrapped__, inline=inline)


@pytest.mark.parametrize("convert", [typst_formula, mathml])
@pytest.mark.parametrize(
    "shape",
    [
        r"\frac{@}{@} = -@\times(@).",
        r"x^{@}_{@} + \sqrt[@]{@}",
        r"x^@_{@} y_ @ \hat @",
        r"\frac @ @ + \frac{a}@",
        r"\mathbf{@} \text{@ to @} \mathrm{@}",
        r"@{,}@ + @{,}{@}",
        r"a\hspace{1.5em}@, .@ @.",
        r"@ @ + @\,@",
        r"\begin{aligned}@&=@\\[4pt]&-@\end{aligned}",
    ],
)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(numbers=NUMBERS)
def test_a_formulas_numbers_land_where_they_belong(convert, shape, numbers):
    tex = filled(shape, numbers)
    assert convert(tex, True) == convert.__wrapped__(tex, True)


@pytest.mark.parametrize(
    "shape",
    [
        "@. one\n@. two\n\n@) three\n\n> @.",
        "Text\n@. no list\n\n- @) a list\n\n@)",
        "&#65; {@} {{@}} `@` [@](https://example.org/@)",
        "| a |\n|--:|\n| @ |\n| _@_ @\" '@ |",
    ],
)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(numbers=NUMBERS)
def test_a_texts_numbers_land_where_they_belong(shape, numbers):
    text = filled(shape, numbers)
    assert once_per_form(afresh)(text, False) == afresh(text, False)


def test_variants_share_one_conversion():
    asked = []
    convert = once_per_form(lambda text, option: asked.append(text) or text.upper())
    assert [convert(f"a {n} b", True) for n in ("1", "0.25")] == ["A 1 B", "A 0.25 B"]
    assert len(asked) == 1


def test_the_page_shows_every_character_of_the_banks_texts():
    def shown(html):
        return re.sub(r"<[^>]*>", "", html)

    for problem in quizwright.generate(count=144, seed=5):
        for text in (problem.question, problem.solution):
            assert shown(prose(text)) == shown(afresh(text, False))
