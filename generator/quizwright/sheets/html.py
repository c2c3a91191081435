"""A sheet as one HTML file. A complete sheet also carries the interactive practice page."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from quizwright.model import Problem
from quizwright.parallel import ordered_map, workers_for
from quizwright.sheets.document import ALL_SECTIONS, Sheet
from quizwright.sheets.html_assets import environment
from quizwright.sheets.html_data import Catalog, details

_SECONDS_A_PROBLEM = 0.002
_BATCH = 8


class _Place(NamedTuple):
    problem: Problem
    number: int | None = None
    """A spare has none."""
    first_with_hint: int | None = None


def render_html(sheet: Sheet, jobs: int = 1) -> str:
    is_complete = sheet.sections == ALL_SECTIONS
    places = [*_numbered(sheet.problems), *map(_Place, sheet.spares if is_complete else ())]
    typeset = partial(_typeset, list(sheet.shown_sections), is_complete)
    workers = workers_for(len(places) * _SECONDS_A_PROBLEM, jobs)
    catalog, items = Catalog(), defaultdict(list)
    with closing(ordered_map(typeset, places, workers, _BATCH)) as results:
        for (own_items, own_details), place in zip(results, places, strict=True):
            catalog.add(place.problem, own_details)
            for section, item in own_items.items():
                items[section].append(item)
    template = environment().get_template("practice.html.j2" if is_complete else "sheet.html.j2")
    return template.render(
        title=sheet.title,
        sheet=sheet,
        sections=sheet.shown_sections,
        items=items,
        problems_json=catalog.embedded(len(sheet.problems)) if is_complete else None,
    )


def _numbered(problems: tuple[Problem, ...]) -> Iterator[_Place]:
    first_with_hint: dict[str, int] = {}
    for number, problem in enumerate(problems, 1):
        yield _Place(problem, number, first_with_hint.setdefault(problem.hint, number))


def _typeset(
    sections: list[str], is_complete: bool, place: _Place
) -> tuple[dict[str, Markup], str]:
    """One problem's item in each section, and its details for the page's script."""
    problem, number, first_with_hint = place
    macros: Any = environment().get_template("items.html.j2").module
    items = {
        section: macros.item(section, number, problem, sections, first_with_hint)
        for section in sections
        if number and section != "reference"
    }
    # A solution's figures only illustrate it, and drawing them for every spare is slow.
    return items, details(problem, illustrated=bool(number)) if is_complete else ""
