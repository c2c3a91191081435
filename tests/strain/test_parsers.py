"""Jumbled, endless and deeply nested text gives a result or a clear error."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quizwright.checking.arithmetic import audit
from quizwright.markup.html import to_html
from quizwright.markup.latex import to_latex
from quizwright.markup.maths import MarkupError, vet
from quizwright.markup.plain import to_plain
from quizwright.markup.source import MASK, mask
from quizwright.markup.typst import to_typst

WRITERS = (to_html, to_latex, to_plain, to_typst)
PIECES = [
    *(r"\(", r"\)", r"\[", r"\]", r"\(x\)", r"\[1\]", "![", "](figure:a)", "![a](figure:a)"),
    *("```", "~~~", "    ", "\n\n", "|-|\n", "> ", "- ", "1. ", "# ", "[a]: ", "&#1;", "&#xe000;"),
    *'\\`\n |*_[]()<&"x',
]


@settings(max_examples=1500)
@example("&#1;")
@example(r'[a](b "\(x\)")')
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_jumble_is_refused_or_written_with_no_mask_showing(text):
    with suppress(MarkupError):
        vet(text)
        for write in WRITERS:
            assert MASK not in write(text)


@pytest.mark.parametrize("opening", [r"\(", r"\[", "![", "![](figure:", "~"])
def test_endless_openings_hide_no_later_formula(opening):
    # Quadratic matching would take many minutes here.
    _, asides = mask(opening * 100_000 + " `a` " + r"\(x\)")
    assert asides == [("x", False)]


@pytest.mark.parametrize(
    "text",
    ["> " * 2_000 + "x", "*a " * 2_000 + "b" + " a*" * 2_000, rf"\({'2^{' * 900}2{'}' * 900}\)"],
    ids=["quotations", "emphasis", "powers"],
)
def test_deep_nesting_is_a_short_error(text):
    with pytest.raises(MarkupError, match="too deep") as caught:
        vet(text)
        to_typst(text)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("tex", "kind"),
    [
        ("9^{9^{9}}", "unchecked arithmetic"),
        ("9**9**9", "unchecked arithmetic"),
        ("5000!" * 300, "unchecked arithmetic"),
        ("(" * 900 + "2" + ")" * 900, "unchecked arithmetic"),
        ("5000!", "false arithmetic"),
        ("9" * 5_000, "false arithmetic"),
    ],
    ids=["tower", "python", "product", "brackets", "factorial", "digits"],
)
def test_arithmetic_too_large_to_do_or_to_print_is_reported(tex, kind):
    assert [flaw.kind for flaw in audit(rf"\({tex} = 1\)").flaws] == [kind]
