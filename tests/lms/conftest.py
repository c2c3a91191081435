from fractions import Fraction
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

import quizwright
from quizwright.api.drawing import pick_templates
from quizwright.engine.sets import bank_slots, render_distinct
from quizwright.exact import fixed
from quizwright.lms.formats import FORMATS

AWKWARD = Path(__file__).with_name("bank")
SEED = 736_251_948
REQUESTS = {
    "steps": {"variants": 2, "style": "steps", "banks": ()},
    "exam": {"variants": 2, "style": "exam", "banks": ()},
    "awkward": {"variants": 5, "style": "steps", "banks": AWKWARD},
}


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """By name: a bank's problems, and `file(format)`, which exports them once."""

    @cache
    def sample(name):
        request, folder = REQUESTS[name], tmp_path_factory.mktemp(name)
        templates = pick_templates((), request["style"], None, request["banks"])
        slots = bank_slots(templates, request["variants"], SEED, request["style"])

        @cache
        def file(format):
            path = folder / f"{format}{FORMATS[format].suffix}"
            return quizwright.export_bank(format, path, seed=SEED, **request).files[0]

        problems = list(render_distinct(slots, lambda problem: problem))
        return SimpleNamespace(problems=problems, file=file, seed=SEED, **request)

    return sample


@pytest.fixture(params=list(REQUESTS))
def sample(request, samples):
    """Every built-in template in each style, and then the awkward ones."""
    return samples(request.param)


@pytest.fixture
def awkward(samples):
    return samples("awkward")


@pytest.fixture
def typed_numbers():
    """What a student might type for a part: the key, its neighbors and each mistake."""

    def entries(part):
        unit = Fraction(1, 10**part.decimals)
        near = [part.answer + step * unit for step in range(-2, 3)]
        values = near + [mistake.value for mistake in part.mistakes]
        return [fixed(part.answer, 9), *(fixed(value, part.decimals) for value in values)]

    return entries


@pytest.fixture
def ticked_options():
    """What a student might pick for a part."""

    def picks(part):
        singles = [[index] for index in range(len(part.options))]
        if not part.multiple:
            return singles
        extras = [sorted({*part.correct, *single}) for single in singles]
        return [*singles, *extras, list(range(len(part.options)))]

    return picks
