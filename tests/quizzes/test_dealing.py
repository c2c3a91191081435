from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizwright
from quizwright.engine.bank import Library
from quizwright.model import NumberPart
from quizwright.quizzes.composing import resolved
from quizwright.quizzes.dealing import Dealer, share_points
from quizwright.quizzes.definition import Entry, Quiz

LIBRARY = Library()


def versions(*entries, students=60, **settings):
    entries = tuple(Entry(template=e) if isinstance(e, str) else e for e in entries)
    dealer = Dealer(resolved(Quiz(problems=entries, **settings), LIBRARY), 7, LIBRARY)
    return list(dealer.deal(f"student {number}" for number in range(students)))


def gives_zeros(item):
    keys = [part.answer for part in item.problem.parts if isinstance(part, NumberPart)]
    return 2 * keys.count(0) >= len(keys)


@pytest.mark.parametrize(
    "entries", [["rescale", "soft-threshold"] * 3, ["rescale", "penalty", "soft-threshold"]]
)
def test_zeros_are_shared_out_and_move_between_positions(entries):
    dealt = versions(*entries)
    zeros = [sum(map(gives_zeros, items)) for items in dealt]
    assert max(zeros) - min(zeros) == 1
    for position in zip(*dealt, strict=True):
        assert len({item.problem.case for item in position}) >= 3


def test_a_single_problem_still_takes_its_cases_in_proportion():
    cases = Counter(items[0].problem.case for items in versions("rescale", students=300))
    weights = LIBRARY.entry("rescale").about.cases
    for case, weight in weights.items():
        assert cases[case] / 300 == pytest.approx(weight / sum(weights.values()), abs=0.08)


def test_a_further_problem_changes_no_other():
    shorter = versions("rescale", "soft-threshold", students=10)
    longer = versions("rescale", "soft-threshold", "rescale", students=10)
    assert [items[:2] for items in longer] == shorter


def test_a_pool_varies_between_students_at_equal_points_with_no_repeat():
    dealt = versions(Entry(pool=("rescale", "penalty", "soft-threshold"), count=2), students=20)
    drawn = [frozenset(item.problem.template for item in items) for items in dealt]
    assert Counter(map(len, set(drawn))) == {2: 3}
    assert len({item.total for items in dealt for item in items}) == 1


def test_shuffling_changes_only_the_order():
    names = "rescale", "penalty", "soft-threshold"
    plain, shuffled = versions(*names, students=20), versions(*names, students=20, shuffle=True)
    assert {items[0].problem.template for items in shuffled} == set(names)
    for first, second in zip(plain, shuffled, strict=True):
        assert {item.problem.id for item in first} == {item.problem.id for item in second}


def test_a_named_case_is_the_only_one_dealt():
    dealt = versions(Entry(template="rescale", case="selection-lost"), students=8)
    assert {items[0].problem.case for items in dealt} == {"selection-lost"}


def test_a_dealt_problem_is_the_one_that_its_id_gives():
    ((item,),) = versions("rescale", students=1, style="exam")
    assert quizwright.show(item.problem.id) == item.problem


@pytest.mark.parametrize(
    ("points", "weights", "shares"),
    [
        (5, [1, 1, 1], [1.5, 1.5, 2]),
        (5, [4, 3], [3, 2]),
        (10, [1, 1, 1, 1], [2.5] * 4),
        (1, [1, 1, 1], [0.3, 0.3, 0.4]),
    ],
)
def test_parts_get_round_shares(points, weights, shares):
    assert list(map(float, share_points(Fraction(points), weights))) == shares


@given(st.integers(0, 5000), st.lists(st.integers(1, 9), min_size=1, max_size=8))
def test_shares_are_hundredths_that_add_up(hundredths, weights):
    shares = share_points(Fraction(hundredths, 100), weights)
    assert 100 * sum(shares) == hundredths
    assert all(100 % share.denominator == 0 for share in shares)
