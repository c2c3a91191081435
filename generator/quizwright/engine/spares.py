"""The further problems that a practice page keeps: fresh variants, and mock exam questions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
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
) -> tuple[Problem, ...]:
    """More problems like the sheet's, then the questions for the page's mock exams."""
    each = max(_FEWEST_EACH, min(_VARIANTS // len(templates), _MOST_EACH))
    shown = Counter(problem.template for problem in problems)
    variants: list[Slot] = []
    for template in templates:
        slots = template_slots(template, seed, problems[0].style, case)
        variants += islice(slots, shown[template.name], shown[template.name] + each)
    examined = [template for template in templates if "exam" in template.entry.styles]
    exam = partial(mixed_slots, examined, _EXAM_QUESTIONS, seed, "exam")
    spares = _fill([*variants, *exam(case)], problems, jobs)
    if case and not any(spares[len(variants) :]):
        spares += _fill(list(exam(None)), [*problems, *filter(None, spares)], jobs)
    return tuple(filter(None, spares))


def _fill(slots: list[Slot], earlier: Iterable[Problem], jobs: int) -> list[Problem | None]:
    """Only problems of one template can repeat each other, so each template is a task."""
    tasks = defaultdict(list)
    for slot in slots:
        tasks[slot.template.name].append(slot)
    fill = partial(_while_they_last, {problem.variant for problem in earlier})
    results = ordered_map(fill, tasks.values(), workers_for(len(tasks) * _SECONDS_A_TEMPLATE, jobs))
    drawn = dict(zip(tasks, map(iter, results), strict=True))
    return [next(drawn[slot.template.name]) for slot in slots]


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
