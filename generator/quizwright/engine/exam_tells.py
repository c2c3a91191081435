"""What could betray the key among numeric options to a student who has not read the question.

Each tell scores every option, given as whole numbers of the last decimal place. The guess is the
option with the highest score.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import TypeAlias

Tell: TypeAlias = Callable[[Sequence[int]], list[int]]

_PLAINEST_RATIOS = (-1, 2, 10)
_SIMPLE_RATIOS = (*_PLAINEST_RATIOS, 3, 4, 5, 100)


def are_related(first: int, second: int) -> bool:
    """Whether two values differ by a sign flip or a simple ratio."""
    return _whole_ratio(first, second) in _SIMPLE_RATIOS


def relatives(values: Sequence[int]) -> list[int]:
    return _count_ratios(tuple(values))[0]


def close_relatives(values: Sequence[int]) -> list[int]:
    """Counts only sign flips, doubles and shifts of the decimal point."""
    return _count_ratios(tuple(values))[1]


@lru_cache(maxsize=1)
def _count_ratios(values: tuple[int, ...]) -> tuple[list[int], list[int]]:
    simple, plainest = [0] * len(values), [0] * len(values)
    for i, j in combinations(range(len(values)), 2):
        if (ratio := _whole_ratio(values[i], values[j])) in _SIMPLE_RATIOS:
            for counts in (simple, plainest) if ratio in _PLAINEST_RATIOS else (simple,):
                counts[i] += 1
                counts[j] += 1
    return simple, plainest


def _whole_ratio(first: int, second: int) -> int:
    """The larger over the smaller where that is whole, up to rounding; -1 for a flip; else 0."""
    if first * second <= 0:
        return -(first == -second)
    small, large = (first, second) if abs(first) < abs(second) else (second, first)
    ratio = (2 * large + small) // (2 * small)
    error = 2 * abs(large - ratio * small)
    return ratio if error <= ratio + 1 and 8 * error <= abs(small) else 0


def centrality(values: Sequence[int]) -> list[int]:
    """Highest for the option nearest the mean."""
    total = sum(values)
    return [-abs(len(values) * value - total) for value in values]


def crowding(values: Sequence[int]) -> list[int]:
    """Highest for the two options that lie closest together. The values ascend."""
    gaps = [low - high for low, high in pairwise(values)]
    return [gaps[0], *map(max, gaps, gaps[1:]), gaps[-1]]


def grain(value: int) -> int:
    """The largest of 1, 5, 10, 50, 100 and so on that divides the value; 0 for 0."""
    if not value:
        return 0
    power = 1
    while not value % (10 * power):
        power *= 10
    return power if value % (5 * power) else 5 * power


def roundness(values: Sequence[int]) -> list[int]:
    return list(map(grain, values))


def raggedness(values: Sequence[int]) -> list[int]:
    """Highest for the option with the most significant digits."""
    return [len(str(abs(value)).rstrip("0")) for value in values]
