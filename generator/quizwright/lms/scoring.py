"""The marking rule of `quizwright.marking`, in the terms that an LMS takes."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from quizwright.exact import fixed, rounded, units
from quizwright.marking import band, mark_choice
from quizwright.model import ChoicePart, NumberPart, Part, WrittenPart

# Two bands can overlap only if their centers are this close, in units of the last place.
_NEAR = 3
_FULL, _NONE = Fraction(1), Fraction(0)


class Target(NamedTuple):
    """A band as ASCII decimals, with what a student who lands in it is told."""

    center: str
    margin: str
    feedback: str = ""


def points(parts: Iterable[Part]) -> int:
    return sum(part.points if isinstance(part, WrittenPart) else 1 for part in parts)


def key_target(part: NumberPart) -> Target:
    return _target(part.answer, part.decimals)


def key_edges(part: NumberPart) -> tuple[str, str]:
    return _printed_edges(*part.answer.as_integer_ratio(), part.decimals)


def mistake_targets(part: NumberPart) -> list[Target]:
    """For a grader that tries the key and then these, and stops at the first hit.

    Where two mistakes' bands overlap, each one's own printed value comes first.
    """
    decimals, mistakes = part.decimals, part.mistakes
    values = [(mistake.value, mistake.feedback) for mistake in mistakes]
    centers = [units(mistake.value, decimals) for mistake in mistakes]
    if any(abs(one - other) < _NEAR for one, other in combinations(centers, 2)):
        values = [(rounded(value, decimals), feedback) for value, feedback in values] + values
    targets = (_target(value, decimals, feedback) for value, feedback in values)
    return list(dict.fromkeys(targets))


def option_credits(part: ChoicePart) -> list[Fraction]:
    """What picking each option adds to the part's credit, which is then floored at 0."""
    if not part.multiple:
        return [_FULL if option.correct else _NONE for option in part.options]
    correct = part.correct
    return [
        mark_choice(part, [index]).credit
        if option.correct
        else mark_choice(part, [*correct, index]).credit - 1
        for index, option in enumerate(part.options)
    ]


def _target(value: Fraction, decimals: int, feedback: str = "") -> Target:
    return Target(*_printed_band(*value.as_integer_ratio(), decimals), feedback)


@lru_cache(maxsize=16_384)
def _printed_band(numerator: int, denominator: int, decimals: int) -> tuple[str, str]:
    """Values recur throughout a bank, and integers hash far faster than a Fraction."""
    center, margin = band(Fraction(numerator, denominator), decimals)
    return fixed(center, decimals), fixed(margin, decimals + 1)


@lru_cache(maxsize=16_384)
def _printed_edges(numerator: int, denominator: int, decimals: int) -> tuple[str, str]:
    center, margin = band(Fraction(numerator, denominator), decimals)
    return fixed(center - margin, decimals + 1), fixed(center + margin, decimals + 1)
