"""A student's problems, from the seed, the quiz and that student's identity alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import floor
from typing import NamedTuple

from quizwright.engine.answers import Number
from quizwright.engine.bank import Library
from quizwright.engine.ids import digest
from quizwright.engine.sets import Slot, deal_cases, fill_slot, fill_slots
from quizwright.engine.template import Template, load
from quizwright.engine.variants import draw_variant
from quizwright.errors import UsageError
from quizwright.model import Problem, WrittenPart
from quizwright.parallel import in_batches
from quizwright.quizzes.definition import Entry, Quiz
from quizwright.quizzes.record import Item, exact_points

_SAMPLES_A_CASE = 3
_PROBLEMS_AT_ONCE = 36
_POINT_STEPS = tuple(Fraction(1, n) for n in (1, 2, 4, 10, 20, 100))
_MOST_DRIFT = Fraction(1, 5)


class Source(NamedTuple):
    """A template as one entry of the quiz uses it."""

    template: Template
    entry: Entry
    gives_zeros: dict[str, bool]
    """For each case that the entry allows, whether most of its keys are 0."""

    @property
    def chance_of_zeros(self) -> Fraction:
        cards = [self.gives_zeros[case] for case in self.template.deck if case in self.gives_zeros]
        return Fraction(sum(cards), len(cards))

    def slot(self, key: tuple[str | int, ...], case: str, position: int) -> Slot:
        entry = self.entry
        style = entry.style or "steps"
        return Slot(self.template, key, style, case, bool(entry.case), entry.inputs, position)


class _Place(NamedTuple):
    slot: Slot
    points: Fraction
    space: float | None

    def item(self, problem: Problem, index: int) -> Item:
        return Item(problem, share_points(self.points, _weights(problem)), self.space, index)


class Dealer:
    def __init__(
        self, quiz: Quiz, seed: int, library: Library, points: tuple[float, ...] = ()
    ) -> None:
        """`points` are a record's, which hold for late students even if a template has changed."""
        self._seed, self._shuffle, self._length = seed, quiz.shuffle, quiz.length
        self._pools: list[list[Source]] = []
        worth = []
        for number, entry in enumerate(quiz.problems, 1):
            try:
                pool = [_source(load(library.entry(name)), entry) for name in entry.pool]
                usual = max(map(_usual_points, pool))
            except UsageError as error:
                raise UsageError(f"Problem {number}: {error}") from None
            self._pools.append(pool)
            worth.append(float(usual) if entry.points is None else entry.points)
        self.points = points or tuple(worth)

    def deal(self, identities: Iterable[str]) -> Iterator[list[Item]]:
        """A version for each. A few are drawn together, for speed alone."""
        for batch in in_batches(identities, -(-_PROBLEMS_AT_ONCE // self._length)):
            versions = [list(self._places((self._seed, identity))) for identity in batch]
            slots = [place.slot for places in versions for place in places]
            taken = [seen for places in versions for seen in [set[str]()] * len(places)]
            problems = iter(fill_slots(slots, taken))
            for identity, places in zip(batch, versions, strict=True):
                items = [place.item(next(problems), at) for at, place in enumerate(places)]
                if self._shuffle:
                    items.sort(key=partial(_shuffled_order, (self._seed, identity)))
                yield items

    def _places(self, key: tuple[int, str]) -> Iterator[_Place]:
        chosen = list(self._choose_templates(key))
        cases = _balanced_cases([source for source, _ in chosen], key)
        seen: Counter[str] = Counter()
        for (source, points), case in zip(chosen, cases, strict=True):
            position = seen[source.template.name]
            seen[source.template.name] += 1
            yield _Place(source.slot((*key, position), case, position), points, source.entry.space)

    def _choose_templates(self, key: tuple[int, str]) -> Iterator[tuple[Source, Fraction]]:
        """From each pool, the templates that this version has used least."""
        used: Counter[str] = Counter()
        for pool, points in zip(self._pools, self.points, strict=True):
            for _ in range(pool[0].entry.count):
                source = min(pool, key=partial(_turn, used, key))
                used[source.template.name] += 1
                yield source, exact_points(points)


def _shuffled_order(key: tuple[int, str], item: Item) -> int:
    return digest(key, "order", item.problem.variant)


def _turn(used: Counter[str], key: tuple[int, str], source: Source) -> tuple[int, int]:
    name = source.template.name
    return used[name], digest(key, "pool", name, used[name])


def _balanced_cases(sources: Sequence[Source], key: tuple[int, str]) -> Iterator[str]:
    """Cases in their decks' proportions, with the same number of zeros for all, give or take one.

    This is systematic sampling: from a random start, add up each problem's chance of zeros, and
    deal zeros wherever the sum passes a whole number.
    """
    level = Fraction(digest(key, "zeros"), 2**64)
    decks: dict[tuple[str, bool], Iterator[str]] = {}
    for source in sources:
        before, level = level, level + source.chance_of_zeros
        zeros, template = floor(level) > floor(before), source.template
        deck = decks.setdefault((template.name, zeros), deal_cases(template, *key, int(zeros)))
        yield next(case for case in deck if source.gives_zeros.get(case) == zeros)


def _source(template: Template, entry: Entry) -> Source:
    """Samples each case, since only the keys tell which give zeros, and pins rule some out."""
    deck, gives_zeros = template.deck, {}
    for case in [entry.case] if entry.case else template.entry.about.cases:
        keys = []
        for sample in range(_SAMPLES_A_CASE):
            variant = draw_variant(template, sample * len(deck) + deck.index(case), entry.inputs)
            if variant.case != case:
                break
            keys += [part.value for part in variant.answers.parts if isinstance(part, Number)]
            gives_zeros[case] = bool(keys) and 2 * keys.count(Fraction(0)) >= len(keys)
    return Source(template, entry, gives_zeros or {entry.case or variant.case: False})


def _usual_points(source: Source) -> int:
    """A point a part, or a written part's rubric. It also tries the entry before any printing."""
    return sum(_weights(fill_slot(source.slot((), next(iter(source.gives_zeros)), 0))))


def _weights(problem: Problem) -> tuple[int, ...]:
    return tuple(part.points if isinstance(part, WrittenPart) else 1 for part in problem.parts)


def share_points(points: Fraction, weights: Sequence[int]) -> tuple[Fraction, ...]:
    """The roundest shares that add up exactly and stay within a fifth of their proportions."""
    exact = tuple(points * weight / sum(weights) for weight in weights)
    if all(4 % share.denominator == 0 for share in exact):
        return exact
    for step in (step for step in _POINT_STEPS if points % step == 0):
        shares = _in_steps(exact, step)
        if all(abs(a - b) <= _MOST_DRIFT * b for a, b in zip(shares, exact, strict=True)):
            break
    return shares


def _in_steps(exact: Sequence[Fraction], step: Fraction) -> tuple[Fraction, ...]:
    """The largest remainders are rounded up, and of equal ones the later parts'."""
    spare = sum(share % step for share in exact) // step
    raised = sorted(range(len(exact)), key=lambda n: (-(exact[n] % step), -n))[:spare]
    return tuple(step * (share // step + (n in raised)) for n, share in enumerate(exact))
