import struct
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from quizwright import limits


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"show rescale --seed {10**30}", "at most 30 digits"),
        ("check rescale penalty --variants 100001", "variants times templates"),
        (f"show penalty --set beta={'1,' * 50}1", "at most 50 entries"),
        ("quiz rescale -o quiz --versions 1 -n 201", "from 1 to 200"),
    ],
)
def test_a_request_just_past_a_limit_is_refused(run, contents, command, message):
    assert message in run(*command.split(), status=2).stderr
    assert not contents()


def refusal(run, roster):
    return run("quiz", "rescale", "-o", "quiz", "--roster", roster, status=1).stderr


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        ("\na", limits.TABLE_ROWS, "20,000 rows"),
        (",a", limits.TABLE_COLUMNS, "16,384 columns"),
        ("\n", limits.TABLE_CELLS + 1, "2,000,000 lines"),
        ("a", limits.TABLE_BYTES, "20 MB"),
    ],
)
def test_a_table_just_past_a_limit_is_refused(run, piece, times, message):
    Path("class.csv").write_bytes(f"Name{piece * times}".encode())
    assert message in refusal(run, "class.csv")


def test_a_workbook_that_understates_its_size_is_refused(run):
    book = Workbook()
    book.active["A1"], book.active["A2"] = "Name", "Student One"
    book.save("class.xlsx")
    with zipfile.ZipFile("class.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(limits.TABLE_BYTES))
    data = bytearray(Path("class.xlsx").read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 10)
    Path("class.xlsx").write_bytes(data)
    assert "not a readable xlsx" in refusal(run, "class.xlsx")


@pytest.mark.parametrize(
    ("text", "message"),
    [("a." * 2_000 + "a = 1", "too many dotted parts"), ("a = " + "[" * 5_000, "too deeply")],
    ids=["dots", "brackets"],
)
def test_a_quiz_file_too_deep_to_read_is_refused(run, text, message):
    Path("quiz.toml").write_text(text)
    assert message in run("quiz", "quiz.toml", "-o", "quiz", "--versions", 1, status=2).stderr
