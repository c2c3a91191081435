import json
import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quizwright
from quizwright.api.drawing import pick_templates
from quizwright.engine.ids import STREAM_NUMBERS, make_id, parse_id
from quizwright.engine.sets import bank_slots, render_distinct
from quizwright.errors import UsageError
from quizwright.problem_json import encode_problem, problem_from_builtins

EVERY = [(t.name, style) for t in quizwright.list_templates() for style in t.styles]


@pytest.mark.parametrize(("name", "style"), EVERY)
def test_a_problem_survives_its_id_and_json(name, style):
    for problem in quizwright.generate(name, 3, seed=7, style=style):
        assert quizwright.show(problem.id.upper()) == problem
        assert problem_from_builtins(json.loads(encode_problem(problem))) == problem


@pytest.mark.parametrize("name", [t.name for t in quizwright.list_templates()])
def test_pinning_a_problems_inputs_gives_its_variant(name):
    for problem in quizwright.generate(name, 3, seed=8):
        pinned = quizwright.show(name, problem.inputs)
        assert (pinned.id, pinned.variant, pinned.case) == (None, problem.variant, problem.case)


def test_every_one_character_slip_in_an_id_is_refused():
    wanted = quizwright.show("rescale", seed=1).id
    for place in range(len("rescale-"), len(wanted)):
        for character in set("0123456789abcdefghjkmnpqrstvwxyz") - {wanted[place]}:
            with pytest.raises(UsageError, match="mistyped"):
                quizwright.show(wanted[:place] + character + wanted[place + 1 :])
    with pytest.raises(UsageError, match="mistyped"):
        quizwright.show(wanted[:-1])


@given(st.integers(0, STREAM_NUMBERS - 1), st.sampled_from(["steps", "exam"]))
def test_an_id_reads_back(number, style):
    made = make_id("soft-threshold", number, style, ["1"])
    assert parse_id(str(made)) == made


def test_a_set_spreads_over_its_templates_and_grows_without_changing():
    problems = quizwright.generate("core", 32, seed=3)
    assert set(Counter(problem.template for problem in problems).values()) == {2}
    assert quizwright.generate("core", 10, seed=3) == problems[:10]
    own = [problem for problem in problems if problem.template == "rescale"]
    assert quizwright.generate("rescale", 2, seed=3) == own


def test_cases_are_dealt_in_their_stated_mix_or_on_request():
    (template,) = pick_templates("rescale", "steps", None, ())
    problems = quizwright.generate("rescale", len(template.deck), seed=2)
    assert Counter(problem.case for problem in problems) == template.entry.about.cases
    lost = quizwright.generate("core", 5, seed=2, case="selection-lost")
    assert {problem.case for problem in lost} == {"selection-lost"}


def test_workers_change_nothing_even_when_draws_repeat():
    (template,) = pick_templates("rescale", "steps", None, ())
    pins = {"q": "1", "lam": "0.5"}
    slots = [slot._replace(pins=pins) for slot in bank_slots([template], 150, 1, "steps")]
    alone = list(render_distinct(slots, encode_problem))
    assert list(render_distinct(slots, encode_problem, workers=2)) == alone
    assert len({json.loads(problem)["variant"] for problem in alone}) == 150


def test_the_hash_seed_changes_nothing(tmp_path):
    for hash_seed in "12":
        arguments = ["export", "json", "--variants", "2", "--seed", "5", "-o", hash_seed + ".json"]
        subprocess.run(
            [sys.executable, "-m", "quizwright", *arguments],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=tmp_path,
            check=True,
        )
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()


def test_a_running_program_sees_edits_to_a_banks_shared_files(tmp_path):
    text = quizwright.new_template("loan", tmp_path).text
    macros = tmp_path / "templates" / "_shared" / "words.md"
    macros.parent.mkdir()
    opening = '% from "words.md" import word\n# Question\n<< word() >>\n'
    text.write_text(text.read_text("utf-8").replace("# Question\n", opening), "utf-8")
    for saved, word in enumerate(("First.", "Second.")):
        macros.write_text(f"<% macro word() %>{word}<% endmacro %>")
        os.utime(macros, (saved, saved))
        assert quizwright.show("loan", seed=1, banks=tmp_path).stem.startswith(word)
