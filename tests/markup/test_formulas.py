"""Formulas come out as pdflatex sets them, or are refused."""

import re
import unicodedata
from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from printed import pdf_pages, pdf_text, pdflatex
from quizwright.markup import latex_symbols
from quizwright.markup.html import mathml, to_html
from quizwright.markup.latex import to_latex
from quizwright.markup.maths import MarkupError, vet
from quizwright.markup.plain import to_plain
from quizwright.markup.typst import to_typst
from quizwright.sheets.latex_layout import LATEX
from quizwright.sheets.typesetting import compile_pdf
from quizwright.sheets.typst_layout import TYPST
from support import shared


@pytest.fixture(scope="module")
def samples():
    text = shared("formulas.txt").read_text(encoding="utf-8")
    good, malformed = (part.splitlines()[1:] for part in text.split("\n% Malformed"))
    assert (len(good), len(malformed)) == (52, 15)
    return good, malformed


def in_latex(body, folder):
    preamble = LATEX.preamble("", "letter") + r"\pagestyle{empty}"
    return pdflatex(rf"{preamble}\begin{{document}}{body}\end{{document}}", folder)


def in_typst(body):
    plain_pages = "#set page(header: none, footer: none)\n#set text(size: 10.95pt)\n"
    return compile_pdf(TYPST.preamble("", "letter") + plain_pages + body)


def letters_and_digits(text):
    return Counter(re.findall("[A-Za-z0-9]", unicodedata.normalize("NFKD", text)))


def test_malformed_formulas_are_refused_and_quoted(samples):
    for tex in samples[1]:
        with pytest.raises(MarkupError) as refusal:
            vet(rf"Take \({tex}\) here.")
        assert refusal.value.args[1] == tex


def test_the_pdf_sets_each_formula_as_wide_as_pdflatex_does(samples, tmp_path):
    """Both use Computer Modern, so a dropped bracket or a wrong space changes the width."""
    texts = [rf"\({style}{tex}\)" for tex in samples[0] for style in ("", r"\displaystyle ")]
    widths = (rf"\settowidth{{\dimen0}}{{{to_latex(t)}}}\the\dimen0\par" for t in texts)
    theirs = re.findall(r"([\d.]+)pt", pdf_text(in_latex("\n".join(widths), tmp_path)[0]))
    widths = (f"#context repr(measure[{to_typst(text)}].width)" for text in texts)
    ours = re.findall(r"([\d.]+)pt", pdf_text(in_typst("\n\n".join(widths))))
    for text, our, their in zip(texts, ours, theirs, strict=True):
        assert float(our) == pytest.approx(float(their), rel=0.09, abs=3), text


def test_the_pdf_and_the_page_hold_the_letters_and_digits_of_the_source(samples):
    pages = pdf_pages(in_typst("#pagebreak()".join(to_typst(rf"\[{t}\]") for t in samples[0])))
    for tex, page in zip(samples[0], pages, strict=True):
        vet(rf"\[{tex}\]")
        named = re.sub(r"\\(?=(max|min|Pr|exp|ln|log|lim)(?![a-z]))", " ", tex)
        source = re.sub(r"\\(begin|end)\{\w+\}(\{c\|rr\})?|\\[A-Za-z]+|\\\\", "", named)
        assert letters_and_digits(page) == letters_and_digits(source), tex
        on_the_page = "".join(etree.fromstring(mathml(tex, True)).itertext())
        assert letters_and_digits(on_the_page) == letters_and_digits(source), tex


def test_whatever_vet_accepts_every_format_sets(tmp_path):
    formulas = [rf"a \{name} b" for name in sorted(latex_symbols.SYMBOLS)]
    formulas += [rf"a \{name}{{X}} b" for name in sorted(latex_symbols.ONE_ARGUMENT)]
    formulas += [rf"\{name}{{x}}{{y}}" for name in sorted(latex_symbols.TWO_ARGUMENTS)]
    for name in sorted(latex_symbols.ENVIRONMENTS):
        formulas.append(rf"\begin{{{name}}}{'{|c|}' * (name == 'array')}a\\[4pt]b\end{{{name}}}")
    formulas += [r"λ′ × x_λ − é ≤ \text{\textbf{a} λ × é}", r"a\hspace{1cm}\color{red}b\not=c"]
    formulas += [r"\left(a\middle|b\right)", r"\sum\limits_i\int\nolimits_0", r"\beta_j'^2"]
    text = "\n\n".join(rf"\({tex}\)" for tex in formulas)
    vet(text)
    html = "".join(etree.fromstring(f"<div>{to_html(text)}</div>").itertext())
    pdfs = in_latex(to_latex(text), tmp_path)[0], in_typst(to_typst(text))
    for printed in (html, to_plain(text), *map(pdf_text, pdfs)):
        assert "4pt" not in printed


ATOMS = st.sampled_from(
    [*"xy2+-=,;:!|/()[]*.<", "0.5", r"\beta ", r"\max ", r"\text{a b}", r"\,", r"\{", r"\sum "]
)
SHAPES = [
    "@@",
    r"\frac{@}{@}",
    "{@}^{@}",
    "{@}_{@}'",
    r"\sqrt{@}\hat{@}",
    r"\left(@\right.@",
    r"\boxed{@}\overline{@}",
    r"\begin{cases}@&{@}\end{cases}",
    r"\begin{aligned}{@}&@\end{aligned}",
]


def nest(inner):
    def fill(shape, first, second):
        return shape.replace("@", first, 1).replace("@", second, 1)

    return st.builds(fill, st.sampled_from(SHAPES), inner, inner)


@settings(max_examples=25)
@given(st.lists(st.recursive(ATOMS, nest, max_leaves=8), min_size=10, max_size=20))
def test_any_nesting_keeps_its_letters_and_digits_in_the_pdf(formulas):
    printed = pdf_text(in_typst("\n\n".join(to_typst(rf"\[{tex}\]") for tex in formulas)))
    source = re.sub(r"\\(begin|end)\{\w+\}|\\(?!max)[a-z]+", "", " ".join(formulas))
    assert letters_and_digits(printed) == letters_and_digits(source)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{1}{2n}\sum_{i=1}^{n}(y_i-x_i\beta)^2", "(1/(2n)) ∑ᵢ₌₁ⁿ (yᵢ − xᵢβ)²"),
        (r"\hat\beta'=\frac{24-5}{900}", "β̂′ = (24 − 5)/900"),
        (r"\frac{\lambda}{|c|}|\beta|", "(λ/|c|)|β|"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"1/\frac{2}{3}", "1/(2/3)"),
        (r"\frac{1}{2}^2", "(1/2)²"),
        (r"3\times -2 - |-0.5|", "3 × −2 − |−0.5|"),
        (r"e^{-1/2}+\sqrt{x+1}", "e^(−1/2) + √(x + 1)"),
        (r"1{,}250.5", "1,250.5"),
    ],
)
def test_plain_text_keeps_the_meaning(tex, expected):
    assert to_plain(rf"\({tex}\)") == expected


@pytest.mark.parametrize("indent", ["", r"\quad"])
def test_a_continued_sum_keeps_its_operator(indent):
    tex = rf"\begin{{aligned}}y&=1\\&{indent}-2\end{{aligned}}"
    assert 'rspace="0.2222em">−' in mathml(tex, True)
    assert 'class("binary", −)' in to_typst(rf"\[{tex}\]")
    assert 'rspace="0.2778em">=' in mathml(tex, True)
    assert to_plain(rf"\[{tex}\]").endswith("− 2")


def test_a_power_of_stretched_brackets_is_spaced_from_what_follows():
    assert to_typst(r"\[\left(x\right)^2 y\]").endswith("t: 2))#h(0.1667em);y $")


def test_chromium_draws_primes_bars_and_boxes(browser):
    css = (files("quizwright.markup") / "mathml.css").read_text(encoding="utf-8")
    formulas = ("x", "x'", "1", r"\overline{1}", r"\boxed{1}")
    page = browser.new_page()
    page.set_content(f"<style>{css}</style>" + "".join(mathml(tex, False) for tex in formulas))
    letter, primed, digit, barred, boxed = page.locator("math > *").evaluate_all(
        """nodes => nodes.map(node => ({
            ...node.getBoundingClientRect().toJSON(),
            top_rule: parseFloat(getComputedStyle(node).borderTopWidth),
            left_rule: parseFloat(getComputedStyle(node).borderLeftWidth),
        }))"""
    )
    page.close()
    assert primed["width"] > letter["width"]
    assert letter["top"] - primed["top"] < 7
    assert barred["top_rule"] > barred["left_rule"] == 0
    assert barred["width"] == pytest.approx(digit["width"], abs=1)
    assert boxed["top_rule"] == boxed["left_rule"] > 0
