import csv
import io
from pathlib import Path

import pytest

MEMO_CODE = """
from typing import NamedTuple

from quizwright.authoring import Answers, Multi, Number, Written


class Inputs(NamedTuple):
    size: int


def draw(rng, case):
    return Inputs(rng.integer(1100, 1900))


def solve(given):
    return Answers(Number("same", given.size), Multi("true", ["one", "two"]), Written("why"))
"""
MEMO_TEXT = """+++
title = "A memo"
kind = "written"
no_certificate = "The key is the input."
+++
# Question
The size is << size >>.

# Part same
State the size.

# Part true
Determine which are true.

## Option one
It is positive.

## Option two
It is whole.

## Option three
It is negative.

You misread the sign.

# Part why
Explain why.

## Model answer
Because it was given.

## Rubric
- 2: Says that it was given.
- 1: Is brief.

# Hint
Read it.

# Solution
## Method
Copy it.
"""


@pytest.fixture(scope="session")
def memo_bank(tmp_path_factory):
    """A bank whose one template has a number over 1,000, a multiple choice and a written part."""
    bank = tmp_path_factory.mktemp("bank")
    folder = bank / "templates" / "memo"
    folder.mkdir(parents=True)
    (folder / "template.py").write_text(MEMO_CODE, encoding="utf-8")
    (folder / "text.md").write_text(MEMO_TEXT, encoding="utf-8")
    return bank


@pytest.fixture(scope="session")
def read_csv():
    return lambda path: list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig"))))


@pytest.fixture(scope="session")
def write_csv():
    def write(path, rows, delimiter=",", encoding="utf-8"):
        with Path(path).open("w", newline="", encoding=encoding, errors="replace") as stream:
            writer = csv.DictWriter(stream, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture(scope="session")
def snapshot():
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }
