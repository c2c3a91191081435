"""Four wrong values around a numeric key, placed so that the set does not betray it.

Values are whole numbers of the last decimal place. Exam IDs vouch for the options, so any change
to what is drawn here retires every exam ID of a calculation.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from quizwright.engine import exam_tells as tells
from quizwright.engine.draws import Draws
from quizwright.engine.exam_profile import KeyProfile
from quizwright.engine.exam_tells import Tell, are_related, grain

OPTION_COUNT = 5
_WRONG = OPTION_COUNT - 1
# Two units clear the widest marking band.
_LEAST_GAP = 2
# Each tell's weight, and how many times in ten the key is to lead by it at each place. The odds
# are higher where a lead is usually shared, so that each tell picks the key one time in five.
_TELLS: dict[Tell, tuple[int, tuple[int, ...]]] = {
    tells.relatives: (4, (2,) * OPTION_COUNT),
    tells.close_relatives: (4, (2,) * OPTION_COUNT),
    tells.roundness: (3, (3,) * OPTION_COUNT),
    tells.raggedness: (2, (4,) * OPTION_COUNT),
    tells.crowding: (2, (4,) * OPTION_COUNT),
    tells.centrality: (2, (0, 2, 6, 2, 0)),
}
_HUB_TELLS = {tells.relatives, tells.close_relatives}
# The most mistakes in each successive layout. They all point at the key, so fewer hide it better.
_MISTAKES_BY_LAYOUT = (4, 3, 2, 2, 2, 1, 1, 1, 0)
_MOST_FILLER_TRIES = 24


class Quantity(NamedTuple):
    key: int
    mistakes: Sequence[int]
    """The most instructive first."""
    lowest: int
    highest: int
    typical: int
    profile: KeyProfile


def option_values(quantity: Quantity, rng: Draws) -> list[int] | None:
    """Five ascending values, the key among them; None if the bounds leave no room.

    The key should stand out by each tell one time in five, no more and no less. So whether it
    does is drawn first, and of a few layouts the one that comes nearest to that is taken.
    """
    offers_zero = _offers_zero(quantity, rng)
    place = _draw_place(quantity, offers_zero, rng)
    if place is None:
        return None
    hub_luck = rng.integer(0, 9)
    wished = {
        tell
        for tell, (_, odds) in _TELLS.items()
        if (hub_luck if tell in _HUB_TELLS else rng.integer(0, 9)) < odds[place]
    }
    layouts: list[tuple[int, list[int]]] = []
    betrayals: set[Tell] = set()
    for patience, most_mistakes in enumerate(_MISTAKES_BY_LAYOUT):
        values = _Layout(quantity, place, betrayals, rng).complete(offers_zero, most_mistakes)
        standing = {tell for tell in _TELLS if _leads(tell(values), place, tell in wished)}
        # To stand out when it should not is twice as bad as the reverse.
        misses = sum(_TELLS[tell][0] // (1 + (tell in wished)) for tell in standing ^ wished)
        layouts.append((misses, values))
        betrayals |= standing - wished
        if not misses or (patience and standing <= wished) or misses < patience - 1:
            break
    return min(layouts, key=itemgetter(0))[1]


def _leads(scores: list[int], place: int, is_wished: bool) -> bool:
    """A lead that nearly all the options share says nothing, so it suits either wish."""
    best = max(scores)
    return scores[place] == best and (is_wished or scores.count(best) < _WRONG)


def _offers_zero(quantity: Quantity, rng: Draws) -> bool:
    """Wrong four times as often as right would be even. Five allows for the small sample."""
    if abs(quantity.key) < _LEAST_GAP or not quantity.lowest <= 0 <= quantity.highest:
        return False
    return rng.chance(OPTION_COUNT * quantity.profile.zero, quantity.profile.nonzero)


def _draw_place(quantity: Quantity, offers_zero: bool, rng: Draws) -> int | None:
    """How many options lie below the key."""
    key, profile = quantity.key, quantity.profile
    fewest = max(_WRONG - (quantity.highest - key) // _LEAST_GAP, int(offers_zero and key > 0))
    most = min((key - quantity.lowest) // _LEAST_GAP, _WRONG - (offers_zero and key < 0))
    if fewest > most:
        return None
    if key:
        return rng.integer(fewest, most)
    # Around a key of 0, most options take the sign that a student would expect: the mistakes'.
    # That also makes up for a wrong 0, which keeps positive keys from A and negative ones from E.
    lean = sum((value > 0) - (value < 0) for value in quantity.mistakes)
    is_upward = lean > 0 if lean else rng.chance(profile.positive, profile.nonzero)
    against = rng.pick((0, 0, 0, 0, 0, 0, 1, 2))
    return min(max(against if is_upward else _WRONG - against, fewest), most)


class _Layout:
    """One attempt at filling both sides of the key. `betrayals` gave it away in earlier ones."""

    def __init__(self, quantity: Quantity, place: int, betrayals: set[Tell], rng: Draws) -> None:
        self.quantity, self.key, self.rng = quantity, quantity.key, rng
        self.betrayals = betrayals
        self.values = [quantity.key]
        self.room = [place, _WRONG - place]

    def complete(self, offers_zero: bool, most_mistakes: int) -> list[int]:
        if offers_zero:
            self._add(0)
        if self.key and tells.roundness in self.betrayals:
            self._add_round_rivals()
        self._add_mistakes(most_mistakes)
        for attempt in range(_MOST_FILLER_TRIES):
            if len(self.values) == OPTION_COUNT:
                return sorted(self.values)
            value = self._filler(attempt)
            if self._has_plausible_sign(value):
                self._add_filler(value)
        return self._packed()

    def _has_plausible_sign(self, filler: int) -> bool:
        """A student often knows the key's sign, so few options go against it."""
        if filler * self.key >= 0:
            return True
        if filler < 0 and not self.quantity.profile.negative:
            return False
        is_first = all(value * self.key >= 0 for value in self.values)
        return is_first or abs(self.key) < OPTION_COUNT * _LEAST_GAP

    def _add(self, value: int, gap: int = _LEAST_GAP) -> bool:
        side = value > self.key
        if not (self.room[side] and self.quantity.lowest <= value <= self.quantity.highest):
            return False
        for other in self.values:
            if -gap < value - other < gap:
                return False
        self.room[side] -= 1
        self.values.append(value)
        return True

    def _add_filler(self, value: int) -> bool:
        """At least 2% from the others, so that rounding along the way cannot land on it."""
        return bool(value) and self._add(value, max(_LEAST_GAP, self._reach(value) // 3))

    def _add_round_rivals(self) -> None:
        """A rounder value than the key if one lies near, or else two as round."""
        key, same, reach = self.key, grain(self.key), self._reach(self.key)
        rounder = 10 ** len(str(same))
        for direction in self.rng.shuffled((-1, 1)):
            value = rounder * _nearest(key + direction * max(reach, rounder // 2), rounder)
            if abs(value - key) <= abs(key) and self._add_filler(value):
                return
        stride = same * max(reach // (2 * same), 1)
        rivals = (key + stride * steps for steps in self.rng.shuffled((-3, -2, -1, 1, 2, 3, 4)))
        _add_some(self._add_filler, (value for value in rivals if value * key > 0), 2)

    def _add_mistakes(self, most: int) -> None:
        mistakes = self.quantity.mistakes
        if len(mistakes) > 1 and self.rng.chance(1, 2):
            mistakes = self.rng.shuffled(mistakes)
        _add_some(self._add, mistakes, most)

    def _reach(self, value: int) -> int:
        """How far apart options lie around here: as far as the mistakes do, within reason."""
        size = abs(value) or self.quantity.typical
        if not (self.key and self.quantity.mistakes):
            return max(size // 3, 2 * _LEAST_GAP)
        nearest = min(abs(wrong - self.key) for wrong in self.quantity.mistakes)
        return max(min(nearest * size // abs(self.key), size // 2), size // 15, 2 * _LEAST_GAP)

    def _filler(self, attempt: int) -> int:
        """Mostly grown from a wrong option, since the mistakes have all grown from the key."""
        rng, key = self.rng, self.key
        anchor = rng.pick([key, *(value for value in self.values[1:] * 2 if value)])
        related = [value for value in self.values[1:] if are_related(value, key)]
        insists = attempt < _MOST_FILLER_TRIES // 3 and self.betrayals & _HUB_TELLS
        if related and (insists or (anchor != key and rng.chance(2, 3))):
            # The same slip again, or undone, gives a wrong option relatives of its own.
            ratio = rng.pick(((rng.pick(related), key), (1, 2), (1, 2), (1, 10)))
            anchor, (top, bottom) = rng.pick(related) if insists else anchor, rng.shuffled(ratio)
            return _nearest(anchor * top, bottom)
        if anchor and self.quantity.profile.negative and rng.chance(1, 5):
            return -anchor
        upward = rng.integer(1, sum(self.room)) > self.room[0]
        if anchor != key and (anchor > key) != upward:
            anchor = max(self.values) if upward else min(self.values)
        elif anchor != key and rng.chance(1, 2):
            upward = not upward
        return self._neighbor(anchor, 1 if upward else -1, attempt)

    def _neighbor(self, anchor: int, direction: int, attempt: int) -> int:
        """A value near the anchor, as round as the key or another option, where there is room."""
        rng, reach = self.rng, self._reach(anchor)
        step = grain(rng.pick([self.key, *self.values]) or self.key or self.quantity.typical)
        while step > 1 and step * (1 + attempt // 6) > 2 * reach:
            step //= 2 if str(step)[0] == "1" else 5
        value = step * _nearest(anchor + direction * rng.integer(reach // 2, 3 * reach // 2), step)
        return value + direction * step if grain(value) > step and rng.chance(2, 3) else value

    def _packed(self) -> list[int]:
        """Evenly spaced values, for when the bounds are too tight for anything else."""
        quantity, key = self.quantity, self.key
        below = self.room[0] + sum(value < key for value in self.values)
        spans = ((key - quantity.lowest, below), (quantity.highest - key, _WRONG - below))
        gap = min(self._reach(key), *(span // count for span, count in spans if count))
        if toward_zero := (below if key > 0 else _WRONG - below) * bool(key):
            gap = min(gap, max(abs(key) // toward_zero, _LEAST_GAP))
        return [key + gap * (place - below) for place in range(OPTION_COUNT)]


def _add_some(add: Callable[[int], bool], values: Iterable[int], most: int) -> None:
    for value in values:
        if most and add(value):
            most -= 1


def _nearest(top: int, bottom: int) -> int:
    return (2 * top + bottom) // (2 * bottom)
