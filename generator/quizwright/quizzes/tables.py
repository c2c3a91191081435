"""Tables as spreadsheets and learning platforms save them, and CSV that is safe to open in one."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from quizwright import limits
from quizwright.errors import QuizwrightError
from quizwright.quizzes.files import decode, read_bytes, require_at_most

# Of two that fit equally the first wins, so a lone column of "Last, First" stays whole.
_DELIMITERS = "\t;,"
_MOST_TITLE_ROWS = 30
_FORMULA_SIGNS = ("=", "+", "-", "@")
_PLAIN_NUMBER = re.compile(r"-?\d+([./]\d+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u200e\u200f\u202a\u202b\u202c\u202d\u202e"))
_SHOWN_FAULTS = 50


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts, from 1."""
    cells: list[str]


class Table(NamedTuple):
    path: Path
    header: Row
    rows: list[Row]
    """Without the empty ones, and at least as wide as the header."""
    delimiter: str | None
    width: int
    """The header's, unless there are several rows and each ends in a spare delimiter."""

    def place(self, row: Row, column: int | None = None) -> str:
        heading = self.header.cells[column] if column is not None else ""
        return f"{self.path}, row {row.number}" + (f", column {heading}" if heading else "")

    def overflow(self, row: Row) -> str | None:
        """A fault if a row outgrows the header, as it does when a comma splits an entry."""
        is_long = len(row.cells) > self.width or any(row.cells[len(self.header.cells) :])
        if self.delimiter and is_long:
            return (
                f"{self.place(row)}: it has more entries than there are headings. "
                f"Put quotes around an entry that holds {self.delimiter!r}."
            )
        return None


def read_table(path: Path, known_headings: Callable[[list[str]], int], wanted: str) -> Table:
    """The table below the row in which `known_headings` counts the most."""
    data = read_bytes(path, limits.TABLE_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise QuizwrightError(f"{path} is an old or encrypted workbook. Save it as xlsx or CSV.")
    best: tuple[int, Row, Iterator[list[str]], str | None] | None = None
    sheets = 0
    for delimiter, readings in _readings(data, path):
        filled = _cleaned(_filled(_until_stray_quote(readings()), path))
        scored = [(row, known_headings(row.cells)) for row in islice(filled, _MOST_TITLE_ROWS + 1)]
        # A sheet counts only if some row follows its headings.
        sheets += delimiter is None and any(score for _, score in scored[:-1])
        for row, score in scored[:_MOST_TITLE_ROWS]:
            if score > (best[0] if best else 0):
                best = score, row, readings(), delimiter
    if not best:
        raise QuizwrightError(f"{path} has no row of headings with {wanted}. Add one at the top.")
    if sheets > 1:
        raise QuizwrightError(
            f"{path} has {sheets} sheets with {wanted}. "
            "Put all the rows on one, or hide the sheets that are not meant."
        )
    _, header, rows, delimiter = best
    body, width = [], len(header.cells)
    # Cleaning is the slow part, so the whole table is measured first.
    for row in _cleaned(list(_filled(rows, path, width))):
        if row.number > header.number and row.cells != header.cells:
            body.append(Row(row.number, row.cells + [""] * (width - len(row.cells))))
    if len(body) > 1:
        width = min(len(row.cells) for row in body)
    return Table(path, header, body, delimiter, width)


def heading_key(heading: str) -> str:
    """`First name`, `FIRST_NAME` and `firstname` are one heading."""
    return "".join(filter(str.isalnum, heading.casefold()))


def clean_text(text: str) -> str:
    """One line with single spaces, no control characters, and each accent spelled one way."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def refuse(faults: Sequence[str], advice: str) -> None:
    if faults:
        more = len(faults) - _SHOWN_FAULTS
        lines = [*faults[:_SHOWN_FAULTS], *[f"... and {more:,} more."] * (more > 0)]
        raise QuizwrightError("\n  ".join([advice, *lines]))


def to_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """Excel needs the byte order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    is_formula = cell.startswith(_FORMULA_SIGNS) and not _PLAIN_NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def _as_typed(cell: str) -> str:
    text = clean_text(cell)
    return text[1:] if text[:1] == "'" and text[1:].startswith(_FORMULA_SIGNS) else text


def _readings(
    data: bytes, path: Path
) -> list[tuple[str | None, Callable[[], Iterator[list[str]]]]]:
    """Each way in which the file might hold the table: its sheets, or its possible delimiters."""
    if data.startswith(b"PK\x03\x04"):
        from quizwright.quizzes.workbooks import read_sheets

        return [(None, sheet.__iter__) for sheet in read_sheets(data, path)]
    text = decode(data)
    require_at_most(max(map(text.count, "\r\n")), limits.TABLE_CELLS, "lines", path)
    return [(sign, partial(_split, text, sign, path)) for sign in _DELIMITERS]


def _split(text: str, delimiter: str, path: Path) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    finished = 0
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            finished += 1
            yield cells
    except csv.Error:
        raise QuizwrightError(
            f"{path}, row {finished + 1}: a quotation mark is stray or never closed."
        ) from None


def _until_stray_quote(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """Quotes look stray under the wrong delimiter."""
    with suppress(QuizwrightError):
        yield from rows


def _filled(rows: Iterator[list[str]], path: Path, least_width: int = 0) -> Iterator[Row]:
    filled = cells = 0
    for number, raw in enumerate(rows, 1):
        if any(raw):
            filled, cells = filled + 1, cells + max(len(raw), least_width)
            require_at_most(filled, limits.TABLE_ROWS, "rows", path)
            require_at_most(len(raw), limits.TABLE_COLUMNS, "columns", path)
            require_at_most(cells, limits.TABLE_CELLS, "cells", path)
            yield Row(number, raw)


def _cleaned(rows: Iterable[Row]) -> Iterator[Row]:
    for number, raw in rows:
        if any(cells := list(map(_as_typed, raw))):
            yield Row(number, cells)
