"""Moodle XML: a category a template, in as many files as an upload limit needs."""

from collections.abc import Callable, Iterator
from typing import IO

from quizwright.errors import UsageError
from quizwright.lms.bank import Bank, Section
from quizwright.lms.formats import MEGABYTE
from quizwright.lms.moodle_question import Question
from quizwright.lms.moodle_question import render as render
from quizwright.lms.texts import XML_DECLARATION, xml_text

_HEAD, _TAIL = f"{XML_DECLARATION}<quiz>\n".encode(), b"</quiz>\n"
_APART = " (written)"


def write(
    bank: Bank, rendered: Iterator[list[Question]], next_file: Callable[[], IO[bytes]]
) -> int:
    files, count = _Files(next_file, bank.most_bytes), 0
    for section, problems in bank.by_section(rendered):
        *above, own = bank.folders(section)
        categories = _category(*above, own), _category(*above, own + _APART)
        tail = f"<tags>{_tags(section)}</tags>\n</question>\n".encode()
        for name, questions in problems:
            for question in questions:
                title = _label(name + _APART * question.is_apart)
                head = f'<question type="{question.type}">\n<name><text>{title}</text></name>\n'
                files.add(categories[question.is_apart], head.encode() + question.body + tail)
                count += 1
    files.finish()
    return count


class _Files:
    """Each file stands alone: it names the category of its first question again."""

    _category: bytes
    _size: int

    def __init__(self, next_file: Callable[[], IO[bytes]], most_bytes: int | None) -> None:
        self._next_file, self._most_bytes = next_file, most_bytes
        self._start()

    def add(self, category: bytes, question: bytes) -> None:
        entry = question if category == self._category else category + question
        if self._most_bytes is not None and self._size + len(entry) > self._most_bytes:
            entry = category + question
            if (least := len(_HEAD + entry + _TAIL)) > self._most_bytes:
                raise UsageError(
                    f"One question alone takes {least / MEGABYTE:.3f} MB. Raise --split-mb."
                )
            self.finish()
            self._start()
        self._stream.write(entry)
        self._category, self._size = category, self._size + len(entry)

    def finish(self) -> None:
        self._stream.write(_TAIL)
        # A thousand files may wait for their names, but cannot all stay open.
        self._stream.close()

    def _start(self) -> None:
        self._stream, self._category, self._size = self._next_file(), b"", len(_HEAD + _TAIL)
        self._stream.write(_HEAD)


def _category(*levels: str) -> bytes:
    """With no `$course$/top/`, which in Moodle 5 would override the teacher's choice of bank."""
    # `//` is a slash within a name, and Moodle trims the spaces that set it off from a separator.
    names = (f" {level.replace('/', '//')} " if "/" in level else level for level in levels)
    path = _label("/".join(names))
    return (
        f'<question type="category"><category><text>{path}</text></category></question>\n'.encode()
    )


def _tags(section: Section) -> str:
    tags = dict.fromkeys((section.template, *section.tags))
    return "".join(f"<tag><text>{xml_text(tag)}</text></tag>" for tag in tags)


def _label(text: str) -> str:
    """Moodle removes from a name whatever looks like a tag, but shows an entity as its sign."""
    return xml_text(text.replace("<", "&lt;"))
