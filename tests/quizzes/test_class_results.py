"""Marks that mean the same from one version to the next."""

import datetime
from fractions import Fraction
from pathlib import Path

import pytest

import quizwright
from quizwright.marking import mark_choice
from quizwright.model import ChoicePart, NumberPart, Option
from quizwright.quizzes.answer_cells import read_answer
from quizwright.quizzes.record import read_record
from quizwright.quizzes.scoring import Marked
from quizwright.quizzes.tallies import tally


def read_number(text, key):
    part = NumberPart(name="x", prompt="", answer=Fraction(key), decimals=3)
    return read_answer(text, part, Fraction(1), None)


def serial(year, month):
    return str((datetime.date(year, month, 1) - datetime.date(1899, 12, 30)).days)


def test_every_month_and_year_that_was_a_fraction_is_caught():
    for year in (*range(1903, 2050), 2500, 9999):
        for month in range(1, 13):
            with pytest.raises(ValueError, match="may be a date"):
                read_number(serial(year, month), "7/60")
    with pytest.raises(ValueError, match="may be a date"):
        read_number(serial(5000, 3), "5000/3")


@pytest.mark.parametrize(("entry", "key"), [(22098, 22098), (46466, 45000), (1097, 900)])
def test_a_large_answer_near_its_key_is_no_date(entry, key):
    assert read_number(str(entry), key) == entry


def test_the_gradebook_follows_the_quiz_however_the_sheets_are_shuffled(run, read_csv, write_csv):
    Path("quiz.toml").write_text(
        'shuffle = true\n[[problems]]\ntemplate = "rescale"\npoints = 8\n'
        '[[problems]]\npool = ["penalty", "soft-threshold"]\npoints = 3'
    )
    run("quiz", "quiz.toml", "--versions", 6, "-o", "out", "--seed", 1)
    record, rows, positions = read_record(Path("out")), read_csv("out/staff/key.csv"), set()
    for index, row in enumerate(rows):
        position = [item.problem.template for item in record.items(index)].index("rescale") + 1
        row[f"{position}a"] = ""
        positions.add(position)
    assert positions == {1, 2}
    run("grade", "out", write_csv("responses.csv", rows))
    expected = {"1a (of 2)": "0", **{f"1{x} (of 2)": "2" for x in "bcd"}, "2 (of 3)": "3"}
    for row in read_csv("out/grades/gradebook.csv"):
        assert dict(list(row.items())[6:-1]) == expected


def counted(*picks):
    """How often each mistake is counted, given the name and feedback of each wrong pick."""
    (problem,), tallies = quizwright.generate("penalty", count=1, seed=1), {}
    for name, feedback in picks:
        options = Option(name, "", False, feedback), Option("key", "", True)
        part = ChoicePart(name="x", prompt="", options=options)
        mark = mark_choice(part, [0])
        tally(tallies, [Marked((0, 0), 0, problem, part, "A", frozenset([0]), mark, Fraction(1))])
    (found,) = tallies.values()
    return {found.feedback[key]: count for key, count in found.mistakes.items()}


def test_options_are_counted_by_what_they_mean():
    first, other = r"You dropped \(x_1\), but 0.7 exceeds \(\lambda\).", "You kept it."
    alike = r"You dropped \(x_3\), but 1.25 exceeds \(\lambda\)."
    assert counted(("x1", first), ("x3", alike), ("x1", other)) == {first: 2, other: 1}


def test_statements_are_counted_by_their_reasons():
    both = (
        "You misjudged statements I and II. Statement I is true. Up. Statement II is false. Down."
    )
    one = "You misjudged statement III. Statement III is false. Up."
    assert counted(("ii", both), ("ii", one)) == {
        "You misjudged a statement. Up.": 2,
        "You misjudged a statement. Down.": 1,
    }
