"""A bank as a whole: its sections, and the names and identifiers of what is in them."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple, TypeVar

from quizwright.model import Problem, Style

Rendered = TypeVar("Rendered")

_HOUSE_NAME = "Quizwright"


class Section(NamedTuple):
    """One template's share of a bank. No two sections have the same title."""

    template: str
    title: str
    topic: str
    tags: tuple[str, ...]


class Bank(NamedTuple):
    sections: tuple[Section, ...]
    variants: int
    """The problems in each section."""
    style: Style = "steps"
    title: str | None = None
    edited: int = 0
    """When the user's own templates last changed, in Unix time."""
    most_bytes: int | None = None
    """The size at which a format that can be split starts another file."""

    @property
    def quiz_title(self) -> str:
        only = self.sections[0].title if len(self.sections) == 1 else f"{_HOUSE_NAME} practice"
        return self.title or self._styled(only)

    @property
    def code(self) -> str:
        """What was asked for, less the seed."""
        templates = [section.template for section in self.sections]
        return opaque(templates, self.variants, self.style, self.title)

    def folders(self, section: Section) -> tuple[str, str, str]:
        """Where a section goes in a tree of categories or decks."""
        return self.title or _HOUSE_NAME, section.topic, self._styled(section.title)

    def by_section(
        self, rendered: Iterator[Rendered]
    ) -> Iterator[tuple[Section, Iterator[tuple[str, Rendered]]]]:
        """Each section with its problems, which are named by their place and nothing else."""
        for section in self.sections:
            yield section, self._named(section, islice(rendered, self.variants))

    def _named(
        self, section: Section, rendered: Iterator[Rendered]
    ) -> Iterator[tuple[str, Rendered]]:
        title, digits = self._styled(section.title), len(str(self.variants))
        for number, problem in enumerate(rendered, 1):
            yield f"{title} {number:0{digits}}", problem

    def _styled(self, title: str) -> str:
        return f"{title} (exam style)" if self.style == "exam" else title


class Identifiers:
    """XML names for a package's items, each a digest of all that came before it.

    So two packages share none, while the same export repeats them, and the seed is in none.
    """

    def __init__(self, bank: Bank) -> None:
        self._last = bank.code

    def next(self, fact: str) -> str:
        self._last = opaque(self._last, fact)
        # Canvas rewrites a name that starts with a digit.
        return f"q{self._last}"


def opaque(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=10).hexdigest()


def problem_code(problem: Problem) -> str:
    """What is asked, whatever its wording or seed. Unlike an ID, it reproduces nothing."""
    asked = [part.name for part in problem.parts] if problem.style == "exam" else []
    return opaque(problem.template, problem.variant, asked)
