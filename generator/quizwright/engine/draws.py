"""Random draws that come out the same on every platform and numpy version."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from numpy.random import PCG64
from sympy import Rational

from quizwright.exact import parse_exact

Item = TypeVar("Item")


@lru_cache(maxsize=4096, typed=True)
def exact(number: str | int) -> Rational:
    """An exact number from a whole number or from text such as "0.45" or "19/90"."""
    if isinstance(number, float):
        raise TypeError(f'{number} is a float, which is not exact; write "{number}" in quotes')
    value = parse_exact(str(number))
    return Rational(value.numerator, value.denominator)


@lru_cache(maxsize=1024)
def exacts(numbers: str) -> tuple[Rational, ...]:
    """Exact numbers from text such as "0.5 2 10"."""
    return tuple(map(exact, numbers.split()))


@lru_cache(maxsize=1024, typed=True)
def _grid(low: str | int, high: str | int, step: str | int) -> tuple[Rational, Rational, int]:
    start, gap = exact(low), exact(step)
    if gap <= 0 or exact(high) < start:
        raise ValueError(f"there is no number from {low} to {high} in steps of {step}")
    return start, gap, int((exact(high) - start) / gap)


class Draws:
    """One problem's own random stream.

    Only the raw output of the bit generator is used: numpy promises no more across versions.
    """

    def __init__(self, seed: int) -> None:
        self._bits = PCG64(seed)
        self._unused: list[int] = []

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if high < low:
            raise ValueError(f"there is no whole number from {low} to {high}")
        if not self._unused:
            self._unused = self._bits.random_raw(32).tolist()
        return low + (self._unused.pop() * (high - low + 1) >> 64)

    def number(self, low: str | int, high: str | int, step: str | int = 1) -> Rational:
        """An exact number on a grid, ends included: `number("0.1", "0.9", step="0.05")`."""
        start, gap, last = _grid(low, high, step)
        return start + gap * self.integer(0, last)

    def sign(self) -> int:
        return 2 * self.integer(0, 1) - 1

    def chance(self, times: int, out_of: int) -> bool:
        return self.integer(1, out_of) <= times

    def pick(self, items: Sequence[Item]) -> Item:
        if not items:
            raise ValueError("there is nothing to pick from")
        return items[self.integer(0, len(items) - 1)]

    def weighted(self, weights: Mapping[Item, int]) -> Item:
        return self.pick([item for item, weight in weights.items() for _ in range(weight)])

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """`count` different items, in random order."""
        if isinstance(items, set | frozenset):
            raise TypeError("a set has no fixed order, so it cannot be drawn from; sort it first")
        pool = list(items)
        if count > len(pool):
            raise ValueError(f"cannot draw {count} different items from {len(pool)}")
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(count)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.sample(items, len(items))
