"""The published reference cases, through the command line."""

import json
import tomllib
from fractions import Fraction

import pytest

from support import shared

PUBLISHED = 17
# For each published decision, the part that makes it and the text of its correct option.
DECISIONS = {
    "the lasso penalty is larger": ("larger", "The lasso"),
    "B wins under both methods": ("winners", "The lasso prefers fit B, and ridge prefers fit B."),
    "the minimum is not at zero": ("minimum_at_zero", "The minimum is not at 0."),
    "selected in both fits": ("selection", "Both fits"),
    "selected only before rescaling": ("selection", "Only the original fit"),
    "after standardizing, only predictor 1 is selected": ("selected", r"Only \(x_1\)"),
    "after standardizing, only predictor 2 is selected": ("selected", r"Only \(x_2\)"),
    "after standardizing, none is selected: an exact tie": ("selected", "It does not"),
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("number", range(PUBLISHED))
def test_a_published_case_comes_out_exactly(run, number, seed):
    cases = tomllib.loads(shared("reference-cases.toml").read_text(encoding="utf-8"))["case"]
    assert len(cases) == PUBLISHED
    case = cases[number]
    pins = [f"--set={name}={value}" for name, value in case["inputs"].items()]
    shown = run("show", case["template"], *pins, "--seed", seed, "--json")
    (problem,) = json.loads(shown.stdout)["problems"]
    parts = {part["name"]: part for part in problem["parts"]}

    for name, answer in case["answers"].items():
        assert Fraction(parts[name]["answer"]) == Fraction(answer), name
    if decision := case.get("decision"):
        name, text = DECISIONS[decision]
        assert [option["text"] for option in parts[name]["options"] if option["correct"]] == [text]
        assert "tie" not in decision or "exactly equals" in problem["solution"]
