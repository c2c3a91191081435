"""From a record and its new versions to a folder of paper."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw

from quizwright.errors import OutputError
from quizwright.output import free_name
from quizwright.parallel import ordered_map
from quizwright.quizzes.dealing import Dealer
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.folder import Drafts
from quizwright.quizzes.handout import Handout, file_name
from quizwright.quizzes.handout_paper import handout_latex, handout_pdf, typst_preamble
from quizwright.quizzes.keys import KeyRow, key_csv, key_pdfs, key_row, solutions_pdf
from quizwright.quizzes.record import (
    RECORD,
    Record,
    Version,
    decode_items,
    encode_items,
    write_record,
)
from quizwright.quizzes.responses import RESPONSES, form_csv
from quizwright.sheets.typesetting import compile_pdf

PRINT, KEY_PDF, KEY_CSV = Path("print.pdf"), Path("staff", "key.pdf"), Path("staff", "key.csv")
STUDENTS, SOLUTIONS = Path("students"), Path("staff", "solutions")
# With fewer problems than this to set, a worker costs more to start than it saves.
_PROBLEMS_A_WORKER = 15


class Printed(NamedTuple):
    sheets: list[Path]
    """The students' files that this run wrote."""
    form: Path | None
    """The blank responses that this run wrote."""


class _Order(NamedTuple):
    version: Version
    recorded: list[bytes]
    """Empty for a version that is yet to be dealt."""
    wanted: list[Path]


class _Output(NamedTuple):
    dealt: list[bytes]
    key: KeyRow
    pdf: bytes
    files: dict[Path, bytes]


@dataclass
class _Press:
    """Deals and typesets one version, in whichever process."""

    quiz: Quiz
    reference: str
    dealer: Dealer | None

    def __call__(self, order: _Order) -> _Output:
        version, dealt = order.version, []
        if order.recorded or not self.dealer:
            items = decode_items(order.recorded, version)
        else:
            items = self.dealer.deal(version.identity)
            dealt = encode_items(items, version)
        handout = Handout(self.quiz, self.reference, version, items)
        pdf = handout_pdf(handout)
        files = {name: _render(name, handout, pdf) for name in order.wanted}
        return _Output(dealt, key_row(version, items), pdf, files)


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
    from quizwright.sheets.binding import Binding

    earlier, quiz = len(record.versions), record.quiz
    record.versions += added
    if not earlier and not force:
        _require_absent(drafts.folder, (PRINT, KEY_PDF, KEY_CSV))
    orders = _orders(record, earlier, drafts.folder, force)
    workers = min(
        jobs, len(record.versions), len(record.versions) * quiz.length // _PROBLEMS_A_WORKER
    )
    outputs = ordered_map(_Press(quiz, record.reference, dealer), orders, workers)
    keys: list[KeyRow] = []
    sheets: list[Path] = []
    with Binding(quiz.title) as stack, closing(outputs):
        blank_page = b""
        for output in outputs:
            record.problems += map(Raw, output.dealt)
            keys.append(output.key)
            for name, data in output.files.items():
                drafts.write(name, data)
            sheets += [drafts.folder / name for name in output.files if name.parent == STUDENTS]
            stack.add(output.pdf, output.key.version.name or output.key.version.code)
            if stack.page_count % 2:
                stack.add(blank_page := blank_page or _blank_page(quiz))
            if progress:
                progress(len(keys), len(record.versions))
        drafts.write(PRINT, stack.finish())
    with Binding(f"Key: {quiz.title}") as key:
        for gathering in key_pdfs(quiz, keys):
            key.add(gathering)
        drafts.write(KEY_PDF, key.finish())
    drafts.write(KEY_CSV, key_csv(keys))
    return Printed(sheets, _draft_form(drafts, keys, earlier))


def draft_record(drafts: Drafts, record: Record) -> None:
    with drafts.open(RECORD) as stream:
        write_record(record, stream)


def _orders(record: Record, earlier: int, folder: Path, force: bool) -> Iterator[_Order]:
    for index, version in enumerate(record.versions):
        names = [STUDENTS / file_name(version.name, version.code, f) for f in record.file_formats]
        names.append(SOLUTIONS / file_name(version.name, version.code, "pdf"))
        if index < earlier:
            missing = [name for name in names if force or not (folder / name).exists()]
            yield _Order(version, record.encoded(index), missing)
        else:
            _require_absent(folder, () if force else names)
            yield _Order(version, [], names)


def _render(name: Path, handout: Handout, pdf: bytes) -> bytes:
    if name.parent == SOLUTIONS:
        return solutions_pdf(handout)
    if name.suffix == ".html":
        from quizwright.quizzes.handout_html import handout_html

        return handout_html(handout)
    return handout_latex(handout) if name.suffix == ".tex" else pdf


def _blank_page(quiz: Quiz) -> bytes:
    return compile_pdf(f"{typst_preamble(quiz)}\n#page(header: none, footer: none)[]", tagged=False)


def _draft_form(drafts: Drafts, keys: Sequence[KeyRow], earlier: int) -> Path | None:
    """The form is replaced only while it is exactly as written; else late students get another."""

    def form(rows: Sequence[KeyRow]) -> bytes:
        return form_csv([(version, dict.fromkeys(places, "")) for version, places in rows])

    path, late = drafts.folder / RESPONSES, keys[earlier:]
    if path.exists() and not late:
        return None
    if path.exists() and path.read_bytes() not in (form(keys[:earlier]), form(keys)):
        path, keys = free_name(path), late
    drafts.write(RESPONSES.with_name(path.name), form(keys))
    return path


def _require_absent(folder: Path, names: Iterable[Path]) -> None:
    for name in names:
        if (folder / name).exists():
            raise OutputError(
                f"{folder / name} already exists. Choose another folder, or use --force."
            )
