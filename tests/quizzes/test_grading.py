"""Marks against format-1/, a record that every release must open. Never write it again.

Problem 1 has q = 1, r = 0.45, λ = 0.3 and c = 3, so its keys are 3/20, 7/60, 7/20 and A.
"""

import datetime
import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from printed import pdf_text
from quizwright import QuizwrightError, grade_quiz, write_quiz
from quizwright.quizzes.record import read_record
from quizwright.quizzes.responses import read_responses
from quizwright.quizzes.scoring import mark_response

FROZEN = Path(__file__).with_name("format-1")
HEADINGS = ["Name", "ID", "Version", "1a", "1b", "1c", "1d", "2a", "2b", "2c", "3a", "3b"]
RIGHT = ["0.150", "0.117", "0.350", "A", "1234", "AB", "3"]
ONE = dict(zip(HEADINGS, ["Student One", "001", "F7WX9YM", *RIGHT, "-0.138", "A"], strict=True))
TWO = dict(zip(HEADINGS, ["Student Two", "002", "Y6WH9NW", *RIGHT, "-0.107", "A"], strict=True))
MORTGAGE_CODE = """
from typing import NamedTuple
from quizwright.authoring import Answers, Number, Rational, earlier

class Inputs(NamedTuple):
    size: int

def draw(rng, case):
    return Inputs(rng.integer(10, 90))

def solve(given):
    growth = Rational(1207, 1200) ** 900
    grown = Number("grown", given.size * growth, follows=earlier("P(A)") * growth)
    return Answers(Number("P(A)", given.size), grown)
"""
MORTGAGE_TEXT = """+++
title = "Growth"
+++
# Question
A loan is << size >>.
# Part P(A)
State it.
# Part grown
Grow it.
# Hint
Multiply.
# Solution
## Method
Multiply.
"""


def points(path):
    """The first row's points by part, marked without typesetting anything."""
    record = read_record(FROZEN)
    response = read_responses([path], record)[0]
    return {m.label: m.earned for m in mark_response(response, record.items(response.version))}


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("grading") / "responses.csv"


@pytest.mark.parametrize(
    ("entries", "part", "earned"),
    [
        *(({"1a": text}, "1a", 2) for text in ("0.15", ".1500", "3/20", "0,15", "０.１５")),
        ({"1a": "0.151"}, "1a", 0),
        ({"1a": ""}, "1a", 0),
        ({"1b": "0.116"}, "1b", 2),
        ({"1b": "0.115"}, "1b", 0),
        ({"3a": "−0.1375"}, "3a", 1),
        ({"2a": "1,234.0"}, "2a", 1),
        *(({"1d": text}, "1d", 2) for text in ("a", "(A)", "a.")),
        ({"1d": "b"}, "1d", 0),
        ({"2b": "b and a"}, "2b", 1),
        ({"2b": "A"}, "2b", 0.5),
        ({"2b": "A,C"}, "2b", 0),
        *(({"2c": text}, "2c", 1.5) for text in ("1.5", "2/4", "1,5 / 3", "5⁄10")),
        ({"2c": "3/4"}, "2c", 2.25),
        ({"2c": "2/3"}, "2c", 2),
        ({"2c": "0/3"}, "2c", 0),
        *(({"1a": text}, "1a", 0) for text in ("1", "32", "22099", "22098/1", "22098.0")),
        ({"2a": "22098"}, "2a", 0),
        ({"1b": "0.05", "1c": "0.15"}, "1b", 0),
        ({"1b": "0.05", "1c": "0.15"}, "1c", 2),
        ({"1b": "", "1c": "0.15"}, "1c", 0),
        ({"1b": "0", "1d": "B"}, "1d", 2),
    ],
)
def test_an_entry_earns_its_points(scratch, write_csv, entries, part, earned):
    assert points(write_csv(scratch, [ONE | entries]))[part] == earned


@pytest.mark.parametrize(
    "identity",
    [
        {"ID": "1"},
        {"Version": "f7wx9ym"},
        {"Version": ""},
        {"Name": "", "ID": ""},
        {"Name": "One, Student", "ID": ""},
        {"Name": "??", "ID": "1.2E+11"},
    ],
)
def test_a_student_is_found_after_a_spreadsheet_has_been_at_the_row(scratch, write_csv, identity):
    assert sum(points(write_csv(scratch, [ONE | identity])).values()) == 15


def test_semicolons_bring_decimal_commas(scratch, write_csv):
    row = {key: text.replace(".", ",") for key, text in ONE.items()} | {
        "1b": "1,050",
        "1c": "3,150",
    }
    earned = points(write_csv(scratch, [row], ";", "cp1252"))
    assert [earned[part] for part in ("1a", "1b", "1c", "3a")] == [2, 0, 2, 1]
    with pytest.raises(QuizwrightError, match=r"column 2a: '1\.234' has a point"):
        points(write_csv(scratch, [row | {"2a": "1.234"}], ";"))


def test_a_workbook_is_read_and_its_dates_are_caught(tmp_path):
    book, path = Workbook(), tmp_path / "responses.xlsx"
    book.active.append(HEADINGS)
    book.active.append([ONE["Name"], 1, ONE["Version"], 0.1 + 0.05, 7 / 60, 0.35, "a", 1234])
    book.save(path)
    assert sum(points(path).values()) == 9
    book.active["D2"], book.active["E2"] = datetime.date(2027, 3, 20), "=7/60"
    book.save(path)
    with pytest.raises(QuizwrightError, match=r"(?s)1a: '2027-03-20' looks like a date.*1b: '=7"):
        points(path)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"2a": "1,234"}, "column 2a: '1,234' could be 1234 or 1.234"),
        *(({"1a": d}, "column 1a: .* a date") for d in ("20-Mar", "3/20/2027", "Jul-60", "46466")),
        *(({"1a": t}, "column 1a: .* not a decimal") for t in ("9**9**9", "1e999999999", "2²")),
        *(({"1b": serial}, "column 1b: .* a date") for serial in ("22098", "22098.00", "20636")),
        *(({"2c": t}, "column 2c: .* not a score") for t in ("5/4", "0/0", "-1/4", "-1/-2")),
        *(({"2c": t}, "column 2c: .* a date") for t in ("4-Mar", "3/4/2027")),
        ({"2c": "1 1/2"}, "column 2c: .* not a decimal"),
        ({"2c": "1/2"}, "column 2c: '1/2' could be half a point or half the points"),
        ({"1d": "E"}, "column 1d: 'E' is not a letter from A to D"),
        ({"1d": "AB"}, "column 1d: 'AB' is several letters"),
        ({"2c": "3.5"}, "column 2c: a written part takes points from 0 to 3"),
        ({"Version": "X3XX3XX"}, "column Version: this quiz has no version 'X3XX3XX'"),
        ({"Name": "Nobody", "ID": "9"}, "column Name: version .* not for Nobody 9"),
        ({"Name": "Nobody", "ID": "", "Version": ""}, "column Name: Nobody is not on the roster"),
        ({"Version": ONE["Version"]}, "column Name: version F7WX9YM was printed for Student One"),
        (ONE, "column Name: Student One is also at .*row 2"),
    ],
)
def test_a_doubtful_entry_is_listed_and_nothing_is_marked(tmp_path, write_csv, entries, message):
    path = write_csv(tmp_path / "responses.csv", [ONE, TWO | entries])
    with pytest.raises(QuizwrightError, match=f"row 3, {message}"):
        grade_quiz(FROZEN, path, output=tmp_path / "grades")
    assert not (tmp_path / "grades").exists()


def test_a_missing_or_a_surplus_column_is_a_fault(scratch, write_csv):
    row = {key.replace("3b", "4b"): text for key, text in ONE.items()}
    with pytest.raises(QuizwrightError, match=r"(?s)no column for part 3b.*4b: .* no such part"):
        points(write_csv(scratch, [row]))


def test_the_gradebook_the_feedback_and_the_report(run, write_csv, read_csv):
    slips = {"1a": "0.45", "1b": "0.05", "1c": "0.15"}
    write_csv("responses.csv", [ONE | slips, TWO | {"1a": "9/20", "3b": ""}])
    run("grade", FROZEN, "responses.csv", "-o", "grades")
    one, two = read_csv("grades/gradebook.csv")
    assert [one[key] for key in ("ID", "Total", "Out of", "Percent")] == ["001", "11", "15", "73.3"]
    assert (one["Note"], two["Total"], two["3b (of 1)"]) == ("follow-through in 1c", "12", "0")
    feedback = pdf_text(Path("grades/feedback/Student-One-F7WX9YM.pdf").read_bytes())
    for phrase in ("11 of 15", "least squares", "Follows through", "Because it was given"):
        assert phrase in feedback
    report = pdf_text(Path("grades/report.pdf").read_bytes())
    assert "Your answer: (A) It is positive" in feedback
    assert "2 of 2 You" in report and "11.5" in report
    assert "2c A memo" in report and "no-threshold" not in report


def test_a_written_part_without_points_is_pointed_out(run, write_csv, read_csv):
    write_csv("responses.csv", [ONE | {"2c": ""}, TWO | dict.fromkeys(HEADINGS[3:], "")])
    notes = run("grade", FROZEN, "responses.csv", "-o", "grades").stderr
    assert "no points entered, so it scored 0: Student One (2c).\n" in notes
    assert read_csv("grades/gradebook.csv")[0]["Note"] == "no written score for 2c"


def test_marking_again_needs_force_and_drops_stale_feedback(run, write_csv, read_csv):
    command = "grade", FROZEN, "responses.csv", "-o", "grades"
    write_csv("responses.csv", [ONE, TWO])
    run(*command)
    write_csv("responses.csv", [ONE])
    assert "--force" in run(*command, status=1).output
    assert "not scored: Student Two" in run(*command, "--force").stderr
    assert [row["Total"] for row in read_csv("grades/gradebook.csv")] == ["15", ""]
    assert len(list(Path("grades/feedback").iterdir())) == 1


def test_the_responses_are_never_replaced_by_the_gradebook(run, write_csv):
    write_csv("gradebook.csv", [ONE])
    result = run("grade", FROZEN, "gradebook.csv", "-o", ".", "--force", status=1)
    assert "holds the responses" in result.output


def test_spare_copies_can_be_shared_and_stand_in_for_a_students_own(tmp_path, read_csv, write_csv):
    roster = write_csv(tmp_path / "roster.csv", [{"Name": "Student One", "ID": "001"}])
    out = write_quiz("penalty", roster=roster, output=tmp_path / "out").folder
    write_quiz(versions=2, output=out)
    blank, spare = read_csv(out / "staff/responses.csv"), read_csv(out / "staff/key.csv")[1]
    rows = [*blank, spare | {"Name": "student one"}, spare | {"Name": "Visitor"}]
    scores = grade_quiz(out, write_csv(tmp_path / "responses.csv", rows)).scores
    assert [(s.name, s.total / s.out_of) for s in scores] == [("Student One", 1), ("Visitor", 1)]


def test_the_frozen_record_prints_again(tmp_path, read_csv):
    out = shutil.copytree(FROZEN, tmp_path / "out")
    assert len(write_quiz(output=out).sheets) == 2
    assert read_csv(out / "staff/key.csv")[1] == TWO | {
        "2a": "1234.000",
        "2c": "written: 0 to 3 pts",
    }


@given(st.sampled_from(HEADINGS), st.text(max_size=12) | st.text("019.,/-e AB", max_size=8))
def test_any_entry_gives_points_in_range_or_a_clear_error(scratch, write_csv, heading, text):
    with suppress(QuizwrightError):
        assert 0 <= sum(points(write_csv(scratch, [ONE | {heading: text}])).values()) <= 15


def places(value):
    """Every container and key in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(max_examples=60)
@given(st.integers(0), st.sampled_from([None, -1, 10**30, 0.5, "", "1/0", "\\(", [], ["x"], {}]))
def test_any_damage_to_a_record_gives_marks_or_a_clear_error(scratch, write_csv, where, junk):
    record = json.loads((FROZEN / "staff/record.json").read_bytes())
    everywhere = list(places(record))
    container, key = everywhere[where % len(everywhere)]
    container[key] = junk
    path = scratch.parent / "staff/record.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(record))
    write_csv(scratch, [ONE | {"1b": "1", "1d": "C"}, TWO])
    with suppress(QuizwrightError):
        assert len(grade_quiz(scratch.parent, scratch, force=True).scores) == 2


@pytest.mark.parametrize(
    ("content", "message"), [(b'{"format": 2}', "newer Quizwright"), (b'{"format": 1', "damaged")]
)
def test_an_unusable_record_is_neither_read_nor_replaced(tmp_path, content, message):
    (tmp_path / "staff").mkdir()
    (tmp_path / "staff/record.json").write_bytes(content)
    with pytest.raises(QuizwrightError, match=message):
        write_quiz("penalty", versions=1, output=tmp_path, force=True)
    assert (tmp_path / "staff/record.json").read_bytes() == content


def test_a_percentage_in_a_workbook_is_not_taken_for_points(tmp_path):
    book, path = Workbook(), tmp_path / "responses.xlsx"
    book.active.append(HEADINGS)
    book.active.append(list((ONE | {"2c": 1}).values()))
    book.active["J2"].number_format = "0%"
    book.save(path)
    with pytest.raises(QuizwrightError, match="2c: '100%'"):
        points(path)


def test_a_split_entry_is_caught_in_a_file_of_one_row(scratch):
    cells = list((ONE | {"3a": "0,5", "3b": ""}).values())
    scratch.write_text(f"{','.join(HEADINGS)}\n{','.join(cells)}\n")
    with pytest.raises(QuizwrightError, match="more entries than there are headings"):
        points(scratch)


def test_any_part_name_and_any_long_fraction_can_be_marked(tmp_path, run):
    (folder := Path("bank/templates/loan")).mkdir(parents=True)
    (folder / "template.py").write_text(MORTGAGE_CODE, encoding="utf-8")
    (folder / "text.md").write_text(MORTGAGE_TEXT, encoding="utf-8")
    out = write_quiz(banks="bank", versions=1, output="out").folder
    key = out / "staff/key.csv"
    key.write_bytes(key.read_bytes().replace(b"\n,", b"\nZed,"))
    (score,) = grade_quiz(out, key).scores
    assert score.total == score.out_of == 2
