"""What could betray the key among numeric options to a student who has not read the question.

Each tell scores every option, given as whole numbers of the last decimal place. The guess is the
option with the highest score.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import TypeAlias

Tell: TypeAlias = Callable[[Sequence[int]], list[int]]

SIMPLE_RATIOS = (2, 3, 4, 5, 10, 100)


def are_related(first: int, second: int) -> bool:
    """Whether two values differ by a sign flip or, up to rounding, by a simple ratio."""
    if first * second <= 0:
        return first == -second
    small, large = (first, second) if abs(first) < abs(second) else (second, first)
    ratio = (2 * large + small) // (2 * small)
    return ratio in SIMPLE_RATIOS and 2 * abs(large - ratio * small) <= min(
        ratio + 1, abs(small) // 8
    )


def relatives(values: Sequence[int]) -> list[int]:
    counts = [0] * len(values)
    for i, j in combinations(range(len(values)), 2):
        if are_related(values[i], values[j]):
            counts[i] += 1
            counts[j] += 1
    return counts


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
