from fractions import Fraction

import pytest

import quizwright
from quizwright.api.drawing import pick_templates
from quizwright.engine.variants import draw_variant
from quizwright.errors import InputError


@pytest.mark.parametrize("name", [template.name for template in quizwright.list_templates()])
def test_the_answer_keys_hold_and_check_finds_nothing(name):
    (report,) = quizwright.check_templates(name, 10, seed=2).reports
    assert report.findings == ()
    (template,) = pick_templates(name, "steps", None, ())
    keys = template.entry.answer_keys.read_text(encoding="utf-8")
    assert "[[case]]" in keys and "[[frozen]]" in keys


@pytest.mark.parametrize("name", ["penalty", "soft-threshold", "rescale"])
def test_the_most_used_templates_have_ten_thousand_variants(name):
    (template,) = pick_templates(name, "steps", None, ())
    seen = set()
    for number in range(30_000):
        seen.add(draw_variant(template, number, {}).identity)
        if len(seen) == 10_000:
            break
    assert len(seen) == 10_000


def test_no_right_answer_is_told_of_a_mistake():
    problems = quizwright.generate(count=4 * len(quizwright.list_templates()), seed=1)
    options = [o for p in problems for part in p.parts for o in getattr(part, "options", ())]
    assert {bool(option.feedback) for option in options if option.correct} == {False}


@pytest.mark.parametrize(
    ("name", "pins"),
    [
        ("error-curves", {"noise": "100e99"}),
        ("soft-threshold", {"q": "1e99", "r": "0.01", "lam": "0"}),
        ("kink-at-zero", {"x": "1", "lam": "1", "step": "1", "y": f"1{'0' * 55}e99"}),
        (
            "coefficient-paths",
            {"method": "ridge", "least_squares": "-0.4,1.1,0.7,-0.9", "lam": "0.1"}
            | {"rho": "0.5,0,0,0,0,0"},
        ),
    ],
)
def test_pins_that_cannot_be_drawn_are_the_users_fault(name, pins):
    with pytest.raises(InputError):
        quizwright.show(name, pins, seed=1)


@pytest.mark.parametrize("seed", range(8))
def test_a_pinned_setting_gets_numbers_that_suit_it(seed):
    problem = quizwright.show("glmnet-output", {"setting": "health"}, seed=seed)
    assert problem.setting == "health"
    assert 15 <= Fraction(problem.inputs["record"][1]) <= 45, "a body mass index"


@pytest.mark.parametrize(("r", "label"), [("0.0625", "r ≈ 0.063"), ("12345.678", "r = 12345.678")])
def test_a_figures_label_is_true_as_printed(r, label):
    (figure,) = quizwright.show("soft-threshold", {"q": 1, "r": r, "lam": "0.01"}).figures.values()
    assert label in [getattr(mark, "text", "") for mark in figure.marks]
