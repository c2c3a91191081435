"""What a quiz asks, as plain data."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from quizwright import limits
from quizwright.model import Style
from quizwright.sheets.document import Paper

Line: TypeAlias = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Points: TypeAlias = Annotated[float, Meta(ge=0, le=1000)]
Space: TypeAlias = Annotated[float, Meta(ge=0, le=18)]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One `[[problems]]` table. Once resolved, `pool` lists its templates by name."""

    template: str | None = None
    pool: tuple[str, ...] | str = ()
    count: Annotated[int, Meta(ge=1, le=limits.QUIZ_PROBLEMS)] = 1
    points: Points | None = None
    style: Style | None = None
    case: str | None = None
    inputs: dict[str, Any] = {}
    space: Space | None = None
    """Room to work, in centimeters."""


class Quiz(Struct, frozen=True, kw_only=True):
    title: Line = "Quiz"
    course: Line = ""
    date: Line = ""
    time_allowed: Line = ""
    instructions: Annotated[str, Meta(max_length=10_000)] = ""
    paper: Paper = "letter"
    style: Style = "steps"
    shuffle: bool = False
    formula_sheet: bool = False
    problems: tuple[Entry, ...] = ()

    @property
    def length(self) -> int:
        return sum(entry.count for entry in self.problems)

    @property
    def occasion(self) -> list[str]:
        return list(filter(None, (self.course, self.date)))
