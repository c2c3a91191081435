"""The problems of a practice sheet, drawn only as they are asked for.

The engine is imported late, so that a page's helpers can start while sympy loads.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from quizwright.api.arguments import Banks, Picks
from quizwright.model import Problem, Style
from quizwright.parallel import workers_for

if TYPE_CHECKING:
    from quizwright.engine.sets import Slot
    from quizwright.engine.template import Template


@dataclass
class PracticeSet:
    picks: Picks
    count: int
    seed: int
    style: Style
    case: str | None
    banks: Banks
    _drawn: list[Problem] = field(default_factory=list)

    def problems(self, jobs: int = 1) -> Iterator[Problem]:
        """Drawn the first time, and remembered."""
        from quizwright.engine.sets import SECONDS_A_PROBLEM, render_distinct

        if len(self._drawn) == self.count:
            yield from self._drawn
            return
        self._drawn = []
        workers = workers_for(self.count * SECONDS_A_PROBLEM, jobs)
        for problem in render_distinct(self._slots, _itself, workers):
            self._drawn.append(problem)
            yield problem

    def spares(self, jobs: int) -> Generator[Problem, None, None]:
        from quizwright.engine.spares import draw_spares

        yield from draw_spares(self._templates, list(self.problems()), self.seed, self.case, jobs)

    def formula_sheet(self) -> str:
        from quizwright.engine.formula_sheet import formula_sheet

        return formula_sheet(template.entry for template in self._templates)

    @cached_property
    def _slots(self) -> list["Slot"]:
        from quizwright.api.drawing import pick_templates
        from quizwright.engine.sets import mixed_slots

        picked = pick_templates(self.picks, self.style, self.case, self.banks)
        return list(mixed_slots(picked, self.count, self.seed, self.style, self.case))

    @property
    def _templates(self) -> list["Template"]:
        return list(dict.fromkeys(slot.template for slot in self._slots))


def _itself(problem: Problem) -> Problem:
    """A worker cannot be sent a lambda."""
    return problem
