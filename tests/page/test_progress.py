"""Progress: what it shows, and how it is stored."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

# Saved by the first release. Never edit it: every later release must open it.
FIRST_RELEASE = Path(__file__).with_name("progress-v1.json")
BLOCK_STORAGE = """
Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
});
"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(`filler${n}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


@pytest.fixture
def other_page(write, sheet):
    """Another file, which has the sample's spare variants as its own."""
    return write(sheet, problems=sheet.spares[:1], spares=sheet.spares[1:2])


def test_progress_by_topic_and_commonest_mistakes_survive_a_reload(student):
    student.turn_to(2)
    student.choose(0, "A")
    student.choose(1, "AC")
    student.turn_to(1)
    student.answer(0, "1/3")
    student.answer(0, "0.333")
    student.press("Another like this")
    student.answer(0, "1/3")
    student.part(1).get_by_role("textbox").fill("0.6")
    student.page.reload()
    expect(student.stage).to_contain_text("Variant 2 of number")
    expect(student.part(0)).to_contain_text("You lost the sign")
    expect(student.part(1).get_by_role("textbox")).to_have_value("0.6")
    student.go("progress")
    expect(student.stage.locator(".meters li")).to_have_text(
        ["Fractions0 of 2", "Choices1 of 2", "Writingnot started"]
    )
    expect(student.figure("Right at first try")).to_have_text("25%")
    expect(student.stage.locator(".mistakes li")).to_contain_text(
        ["2 timesYou lost the sign", "onceYou took A."]
    )


def test_pages_and_tabs_share_progress_without_overwriting_it(student, visit, other_page):
    other = visit(other_page, beside=student)
    other.go("progress")
    student.answer(0, "1/3")
    expect(other.stage.locator(".mistakes")).to_contain_text("You lost the sign of x.")
    other.go("review")
    expect(other.stage).to_contain_text("Variant 3 of number")
    other.answer(0, "-1/3")
    other.answer(1, "-2/3")
    expect(student.page.locator("#due")).to_be_empty()
    student.answer(1, "-2/3")
    assert set(student.stored["results"]) == {"number-steps1", "number-steps3"}
    assert len(student.stored["pages"]) == 2


def test_two_tabs_of_one_page_keep_their_own_places(student, visit, write, sheet):
    other = visit(write(sheet), beside=student)
    other.turn_to(2)
    student.answer(0, "1/3")
    expect(other.page.locator("#due")).to_have_text("1")
    other.choose(0, "A")
    expect(student.page.locator("#due")).to_have_text("2")
    expect(student.stage).to_contain_text("Problem 1 of 3")
    expect(other.stage).to_contain_text("Problem 2 of 3")


def test_a_reset_asks_first_and_takes_this_page_or_all(student, visit, write, sheet):
    student.plant("kept", key="quizwright.progress.v2")
    student.answer(0, "1/3")
    elsewhere = replace(sheet.problems[1], id="choice-elsewhere")
    other = visit(write(sheet, problems=(elsewhere,), spares=()), beside=student)
    other.choose(0, "B")
    student.go("progress")
    for choice, tried in [("Cancel", "2"), ("Reset this page", "1"), ("Reset every page", "0")]:
        student.press("Reset progress")
        student.press(choice)
        expect(student.figure("Problems tried")).to_have_text(tried)
    student.go("practice")
    expect(student.part(0).get_by_role("textbox")).to_be_empty()
    assert student.page.evaluate("localStorage['quizwright.progress.v2']") == "kept"


def test_the_first_release_s_progress_still_opens(student):
    student.plant(FIRST_RELEASE.read_text("utf-8"))
    expect(student.page.locator("#trouble")).to_be_hidden()
    expect(student.stage.get_by_role("textbox")).to_have_value("The units changed.")
    student.turn_to(1)
    expect(student.part(0)).to_contain_text("You lost the sign")
    expect(student.stage.locator(".step")).to_have_count(1)
    student.go("review")
    expect(student.part(0).get_by_role("textbox")).to_have_value("-1/3")
    student.go("exam")
    expect(student.stage).to_contain_text("You scored 2 of 5")
    student.go("progress")
    expect(student.figure("Problems tried")).to_have_text("8")


def test_fields_that_a_later_release_adds_are_kept(student):
    student.plant(json.dumps({"version": 1, "results": {}, "pages": {}, "streak": 4}))
    student.answer(0, "1/3")
    assert student.stored["streak"] == 4
    assert student.stored["results"]


@pytest.mark.parametrize(
    ("saved", "notice", "survives_reset"),
    [
        ('{"version": 2, "results": []}', "newer release", True),
        ('{"version": 1, "results": {"a": 5}, "pages": {}}', "can't be read", False),
        ('{"version": 1, "resu', "can't be read", False),
    ],
)
def test_what_cannot_be_read_is_left_alone(student, saved, notice, survives_reset):
    student.plant(saved)
    expect(student.page.locator("#trouble")).to_contain_text(notice)
    expect(student.answer(0, "-1/3")).to_contain_text("Correct.")
    assert student.stored_text == saved
    student.go("progress")
    student.press("Reset progress")
    student.press("Reset every page")
    assert (student.stored_text == saved) == survives_reset


def test_stored_text_stays_text(student):
    markup = "<img src=x onerror=console.log(1)>"
    mistakes = [{"part": "a", "name": "b", "text": markup}]
    result = {"template": "t", "title": markup, "topic": markup, "credits": {"a": 0}}
    results = {"elsewhere": result | {"mistakes": mistakes}}
    student.plant(json.dumps({"version": 1, "results": results, "pages": {}}))
    student.go("progress")
    expect(student.stage.get_by_text(markup)).to_have_count(3)


@pytest.mark.parametrize("trouble", ["blocking", "full"])
def test_the_page_works_without_storage(visit, write, sheet, trouble):
    script = BLOCK_STORAGE if trouble == "blocking" else f"({FILL_STORAGE})()"
    student = visit(write(sheet), before=lambda page: page.add_init_script(script))
    student.answer(0, "1/3")
    expect(student.page.locator("#trouble")).to_contain_text(trouble)
    student.start_exam(5)
    student.sit("B")
    student.finish_exam()
    student.go("progress")
    expect(student.figure("Problems tried")).to_have_text("2")
