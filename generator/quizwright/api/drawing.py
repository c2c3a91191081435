"""Problems as Python objects."""

from collections.abc import Mapping
from typing import get_args

from quizwright import limits
from quizwright.api.arguments import Banks, Picks, path_list, pick_list, seed_or_fresh
from quizwright.engine.bank import Library
from quizwright.engine.ids import parse_id
from quizwright.engine.problems import problem_from_id
from quizwright.engine.sets import fill_slot, mixed_slots, render_distinct, template_slots
from quizwright.engine.template import Template, load
from quizwright.errors import UsageError, require_choice
from quizwright.model import Problem, Style


def show(
    target: str,
    inputs: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    style: Style = "steps",
    case: str | None = None,
    banks: Banks = (),
) -> Problem:
    """The problem that an ID names, or one drawn from a template with some `inputs` pinned."""
    library, name = Library(path_list(banks)), target.strip().lower()
    if name not in library:
        if problem_id := parse_id(name):
            if inputs or case or (style == "exam" != problem_id.style):
                raise UsageError("An ID fixes the whole problem. Name its template to change it.")
            if problem_id.template in library or any(map(str.isdigit, name[-10:])):
                return problem_from_id(load(library.entry(problem_id.template)), problem_id)
        template, _, token = name.rpartition("-")
        if template in library and any(map(str.isdigit, token)):
            raise UsageError(f"{target} is mistyped: an ID ends in ten letters and digits.")
        library.entry(name)
    (loaded,) = pick_templates([name], style, case, banks)
    return fill_slot(next(template_slots(loaded, seed_or_fresh(seed), style, case, inputs)))


def generate(
    picks: Picks = (),
    count: int = 10,
    *,
    seed: int | None = None,
    style: Style = "steps",
    case: str | None = None,
    banks: Banks = (),
) -> list[Problem]:
    """Distinct problems spread over the picked templates and tags."""
    limits.require_count(count, limits.BANK_PROBLEMS, "problems")
    templates = pick_templates(picks, style, case, banks)
    slots = mixed_slots(templates, count, seed_or_fresh(seed), style, case)
    return list(render_distinct(slots, lambda problem: problem))


def was_drawn(problem: Problem, pins: Mapping[str, object], banks: Banks) -> bool:
    """Whether the seed chose anything: an input with no pin or default, or exam options."""
    if problem.style == "exam":
        return True
    (template,) = pick_templates([problem.template], "steps", None, banks)
    given = {name: pin for name, pin in pins.items() if name in template.schema.names}
    return template.schema.complete(template.schema.read(given)) is None


def pick_templates(picks: Picks, style: Style, case: str | None, banks: Banks) -> list[Template]:
    require_choice("style", style, get_args(Style))
    return [load(e) for e in Library(path_list(banks)).pick(pick_list(picks), style, case)]
