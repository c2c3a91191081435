"""Markdown means the same in every format, and plain text stays text."""

import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from printed import pdf_text, pdflatex
from quizwright.errors import UsageError
from quizwright.markup import latex, typst
from quizwright.markup.html import to_html
from quizwright.markup.latex_symbols import MATH_CHARACTERS, TEXT_CHARACTERS
from quizwright.markup.maths import MarkupError, vet
from quizwright.markup.plain import to_plain
from quizwright.sheets.latex_layout import LATEX
from quizwright.sheets.typesetting import compile_pdf

TABLE = "| Fit | \\(|r|\\) |\n|:-:|--:|\n| A | \\(|-2|\\) |"
EVERYTHING = f"""# Heading

Pay $5 and $10 for **bold**(ly) *slanted*.x <b>tags</b> and `a_b \\( c`; see [this](page#top).

{TABLE}

3. third
   - inner

> quoted

---

```r
x <- c("a", 'b') # \\(not math

y$z
```

![Plot of \\(x\\)](figure:path)
"""
PHRASES = (
    "Heading",
    "Pay $5 and $10 for bold(ly) slanted.x <b>tags</b> and a_b \\( c; see this",
    "third",
    "inner",
    "quoted",
    "# \\(not math y$z",
    "path",
)


def tex_as_is(tex, display):
    return f"[{tex}]" if display else f"({tex})"


def name_only(name, alt):
    return name


def through_latex(body, folder):
    document = LATEX.environment("document", body)
    return pdf_text(pdflatex(LATEX.preamble("", "letter") + document, folder)[0])


@pytest.mark.parametrize(
    "read",
    [
        lambda text, _: "".join(
            etree.fromstring(f"<div>{to_html(text, figure=name_only)}</div>").itertext()
        ),
        lambda text, _: pdf_text(compile_pdf(typst.to_typst(text, figure=name_only))),
        lambda text, folder: through_latex(latex.to_latex(text, figure=name_only), folder),
        lambda text, _: to_plain(text, figure=name_only),
    ],
    ids=["html", "typst", "latex", "plain"],
)
def test_every_construct_reaches_the_reader(read, tmp_path):
    vet(EVERYTHING)
    printed = " ".join(read(EVERYTHING, tmp_path).split())
    assert [phrase for phrase in PHRASES if phrase not in printed] == []


def test_markdown_leaves_formulas_alone():
    html = to_html("So \\(a*b*c_1\\)\n\\[ a\n+ b \\\\ \\{c\\} \\]", maths=tex_as_is)
    assert html == "<p>So (a*b*c_1)\n[a\n+ b \\\\ \\{c\\}]</p>"


def test_bars_in_a_formula_do_not_split_a_cell():
    table = etree.fromstring(to_html(TABLE, maths=tex_as_is))
    assert [cell.text for cell in table.iter("th", "td")] == ["Fit", "(|r|)", "A", "(|-2|)"]
    assert "align: (center, right,)" in typst.to_typst(TABLE)
    assert r"\begin{tabular}{cr}" in latex.to_latex(TABLE)
    assert to_plain(TABLE) == "    Fit   |r|\n    ───  ────\n     A   |−2|"


def test_inline_drops_only_a_lone_paragraph():
    assert to_html("a *b*", inline=True) == "a <em>b</em>"
    assert to_html("a\n\nb", inline=True) == "<p>a</p>\n<p>b</p>"


def test_a_figure_gets_its_text_or_is_left_out():
    text = "![Slope in \\([0, \\lambda]\\)\n& more](figure:a-b)"
    assert to_html(text, figure=lambda *given: repr(given)) == "('a-b', 'Slope in [0, λ] & more')"
    assert {write(text) for write in (to_html, typst.to_typst, latex.to_latex, to_plain)} == {""}


def test_wrapping_keeps_a_short_formula_on_one_line():
    assert to_plain(r"Here we have \(a = b + c\) again.", width=16).split("\n") == [
        "Here we have",
        "a = b + c again.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"Take \(x + 1.", "no partner"),
        (r"Take x\] now", "no partner"),
        (r"\(x\] and \[y\)", r"Unknown command"),
        (r"The penalty $\lambda$", "outside"),
        ("\\(\x08eta\\)", "U+0008"),
        ("a \ue000 b", "U+E000"),
        (r"\(a \\ b\)", "line break"),
        ("\\[a\n\nb\\]", "blank line"),
        (r"\[\begin{align}a&=b\end{align}\]", "aligned"),
        (r"\(\operatorname{\&}\)", "Not every format"),
        (r"\(\mathscr{L}\)", r"\mathscr"),
        (r"\(\cancel{x}\)", "PDF"),
        (r"\(\text{李}\)", "李"),
        ("![a](plot.png)", "figure:NAME"),
        (r"![\(\frac{1}\)](figure:a)", "Expected argument"),
        ("| a |\n|---|\n| 1 | \\(x\\) |", "more cells"),
    ],
)
def test_vet_names_the_fault(text, reason):
    with pytest.raises(MarkupError) as refusal:
        vet(text)
    assert reason in str(refusal.value)


def test_vet_is_not_misled_by_what_it_remembers():
    vet(r"\(\frac12 + x^23\)")
    with pytest.raises(MarkupError, match=r"in 25\.5 \+ \\frac7$"):
        vet(r"\(25.5 + \frac7\)")


PLAIN_TEXT = st.lists(
    st.sampled_from([*string.punctuation, "a", "1", " ", "\n", "--", "...", "//", "1. ", "é"]),
    max_size=12,
).map("".join)


@settings(max_examples=15)
@given(st.lists(PLAIN_TEXT, min_size=10))
def test_typst_prints_any_text_as_typed(texts):
    printed = pdf_text(compile_pdf("\n\n".join(typst.escape(f"{text} x") for text in texts)))
    assert "".join(printed.split()) == "".join("x".join([*texts, ""]).split())


def test_latex_prints_punctuation_as_typed(tmp_path):
    text = "Zoë O & 50% #1 $2 {a} [b] \\input ~ ^ <<c>> -- a_b |"
    assert text in through_latex(latex.escape(text), tmp_path)


def test_latex_sets_every_character_that_it_accepts(tmp_path):
    text = " ".join(sorted({*TEXT_CHARACTERS, *MATH_CHARACTERS, "β̂"}))
    assert {*"λ×≤€"} <= {*through_latex(latex.escape(text), tmp_path)}


def test_latex_names_a_character_that_it_lacks():
    with pytest.raises(UsageError, match=r"'李' \(U\+674E\).*PDF"):
        latex.escape("Student 李")
