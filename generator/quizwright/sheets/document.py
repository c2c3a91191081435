"""A practice sheet, before any format: what to show, in the order that it is shown."""

from typing import Literal, TypeAlias

from msgspec import Struct

from quizwright.model import Problem

Paper: TypeAlias = Literal["letter", "a4"]
Section: TypeAlias = Literal["questions", "answers", "solutions"]

ALL_SECTIONS: tuple[Section, ...] = ("questions", "answers", "solutions")
DEFAULT_TITLE = "Practice problems"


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
    spares: tuple[Problem, ...] = ()
    """Further problems of the same templates, which only the interactive page offers."""
