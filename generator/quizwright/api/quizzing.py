"""Printed quizzes: a version for each student, and keys for the staff."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from quizwright import limits
from quizwright.api.arguments import Banks, Picks, StrPath, path_list, pick_list, seed_or_fresh
from quizwright.engine.bank import Library
from quizwright.engine.formula_sheet import formula_sheet as read_formula_sheet
from quizwright.errors import UsageError, require_choice
from quizwright.model import Style
from quizwright.quizzes import composing
from quizwright.quizzes.dealing import Dealer
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.enrolling import new_versions, spare_copies_note
from quizwright.quizzes.folder import drafts_in
from quizwright.quizzes.printing import draft_record, print_quiz
from quizwright.quizzes.record import RECORD, FileFormat, Record, Version, read_record
from quizwright.quizzes.roster import Student, anonymous, read_roster
from quizwright.sheets.document import Paper


class QuizResult(NamedTuple):
    folder: Path
    seed: int
    versions: tuple[Version, ...]
    """All that the record holds."""
    added: tuple[Version, ...]
    sheets: tuple[Path, ...]
    """The students' files that this run wrote."""
    responses: Path | None
    """The blank form that this run wrote."""
    notes: tuple[str, ...]


def write_quiz(
    picks: Picks | Path = (),
    *,
    output: StrPath,
    versions: int | None = None,
    roster: StrPath | None = None,
    format: FileFormat | None = None,
    count: int | None = None,
    title: str | None = None,
    paper: Paper | None = None,
    shuffle: bool = False,
    formula_sheet: bool = False,
    seed: int | None = None,
    style: Style | None = None,
    case: str | None = None,
    banks: Banks = (),
    force: bool = False,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> QuizResult:
    """Write a quiz into the folder `output`, from picks or from the path of a TOML quiz file.

    If the folder has a record, the run adds students to it and restores missing files.
    `force` writes every sheet again; it never replaces a record or filled-in responses.
    """
    folder, students = Path(output), _students(versions, roster)
    require_choice("format", format or "pdf", get_args(FileFormat))
    settings: dict[str, Any] = {"title": title, "paper": paper, "style": style}
    settings |= {"shuffle": shuffle or None, "formula_sheet": formula_sheet or None}
    request = _Request(*_source(picks), count, case, _given(settings), Library(path_list(banks)))
    with drafts_in(folder) as drafts:
        dealer = None
        if (folder / RECORD).exists():
            record = read_record(folder)
            _require_same_quiz(record, request, seed, folder)
        elif students:
            record, dealer = _new_record(request, seed_or_fresh(seed), format or "pdf", students)
        else:
            raise UsageError("Say who sits the quiz: give --versions N or --roster FILE.")
        added, notes = new_versions(record, students)
        notes += spare_copies_note(record, versions) if versions else []
        _require_printable(len(record.versions) + len(added), record.quiz)
        if added and not dealer:
            dealer = Dealer(record.quiz, record.seed, request.library, record.points)
        is_new_format = format is not None and format not in record.file_formats
        if format and is_new_format:
            record.file_formats += (format,)
        sheets, form = print_quiz(
            drafts, record, added, dealer, force=force, jobs=jobs, progress=progress
        )
        if added or is_new_format:
            draft_record(drafts, record)
    everyone = tuple(record.versions)
    return QuizResult(
        folder, record.seed, everyone, tuple(added), tuple(sheets), form, tuple(notes)
    )


@dataclass
class _Request:
    file: Path | None
    picks: list[str]
    count: int | None
    case: str | None
    settings: dict[str, Any]
    library: Library

    def quiz(self, seed: int, recorded: Quiz | None = None) -> Quiz:
        """Without a quiz file, what a later run leaves unsaid is as the record has it."""
        if self.file and (self.count is not None or self.case):
            raise UsageError("A quiz file sets its own problems: leave out -n and --case.")
        base = composing.read_quiz_file(self.file) if self.file else recorded or Quiz()
        quiz = composing.checked(msgspec.to_builtins(base) | self.settings)
        if not self.file:
            if recorded and not (self.picks or self.case) and self.count is None:
                return quiz
            entries = composing.picked_entries(
                self.library, self.picks, self.count, seed, quiz.style, self.case
            )
            quiz = msgspec.structs.replace(quiz, problems=entries)
        return composing.resolved(quiz, self.library)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def _source(picks: Picks | Path) -> tuple[Path | None, list[str]]:
    if isinstance(picks, Path) or (isinstance(picks, str) and _is_quiz_file(picks)):
        return Path(picks), []
    names = list(map(str, pick_list(picks)))
    if not any(map(_is_quiz_file, names)):
        return None, names
    if len(names) > 1:
        raise UsageError("Give one quiz file, or picks, but not both.")
    return Path(names[0]), []


def _is_quiz_file(pick: str) -> bool:
    return pick.lower().endswith(".toml")


def _students(versions: int | None, roster: StrPath | None) -> list[Student]:
    if versions is not None and roster is not None:
        raise UsageError(
            "Give --versions or --roster, not both. A second run can add spare copies."
        )
    if versions is not None:
        limits.require_count(versions, limits.QUIZ_VERSIONS, "versions")
        return anonymous(versions)
    return [] if roster is None else read_roster(Path(roster))


def _new_record(
    request: _Request, seed: int, file_format: FileFormat, students: list[Student]
) -> tuple[Record, Dealer]:
    quiz, library = request.quiz(seed), request.library
    _require_printable(len(students), quiz)
    dealer = Dealer(quiz, seed, library)
    names = (name for entry in quiz.problems for name in entry.pool)
    reference = read_formula_sheet(map(library.entry, names)) if quiz.formula_sheet else ""
    record = Record(
        seed=seed, quiz=quiz, points=dealer.points, reference=reference, file_formats=(file_format,)
    )
    return record, dealer


def _require_same_quiz(record: Record, request: _Request, seed: int | None, folder: Path) -> None:
    changed = composing.differences(record.quiz, request.quiz(record.seed, record.quiz))
    if seed is not None and seed != record.seed:
        changed.append("seed")
    if changed:
        raise UsageError(
            f"{folder} holds a quiz that may have been printed, and this one differs in: "
            f"{', '.join(changed)}.\nChoose another folder, or give only -o and --roster "
            "or --versions to add students to that quiz."
        )


def _require_printable(versions: int, quiz: Quiz) -> None:
    limits.require_count(versions, limits.QUIZ_VERSIONS, "versions")
    problems = versions * quiz.length
    limits.require_count(problems, limits.QUIZ_TOTAL_PROBLEMS, "problems in all versions")
