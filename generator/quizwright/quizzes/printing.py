"""From a record and its new versions to a folder of paper."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw

from quizwright.errors import OutputError
from quizwright.output import free_name
from quizwright.quizzes.dealing import Dealer
from quizwright.quizzes.folder import Drafts, require_absent
from quizwright.quizzes.handout import Handout, file_name
from quizwright.quizzes.handout_paper import handout_latex, handout_typst
from quizwright.quizzes.keys import KeyRow, key_csv, key_row, key_typst, solutions_typst
from quizwright.quizzes.record import RECORD, Record, Version, encode_items, write_record
from quizwright.quizzes.responses import RESPONSES, form_csv
from quizwright.sheets.binding import Binding
from quizwright.sheets.typesetter import Document, Typesetter
from quizwright.sheets.typesetting import free_memory

PRINT, KEY_PDF, KEY_CSV = Path("print.pdf"), Path("staff", "key.pdf"), Path("staff", "key.csv")
STUDENTS, SOLUTIONS = Path("students"), Path("staff", "solutions")
_GATHERINGS_IN_MEMORY = 3


class Printed(NamedTuple):
    sheets: list[Path]
    """The students' files that this run wrote."""
    form: Path | None
    """The blank responses that this run wrote."""


@dataclass
class _Press:
    """Sends each version to be typeset, and files what comes back."""

    drafts: Drafts
    typesetter: Typesetter
    stack: Binding

    def print(self, handout: Handout, wanted: Sequence[Path]) -> None:
        copies = [name for name in wanted if name.parent == STUDENTS and name.suffix == ".pdf"]
        documents = [Document(handout_typst(handout), partial(self._bind, handout.version, copies))]
        for name in wanted:
            if name.parent == SOLUTIONS:
                documents.append(
                    Document(solutions_typst(handout), partial(self.drafts.write, name))
                )
            elif name not in copies:
                self.drafts.write(name, _handout_text(handout, name.suffix))
        self.typesetter.add(*documents)

    def print_key(self, gatherings: Iterable[str], key: Binding) -> None:
        for number, gathering in enumerate(gatherings, 1):
            self.typesetter.add(Document(gathering, key.add))
            if number % _GATHERINGS_IN_MEMORY == 0:
                self.typesetter.finish()
                free_memory()

    def _bind(self, version: Version, copies: list[Path], pdf: bytes) -> None:
        for name in copies:
            self.drafts.write(name, pdf)
        self.stack.add(pdf, version.name or version.code)
        self.stack.fill_leaf()


def print_quiz(
    drafts: Drafts,
    record: Record,
    added: Sequence[Version],
    dealer: Dealer | None,
    *,
    force: bool,
    jobs: int,
    progress: Callable[[int, int], None] | None,
) -> Printed:
    """Deal the added versions into the record, and draft each file that is missing or stale."""
    earlier, quiz = len(record.versions), record.quiz
    record.versions += added
    if not earlier and (drafts.folder / RESPONSES).exists():
        raise OutputError(
            f"{drafts.folder} holds another quiz's {RESPONSES.name}, but not its record. "
            "Restore the record, or choose another folder."
        )
    if not earlier and not force:
        require_absent(drafts.folder, (PRINT, KEY_PDF, KEY_CSV))
    dealt = dealer.deal(version.identity for version in added) if dealer else iter(())
    keys: list[KeyRow] = []
    sheets: list[Path] = []
    with (
        Binding(quiz.title) as stack,
        Binding(f"Key: {quiz.title}") as key,
        Typesetter(jobs) as typesetter,
    ):
        press = _Press(drafts, typesetter, stack)
        for index, version in enumerate(record.versions):
            is_new = index >= earlier
            wanted = _wanted(version, record, drafts.folder, is_new=is_new, force=force)
            if is_new:
                items = next(dealt)
                record.problems += map(Raw, encode_items(items, version))
            else:
                items = record.items(index)
            press.print(Handout(quiz, record.reference, version, items), wanted)
            keys.append(key_row(version, items))
            sheets += [drafts.folder / name for name in wanted if name.parent == STUDENTS]
            if progress:
                progress(len(keys), len(record.versions))
        typesetter.finish()
        # The key is typeset while the stack is saved.
        press.print_key(key_typst(quiz, keys), key)
        drafts.write(PRINT, stack.finish())
        typesetter.finish()
        drafts.write(KEY_PDF, key.finish())
    drafts.write(KEY_CSV, key_csv(keys))
    return Printed(sheets, _draft_form(drafts, keys, earlier))


def draft_record(drafts: Drafts, record: Record) -> None:
    with drafts.open(RECORD) as stream:
        write_record(record, stream)


def _wanted(
    version: Version, record: Record, folder: Path, *, is_new: bool, force: bool
) -> list[Path]:
    names = [STUDENTS / file_name(version.name, version.code, f) for f in record.file_formats]
    names.append(SOLUTIONS / file_name(version.name, version.code, "pdf"))
    if is_new and not force:
        require_absent(folder, names)
    return [name for name in names if force or not (folder / name).exists()]


def _handout_text(handout: Handout, suffix: str) -> bytes:
    if suffix == ".tex":
        return handout_latex(handout)
    from quizwright.quizzes.handout_html import handout_html

    return handout_html(handout)


def _draft_form(drafts: Drafts, keys: Sequence[KeyRow], earlier: int) -> Path | None:
    """The form is replaced only while it is exactly as written; else late students get another."""

    def form(rows: Sequence[KeyRow], skip: int = 0) -> bytes:
        return form_csv([(version, dict.fromkeys(places, "")) for version, places in rows], skip)

    path, skip = drafts.folder / RESPONSES, 0
    if path.exists() and len(keys) == earlier:
        return None
    if path.exists() and path.read_bytes() not in (form(keys[:earlier]), form(keys)):
        path, skip = free_name(path), earlier
    drafts.write(RESPONSES.with_name(path.name), form(keys, skip))
    return path
