import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizwright
from quizwright.engine.draws import Draws
from quizwright.engine.exam_numbers import Quantity, option_values
from quizwright.engine.exam_profile import KeyProfile
from quizwright.marking import mark_number

FAR = 10**15
WITH_EXAM_STYLE = [t.name for t in quizwright.list_templates() if "exam" in t.styles]
PINS = {"q": "1", "r": "0.45", "lam": "0.3", "c": "3"}


@pytest.mark.parametrize("name", WITH_EXAM_STYLE)
def test_every_template_asks_one_thing_with_five_options(name):
    for problem in quizwright.generate(name, 10, seed=1, style="exam"):
        (part,) = problem.parts
        (key,) = part.correct
        assert len({option.text for option in part.options}) == 5
        assert f"**Answer.** ({'ABCDE'[key]})" in problem.solution
        assert problem.instructions == ""
    assert quizwright.show(problem.id) == problem


def test_numeric_options_ascend_in_one_format_around_the_key():
    in_steps = {part.name: part for part in quizwright.show("rescale", PINS).parts}
    asked = set()
    for seed in range(60):
        problem = quizwright.show("rescale", PINS, seed=seed, style="exam")
        (part,) = problem.parts
        asked.add(part.name)
        printed = [option.text[2:-2].replace("{,}", "") for option in part.options]
        assert len({len(text.partition(".")[2]) for text in printed}) == 1
        assert all(low < high for low, high in pairwise(map(Fraction, printed)))
        for letter, text, option in zip("ABCDE", printed, part.options, strict=True):
            mark = mark_number(in_steps[part.name], Fraction(text))
            assert (option.value, mark.credit) == (Fraction(text), option.correct)
            if option.feedback:
                assert mark.mistake == option.name
                assert f"If you chose {letter}, y{option.feedback[1:]}" in problem.solution
        assert re.search(r"\*\*Common mistake\.\*\* If you (chose|got)", problem.solution)
    assert asked == {"beta_scaled", "beta_equivalent"}


@given(
    key=st.integers(-(10**9), 10**9) | st.integers(-30, 30),
    offsets=st.lists(st.integers(-(10**6), 10**6) | st.integers(-9, 9), max_size=6),
    below=st.just(FAR) | st.integers(0, 40),
    above=st.just(FAR) | st.integers(0, 40),
    zeros=st.integers(0, 3),
    seed=st.integers(0, 10**6),
)
def test_options_keep_to_the_bounds_and_clear_the_band(key, offsets, below, above, zeros, seed):
    mistakes = [key + offset for offset in offsets if offset]
    quantity = Quantity(key, mistakes, key - below, key + above, 250, KeyProfile(3, zeros, 4))
    values = option_values(quantity, Draws(seed))
    assert (values is None) == (below // 2 + above // 2 < 4)
    if values:
        assert (len(values), values.count(key)) == (5, 1)
        assert key - below <= values[0] and values[-1] <= key + above
        assert all(high - low >= 2 for low, high in pairwise(values))


def test_a_key_of_zero_at_its_bound_is_always_first():
    quantity = Quantity(0, [450, -150], 0, FAR, 300, KeyProfile(0, 1, 5))
    assert {option_values(quantity, Draws(seed))[0] for seed in range(50)} == {0}


def test_options_are_the_same_everywhere():
    quantity = Quantity(150, [450, 75, -150], -FAR, FAR, 300, KeyProfile(4, 2, 4))
    assert [option_values(quantity, Draws(seed)) for seed in range(3)] == [
        [0, 45, 100, 150, 450],
        [-45, 0, 45, 150, 450],
        [0, 150, 250, 450, 650],
    ]


def test_no_filler_lies_within_rounding_error_of_the_key():
    quantity = Quantity(1875, [2433, 611, 1012], 0, FAR, 2000, KeyProfile(0, 0, 1))
    for seed in range(300):
        assert sum(abs(value - 1875) < 37 for value in option_values(quantity, Draws(seed))) == 1


def test_options_around_a_key_of_zero_mostly_take_the_sign_of_the_mistakes():
    quantity = Quantity(0, [200, 400], -FAR, FAR, 300, KeyProfile(2, 1, 2))
    for seed in range(50):
        assert sum(value > 0 for value in option_values(quantity, Draws(seed))) >= 2


def related(values, ratios):
    return [
        sum(
            bool(x and y) and (Fraction(x, y) in ratios or Fraction(y, x) in ratios) for y in values
        )
        for x in values
    ]


# Written apart from the engine's own measures, which it is built to satisfy.
STRATEGIES = {
    **{letter: lambda v, i=i: [j == i for j in range(5)] for i, letter in enumerate("ABCDE")},
    "nearest the mean": lambda v: [-abs(x - sum(v) / 5) for x in v],
    "shortest": lambda v: [-len(f"{x / 1000:.3f}") for x in v],
    "longest": lambda v: [len(f"{x / 1000:.3f}") for x in v],
    "doubles and flips": lambda v: related(v, {2, 10, -1}),
    "whole ratios": lambda v: related(v, {*range(2, 11), -1}),
    "zero": lambda v: [x == 0 for x in v],
    "fewest digits": lambda v: [-len(str(abs(x)).strip("0")) if x else -9 for x in v],
    "most digits": lambda v: [len(str(abs(x)).strip("0")) for x in v],
    "medoid by ratio": lambda v: [-sum(abs(x - y) / (abs(x) + abs(y) or 1) for y in v) for x in v],
}


def hub(rng):
    key = 20 * rng.integer(5, 200)
    return Quantity(key, [2 * key, key // 2, -key, 10 * key], -FAR, FAR, 999, KeyProfile(0, 0, 1))


def thresholded(rng):
    sign, size, cut = rng.sign(), 25 * rng.integer(2, 40), 25 * rng.integer(2, 20)
    key = 0 if rng.chance(1, 5) else sign * size
    return Quantity(
        key, [key + sign * cut, -key or -sign * size], -FAR, FAR, 500, KeyProfile(2, 1, 2)
    )


def round_key(rng):
    key = 100 * rng.integer(3, 90)
    mistakes = [key + rng.integer(-200, 900) for _ in range(3)]
    return Quantity(key, mistakes, 0, FAR, 4000, KeyProfile(0, 0, 1))


def bounded(rng):
    key = 0 if rng.chance(1, 6) else rng.integer(10, 1000)
    return Quantity(key, [], 0, 1000, 500, KeyProfile(0, 1, 5))


@pytest.mark.parametrize("family", [hub, thresholded, round_key, bounded])
def test_no_blind_strategy_scores_above_30_percent(family):
    scores, count = Counter(), 1500
    for seed in range(count):
        rng = Draws(seed)
        quantity = family(rng)
        values = option_values(quantity, rng)
        for name, strategy in STRATEGIES.items():
            liking = strategy(values)
            if liking[values.index(quantity.key)] == max(liking):
                scores[name] += 1 / liking.count(max(liking)) / count
    assert {name: score for name, score in scores.items() if score > 0.3} == {}
