"""The timed mock exam."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def timed(visit, write, sheet):
    return visit(write(sheet), before=lambda page: page.clock.install())


def asked(student):
    (page,) = student.stored["pages"].values()
    return [question["key"] for question in page["exam"]["questions"]]


def test_no_feedback_until_the_end_and_then_a_score_by_topic_with_solutions(student):
    student.start_exam(10)
    expect(student.stage.locator(".letter")).to_have_text(list("ABCDE"))
    student.sit("BBBD")
    for secret in ("You took", "Correct", "Divide first", "problem", "-exam"):
        expect(student.stage).not_to_contain_text(secret)
    assert student.stored["results"] == {}
    student.press("Flag for review")
    student.press("Finish the exam")
    expect(student.page.get_by_role("dialog")).to_contain_text("answered 4 of 10 and flagged 1")
    student.press("Finish and score")
    expect(student.stage.get_by_role("heading", name="You scored 3 of 10")).to_be_focused()
    expect(student.figure("Unanswered")).to_have_text("6")
    right = sum(key.startswith("number") for key in asked(student)[:3])
    topic = student.stage.locator(".meters li", has_text="Fractions")
    expect(topic).to_contain_text(f"{right} of 5")
    fourth = student.stage.locator("details").nth(3)
    fourth.get_by_text("Wrong, flagged").click()
    for text in ("You chose D.", "The answer is B.", "You took D.", "Divide first."):
        expect(fourth).to_contain_text(text)
    expect(student.page.locator("#due")).to_have_text("1")
    assert set(student.stored["results"]) == set(asked(student)[:4])
    expect(student.stage.get_by_text("Not opened")).to_have_count(6)


def test_answers_flags_and_the_clock_survive_a_reload(timed):
    timed.start_exam(5)
    timed.sit(" C")
    timed.press("Flag for review")
    timed.page.clock.fast_forward("10:00")
    timed.page.reload()
    expect(timed.page.get_by_role("radio", name="Choice C")).to_be_checked()
    expect(timed.page.get_by_role("button", name="Question 2, answered, flagged")).to_be_visible()
    expect(timed.page.get_by_role("timer")).to_contain_text("19:")


def test_the_exam_is_handed_in_when_time_is_up_even_from_another_view(timed):
    timed.start_exam(5)
    timed.sit("B")
    timed.go("practice")
    timed.page.clock.run_for(1000)
    timed.page.clock.fast_forward("29:00")
    expect(timed.announcer).to_have_text("1 minute left.")
    timed.page.clock.fast_forward("01:00")
    expect(timed.announcer).to_contain_text("Time is up.")
    timed.go("exam")
    expect(timed.stage).to_contain_text("You scored 1 of 5")
    expect(timed.stage).to_contain_text("Time ran out.")


def test_exams_spread_over_the_templates_and_repeat_only_when_they_must(student):
    sittings = []
    for _ in range(2):
        student.go("exam")
        student.page.get_by_role("combobox", name="Questions").select_option("5")
        expect(student.stage.locator(".notice")).to_be_hidden()
        student.press("Start the")
        sittings.append(asked(student))
        student.finish_exam()
    assert sum(key.startswith("number") for key in sittings[0]) in (2, 3)
    assert len({*sittings[0], *sittings[1]}) == 10
    expect(student.stage.locator(".notice")).to_contain_text("some will repeat")


def test_a_second_tab_cannot_change_or_mark_a_finished_exam(student, visit, write, sheet):
    student.start_exam(5)
    other = visit(write(sheet), beside=student)
    other.go("exam")
    student.finish_exam()
    expect(other.stage).to_contain_text("You scored 0 of 5")
    (page,) = other.stored["pages"].values()
    assert len(page["scores"]) == 1


def test_a_page_with_nothing_to_examine_says_so(visit, write, sheet):
    student = visit(write(sheet, spares=()))
    student.go("exam")
    expect(student.stage).to_contain_text("no questions for a mock exam")


def test_an_exam_style_sheet_keeps_its_variants_apart_from_a_running_exam(visit, write, sheet):
    first, *rest = [p for p in sheet.spares if p.style == "exam" and p.template == "number"]
    student = visit(write(sheet, problems=(first,), spares=tuple(rest)))
    expect(student.choose(0, "B")).to_contain_text("Correct.")
    student.press("Another like this")
    expect(student.stage).to_contain_text("Variant 5 of number")
    student.start_exam(4)
    student.go("practice")
    student.press("Another like this")
    expect(student.stage.locator(".notice")).to_contain_text("every variant")


def test_a_question_opened_and_left_blank_goes_to_review(student):
    student.start_exam(5)
    student.sit("  ")
    student.finish_exam()
    expect(student.page.locator("#due")).to_have_text("2")


def test_a_discarded_exam_leaves_no_trace(student):
    student.start_exam(5)
    student.sit("AB")
    student.press("Discard the exam")
    student.press("Discard it")
    expect(student.stage.get_by_role("heading", name="Mock exam")).to_be_focused()
    (page,) = student.stored["pages"].values()
    assert (student.stored["results"], page["exam"], page["scores"]) == ({}, None, [])


def test_the_formula_sheet_is_at_hand(visit, write, sheet):
    student = visit(write(sheet, reference="A useful fact."))
    student.start_exam(5)
    student.stage.get_by_text("Formula sheet").click()
    expect(student.stage.get_by_text("A useful fact.")).to_be_visible()
