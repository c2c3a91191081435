"""The page marks exactly as Python does."""

import random
import tomllib
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

import quizwright
from quizwright.exact import fixed, rounded
from quizwright.formula import evaluate
from quizwright.marking import mark_choice, mark_number, read_number
from quizwright.model import ChoicePart, Mistake, NumberPart, Option
from quizwright.sheets.html_assets import script
from quizwright.sheets.html_data import part_data

CASES = tomllib.loads(Path(__file__).with_name("marking_cases.toml").read_text("utf-8"))
LETTERS = "ABCDE"
BRIDGE = """
window.read = (entry) => {
  const { value } = readNumber(entry);
  return value ? `${value.top}/${value.bottom}` : null;
};
window.mark = ([part, entry, earlier]) => {
  const answers = new Map(Object.entries(earlier).map(([name, text]) => [name, Ratio.of(text)]));
  const mark = part.kind === "number"
    ? markNumber(part, readNumber(entry).value, answers)
    : markChoice(part, entry, answers);
  return [mark.credit, mark.mistake, mark.followsThrough];
};
"""


class Python:
    def read(self, entries):
        return list(map(self._read, entries))

    def mark(self, jobs):
        marks = [self._mark(*job) for job in jobs]
        return [[float(m.credit), m.mistake, m.follows_through] for m in marks]

    def _read(self, entry):
        try:
            return read_number(entry)
        except ValueError:
            return None

    def _mark(self, part, entry, earlier):
        answers = {name: Fraction(text) for name, text in earlier.items()}
        if isinstance(part, NumberPart):
            return mark_number(part, read_number(entry), answers)
        return mark_choice(part, entry, answers)


class Page:
    def __init__(self, page):
        self.page = page

    def read(self, entries):
        values = self.page.evaluate("entries => entries.map(read)", entries)
        return [value and Fraction(value) for value in values]

    def mark(self, jobs):
        sent = msgspec.json.encode([(part_data(part), *rest) for part, *rest in jobs]).decode()
        return self.page.evaluate("sent => JSON.parse(sent).map(mark)", sent)


@pytest.fixture(scope="module")
def page(browser):
    tab = browser.new_page()
    tab.add_script_tag(content=f"{script('reading.js', 'marking.js')}{BRIDGE}")
    yield Page(tab)
    tab.close()


@pytest.fixture(params=["python", "page"])
def marker(request):
    return Python() if request.param == "python" else request.getfixturevalue("page")


def test_reading(marker):
    entries = [entry for entry, _ in CASES["reading"]]
    expected = {e: None if v == "unreadable" else Fraction(v) for e, v in CASES["reading"]}
    assert dict(zip(entries, marker.read(entries), strict=True)) == expected


@pytest.mark.parametrize("case", CASES["number"], ids=lambda case: case["key"])
def test_numbers(marker, case):
    part = NumberPart(
        name="x",
        prompt="",
        answer=Fraction(case["key"]),
        decimals=case["decimals"],
        mistakes=tuple(Mistake(n, Fraction(v), "No.") for n, v in case.get("mistakes", {}).items()),
        follows=case.get("follows"),
    )
    unnamed = {"right": [1, None, False], "follows": [1, None, True], "wrong": [0, None, False]}
    marks = marker.mark([(part, entry, case.get("earlier", {})) for entry in case["outcomes"]])
    assert marks == [unnamed.get(name, [0, name, False]) for name in case["outcomes"].values()]


@pytest.mark.parametrize("case", CASES["choice"], ids=lambda case: case["correct"])
def test_choices(marker, case):
    follows = case.get("follows", {})
    options = tuple(
        Option(x, x, x in case["correct"], "No." * (x in case["named"]), follows=follows.get(x))
        for x in LETTERS
    )
    part = ChoicePart(name="x", prompt="", options=options)
    for picks, outcome in case["outcomes"].items():
        credit, _, note = outcome.partition(" ")
        mistake = note if note in tuple(LETTERS) else None
        job = (part, list(map(LETTERS.index, picks)), case.get("earlier", {}))
        assert marker.mark([job]) == [[float(Fraction(credit)), mistake, note == "follows"]], picks


def test_random_entries_are_read_alike(page):
    rng = random.Random(1)
    pieces = [*"0011259..,,/-−+e$ \t\u00a0\x1f\x85\ufeff∕", "000", "12"]
    entries = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(6000)]
    expected = Python().read(entries)
    assert 600 < expected.count(None) < 5400
    assert page.read(entries) == expected


def test_the_whole_bank_is_marked_alike(page):
    rng, jobs = random.Random(2), []
    for problem in quizwright.generate(count=2 * len(quizwright.list_templates()), seed=2):
        numbers = [part for part in problem.parts if isinstance(part, NumberPart)]
        earlier = {part.name: str(rng.choice([*_candidates(part), 0])) for part in numbers}
        for part in problem.parts:
            if isinstance(part, NumberPart):
                jobs += [(part, entry, earlier) for entry in _entries_near(part, earlier)]
            elif isinstance(part, ChoicePart):
                jobs += [(part, [index], earlier) for index in range(len(part.options))]
    expected = Python().mark(jobs)
    assert any(mistake for _, mistake, _ in expected)
    assert any(follows for _, _, follows in expected)
    assert page.mark(jobs) == expected


def _candidates(part):
    return [part.answer, *(mistake.value for mistake in part.mistakes)]


def _entries_near(part, earlier):
    """Each half unit around the key, each mistake and the follow-through value."""
    answers = {name: Fraction(text) for name, text in earlier.items()}
    followed = evaluate(part.follows, answers) if part.follows else None
    half = Fraction(1, 2 * 10**part.decimals)
    for value in filter(None, [*_candidates(part), followed]):
        for halves in (-4, -3, -1, 0, 2, 3):
            yield fixed(rounded(value, part.decimals) + halves * half, part.decimals + 1)
