"""Working through problems, and reviewing the missed ones."""

from playwright.sync_api import expect


def test_a_right_answer_is_confirmed_announced_and_locked(student):
    expect(student.answer(0, "−1/3")).to_contain_text("Correct.")
    expect(student.announcer).to_have_text("(a) Correct.")
    expect(student.part(0).get_by_role("textbox")).not_to_be_editable()
    expect(student.answer(1, "-0.667")).to_contain_text("Correct.")
    expect(student.announcer).to_contain_text("Done. Nice work.")
    expect(student.page.locator("#due")).to_be_empty()


def test_an_unreadable_entry_is_not_a_wrong_answer(student):
    expect(student.check(0)).to_contain_text("Not counted.")
    expect(student.answer(0, "a third")).to_contain_text("Type a decimal or a fraction")
    expect(student.answer(0, "1,333")).to_contain_text("could be 1333 or 1.333")
    student.answer(0, "-0.333")
    assert student.stored["results"]["number-steps1"]["credits"] == {"third": 1}


def test_a_named_mistake_leads_to_the_hint_and_then_one_step_at_a_time(student):
    expect(student.answer(0, "0.333")).to_contain_text("You lost the sign")
    expect(student.announcer).to_have_text("(a) Not quite. You lost the sign of x.")
    expect(student.stage.get_by_text("Think about thirds.")).to_be_hidden()
    student.press("Get a hint")
    expect(student.stage.locator(".hint")).to_be_focused()
    expect(student.stage.get_by_text("Think about thirds.")).to_be_visible()
    student.press("Walk through the solution")
    expect(student.stage.locator(".step h3")).to_have_text(["Method"])
    student.press("Next step (2 of 3)")
    expect(student.stage.locator(".step h3")).to_have_text(["Method", "Result"])
    student.press("Show all steps")
    expect(student.stage.locator(".step").last).to_contain_text("Common mistake")
    expect(student.stage.locator(".step").last).to_be_focused()


def test_only_the_first_try_counts(student):
    student.answer(0, "5")
    expect(student.answer(0, "-1/3")).to_contain_text("Correct.")
    assert student.stored["results"]["number-steps1"]["credits"] == {"third": 0}


def test_an_answer_that_follows_from_a_slip_earns_credit_but_stays_open(student):
    student.answer(0, "0.4")
    expect(student.answer(1, "0.8")).to_contain_text("Right method.")
    expect(student.part(1).get_by_role("textbox")).to_be_editable()
    assert student.stored["results"]["number-steps1"]["credits"] == {"third": 0, "double": 1}


def test_opening_the_solution_forfeits_only_untried_parts(student):
    student.answer(0, "-1/3")
    student.press("Show the solution")
    student.answer(1, "-2/3")
    assert student.stored["results"]["number-steps1"]["credits"] == {"third": 1, "double": 0}
    expect(student.page.locator("#due")).to_have_text("1")


def test_choices(student):
    student.turn_to(2)
    expect(student.check(0)).to_contain_text("Choose an option first.")
    expect(student.choose(0, "D")).to_contain_text("You took D.")
    expect(student.choose(0, "B")).to_contain_text("Correct.")
    expect(student.choose(1, "A")).to_contain_text("Partly right.")
    expect(student.choose(1, "C")).to_contain_text("Correct.")
    assert student.stored["results"]["choice-steps1"]["credits"] == {"pick": 0, "several": 0.5}


def test_a_written_part_has_a_model_answer_and_a_rubric_to_tick(student):
    student.turn_to(3)
    student.stage.get_by_role("textbox").fill("<b>My</b> answer")
    expect(student.stage).not_to_contain_text("Units.")
    student.press("Compare with the model answer")
    expect(student.stage).to_contain_text("Units.")
    student.page.get_by_label("Names the cause").check()
    student.press("Record my score")
    expect(student.announcer).to_contain_text("1 of 4 points.")
    student.page.get_by_label("Gives the remedy").check()
    student.press("Record my score")
    student.page.reload()
    expect(student.stage.get_by_role("textbox")).to_have_value("<b>My</b> answer")
    expect(student.page.get_by_label("Gives the remedy")).to_be_checked()
    expect(student.stage).to_contain_text("4 of 4 points.")
    assert student.stored["results"]["written-steps1"]["credits"] == {"essay": 1}
    expect(student.page.locator("#due")).to_be_empty()


def test_another_like_this_until_they_run_out(student):
    student.answer(0, "-1/3")
    for number in (2, 3):
        student.press("Another like this")
        expect(student.stage).to_contain_text(f"Variant {number} of number")
        expect(student.part(0).get_by_role("textbox")).to_be_empty()
    student.press("Another like this")
    expect(student.stage.locator(".notice")).to_contain_text("quizwright practice number")
    student.press("Back to the original")
    expect(student.part(0).get_by_role("textbox")).to_have_value("-1/3")


def test_review_brings_a_miss_back_until_it_is_solved_without_a_slip(student):
    student.go("review")
    expect(student.stage).to_contain_text("Nothing to review")
    student.go("practice")
    student.answer(0, "1/3")
    student.go("review")
    expect(student.stage).to_contain_text("Variant 1 of number")
    expect(student.part(0).get_by_role("textbox")).to_be_empty()
    for index, entry in [(0, "7"), (0, "-1/3"), (1, "-2/3")]:
        student.answer(index, entry)
    expect(student.stage).to_contain_text("will come back")
    student.press("Next to review")
    student.press("Another like this")
    expect(student.stage).to_contain_text("Variant 2 of number")
    student.answer(0, "-1/3")
    student.answer(1, "-2/3")
    expect(student.page.locator("#due")).to_be_empty()
    student.press("Next to review")
    expect(student.stage).to_contain_text("Nothing to review")


def test_a_stand_in_missed_in_review_is_not_a_second_miss(student):
    student.answer(0, "1/3")
    student.go("review")
    student.press("Another like this")
    student.answer(0, "1/3")
    expect(student.page.locator("#due")).to_have_text("1")


def test_the_back_button_and_odd_addresses(student):
    student.turn_to(2)
    student.turn_to(3)
    student.page.go_back()
    expect(student.stage).to_contain_text("Problem 2 of 3")
    address = student.page.url.partition("#")[0]
    student.page.goto(f"{address}#practice/99")
    expect(student.stage).to_contain_text("Problem 3 of 3")
    student.page.goto(f"{address}#solution-2")
    expect(student.page.locator("#solution-2")).to_be_in_viewport()


def test_the_keyboard_alone_is_enough(student):
    keyboard = student.page.keyboard

    def tab_to(target):
        for _ in range(30):
            keyboard.press("Tab")
            if target.evaluate("target => target === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {target}")

    tab_to(student.part(0).get_by_role("textbox"))
    keyboard.type("-1/3\n")
    expect(student.part(0)).to_contain_text("Correct.")
    tab_to(student.page.get_by_role("link", name="Next problem"))
    keyboard.press("Enter")
    expect(student.stage.get_by_role("heading", name="The choice problem")).to_be_focused()
    for key in ("Tab", "ArrowDown", "Enter"):
        keyboard.press(key)
    expect(student.part(0)).to_contain_text("Correct.")
    for key in ("Tab", "Space", "Tab", "Tab", "Space", "Enter"):
        keyboard.press(key)
    expect(student.part(1)).to_contain_text("Correct.")


def test_follow_through_advice_moves_on_once_the_earlier_part_is_fixed(student):
    student.answer(0, "0.4")
    expect(student.answer(1, "0.8")).to_contain_text("Fix that one")
    student.answer(0, "-1/3")
    expect(student.part(1).locator(".verdict")).to_contain_text("Now rework this one")


def test_a_key_rounded_too_far_is_wrong_and_is_told_why(student):
    for entry in ("-0.33", "−.3", "-0,33"):
        expect(student.answer(0, entry)).to_contain_text("give 3 decimal places")
    for entry in ("-0.34", "-0.330", "0", "-3/10"):
        expect(student.answer(0, entry)).to_contain_text("Try again.")
    assert student.stored["results"]["number-steps1"]["credits"] == {"third": 0}


def test_on_a_phone_the_problem_list_has_no_scroller_of_its_own(visit, write, sheet):
    student = visit(write(sheet, problems=(*sheet.problems, *sheet.spares), spares=()), phone=True)
    hidden = "list => list.scrollHeight - list.clientHeight"
    assert student.stage.locator(".problem-list").evaluate(hidden) == 0
