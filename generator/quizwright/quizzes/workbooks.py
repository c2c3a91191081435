"""An xlsx workbook's sheets as rows of text, the way a spreadsheet shows them."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from quizwright import limits
from quizwright.errors import QuizwrightError
from quizwright.quizzes.files import require_at_most, require_size

_USUAL_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LITERAL = re.compile(r'"[^"]*"|\\.')
_ZERO_PADDED = re.compile(r"0{2,30}")


def read_sheets(data: bytes, path: Path) -> list[list[list[str]]]:
    """The visible sheets."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require_small(archive, path)
        with warnings.catch_warnings(action="ignore"):
            shown = _read_cells(data, path, formulas=False)
            typed = _read_cells(data, path, formulas=True)
    except QuizwrightError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise QuizwrightError(
            f"{path} is not a readable xlsx workbook. Save it again as xlsx or CSV."
        ) from error
    return [list(map(_with_formulas, *sheets)) for sheets in zip(shown, typed, strict=True)]


def _require_small(archive: zipfile.ZipFile, path: Path) -> None:
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    require_size(unpacked, limits.TABLE_BYTES, f"{path}, once unpacked,")
    # A member can understate its size. Unlike openpyxl, testzip unpacks a little at a time.
    if any(member.compress_type not in _USUAL_PACKING for member in members) or archive.testzip():
        raise zipfile.BadZipFile


def _with_formulas(shown: list[str | None], typed: list[str | None]) -> list[str]:
    """A formula that was never calculated has no value, and must not pass for a blank."""
    return [(text if value is None else value) or "" for value, text in zip_longest(shown, typed)]


def _read_cells(data: bytes, path: Path, *, formulas: bool) -> list[list[list[str | None]]]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
    sheets, cells = [], 0
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            rows, filled = [], 0
            for row in _rows(sheet):
                cells += len(row) + 1
                require_at_most(cells, limits.TABLE_CELLS, "cells", path)
                rows.append(texts := list(map(_text, row)))
                filled += any(texts)
                require_at_most(filled, limits.TABLE_ROWS, "rows", path)
            sheets.append(rows)
    return sheets


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some programs declare a wrong extent, which would hide rows.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _text(cell: Any) -> str | None:
    value = cell.value
    if value is None:
        return "" if cell.data_type == "str" else None
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in _LITERAL.sub("", cell.number_format or ""):
        return f"{100 * value:.15g}%"
    # A spreadsheet holds 15 significant digits; the rest is binary noise.
    digits = f"{Decimal(f'{value:.15g}' if isinstance(value, float) else value):f}"
    padded = _ZERO_PADDED.fullmatch(cell.number_format or "")
    return digits.zfill(len(cell.number_format)) if padded else digits
