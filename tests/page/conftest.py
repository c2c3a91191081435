import json
from fractions import Fraction
from itertools import count
from string import ascii_uppercase

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from quizwright.model import (
    ChoicePart,
    Criterion,
    Mistake,
    MultiPart,
    NumberPart,
    Option,
    Problem,
    Step,
    WrittenPart,
)
from quizwright.sheets.document import Sheet
from quizwright.sheets.html import Page

STORAGE_KEY = "quizwright.progress.v1"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 850}

expect.set_options(timeout=15_000)


class SampleSheet(Sheet, frozen=True, kw_only=True):
    spares: tuple[Problem, ...] = ()

    @property
    def html(self):
        return Page(self.problems, self.spares, self.sections).render(self).decode()


def problem(template, number, parts, topic="Fractions", style="steps"):
    return Problem(
        id=f"{template}-{style}{number}",
        template=template,
        title=f"The {template} problem",
        topic=topic,
        tags=(),
        style=style,
        case="any",
        setting=None,
        inputs={},
        variant=str(number),
        stem=rf"Variant {number} of {template} has \(c = 2\).",
        parts=parts,
        hint="Think about thirds.",
        steps=(Step("Method", "Divide first."), Step("Result", "Then double it.")),
    )


def options(*correct):
    return tuple(
        Option(letter.lower(), f"Choice {letter}", letter in correct, f"You took {letter}.")
        for letter in ascii_uppercase[:5]
    )


def sample_sheet():
    """Problems that never change with the bank. Every exam question's key is B."""
    numbers = (
        NumberPart(
            name="third",
            prompt="Give minus a third.",
            answer=Fraction(-1, 3),
            decimals=3,
            mistakes=(Mistake("sign-lost", Fraction(1, 3), r"You lost the sign of \(x\)."),),
        ),
        NumberPart(
            name="double",
            prompt="Double it.",
            answer=Fraction(-2, 3),
            decimals=3,
            follows=["*", ["number", "2/1"], ["part", "third"]],
        ),
    )
    pick = ChoicePart(name="pick", prompt="Pick one.", options=options("B"))
    several = MultiPart(name="several", prompt="Pick two.", options=options("A", "C"))
    rubric = (Criterion(1, "Names the cause"), Criterion(3, "Gives the remedy"))
    essay = WrittenPart(name="essay", prompt="Explain.", model_answer="Units.", rubric=rubric)
    exam_topics = {"number": "Fractions", "choice": "Choices"}
    return SampleSheet(
        problems=(
            problem("number", 1, numbers),
            problem("choice", 1, (pick, several), "Choices"),
            problem("written", 1, (essay,), "Writing"),
        ),
        spares=(
            *(problem("number", n, numbers) for n in (2, 3)),
            *(
                problem(name, n, (pick,), topic, "exam")
                for name, topic in exam_topics.items()
                for n in range(4, 9)
            ),
        ),
    )


class Student:
    """Does on a page what a student would."""

    def __init__(self, page):
        self.page = page
        self.stage = page.locator("#stage")
        self.announcer = page.locator("#announcer")

    def go(self, view):
        self.page.locator(f".tabs a[href='#{view}']").click()
        expect(self.page.locator("html")).to_have_attribute("data-view", view)

    def turn_to(self, number):
        self.page.locator(".problem-list a").nth(number - 1).click()
        expect(self.stage).to_contain_text(f"Problem {number} of")

    def press(self, label):
        self.page.get_by_role("button", name=label).first.click()

    def part(self, index):
        return self.stage.locator(".part").nth(index)

    def answer(self, index, text):
        self.part(index).get_by_role("textbox").fill(text)
        return self.check(index)

    def choose(self, index, letters):
        for letter in letters:
            self.part(index).locator("input").nth(ascii_uppercase.index(letter)).click()
        return self.check(index)

    def check(self, index):
        self.part(index).get_by_role("button", name="Check").click()
        return self.part(index).locator(".verdict")

    def start_exam(self, length):
        self.go("exam")
        self.page.get_by_role("combobox", name="Questions").select_option(str(length))
        self.press("Start the")

    def sit(self, letters):
        """Answer the first questions, with a space for a blank."""
        for number, letter in enumerate(letters, 1):
            self.press(f"Question {number},")
            if letter != " ":
                self.stage.get_by_role("radio").nth(ascii_uppercase.index(letter)).check()

    def finish_exam(self):
        self.press("Finish the exam")
        self.press("Finish and score")

    def figure(self, label):
        return self.stage.locator(".tiles div", has_text=label).locator("dd")

    @property
    def stored_text(self):
        return self.page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY)

    @property
    def stored(self):
        return json.loads(self.stored_text)

    def plant(self, text, key=STORAGE_KEY):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        self.page.reload()


@pytest.fixture
def sheet():
    return sample_sheet()


@pytest.fixture
def write(tmp_path):
    names = count()

    def write_page(sheet, **changes):
        path = tmp_path / f"page {next(names)}.html"
        path.write_text(replace(sheet, **changes).html, encoding="utf-8")
        return path

    return write_page


@pytest.fixture
def visit(browser):
    """Open files from file://. Any console message, error or request fails the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith("data:") and not request.is_navigation_request():
            faults.append(request.url)

    def open_page(path, *, beside=None, before=None, phone=False, **settings):
        if not beside:
            contexts.append(browser.new_context(viewport=PHONE if phone else DESKTOP, **settings))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        if before:
            before(page)
        page.goto(path.as_uri())
        return Student(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def student(visit, write, sheet):
    return visit(write(sheet))
