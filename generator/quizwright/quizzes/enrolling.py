"""Giving each student a version code, and recognizing those who already have one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import msgspec

from quizwright.engine.ids import digest
from quizwright.quizzes.record import Record, Version
from quizwright.quizzes.roster import Student, id_key, name_key, some_names, spoken_name
from quizwright.quizzes.tables import refuse

# No vowels and no letters that pass for digits: a code is never a word, a month or a number,
# so a spreadsheet leaves it alone.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWXY", "34679"
_CODE_SHAPE = (_LETTERS, _DIGITS, _LETTERS, _LETTERS, _DIGITS, _LETTERS, _LETTERS)


def new_versions(record: Record, students: Sequence[Student]) -> tuple[list[Version], list[str]]:
    """Versions for the students who have none, and notes on the others."""
    waiting, unclaimed, notes = list(students), list(record.versions), []
    for key, fits in _WAYS_TO_RECOGNIZE:
        pairs, waiting, unclaimed = _pair_off(waiting, unclaimed, key, fits)
        notes += [
            f"{student.name} keeps version {version.code}, printed for {version.name}."
            for student, version in pairs
            if spoken_name(student.name) != spoken_name(version.name)
        ]
    _refuse_second_versions(waiting, unclaimed)
    dropped = [version.name for version in unclaimed if version.name]
    if dropped and any(student.name for student in students):
        notes.append(f"Not in this roster, but kept in the quiz: {some_names(dropped)}.")
    taken = {version.code for version in record.versions}
    quiz = msgspec.json.encode(record.quiz.problems, order="sorted").hex()
    salt = digest(record.seed, quiz, int(record.quiz.shuffle))
    codes = {}
    # Should two codes collide, the order of the rows must not decide who draws again.
    for identity in sorted(student.identity for student in waiting):
        drawn = (_code(digest(salt, identity, attempt)) for attempt in count())
        codes[identity] = next(code for code in drawn if code not in taken)
        taken.add(codes[identity])
    return [Version(codes[student.identity], *student) for student in waiting], notes


def _refuse_second_versions(new: Sequence[Student], missing: Sequence[Version]) -> None:
    """A record keeps a version for good, so a changed ID must not pass for a new student."""
    by_name = {name_key(version.name): version for version in missing if version.name}
    refuse(
        [
            f"{student.name} has the ID {student.id} here, but {version.id} in the quiz."
            for student in new
            if (version := by_name.get(name_key(student.name)))
        ],
        "Nothing was written, since these students would get a second version. Give each the ID "
        "that the quiz has, or leave the IDs out. For two people with one name, list both.",
    )


def spare_copies_note(record: Record, wanted: int) -> list[str]:
    """Why a number of unnamed versions adds none, if it does."""
    held = sum(not version.name for version in record.versions)
    if wanted > held:
        return []
    return [
        f"--versions is the number of unnamed versions in all, and the quiz has {held:,}. "
        f"For {wanted:,} more, give --versions {held + wanted}."
    ]


def _code(number: int) -> str:
    characters = []
    for alphabet in _CODE_SHAPE:
        number, index = divmod(number, len(alphabet))
        characters.append(alphabet[index])
    return "".join(characters)


_Key = Callable[[Student | Version], object]
_Fits = Callable[[Student, Version], bool]
# A later roster may have lost its IDs' leading zeros, or have gained or lost the IDs altogether.
_WAYS_TO_RECOGNIZE: tuple[tuple[_Key, _Fits], ...] = (
    (lambda one: one.identity, lambda student, version: True),
    (lambda one: (id_key(one.id), name_key(one.name)), lambda student, _: bool(student.name)),
    (
        lambda one: name_key(one.name),
        lambda student, version: bool(student.name) and not (student.id and version.id),
    ),
)


def _pair_off(
    students: list[Student], versions: list[Version], key: _Key, fits: _Fits
) -> tuple[list[tuple[Student, Version]], list[Student], list[Version]]:
    candidates = defaultdict(list)
    for version in versions:
        candidates[key(version)].append(version)
    pairs, waiting = [], []
    for student in students:
        alike = candidates[key(student)]
        if match := next((version for version in alike if fits(student, version)), None):
            alike.remove(match)
            pairs.append((student, match))
        else:
            waiting.append(student)
    claimed = {version.code for _, version in pairs}
    return pairs, waiting, [version for version in versions if version.code not in claimed]
