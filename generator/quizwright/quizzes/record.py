"""record.json: everything needed to mark a quiz and to print it again, with no template.

Format 1 must open in every later release, so a new field needs a default.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase
from typing import IO, Annotated, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

from quizwright import limits
from quizwright.errors import QuizwrightError
from quizwright.formula import evaluate, parts_used
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart, Part, Problem
from quizwright.problem_json import FORMAT, problem_from_builtins, problem_to_builtins
from quizwright.quizzes.definition import Line, Points, Quiz, Space
from quizwright.quizzes.files import read_bytes

RECORD = Path("staff", "record.json")
FileFormat: TypeAlias = Literal["pdf", "tex", "html"]
_MOST_DECIMALS = 30
_FIGURE = re.compile(r"\]\(figure:([^\s)]+)\)")


class Version(Struct, frozen=True):
    code: Annotated[str, Meta(pattern=r"^[A-Z0-9]{4,12}\Z")]
    name: Line
    id: Line
    identity: str


class Item(NamedTuple):
    """A problem as one version asks it."""

    problem: Problem
    points: tuple[Fraction, ...]
    """For each part."""
    space: float | None
    slot: int
    """Its place in the quiz before any shuffling, from 0."""

    @property
    def total(self) -> Fraction:
        return sum(self.points, Fraction(0))


class Record(Struct, kw_only=True):
    format: int = FORMAT
    seed: int
    quiz: Quiz
    points: tuple[Points, ...]
    """What a problem of each of the quiz's entries is worth."""
    reference: str = ""
    """The formula sheet, as Markdown."""
    file_formats: Annotated[tuple[FileFormat, ...], Meta(min_length=1)]
    versions: list[Version] = []
    problems: list[Raw] = []
    """Version after version. Each is decoded when needed, so a large class takes little memory."""

    def items(self, index: int) -> list[Item]:
        version, length = self.versions[index], self.quiz.length
        encoded = self.problems[index * length : (index + 1) * length]
        try:
            items = [_item(bytes(data), version, number) for number, data in enumerate(encoded, 1)]
            if sorted(item.slot for item in items) != list(range(length)):
                raise ValueError("its problems are not those of the quiz")
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise _damaged(f"version {version.code}: {error}") from None
        return items


class _Placement(Struct):
    version: str
    number: int
    points: tuple[Points, ...]
    space: Space | None
    quiz_number: int | None = None
    """Before any shuffling."""


class _Head(Struct):
    format: int


def encode_items(items: Sequence[Item], version: Version) -> list[bytes]:
    encoded = []
    for number, item in enumerate(items, 1):
        points = tuple(map(float, item.points))
        placement = _Placement(version.code, number, points, item.space, item.slot + 1)
        fields = msgspec.to_builtins(placement) | problem_to_builtins(item.problem)
        encoded.append(msgspec.json.encode(fields))
    return encoded


def exact_points(points: float) -> Fraction:
    return Fraction(round(100 * points), 100)


def read_record(folder: Path) -> Record:
    if not (folder / RECORD).is_file():
        raise QuizwrightError(
            f"{folder} has no {RECORD.as_posix()}. Name the folder that 'quiz' wrote."
        )
    data = read_bytes(folder / RECORD, limits.RECORD_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        if (found := msgspec.json.decode(data, type=_Head).format) != FORMAT:
            raise QuizwrightError(
                f"{folder / RECORD} has format {found}. It needs a newer Quizwright."
            )
        record = msgspec.json.decode(data, type=Record)
    except (ValueError, RecursionError) as error:
        raise _damaged(str(error)) from None
    codes = {version.code for version in record.versions}
    if not 0 < len(record.problems) == len(codes) * record.quiz.length:
        raise _damaged("its versions and its problems do not match")
    if len(codes) != len(record.versions):
        raise _damaged("it repeats a version")
    entries = record.quiz.problems
    if len(record.points) != len(entries) or not all(entry.pool for entry in entries):
        raise _damaged("a problem of the quiz lacks its points or its templates")
    return record


def write_record(record: Record, stream: IO[bytes]) -> None:
    """Readable at the top, then a line for each problem."""
    head = msgspec.json.encode(msgspec.structs.replace(record, problems=[]))
    stream.write(msgspec.json.format(head, indent=1).rpartition(b"]")[0])
    for index, problem in enumerate(record.problems):
        stream.writelines((b",\n" if index else b"\n", problem))
    stream.write(b"\n]}\n")


def _item(encoded: bytes, version: Version, number: int) -> Item:
    data = msgspec.json.decode(encoded)
    placement, problem = msgspec.convert(data, _Placement), problem_from_builtins(data)
    if (placement.version, placement.number) != (version.code, number):
        raise ValueError(f"problem {number} is out of place")
    if not 0 < len(problem.parts) == len(placement.points) <= len(ascii_lowercase):
        raise ValueError(f"the parts and the points of problem {number} do not match")
    if not set(_FIGURE.findall(encoded.decode())) <= problem.figures.keys():
        raise ValueError(f"problem {number} lacks a figure")
    for part in problem.parts:
        _require_markable(part)
    slot = (placement.quiz_number or number) - 1
    return Item(problem, tuple(map(exact_points, placement.points)), placement.space, slot)


def _require_markable(part: Part) -> None:
    formulas = []
    if isinstance(part, NumberPart):
        formulas = [part.follows]
        if not 0 <= part.decimals <= _MOST_DECIMALS:
            raise ValueError(f"'{part.name}' has {part.decimals} decimals")
    elif isinstance(part, ChoicePart):
        formulas = [option.follows for option in part.options]
        if not part.correct or len(part.options) > len(OPTION_LETTERS):
            raise ValueError(f"'{part.name}' has no correct option, or too many options")
    for formula in filter(None, formulas):
        names = sorted(parts_used(formula))
        evaluate(formula, {name: Fraction(n) for n, name in enumerate(names, 2)})


def _damaged(reason: str) -> QuizwrightError:
    return QuizwrightError(f"{RECORD.name} is damaged ({reason[:200]}). Restore it from a copy.")
