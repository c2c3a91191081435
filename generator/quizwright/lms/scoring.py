"""The marking rule of `quizwright.marking`, in the terms that an LMS takes."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from quizwright.exact import fixed_units, rounded, units
from quizwright.marking import band_units, mark_choice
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
    center, margin = band_units(part.answer, part.decimals)
    places = part.decimals + 1
    return fixed_units(center - margin, places), fixed_units(center + margin, places)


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
    center, margin = band_units(value, decimals)
    return Target(fixed_units(center // 10, decimals), fixed_units(margin, decimals + 1), feedback)
