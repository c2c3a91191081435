"""A practice sheet, before any format: what to show, in the order that it is shown."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from quizwright.model import Problem

Paper: TypeAlias = Literal["letter", "a4"]
Section: TypeAlias = Literal["questions", "answers", "solutions"]

ALL_SECTIONS: tuple[Section, ...] = ("questions", "answers", "solutions")
DEFAULT_TITLE = "Practice problems"
_SECTION_TITLES = {
    "questions": "Questions",
    "reference": "Formula sheet",
    "hints": "Hints",
    "answers": "Short answers",
    "solutions": "Solutions",
}


class Sheet(Struct, frozen=True, kw_only=True):
    title: str = DEFAULT_TITLE
    """Plain text, as the user typed it."""
    problems: tuple[Problem, ...]
    sections: tuple[Section, ...] = ALL_SECTIONS
    """Only a complete sheet has hints. With "questions" alone, no key is written."""
    paper: Paper = "letter"
    seed: int | None = None
    reference: str = ""
    """Markdown to attach after the questions, such as a formula sheet."""

    @property
    def shown_sections(self) -> dict[str, str]:
        """The title of each section, hints and the reference text included, in order."""
        shown = set[str](self.sections)
        if self.sections == ALL_SECTIONS:
            shown.add("hints")
        if self.reference:
            shown.add("reference")
        return {name: title for name, title in _SECTION_TITLES.items() if name in shown}

    @property
    def summary(self) -> str:
        """Such as `10 problems · 3 topics · Seed 1`."""
        count, topics = len(self.problems), {problem.topic for problem in self.problems}
        facts = [f"{count:,} problem{'s' * (count > 1)}"]
        facts += topics if len(topics) == 1 else [f"{len(topics)} topics"]
        facts += [f"Seed {self.seed}"] * (self.seed is not None)
        return " · ".join(facts)


def with_hints(numbered: Iterable[tuple[int, Problem]]) -> Iterator[tuple[int, Problem, str]]:
    """Problems of one template often share a hint, which is then printed once."""
    first_with: dict[str, int] = {}
    for number, problem in numbered:
        first = first_with.setdefault(problem.hint, number)
        yield number, problem, problem.hint if first == number else f"As for Problem {first}."
