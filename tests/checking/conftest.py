import pytest

import quizwright

CODE = """\
from typing import NamedTuple

from quizwright.authoring import Answers, Choice, Number, Positive, earlier


class Inputs(NamedTuple):
    a: Positive
    b: Positive


def draw(rng, case):
    return Inputs(rng.number(2, 90), rng.number("1.1", "9.9", step="0.1"))


def solve(given):
    a, b = given
    return Answers(
        Number("area", a * b, mistakes={"added": a + b}, at_least=0),
        Number("half", a * b / 2, mistakes={"whole": a * b}, follows=earlier("area") / 2),
    )


def certify(given, keys):
    return keys.area / given.a == given.b and keys.half + keys.half == keys.area
"""
TEXT = r"""+++
title = "Plots"
+++
# Question
A plot measures << a >> by << b >>.

# Part area
Calculate its area.

# Part half
Calculate the area of half of it.

# Mistake added
You added the sides.

# Mistake whole
You gave the whole area.

# Hint
Multiply.

# Solution

## Method
The area is \(<< a >> \times << b >> << key("area") >>\).

## Half [half]
Half is \(<< area >> / 2 << key("half") >>\).

## Check
The area exceeds a side: \(<< area >> > << a >>\).
"""


@pytest.fixture
def bank(tmp_path):
    """Write a sound template, less the given (old, new) edits, and return its bank."""

    def write(*edits, keys=None):
        files = {"template.py": CODE, "text.md": TEXT}
        for old, new in edits:
            (name,) = (name for name, text in files.items() if old in text)
            files[name] = files[name].replace(old, new)
        folder = tmp_path / "bank" / "templates" / "plots"
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        if keys is not None:
            (tmp_path / "bank" / "answer_keys").mkdir(exist_ok=True)
            (tmp_path / "bank" / "answer_keys" / "plots.toml").write_text(keys, encoding="utf-8")
        return tmp_path / "bank"

    return write


@pytest.fixture
def check(bank):
    def report(*edits, keys=None, variants=25, **options):
        folder = bank(*edits, keys=keys)
        return quizwright.check_templates((), variants, seed=1, banks=folder, **options).reports[0]

    return report
