"""Giving each student a version code, and recognizing those who already have one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import msgspec

from quizwright.engine.ids import digest
from quizwright.quizzes.record import Record, Version
from quizwright.quizzes.roster import Student, id_key, name_key, some_names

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
            if name_key(student.name) != name_key(version.name)
        ]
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
