"""The plain sheet, and the file as a whole."""

import re

import pytest
from lxml import html
from msgspec.structs import replace
from playwright.sync_api import expect

import quizwright
from quizwright.markup.html import mathml
from quizwright.sheets.html_prose import prose
from support import shared

SECTIONS = ["Questions", "Hints", "Short answers", "Solutions"]


def test_with_scripts_off_it_is_the_plain_sheet(visit, write, sheet):
    page = visit(write(sheet), java_script_enabled=False).page
    expect(page.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    expect(page.locator("#question-1")).to_contain_text("number-steps1")
    expect(page.locator("#solution-1")).to_contain_text("Divide first.")
    expect(page.locator(".tabs")).to_be_hidden()


def test_on_paper_it_is_the_plain_sheet(student):
    expect(student.page.locator(".sheet")).to_be_hidden()
    student.page.emulate_media(media="print")
    expect(student.page.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    expect(student.page.locator(".tabs")).to_be_hidden()


def test_questions_only_holds_no_key(sheet):
    source = replace(sheet, sections=("questions",)).html
    assert "Give minus a third." in source
    assert source.count("Select all that apply.") == 1
    for secret in ("<script", "0.333", "You took", "thirds", "Divide first", "Units.", "remedy"):
        assert secret not in source


def test_solutions_only_asks_nothing(sheet):
    source = replace(sheet, sections=("answers", "solutions")).html
    assert html.fromstring(source).xpath("//h2/text()") == SECTIONS[2:]
    assert "Give minus a third." not in source
    assert "<script" not in source


@pytest.mark.parametrize("sections", [("questions",), ("answers", "solutions")])
def test_no_link_leads_to_a_section_that_was_left_out(sheet, sections):
    tree = html.fromstring(replace(sheet, sections=sections, reference="A fact.").html)
    assert {href[1:] for href in tree.xpath("//a/@href")} <= set(tree.xpath("//@id"))
    assert "A fact." in tree.get_element_by_id("reference").text_content()


def test_the_formula_sheet_is_at_hand_while_practicing(visit, write, sheet):
    student = visit(write(sheet, reference="A useful fact."))
    student.stage.get_by_text("Formula sheet").click()
    expect(student.stage.get_by_text("A useful fact.")).to_be_visible()


def test_users_text_stays_text(visit, write, sheet):
    text = "</script><!--<script> </title><b>&amp; {{ x }} Zoë"
    first = replace(sheet.problems[0], title=text, topic=text, stem=f"`{text}`")
    student = visit(write(sheet, title=text, problems=(first,)))
    assert student.page.title() == text
    expect(student.page.get_by_role("heading", level=1)).to_have_text(text)
    expect(student.stage.locator(".card h2")).to_have_text(text)
    expect(student.stage.locator(".stem")).to_have_text(text)
    expect(student.answer(0, "-1/3")).to_contain_text("Correct.")


def test_a_pinned_problem_has_no_id(visit, write, sheet):
    student = visit(write(sheet, problems=(replace(sheet.problems[0], id=None),), spares=()))
    expect(student.answer(0, "-1/3")).to_contain_text("Correct.")
    expect(student.page.locator("code")).to_have_count(0)


def test_wrapping_a_formula_loses_nothing():
    lines = shared("formulas.txt").read_text("utf-8").partition("% Malformed")[0].splitlines()
    for tex in lines[1:]:
        for display, markdown in [(True, rf"\[{tex}\]"), (False, rf"\({tex}\)")]:
            wrapped = html.fromstring(prose(markdown))
            assert wrapped.text_content() == html.fromstring(mathml(tex, display)).text_content()


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        ("x = 1", ["x=1"]),
        (r"a = 1.25, \qquad b = 1000.75", ["a=1.25,", "b=1000.75"]),
        (r"a = 100.25 - 3 = 97.25 \approx 97.3", ["a=100.25−3", "=97.25", "≈97.3"]),
        ("f(10000000000 = 20000000000) = 3", ["f(10000000000=20000000000)", "=3"]),
        ("a = 9 (-0.1)^2 + 18 = 18.09", ["a=9(−0.1)2+18", "=18.09"]),
        ("(1000.125, 2000.125, 3000.125)", ["(1000.125,", "2000.125,", "3000.125)"]),
        ("1000000 + 2(3000000 - 4000000) - 5", ["1000000", "+2(3000000−4000000)", "−5"]),
    ],
)
def test_a_long_formula_may_break_between_clauses_and_outside_brackets(tex, pieces):
    maths = html.fromstring(prose(rf"\[{tex}\]")).iter("math")
    assert [math.text_content() for math in maths] == pieces


def test_the_default_page_is_small_repeatable_and_self_contained(tmp_path):
    first, second = (
        quizwright.write_practice(output=tmp_path / name, seed=3).path.read_bytes()
        for name in ("first.html", "second.html")
    )
    assert first == second
    assert len(first) < 1_500_000
    assert set(re.findall(rb"https?://[\w.]+", first)) == {b"http://www.w3.org"}
