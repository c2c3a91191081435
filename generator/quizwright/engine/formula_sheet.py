"""The page of formulas that a bank offers for attaching to sheets and quizzes."""

from collections.abc import Iterable

from quizwright.engine.bank import SHARED_FOLDER, Entry, read_text
from quizwright.errors import TemplateError, UsageError
from quizwright.markup.maths import MarkupError, vet

FORMULA_SHEET = "formula-sheet.md"


def formula_sheet(entries: Iterable[Entry]) -> str:
    """The Markdown of the sheets of the banks that these templates come from."""
    paths = dict.fromkeys(entry.folder.parent / SHARED_FOLDER / FORMULA_SHEET for entry in entries)
    sheets = {path: read_text(path).strip() for path in paths if path.exists()}
    if not sheets:
        raise UsageError(f"This bank has no formula sheet. Write one in {next(iter(paths))}.")
    for path, sheet in sheets.items():
        try:
            vet(sheet)
        except MarkupError as error:
            raise TemplateError(f"{path}: {error}") from None
    return "\n\n".join(sheets.values())
