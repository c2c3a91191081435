"""Sets of distinct problems, the same for a seed whatever the format or the number of workers."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice, tee
from typing import NamedTuple, TypeVar

from quizwright.engine.ids import STREAM_NUMBERS, digest
from quizwright.engine.problems import make_problem
from quizwright.engine.template import Template
from quizwright.engine.variants import Variant, draw_variant
from quizwright.errors import UsageError
from quizwright.model import Problem, Style
from quizwright.parallel import in_batches, ordered_map

Rendered = TypeVar("Rendered")

SECONDS_A_PROBLEM = 0.0007
"""About what one takes to draw, for judging whether workers will pay."""
_TRIES_IN_DEALT_CASE = 30
_MOST_TRIES = 400
_MOST_PINNED_TRIES = 60
_BATCH, _LONE_BATCH = 64, 24


class Slot(NamedTuple):
    """A place for one problem. `key` alone seeds it, so no slot disturbs another."""

    template: Template
    key: tuple[str | int, ...]
    style: Style
    case: str
    insist_on_case: bool = False
    """Otherwise a case that has run out of variants gives way to the others."""
    pins: Mapping[str, object] = {}
    position: int = 0
    """How many problems of this template come before it."""


def fill_slot(slot: Slot, taken: Container[str] = ()) -> Problem:
    """The slot's first problem whose `variant` is not taken."""
    return _first_problem(slot, _draw(slot, 0), taken)


def fill_slots(slots: Sequence[Slot], taken: Sequence[set[str]]) -> list[Problem]:
    """Like `fill_slot` for each in turn, with its own set, to which it adds its variant.

    Working template by template, and drawing for all before wording any, suits the processor's
    cache. The order matters only within a template.
    """
    order = sorted(range(len(slots)), key=lambda at: slots[at].template.name)
    problems = {}
    for at, first in [(at, _draw(slots[at], 0)) for at in order]:
        problems[at] = _first_problem(slots[at], first, taken[at])
        taken[at].add(problems[at].variant)
    return [problems[at] for at in range(len(slots))]


def _draw(slot: Slot, attempt: int) -> Variant:
    template, deck = slot.template, slot.template.deck
    number = digest(template.name, slot.key, attempt) % (STREAM_NUMBERS - len(deck))
    if slot.insist_on_case or attempt < _TRIES_IN_DEALT_CASE:
        number += deck.index(slot.case) - number % len(deck)
    variant = draw_variant(template, number, slot.pins)
    if slot.insist_on_case and variant.case != slot.case:
        raise UsageError(f"The pinned inputs give the case '{variant.case}', not '{slot.case}'.")
    return variant


def _first_problem(slot: Slot, first: Variant, taken: Container[str]) -> Problem:
    for attempt in range(_MOST_PINNED_TRIES if slot.pins else _MOST_TRIES):
        variant = _draw(slot, attempt) if attempt else first
        if variant.identity not in taken and (problem := make_problem(variant, slot.style)):
            return problem
    if slot.style == "exam" and not slot.position:
        raise UsageError(f"Exam style finds nothing to ask in {_described(slot)}.")
    raise UsageError(
        f"Found only {slot.position:,} distinct variants of {_described(slot)}. "
        "Ask for fewer, or pick more templates."
    )


def deal_cases(template: Template, *key: str | int) -> Iterator[str]:
    """The template's cases without end, each round a reshuffled deck, so the mix is no accident."""
    for deal in range(STREAM_NUMBERS):
        order = sorted(range(len(template.deck)), key=partial(digest, template.name, key, deal))
        yield from (template.deck[card] for card in order)


def template_slots(
    template: Template,
    seed: int,
    style: Style,
    case: str | None = None,
    pins: Mapping[str, object] | None = None,
) -> Iterator[Slot]:
    for position, dealt in enumerate(deal_cases(template, seed)):
        yield Slot(
            template, (seed, position), style, case or dealt, bool(case), pins or {}, position
        )


def mixed_slots(
    templates: Sequence[Template], count: int, seed: int, style: Style, case: str | None = None
) -> Iterator[Slot]:
    """`count` slots that take the templates in turn, in an order that the seed decides."""
    in_turn = sorted(templates, key=lambda template: digest(seed, template.name))
    rounds = zip(*(template_slots(t, seed, style, case) for t in in_turn), strict=True)
    return islice((slot for turn in rounds for slot in turn), count)


def bank_slots(
    templates: Sequence[Template], variants: int, seed: int, style: Style, case: str | None = None
) -> Iterator[Slot]:
    """`variants` slots of each template, one template after another."""
    for template in templates:
        yield from islice(template_slots(template, seed, style, case), variants)


def render_distinct(
    slots: Iterable[Slot], render: Callable[[Problem], Rendered], workers: int = 1
) -> Iterator[Rendered]:
    """Fill the slots with no variant repeated, and render each problem where it was drawn."""
    taken: set[str] = set()
    ours, theirs = tee(in_batches(slots, _BATCH if workers > 1 else _LONE_BATCH))
    results = ordered_map(partial(_fill_and_render, render, set()), theirs, workers)
    with closing(results):
        for slot, (variant, rendered) in zip(
            chain.from_iterable(ours), chain.from_iterable(results), strict=True
        ):
            # A worker knows only what it has drawn itself, so the rare repeat is drawn again here.
            if variant in taken:
                [(variant, rendered)] = _fill_and_render(render, taken, [slot])
            taken.add(variant)
            yield rendered


def _fill_and_render(
    render: Callable[[Problem], Rendered], taken: set[str], slots: list[Slot]
) -> list[tuple[str, Rendered]]:
    problems = fill_slots(slots, [taken] * len(slots))
    return [(problem.variant, render(problem)) for problem in problems]


def _described(slot: Slot) -> str:
    case = f" in the case '{slot.case}'" if slot.insist_on_case else ""
    return f"'{slot.template.name}'{case}{' with these inputs' if slot.pins else ''}"
