"""The further problems that a practice page keeps: fresh variants, and mock exam questions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice

from quizwright.engine.sets import Slot, fill_slot, mixed_slots, template_slots
from quizwright.engine.template import Template
from quizwright.errors import UsageError
from quizwright.model import Problem
from quizwright.parallel import ordered_map, workers_for

_VARIANTS, _FEWEST_EACH, _MOST_EACH = 100, 3, 30
_EXAM_QUESTIONS = 70
# Most of it goes into the sample of keys that a template's first exam question needs.
_SECONDS_A_TEMPLATE = 0.05


def draw_spares(
    templates: list[Template], problems: Sequence[Problem], seed: int, case: str | None, jobs: int
) -> Iterator[Problem]:
    """More problems like the sheet's, then the questions for the page's mock exams."""
    each = max(_FEWEST_EACH, min(_VARIANTS // len(templates), _MOST_EACH))
    shown = Counter(problem.template for problem in problems)
    variants: list[Slot] = []
    for template in templates:
        slots = template_slots(template, seed, problems[0].style, case)
        variants += islice(slots, shown[template.name], shown[template.name] + each)
    examined = [template for template in templates if "exam" in template.entry.styles]
    exam = partial(mixed_slots, examined, _EXAM_QUESTIONS, seed, "exam")
    spares: list[Problem | None] = []
    for spare in _fill([*variants, *exam(case)], problems, jobs):
        spares.append(spare)
        if spare:
            yield spare
    if case and not any(spares[len(variants) :]):
        yield from filter(None, _fill(list(exam(None)), [*problems, *filter(None, spares)], jobs))


def _fill(slots: list[Slot], earlier: Iterable[Problem], jobs: int) -> Iterator[Problem | None]:
    """Only problems of one template can repeat each other, so each template is a task."""
    tasks = defaultdict(list)
    for slot in slots:
        tasks[slot.template.name].append(slot)
    fill = partial(_while_they_last, {problem.variant for problem in earlier})
    workers = workers_for(len(tasks) * _SECONDS_A_TEMPLATE, jobs)
    drawn: dict[str, Iterator[Problem | None]] = {}
    with closing(ordered_map(fill, tasks.values(), workers)) as results:
        for slot in slots:
            if slot.template.name not in drawn:
                drawn[slot.template.name] = iter(next(results))
            yield next(drawn[slot.template.name])


def _while_they_last(earlier: set[str], slots: list[Slot]) -> list[Problem | None]:
    """A problem for each slot of one template, or None once its style has run out."""
    taken, exhausted = set(earlier), set()
    problems: list[Problem | None] = []
    for slot in slots:
        problem = None
        if slot.style not in exhausted:
            try:
                problem = fill_slot(slot, taken)
                taken.add(problem.variant)
            except UsageError:
                exhausted.add(slot.style)
        problems.append(problem)
    return problems
