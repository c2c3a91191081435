"""What one student's copy shows, in any format. Nothing here may print a key, a seed or an ID."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from quizwright.exact import exact_text
from quizwright.model import NumberPart, Part, WrittenPart
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.record import Item, Version

REFERENCE_TITLE = "Formula sheet"
# Centimeters under a part, its box or bubbles included.
_BOX, _BUBBLES, _NUMBER_WORK, _LONE_WORK = 1.0, 0.6, 1.1, 2.4
_WRITING_A_POINT, _LEAST_WRITING, _MOST_WRITING = 1.2, 3.0, 10.0
_LONGEST_STEM = 40


class Handout(NamedTuple):
    quiz: Quiz
    reference: str
    version: Version
    items: Sequence[Item]

    @property
    def subtitle(self) -> str:
        total = points_text(sum((item.total for item in self.items), Fraction(0)))
        time = self.quiz.time_allowed and f"Time allowed: {self.quiz.time_allowed}"
        return " · ".join(filter(None, (*self.quiz.occasion, time, total)))


class Blank(NamedTuple):
    """The place for a part's answer."""

    height: float
    """In centimeters."""
    points: str
    """Empty for a problem's only part, since the heading has them."""


def blank_for(item: Item, part: Part) -> Blank:
    parts = item.problem.parts
    usual = [_usual_room(one, item) for one in parts]
    index = parts.index(part)
    room = usual[index]
    if item.space is not None:
        room = item.space * (room / sum(usual) if any(usual) else 1 / len(parts))
    least = _BOX if isinstance(part, NumberPart | WrittenPart) else _BUBBLES
    return Blank(room + least, points_text(item.points[index]) * (len(parts) > 1))


def points_text(points: Fraction) -> str:
    return f"{exact_text(points)} point{'s' * (points != 1)}"


def file_name(name: str, code: str, suffix: str) -> Path:
    """Safe on every system: the code makes it unique, and keeps it from being CON or NUL."""
    words = "".join(char if category(char)[0] in "LMN" else " " for char in name).split()
    stem = "-".join(words)[:_LONGEST_STEM].rstrip("-")
    return Path(f"{stem or 'version'}-{code}.{suffix}")


def _usual_room(part: Part, item: Item) -> float:
    if isinstance(part, WrittenPart):
        return max(_LEAST_WRITING, min(_WRITING_A_POINT * part.points, _MOST_WRITING))
    if len(item.problem.parts) == 1:
        return _LONE_WORK
    return _NUMBER_WORK if isinstance(part, NumberPart) else 0
