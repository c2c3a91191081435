"""What the written templates' model answers claim, against the numbers in their questions."""

import re

import pytest

import quizwright
from bank.bank_support import fit, orthogonal_data, selected
from quizwright.errors import InputError


def table(problem):
    rows = [line.strip("|").split("|") for line in problem.stem.splitlines() if line[:2] == "| "]
    return [[cell.strip().replace("−", "-") for cell in row] for row in rows[1:]]


def test_scikit_learn_selects_as_the_table_and_the_model_answer_say():
    outcomes = set()
    for problem in quizwright.generate("explain-units", 60, seed=1):
        lam = float(re.search(r"\\lambda = ([\d.]+)\. ", problem.stem)[1])
        _, *runs = zip(*table(problem), strict=True)
        outcome = re.search(r"is (selected|left out) in either", problem.parts[1].model_answer)[1]
        for _, sd, r, is_selected in runs:
            x, y = orthogonal_data(float(sd) ** 2, float(r))
            assert bool(selected(fit(x, y, lam))) == (is_selected == "Yes")
            assert bool(selected(fit(x / x.std(), y, lam))) == (outcome == "selected")
        outcomes.add(outcome)
    assert outcomes == {"selected", "left out"}


def test_the_recommended_model_is_the_one_that_the_goal_calls_for():
    for problem in quizwright.generate("recommend-tuning", 60, seed=1):
        # Errors in hundredths, so that they compare exactly with the cutoff.
        rows = [[int(cell.replace(".", "")) for cell in row] for row in table(problem)]
        lowest, its_se = min((error, se) for *_, error, se in rows)
        assert lowest + its_se not in [error for *_, error, _ in rows]
        if "one-standard-error" in problem.stem:
            ranked = [(kept, e, number) for number, *_, kept, e, _ in rows if e <= lowest + its_se]
        else:
            limit = re.search(r"at most (\d+)", problem.stem)
            room = int(limit[1]) if limit else rows[0][3]
            ranked = [(e, number) for number, *_, kept, e, _ in rows if kept <= room]
        recommend = problem.parts[1]
        assert recommend.model_answer.startswith(f"I recommend model {min(ranked)[-1]},")
        assert recommend.rubric[0].text == f"Recommends model {min(ranked)[-1]}."


@pytest.mark.parametrize(
    ("name", "pins", "message"),
    [
        ("explain-units", {"sd": 2, "r": 1, "lam": "0.5"}, "selection changes only if"),
        ("recommend-tuning", {"error": "1,2,3"}, "six values each"),
        ("recommend-tuning", {"error": "1,1,2,3,4,5"}, "must all differ"),
        ("recommend-tuning", {"goal": "limit", "limit": 1}, "no model is within the limit"),
    ],
)
def test_bad_pins_are_explained(name, pins, message):
    with pytest.raises(InputError, match=message):
        quizwright.show(name, pins, seed=1)
