"""A sheet as one HTML file. A complete sheet also carries the interactive practice page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from quizwright.figures.render import to_svg
from quizwright.model import Problem
from quizwright.parallel import map_beside
from quizwright.plot import Axis, Plot
from quizwright.sheets.document import ALL_SECTIONS, Section, Sheet, with_hints
from quizwright.sheets.html_assets import environment
from quizwright.sheets.html_data import Catalog, Entry, entry_of

_BATCH = 12
# The frame leaves gaps for megabytes that are already encoded. Escaped text cannot make one.
_GAP = re.compile(r"<!--gap:(\w+)-->")


class _Place(NamedTuple):
    problem: Problem
    number: int | None = None
    """A spare has none."""
    hint: str = ""


class Page:
    """The problems are typeset as they arrive, in `helpers` other processes if there are any.

    `spares` are further problems of the same templates, which only a complete page offers.
    """

    def __init__(
        self,
        problems: Iterable[Problem],
        spares: Iterable[Problem] = (),
        sections: tuple[Section, ...] = ALL_SECTIONS,
        helpers: int = 0,
    ) -> None:
        self._catalog = Catalog()
        self._items: dict[str, list[bytes]] = defaultdict(list)
        places = _places(problems, spares if sections == ALL_SECTIONS else ())
        typeset = map_beside(partial(_typeset, sections), places, helpers, _BATCH, _warm_up)
        with closing(typeset):
            for items, entry in typeset:
                if entry:
                    self._catalog.add(entry)
                for section, item in items.items():
                    self._items[section].append(item)

    def render(self, sheet: Sheet) -> bytes:
        """`sheet` has the same problems and sections."""
        is_complete = sheet.sections == ALL_SECTIONS
        frame = environment().get_template("practice.html.j2" if is_complete else "sheet.html.j2")
        text = frame.render(title=sheet.title, sheet=sheet, sections=sheet.shown_sections)
        fillings = self._items | {"problems": [self._catalog.embedded(len(sheet.problems))]}
        first, *rest = _GAP.split(text)
        pieces = [first.encode()]
        for gap, after in zip(rest[::2], rest[1::2], strict=True):
            pieces += *fillings[gap], after.encode()
        return b"".join(pieces)


def _places(problems: Iterable[Problem], spares: Iterable[Problem]) -> Iterator[_Place]:
    for number, problem, hint in with_hints(enumerate(problems, 1)):
        yield _Place(problem, number, hint)
    yield from map(_Place, spares)


def _warm_up() -> None:
    """What a helper can do while the first problem is still to come."""
    _macros()
    to_svg(Plot(Axis(ascii_lowercase, -1, 1), Axis(digits, -1, 1), ()))


def _macros() -> Any:
    return environment().get_template("items.html.j2").module


def _typeset(sections: tuple[Section, ...], place: _Place) -> tuple[dict[str, bytes], Entry | None]:
    """One problem's item in each section, and its entry for the page's script."""
    problem, number, hint = place
    is_complete, macros = sections == ALL_SECTIONS, _macros()
    shown = (*sections, "hints") if is_complete else sections
    items = {
        name: macros.item(name, number, problem, shown, hint).encode() for name in shown if number
    }
    # A solution's figures only illustrate it, and drawing them for every spare is slow.
    return items, entry_of(problem, illustrated=bool(number)) if is_complete else None
