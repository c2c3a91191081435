"""How a number part's key behaves over a template's variants, so that wrong options can too."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from quizwright.engine.answers import Number
from quizwright.engine.template import Template
from quizwright.engine.variants import draw_variant

_LEAST_SAMPLE = 40


class KeyProfile(NamedTuple):
    """Counts of the sampled keys by sign, and the size of a typical nonzero one."""

    negative: int = 1
    zero: int = 0
    positive: int = 1
    typical: Fraction = Fraction(1)

    @property
    def nonzero(self) -> int:
        return self.negative + self.positive


@lru_cache(maxsize=256)
def key_profiles(template: Template) -> dict[str, KeyProfile]:
    """By part name. The sample is fixed, and deals the cases in their stated proportions."""
    keys: dict[str, list[Fraction]] = {}
    for number in range(_LEAST_SAMPLE + -_LEAST_SAMPLE % len(template.deck)):
        for part in draw_variant(template, number, {}).answers.parts:
            if isinstance(part, Number):
                keys.setdefault(part.name, []).append(part.value)
    return {name: _profile(values) for name, values in keys.items() if any(values)}


def _profile(keys: list[Fraction]) -> KeyProfile:
    sizes = sorted(abs(key) for key in keys if key)
    negative = sum(key < 0 for key in keys)
    return KeyProfile(
        negative, len(keys) - len(sizes), len(sizes) - negative, sizes[len(sizes) // 2]
    )
