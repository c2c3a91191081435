"""Four wrong values around a numeric key, placed so that the set does not betray it.

Values are whole numbers of the last decimal place. Exam IDs vouch for the options, so any change
to what is drawn here retires every exam ID of a calculation.
"""

from collections.abc import Sequence
from typing import NamedTuple

from quizwright.engine.draws import Draws
from quizwright.engine.exam_profile import KeyProfile
from quizwright.engine.exam_tells import are_related, crowding, grain, relatives, roundness

OPTION_COUNT = 5
_WRONG = OPTION_COUNT - 1
# Two units clear the widest marking band.
_LEAST_GAP = 2
_TELLS = (relatives, crowding, roundness)
_MOST_LAYOUTS = 5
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
    wishes = [(tell, rng.chance(1, OPTION_COUNT), rng.integer(0, 59)) for tell in _TELLS]
    best, fewest = [], 3 * len(wishes)
    for attempt in range(_MOST_LAYOUTS):
        layout = _Layout(quantity, place, rng)
        values = layout.complete(offers_zero, _WRONG - (attempt + 1) // 2)
        misses = sum(
            1 if wish else 2
            for tell, wish, toss in wishes
            if _stands_out(tell(values), place, toss) != wish
        )
        if misses < fewest:
            best, fewest = values, misses
        if not misses:
            break
    return best


def _stands_out(scores: list[int], place: int, toss: int) -> bool:
    return scores[place] == max(scores) and not toss % scores.count(scores[place])


def _offers_zero(quantity: Quantity, rng: Draws) -> bool:
    """Where 0 can be the key, it is a wrong option four times as often."""
    if abs(quantity.key) < _LEAST_GAP or not quantity.lowest <= 0 <= quantity.highest:
        return False
    return rng.chance(_WRONG * quantity.profile.zero, quantity.profile.nonzero)


def _draw_place(quantity: Quantity, offers_zero: bool, rng: Draws) -> int | None:
    """How many options lie below the key."""
    key, profile = quantity.key, quantity.profile
    fewest = max(_WRONG - (quantity.highest - key) // _LEAST_GAP, int(offers_zero and key > 0))
    most = min((key - quantity.lowest) // _LEAST_GAP, _WRONG - (offers_zero and key < 0))
    if fewest > most:
        return None
    if not key and rng.chance(1, 2):
        # A wrong 0 keeps positive keys from A and negative ones from E. This makes up for it.
        return fewest if rng.chance(profile.positive, profile.nonzero) else most
    return rng.integer(fewest, most)


class _Layout:
    """One attempt at filling both sides of the key."""

    def __init__(self, quantity: Quantity, place: int, rng: Draws) -> None:
        self.quantity, self.key, self.rng = quantity, quantity.key, rng
        self.values = [quantity.key]
        self.room = [place, _WRONG - place]

    def complete(self, offers_zero: bool, most_mistakes: int) -> list[int]:
        if offers_zero:
            self._add(0, _LEAST_GAP)
        self._add_mistakes(most_mistakes)
        for attempt in range(_MOST_FILLER_TRIES):
            if len(self.values) == OPTION_COUNT:
                return sorted(self.values)
            if value := self._filler(attempt):
                self._add(value, max(_LEAST_GAP, self._reach(value) // 5))
        return self._packed()

    def _add(self, value: int, gap: int) -> bool:
        side = value > self.key
        if not (self.room[side] and self.quantity.lowest <= value <= self.quantity.highest):
            return False
        for other in self.values:
            if -gap < value - other < gap:
                return False
        self.room[side] -= 1
        self.values.append(value)
        return True

    def _add_mistakes(self, most: int) -> None:
        mistakes = self.quantity.mistakes
        if len(mistakes) > 1 and self.rng.chance(1, 2):
            mistakes = self.rng.shuffled(mistakes)
        for value in mistakes:
            if len(self.values) <= most:
                self._add(value, _LEAST_GAP)

    def _reach(self, value: int) -> int:
        """How far apart options lie around here: as far as the mistakes do, within reason."""
        size = abs(value) or self.quantity.typical
        nearest = min(
            [abs(wrong - self.key) for wrong in self.quantity.mistakes], default=size // 4
        )
        return max(min(nearest, size // 2), size // 20, 2 * _LEAST_GAP)

    def _filler(self, attempt: int) -> int:
        """Mostly grown from a wrong option, since the mistakes have all grown from the key."""
        rng, key = self.rng, self.key
        anchor = rng.pick([key, *(value for value in self.values[1:] * 2 if value)])
        related = [value for value in self.values[1:] if are_related(value, key)]
        if related and anchor != key and rng.chance(2, 3):
            # The same slip again, or undone, gives a wrong option relatives of its own.
            top, bottom = rng.shuffled((rng.pick(related), key))
            return _nearest(anchor * top, bottom)
        if anchor and self.quantity.profile.negative and rng.chance(1, 5):
            return -anchor
        upward = rng.integer(1, sum(self.room)) > self.room[0]
        if anchor != key and (anchor > key) != upward:
            anchor = max(self.values) if upward else min(self.values)
        elif rng.chance(1, 2):
            upward = not upward
        reach = self._reach(anchor)
        distance = rng.integer(reach // 2, 3 * reach // 2)
        step = grain(rng.pick([key, *self.values])) or grain(self.quantity.typical)
        while step > 1 and step * (1 + attempt // 6) > 2 * reach:
            step //= 2 if str(step)[0] == "1" else 5
        return step * _nearest(anchor + (distance if upward else -distance), step)

    def _packed(self) -> list[int]:
        """Evenly spaced values, for when the bounds are too tight for anything else."""
        quantity, key = self.quantity, self.key
        below = self.room[0] + sum(value < key for value in self.values)
        spans = ((key - quantity.lowest, below), (quantity.highest - key, _WRONG - below))
        gap = min(self._reach(key), *(span // count for span, count in spans if count))
        return [key + gap * (place - below) for place in range(OPTION_COUNT)]


def _nearest(top: int, bottom: int) -> int:
    return (2 * top + bottom) // (2 * bottom)
