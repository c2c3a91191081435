from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizwright
from quizwright.exact import is_exact_at, rounded
from quizwright.marking import band, band_units, mark_choice, mark_number, read_number, stands_apart
from quizwright.model import MultiPart, Option

keys = st.fractions(-1000, 1000, max_denominator=20_000)
decimals = st.integers(0, 3)


@given(keys, decimals)
def test_the_band_keeps_its_promise(key, places):
    accepted, printed, unit = band(key, places), rounded(key, places), Fraction(1, 10**places)
    assert accepted.holds(key) and accepted.holds(printed)
    assert not accepted.holds(printed + 2 * unit) and not accepted.holds(printed - 2 * unit)
    assert not is_exact_at(accepted.center + accepted.margin, places)
    assert is_exact_at(accepted.margin, places + 1)


@given(keys, st.fractions(-3, 3, max_denominator=50), decimals)
def test_a_value_that_stands_apart_fails_exactly_and_rounded(key, gap, places):
    wrong, accepted = key + gap / 10**places, band(key, places)
    passes = accepted.holds(wrong) or accepted.holds(rounded(wrong, places))
    assert stands_apart(wrong, band_units(key, places), places) != passes


def test_only_a_rounded_key_forgives_the_last_digit():
    assert band(Fraction(1, 6), 3).holds(Fraction("0.166"))
    assert not band(Fraction(0), 3).holds(Fraction("0.001")) and not band(Fraction(12), 0).holds(
        Fraction(13)
    )


@pytest.mark.parametrize("entry", ["1.05", "1.0500", "21/20", " +1.05 ", "1,05", "$1.05", "105e-2"])
def test_one_number_in_many_spellings(entry):
    assert read_number(entry) == Fraction("1.05")


def test_signs_and_separators():
    assert read_number("− .5") == Fraction("-0.5") and read_number("0,250") == Fraction("0.25")
    assert read_number("1,234.5") == Fraction("1234.5")
    with pytest.raises(ValueError, match=r"1234 or 1\.234"):
        read_number("1,234")


@given(st.text("0123456789.,/-−+e$ *()x", max_size=12) | st.text(max_size=20))
def test_any_entry_is_a_number_or_a_clear_refusal(entry):
    try:
        assert isinstance(read_number(entry), Fraction)
    except ValueError as error:
        assert str(error).startswith(("'", '"'))


def test_follow_through_and_named_mistakes():
    problem = quizwright.show("rescale", {"q": 1, "r": "0.45", "lam": "0.3", "c": 2})
    *_, equivalent, selection = problem.parts
    assert mark_number(equivalent, Fraction("0.075")).mistake == "divided-by-c"
    assert mark_number(
        equivalent, Fraction("0.8"), {"beta_scaled": Fraction("0.4")}
    ).follows_through
    assert not mark_number(equivalent, Fraction("0.8"), {"beta_scaled": Fraction("0.15")}).credit
    lost = [option.name for option in selection.options].index("lost")
    assert (
        mark_choice(
            selection, [lost], {"beta": Fraction("0.15"), "beta_scaled": Fraction(0)}
        ).credit
        == 1
    )
    assert mark_choice(selection, [lost], {"beta": Fraction("0.15")}).credit == 0


@pytest.mark.parametrize(
    ("picked", "credit"),
    [([0, 1], 1), ([0], Fraction(1, 2)), ([0, 2], 0), ([0, 1, 2], Fraction(1, 2)), ([], 0)],
)
def test_a_wrong_tick_cancels_a_right_one(picked, credit):
    options = tuple(Option(name, name, name in "ab") for name in "abcd")
    assert mark_choice(MultiPart(name="m", prompt="?", options=options), picked).credit == credit
