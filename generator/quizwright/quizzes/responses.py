"""responses.csv: the blank form, and reading it back once it is filled in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from quizwright.errors import QuizwrightError
from quizwright.quizzes.answer_cells import Answer, decimal_mark, read_answer
from quizwright.quizzes.record import Item, Record, Version
from quizwright.quizzes.roster import (
    StudentColumns,
    are_alike,
    id_key,
    is_rounded_id,
    name_key,
    spoken_name,
)
from quizwright.quizzes.tables import Row, heading_key, read_table, refuse, to_csv

Place: TypeAlias = tuple[int, int]
"""A problem and a part, each counted from 0."""

RESPONSES = Path("staff", "responses.csv")
_NO_SUCH_PART = "n/a"
_VERSION_HEADINGS = ("version", "versioncode", "code")
_PART_HEADING = re.compile(r"(?:q|p|problem|question)?([1-9]\d{0,2})([a-z])?", re.ASCII)


class Cell(NamedTuple):
    text: str
    answer: Answer


class Response(NamedTuple):
    """One student's row."""

    name: str
    id: str
    student: str
    """What two rows of one student have in common; empty if the row is anonymous."""
    version: int
    """An index into the record."""
    cells: dict[Place, Cell]

    @property
    def is_blank(self) -> bool:
        return not any(cell.text for cell in self.cells.values())


def part_columns(versions: Iterable[Iterable[Place]]) -> dict[Place, str]:
    """A heading for each part that any version has, numbered as on the sheets."""
    places = sorted(set().union(*versions))
    parts = Counter(problem for problem, _ in places)
    return {place: place_label(place, parts[place[0]]) for place in places}


def place_label(place: Place, parts: int) -> str:
    return f"{place[0] + 1}{ascii_lowercase[place[1]] * (parts > 1)}"


def form_csv(rows: Sequence[tuple[Version, Mapping[Place, str]]], skip: int = 0) -> bytes:
    """The first `skip` rows are left out, but have their columns."""
    columns = part_columns(entries for _, entries in rows)
    lines = [
        [v.name, v.id, v.code, *(entries.get(place, _NO_SUCH_PART) for place in columns)]
        for v, entries in rows[skip:]
    ]
    return to_csv([["Name", "ID", "Version", *columns.values()], *lines])


def read_responses(paths: Sequence[Path], record: Record) -> list[Response]:
    """Every row of every file, or an error that lists each fault by row and column."""
    register = _Register(record.versions)
    faults: list[str] = []
    found: dict[object, list[tuple[str, Path, Response]]] = defaultdict(list)
    for path in paths:
        form = _Form(path, record, register, faults)
        for row in form.table.rows:
            if response := form.response(row):
                student = response.student or (path, row.number)
                found[student].append((form.table.place(row, form.who), path, response))
    responses = [_only_response(rows, faults) for rows in found.values()]
    refuse(list(dict.fromkeys(faults)), "Nothing was marked. Mend these and run again:")
    responses = [r for r in responses if r.student or not r.is_blank]
    if all(response.is_blank for response in responses):
        raise QuizwrightError(f"{paths[0]} holds no answers yet. Fill it in, and save it.")
    return responses


def _only_response(rows: list[tuple[str, Path, Response]], faults: list[str]) -> Response:
    """A blank row gives way to the student's answers on a spare copy or in another file."""
    (place, path, kept), *others = sorted(rows, key=lambda row: row[2].is_blank)
    for other_place, other_path, other in others:
        if not other.is_blank or (other_path, other.version) == (path, kept.version):
            faults.append(f"{other_place}: {other.name or other.id} is also at {place}.")
    return kept


class _Register:
    """The record's versions, by code, ID and name."""

    def __init__(self, versions: Sequence[Version]) -> None:
        self.versions = versions
        self.by_code = {version.code: index for index, version in enumerate(versions)}
        self._by_id, self._by_name = defaultdict(set), defaultdict(set)
        self._by_spoken_name = defaultdict(set)
        for index, version in enumerate(versions):
            self._by_spoken_name[spoken_name(version.name)].add(index)
            self._by_id[id_key(version.id)].add(index)
            self._by_name[name_key(version.name)].add(index)
        self.has_roster = any(version.name for version in versions)

    def owners(self, name: str, number: str) -> set[int] | None:
        """The versions printed for a student; None if the row does not say who it is."""
        # A spreadsheet rounds a long ID, and saves a letter that its encoding lacks as "?".
        clues = [self._bearers(name)] if name and "?" not in name else []
        if number and not is_rounded_id(number):
            by_id = self._by_id[id_key(number)]
            if by_id and clues and not clues[0]:
                # The name is merely spelled another way.
                return by_id
            if by_id or not clues or any(self.versions[index].id for index in clues[0]):
                clues.append(by_id)
        return set.intersection(*clues) if clues else None

    def _bearers(self, name: str) -> set[int]:
        """The order of the words matters only where it tells two students apart."""
        return self._by_spoken_name[spoken_name(name)] or self._by_name[name_key(name)]

    def other_holder(self, name: str, number: str) -> Version | None:
        """The student on the roster who has this ID, but nothing like this name."""
        holders = [self.versions[index] for index in sorted(self._by_id[id_key(number)])]
        is_doubtful = name and number and not any(are_alike(name, v.name) for v in holders)
        return holders[0] if is_doubtful and holders else None

    def student(self, name: str, number: str, index: int) -> tuple[str, str, str]:
        """The name, ID and identity of whoever sat a version, from the roster if they are on it."""
        owners = {index} if self.versions[index].name else self.owners(name, number) or set()
        if len(owners) == 1:
            version = self.versions[min(owners)]
            return version.name, version.id, version.identity
        is_whole = number and not is_rounded_id(number)
        return name, number, f"#{id_key(number)}" if is_whole else name_key(name)


class _UnplacedError(Exception):
    """A row that belongs to no version. `args` are the column and the reason."""


class _Form:
    """One file of responses. Faults are gathered, so that a teacher sees them all at once."""

    def __init__(self, path: Path, record: Record, register: _Register, faults: list[str]) -> None:
        self.table = table = read_table(path, _known_headings, "'Version' and the parts")
        self._record, self._register, self._faults = record, register, faults
        self._students = StudentColumns(table.header.cells)
        self._code = _version_column(table.header.cells)
        self.who = next(iter(self._students.names + self._students.ids), self._code)
        self._columns: dict[Place, int] = {}
        for place, column in _places(table.header.cells):
            if self._columns.setdefault(place, column) != column:
                self._fault(table.header, column, "this part has two columns")
        cells = (row.cells[column] for row in table.rows for column in self._columns.values())
        self._mark = decimal_mark(cells, table.delimiter)

    def response(self, row: Row) -> Response | None:
        name, number = self._students.name(row), self._students.id(row)
        if overflow := self.table.overflow(row):
            self._faults.append(overflow)
            return None
        try:
            index = self._version(row, name, number)
        except _UnplacedError as error:
            self._fault(row, *error.args)
            return None
        cells = dict(self._cells(row, self._record.items(index)))
        return Response(*self._register.student(name, number, index), index, cells)

    def _version(self, row: Row, name: str, number: str) -> int:
        register, who = self._register, f"{name} {number}".strip()[:80]
        owners = register.owners(name, number)
        typed = row.cells[self._code] if self._code is not None else ""
        index = register.by_code.get(heading_key(typed).upper())
        is_named = index is not None and register.versions[index].name
        if not is_named and (holder := register.other_holder(name, number)):
            raise _UnplacedError(self.who, f"the ID {number} is {holder.name}'s, not {name[:80]}'s")
        if not typed:
            if owners and len(owners) == 1:
                return min(owners)
            if owners is None or owners or not register.has_roster:
                raise _UnplacedError(self._code, "the version code is missing")
            raise _UnplacedError(self.who, f"{who} is not on the roster")
        if index is None:
            raise _UnplacedError(self._code, f"this quiz has no version '{typed[:40]}'")
        version = register.versions[index]
        if version.name and owners is not None and index not in owners:
            owner = f"{version.name} {version.id}".strip()
            raise _UnplacedError(
                self.who, f"version {typed} was printed for {owner}, not for {who}"
            )
        return index

    def _cells(self, row: Row, items: Sequence[Item]) -> Iterator[tuple[Place, Cell]]:
        unused = dict(self._columns)
        for problem, item in enumerate(items):
            for index, (part, points) in enumerate(
                zip(item.problem.parts, item.points, strict=True)
            ):
                place = problem, index
                if (column := unused.pop(place, None)) is None:
                    label = place_label(place, len(item.points))
                    self._fault(self.table.header, None, f"there is no column for part {label}")
                    continue
                try:
                    text = row.cells[column]
                    yield place, Cell(text, read_answer(text, part, points, self._mark))
                except ValueError as error:
                    self._fault(row, column, str(error))
        for column in unused.values():
            if row.cells[column].casefold() not in ("", _NO_SUCH_PART):
                self._fault(row, column, "this version has no such part")

    def _fault(self, row: Row, column: int | None, reason: str) -> None:
        self._faults.append(f"{self.table.place(row, column)}: {reason}.")


def _version_column(headings: list[str]) -> int | None:
    keys = list(map(heading_key, headings))
    return next((keys.index(key) for key in _VERSION_HEADINGS if key in keys), None)


def _places(headings: list[str]) -> Iterator[tuple[Place, int]]:
    for column, heading in enumerate(headings):
        if match := _PART_HEADING.fullmatch(re.sub(r"[\s()_]|\.(?!\d)", "", heading.casefold())):
            yield (int(match[1]) - 1, ascii_lowercase.index(match[2] or "a")), column


def _known_headings(headings: list[str]) -> int:
    students = len(StudentColumns(headings).all) + (_version_column(headings) is not None)
    parts = len(list(_places(headings)))
    return students + parts if students and parts else 0
