"""Marking a printed quiz from its record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from quizwright.api.arguments import StrPath, path_list
from quizwright.errors import OutputError, QuizwrightError
from quizwright.quizzes.folder import drafts_in, require_absent
from quizwright.quizzes.handout import file_name
from quizwright.quizzes.record import Record, read_record
from quizwright.quizzes.reports import feedback_typst, report_typst
from quizwright.quizzes.responses import RESPONSES, Response, read_responses
from quizwright.quizzes.roster import some_names
from quizwright.quizzes.scoring import (
    Score,
    gradebook,
    mark_response,
    score_of,
    unlisted_scores,
)
from quizwright.quizzes.tallies import PartTally, tally
from quizwright.sheets.typesetter import Document, Typesetter

_GRADEBOOK, _REPORT, _FEEDBACK = Path("gradebook.csv"), Path("report.pdf"), Path("feedback")


class GradeResult(NamedTuple):
    seed: int
    scores: tuple[Score, ...]
    gradebook: Path
    report: Path
    feedback: Path
    """The folder of the students' sheets."""
    notes: tuple[str, ...]


def grade_quiz(
    folder: StrPath,
    responses: StrPath | Iterable[StrPath] = (),
    *,
    output: StrPath | None = None,
    force: bool = False,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> GradeResult:
    """Mark the responses, by default the forms in the quiz's staff folder, into `folder`/grades.

    Any doubtful entry is a `QuizwrightError` that lists them all, and then nothing is written.
    """
    folder = Path(folder)
    record, out = read_record(folder), Path(output) if output is not None else folder / "grades"
    paths = list(map(Path, path_list(responses))) or _forms_in(folder)
    rows = read_responses(paths, record)
    names = _feedback_names(rows, record)
    scores: list[Score] = []
    answered: list[Score] = []
    unmarked: list[str] = []
    tallies: dict[tuple[str, ...], PartTally] = {}
    with drafts_in(out) as drafts, Typesetter(jobs) as typesetter:
        _require_free(out, [_GRADEBOOK, _REPORT, *names], paths, force)
        for row, name in zip(rows, names, strict=True):
            marks = list(mark_response(row, record.items(row.version)))
            scores.append(score := score_of(row, record.versions[row.version].code, marks))
            feedback = feedback_typst(record.quiz, score, marks)
            typesetter.add(Document(feedback, partial(drafts.write, name), tagged=True))
            if not row.is_blank:
                answered.append(score)
                tally(tallies, marks)
                if labels := [marked.label for marked in marks if marked.is_unmarked]:
                    unmarked.append(f"{row.name or row.id or score.version} ({', '.join(labels)})")
            if progress:
                progress(len(scores), len(rows))
        report = report_typst(record.quiz, answered, tallies.values())
        typesetter.add(Document(report, partial(drafts.write, _REPORT), tagged=True))
        scores += unlisted_scores(record, rows, scores[0].out_of)
        drafts.write(_GRADEBOOK, gradebook(record.quiz, scores))
        typesetter.finish()
        if force:
            drafts.obsolete += _earlier_feedback(out, record, set(names))
    notes = _notes(rows, scores, unmarked)
    return GradeResult(
        record.seed, tuple(scores), out / _GRADEBOOK, out / _REPORT, out / _FEEDBACK, notes
    )


def _notes(
    rows: Sequence[Response], scores: Sequence[Score], unmarked: list[str]
) -> tuple[str, ...]:
    groups = {
        "A written part has no points entered, so it scored 0": unmarked,
        "No answers, so scored 0": [row.name or row.id for row in rows if row.is_blank],
        "Not in the responses, so not scored": [s.name for s in scores if s.total is None],
    }
    return tuple(f"{what}: {some_names(names)}." for what, names in groups.items() if names)


def _forms_in(folder: Path) -> list[Path]:
    staff = folder / RESPONSES.parent
    forms = [*staff.glob(RESPONSES.name), *sorted(staff.glob(f"{RESPONSES.stem}-[0-9]*.csv"))]
    if not forms:
        raise QuizwrightError(f"There is no {folder / RESPONSES}. Name the file of responses.")
    return forms


def _feedback_names(rows: Sequence[Response], record: Record) -> list[Path]:
    """Students who shared a photocopied version may share a name too."""
    names: dict[str, Path] = {}
    for number, row in enumerate(rows, 1):
        code = record.versions[row.version].code
        name = file_name(row.name or row.id, code, "pdf")
        if name.name.casefold() in names:
            name = name.with_name(f"{number}_{name.name}")
        names[name.name.casefold()] = _FEEDBACK / name
    return list(names.values())


def _require_free(out: Path, names: Sequence[Path], responses: Sequence[Path], force: bool) -> None:
    for target in filter(Path.exists, map(out.joinpath, names)):
        if any(map(target.samefile, responses)):
            raise OutputError(f"{target} holds the responses. Choose another folder with -o.")
    if not force:
        require_absent(out, names)


def _earlier_feedback(out: Path, record: Record, kept: set[Path]) -> Iterator[Path]:
    """Sheets from an earlier marking whose rows are gone or renamed."""
    codes = {version.code for version in record.versions}
    for path in (out / _FEEDBACK).glob("*.pdf"):
        if path.stem.rpartition("-")[2] in codes and _FEEDBACK / path.name not in kept:
            yield path
