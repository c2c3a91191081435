"""An Anki deck: a note a problem, in a subdeck a template."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import genanki

from quizwright.errors import OutputError
from quizwright.lms.bank import Bank, Section, opaque, problem_code
from quizwright.lms.mathjax import delimited
from quizwright.lms.package import Package, new_package
from quizwright.lms.texts import Dialect, Texts, with_ruled_tables, xml_text
from quizwright.model import ChoicePart, Problem, diagnoses, part_label

_DIALECT = Dialect(delimited, with_ruled_tables, "svg", "")
# With other fields under this ID, Anki would refuse to update the notes that users already have.
_NOTE_TYPE = 1_738_204_551
_FIELDS = ("Name", "Question", "Hint", "Solution", "ID")
_CARD = {
    "name": "Problem",
    "qfmt": "{{Question}}{{hint:Hint}}",
    "afmt": '{{Question}}<hr id="answer">{{Solution}}<p class="id">{{ID}}</p>',
}
_CSS = """.card { max-width: 42em; margin: 1em auto; padding: 0 1em; text-align: left;
  font: 18px/1.5 system-ui, sans-serif; }
img { background: white; }
.options { list-style: none; padding-left: 1em; }
.id { font-size: 0.75em; opacity: 0.7; }
mjx-container[display], pre { overflow: auto hidden; }
"""
_NEW_YEAR_2026 = 1_767_225_600


class Note(NamedTuple):
    guid: str
    fields: list[str]
    images: dict[str, bytes]


class _Card(Texts):
    def instructions(self) -> str:
        """Nothing is typed into a card."""
        return self.problem.instructions

    def solution(self) -> str:
        """A card cannot tell which mistake was made, so all of them are one tap away."""
        parts = self.problem.parts
        mistakes = "".join(
            self.labeled(part_label(index) * (len(parts) > 1), self.comment("\n\n".join(found)))
            for index, part in enumerate(parts)
            if (found := diagnoses(part))
        )
        listing = f"<details><summary>Find your mistake</summary>{mistakes}</details>"
        return super().solution() + (listing if mistakes else "")


def render(problem: Problem) -> Note:
    texts = _Card(problem, _DIALECT)
    options = [
        f'<ul class="options"><li>{"</li><li>".join(texts.options(part))}</li></ul>'
        if isinstance(part, ChoicePart)
        else ""
        for part in problem.parts
    ]
    fields = [texts.question(options), texts.comment(problem.hint), texts.solution()]
    return Note(problem_code(problem), [*fields, problem.id or ""], texts.images)


def write(bank: Bank, rendered: Iterator[Note], next_file: Callable[[], IO[bytes]]) -> int:
    with new_package(next_file()) as package, TemporaryDirectory() as folder:
        collection = Path(folder, "collection.anki2")
        with _new_database(collection) as database:
            notes = _add_notes(bank, rendered, database.cursor(), package)
        with collection.open("rb") as stored:
            package.add_spooled(collection.name, stored)
        package.add("media", json.dumps({path: name for name, path in package.media.items()}))
    return notes


@contextmanager
def _new_database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as database, database:
            # The file is a draft, so it need not survive a crash.
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            yield database
    except sqlite3.OperationalError as error:
        raise OutputError(
            f"Cannot write in the temporary folder {path.parents[1]}: {error}. Make room there."
        ) from error


def _add_notes(
    bank: Bank, rendered: Iterator[Note], cursor: sqlite3.Cursor, package: Package
) -> int:
    fields = [{"name": name} for name in _FIELDS]
    model = genanki.Model(_NOTE_TYPE, "Quizwright problem", fields, [dict(_CARD)], _CSS)
    decks = {section: _deck(bank, section) for section in bank.sections}
    decks[bank.sections[0]].add_model(model)
    modified, notes = _modified(bank), 0
    row_ids = count(modified * 1000)
    genanki.Package(list(decks.values())).write_to_db(cursor, modified, row_ids)
    for section, problems in bank.by_section(rendered):
        tags = [tag.replace(" ", "-") for tag in (section.template, *section.tags)]
        for name, (guid, texts, images) in problems:
            notes += 1
            note = genanki.Note(model, [xml_text(name), *texts], tags=tags, guid=guid, due=notes)
            note.write_to_db(cursor, modified, decks[section].deck_id, row_ids)
            package.add_media(images, "{number}")
    return notes


def _deck(bank: Bank, section: Section) -> genanki.Deck:
    name = "::".join(re.sub(":+", ":", level).strip(":") for level in bank.folders(section))
    return genanki.Deck(int(opaque(name), 16) % 2**40 + 2**40, name)


def _modified(bank: Bank) -> int:
    """Anki updates a note only from a later one, yet the clock must not change our bytes.

    So this time rises with each release, and with each edit to the user's own templates.
    """
    major, minor, patch = map(int, [*re.findall(r"\d+", version("quizwright")), 0, 0][:3])
    return max(_NEW_YEAR_2026, bank.edited) + 10_000 * major + 100 * minor + patch
