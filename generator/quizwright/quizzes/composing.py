"""A quiz from a TOML file or from picks, with its faults in a teacher's terms."""

import datetime
import re
import tomllib
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quizwright import limits
from quizwright.engine.bank import Library, as_typed
from quizwright.engine.ids import digest
from quizwright.errors import UsageError, suggestion
from quizwright.markup.maths import MarkupError, vet
from quizwright.model import Style
from quizwright.quizzes.definition import Entry, Quiz
from quizwright.quizzes.files import decode, read_bytes
from quizwright.quizzes.tables import clean_text

_LINES = ("title", "course", "date", "time_allowed")
# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}"""
)
_SYNONYMS = {
    "time": "time_allowed",
    "duration": "time_allowed",
    "minutes": "time_allowed",
    "paper_size": "paper",
    "name": "template",
    "pick": "template",
    "set": "inputs",
    "pins": "inputs",
    "marks": "points",
}


def read_quiz_file(path: Path) -> Quiz:
    text = decode(read_bytes(path, limits.QUIZ_FILE_BYTES))
    try:
        if _ENDLESS_KEY.search(text):
            raise UsageError("a key has too many dotted parts")
        data = tomllib.loads(re.sub(r"\r+\n?", "\n", text), parse_float=as_typed)
        _require_known_keys(data, Quiz, "")
        if not isinstance(entries := data.get("problems"), list) or not entries:
            raise UsageError("it has no problems. Add a [[problems]] table for each")
        for number, entry in enumerate(entries, 1):
            if isinstance(entry, dict):
                _require_known_keys(entry, Entry, f" in problem {number}")
        return checked(_in_words(data))
    except RecursionError:
        raise UsageError(f"{path}: its brackets are nested too deeply.") from None
    except (ValueError, UsageError) as error:
        message = str(error)
        raise UsageError(f"{path}: {message}{'.' * (message[-1] not in '.?')}") from None


def checked(fields: dict[str, Any]) -> Quiz:
    """A quiz from its fields, or an error in a teacher's terms."""
    try:
        quiz = msgspec.convert(fields, Quiz, strict=False)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at `$.")
        raise UsageError(f"{_place_in_words(place)}: {_reason_in_words(reason, place)}.") from None
    try:
        vet(quiz.instructions)
    except MarkupError as error:
        raise UsageError(f"'instructions': {error}") from None
    lines = {key: clean_text(getattr(quiz, key)) for key in _LINES}
    return replace(quiz, **lines | {"title": lines["title"] or Quiz().title})


def picked_entries(
    library: Library,
    picks: Sequence[str],
    count: int | None,
    seed: int,
    style: Style,
    case: str | None,
) -> tuple[Entry, ...]:
    """A problem for each picked template, or `count` problems that take them in turn."""
    names = [entry.name for entry in library.pick(picks, style, case)]
    named = [pick.lower() for pick in picks if pick.lower() in names]
    # Naming a template twice asks for two problems.
    if len(named) == len(picks) > 0:
        names = named
    else:
        names = [name for name in names for _ in range(named.count(name) or 1)]
    if count is not None:
        limits.require_count(count, limits.QUIZ_PROBLEMS, "problems")
        kept = sorted(range(len(names)), key=lambda index: digest(seed, names[index]))[:count]
        names = list(islice(cycle(names[index] for index in sorted(kept)), count))
    return tuple(Entry(template=name, case=case) for name in names)


def resolved(quiz: Quiz, library: Library) -> Quiz:
    """With each entry's templates and style spelled out, so that equal quizzes compare equal."""
    limits.require_count(quiz.length, limits.QUIZ_PROBLEMS, "problems")
    entries = []
    for number, entry in enumerate(quiz.problems, 1):
        try:
            entries.append(_resolved_entry(entry, entry.style or quiz.style, library))
        except UsageError as error:
            raise UsageError(f"Problem {number}: {error}") from None
    return replace(quiz, problems=tuple(entries))


def differences(first: Quiz, second: Quiz) -> list[str]:
    return [key for key in Quiz.__struct_fields__ if getattr(first, key) != getattr(second, key)]


def _resolved_entry(entry: Entry, style: Style, library: Library) -> Entry:
    pool = entry.pool.split() if isinstance(entry.pool, str) else entry.pool
    if bool(pool) == bool(entry.template):
        raise UsageError("Give either a 'template' or a 'pool' to draw from.")
    if entry.points is not None and round(entry.points, 2) != entry.points:
        raise UsageError("Points can have at most two decimals.")
    templates = library.pick([entry.template] if entry.template else pool, style, entry.case)
    return replace(
        entry,
        template=None,
        pool=tuple(template.name for template in templates),
        style=style,
        inputs={name: _pin(value) for name, value in entry.inputs.items()},
    )


def _pin(value: object, depth: int = 0) -> object:
    if isinstance(value, list | tuple) and depth < 2:
        return [_pin(item, depth + 1) for item in value]
    if not isinstance(value, str | int):
        raise UsageError("An input is a number, a word or a list of them.")
    return str(value)


def _require_known_keys(table: Iterable[str], kind: type[Struct], place: str) -> None:
    known = kind.__struct_fields__
    for key in table:
        if key in known:
            continue
        advice = suggestion(key, known)
        if _SYNONYMS.get(key) in known:
            advice = suggestion(_SYNONYMS[key], known)
        elif key in Quiz.__struct_fields__:
            advice = " Move it above the first [[problems]]."
        elif key in ("seed", "versions", "roster", "format"):
            advice = f" Give it on the command line, as --{key}."
        raise UsageError(f"there is no key '{key[:60]}'{place}.{advice}")


def _in_words(data: dict[str, Any]) -> dict[str, Any]:
    """TOML has dates and numbers of its own, where a quiz prints text."""
    if isinstance(date := data.get("date"), datetime.date):
        time = f", {date:%H:%M}" if isinstance(date, datetime.datetime) else ""
        data["date"] = f"{date:%B} {date.day}, {date.year}{time}"
    if (minutes := str(data.get("time_allowed"))).isdecimal():
        data["time_allowed"] = f"{minutes} minute{'s' * (minutes != '1')}"
    for key in ("title", "course"):
        if type(data.get(key)) is int:
            data[key] = str(data[key])
    for key in ("paper", "style"):
        if isinstance(data.get(key), str):
            data[key] = data[key].lower()
    return data


def _place_in_words(place: str) -> str:
    match = re.fullmatch(r"problems\[(\d+)\]\.?(\w*).*", place)
    if not match:
        return f"'{place.rstrip('`')}'"
    return (f"'{match[2]}' in " if match[2] else "") + f"problem {int(match[1]) + 1}"


def _reason_in_words(reason: str, place: str) -> str:
    if reason.startswith("Invalid enum"):
        return "choose " + ("'letter' or 'a4'" if "paper" in place else "'steps' or 'exam'")
    terms = {"str": "text", "float": "a number", "int": "a whole number", "bool": "true or false"}
    terms |= {"array": "a list", "object": "a table"}
    reason = re.sub(r"`(\w+)[^`]*`", lambda match: terms.get(match[1], match[1]), reason)
    return reason[:1].lower() + reason[1:]
