import pytest

import quizwright
from quizwright.api.drawing import pick_templates
from quizwright.engine.variants import draw_variant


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
