"""Every state passes axe-core and fits the screen, with made-up problems and with the bank's."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import quizwright
from quizwright.exact import fixed
from quizwright.model import ChoicePart, NumberPart
from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# One round trip a problem: clicking through the whole bank from outside takes a minute.
SOLVE = """async ([number, entries]) => {
  location.hash = `practice/${number}`;
  await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  const press = (root, text) =>
    [...root.querySelectorAll("button")].find((b) => b.textContent.includes(text))?.click();
  const tones = [...document.querySelectorAll("form.part")].map((form, index) => {
    press(form, "Compare");
    const inputs = form.querySelectorAll("input");
    if (Array.isArray(entries[index])) for (const at of entries[index]) inputs[at].click();
    else Object.assign(inputs[0], { value: entries[index] }).dispatchEvent(new Event("input"));
    form.requestSubmit();
    return form.dataset.tone;
  });
  for (const text of ["Show the solution", "Show all steps"]) press(document, text);
  return tones;
}"""


def auditor(student):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm install")
    student.page.evaluate(AXE.read_text("utf-8"))

    def audit():
        assert student.page.evaluate(AUDIT) == []
        assert student.page.evaluate(OVERFLOW) == 0

    return audit


def states(student):
    """Bring the page into each of its states in turn."""
    student.answer(0, "1/3")
    student.answer(1, "2/3")
    student.press("Show a hint")
    student.press("Show the solution")
    student.press("Another like this")
    student.press("Back to the original")
    yield
    student.turn_to(2)
    student.choose(0, "B")
    student.check(1)
    student.press("Another like this")
    yield
    student.turn_to(3)
    student.press("Compare with the model answer")
    student.press("Record my score")
    yield
    for view in ("review", "sheet", "exam"):
        student.go(view)
        yield
    student.start_exam(5)
    student.sit("BA")
    student.press("Flag for review")
    yield
    student.press("Finish the exam")
    yield
    student.press("Finish and score")
    student.stage.locator("summary").nth(1).click()
    expect(student.stage).to_contain_text("You chose A.")
    yield
    student.go("progress")
    yield


@pytest.mark.parametrize(("phone", "scheme"), [(True, "dark"), (False, "light")])
def test_every_state(visit, write, sheet, phone, scheme):
    student = visit(write(sheet, reference="A fact."), phone=phone, color_scheme=scheme)
    audit = auditor(student)
    for _ in states(student):
        audit()


def test_a_long_title_and_wide_content_scroll_by_themselves(visit, write, sheet):
    wide = "9" * 80
    stem = f"\\[{wide}\\]\n\n|a|\n|-|\n|{wide}|\n\n```\n{wide}\n```\n\nSo \\({wide}\\)."
    problems = (replace(sheet.problems[0], stem=stem, title="x" * 200, topic="y" * 200),)
    student = visit(write(sheet, title="z" * 200, problems=problems), phone=True)
    audit = auditor(student)
    for view in ("practice", "sheet", "progress"):
        student.go(view)
        audit()


def test_every_template_fits_a_phone_and_accepts_its_printed_keys(visit, write, sheet):
    problems = quizwright.generate(count=len(quizwright.list_templates()), seed=4)
    student = visit(write(sheet, problems=tuple(problems), spares=()), phone=True)
    for number, problem in enumerate(problems, 1):
        entries = list(map(_right_entry, problem.parts))
        tones = student.page.evaluate(SOLVE, [number, entries])
        assert tones == ["right"] * len(entries), problem.id
        assert student.page.evaluate(OVERFLOW) == 0, problem.id
    student.go("sheet")
    assert student.page.evaluate(OVERFLOW) == 0


def _right_entry(part):
    if isinstance(part, NumberPart):
        return fixed(part.answer, part.decimals)
    return list(part.correct) if isinstance(part, ChoicePart) else list(range(len(part.rubric)))
