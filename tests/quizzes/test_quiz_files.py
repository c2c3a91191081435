from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizwright import QuizwrightError
from quizwright.engine.bank import Library
from quizwright.quizzes.composing import read_quiz_file, resolved
from quizwright.quizzes.dealing import Dealer
from quizwright.quizzes.definition import Entry, Quiz
from support import ROOT

RESCALE = '[[problems]]\ntemplate = "rescale"\n'


@pytest.fixture(scope="module")
def deal(tmp_path_factory):
    path, library = tmp_path_factory.mktemp("quizzes") / "quiz.toml", Library()

    def first_version(text):
        path.write_text(text, encoding="utf-8")
        return next(Dealer(resolved(read_quiz_file(path), library), 1, library).deal(["one"]))

    return first_version


def test_the_example_reads_in_words():
    quiz = read_quiz_file(ROOT / "examples" / "quiz.toml")
    assert (quiz.date, quiz.time_allowed, quiz.length) == ("March 12, 2027", "40 minutes", 5)


def test_pins_are_exact_and_points_add_up(deal):
    (item,) = deal(RESCALE + "points = 2.5\ninputs = { lam = 0.1, c = '1/3' }")
    assert (item.problem.inputs["lam"], item.problem.inputs["c"]) == ("1/10", "1/3")
    assert item.total == 2.5
    assert item.points == (0.5, 0.5, 0.75, 0.75)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"\n' + RESCALE, "no key 'titel'. Did you mean 'title'"),
        ("duration = 5\n" + RESCALE, "Did you mean 'time_allowed'"),
        (RESCALE + "point = 1", "no key 'point' in problem 1. Did you mean 'points'"),
        (RESCALE + "shuffle = true", r"above the first \[\[problems"),
        ("seed = 1\n" + RESCALE, "as --seed"),
        ('paper = "b5"\n' + RESCALE, "choose 'letter' or 'a4'"),
        (RESCALE + 'points = "many"', "'points' in problem 1: expected a number"),
        (RESCALE + "points = 0.125", "two decimals"),
        (RESCALE + "points = nan", "'points' in problem 1"),
        (RESCALE + "count = 100000", "'count' in problem 1"),
        (RESCALE + 'pool = ["penalty"]', "either a 'template' or a 'pool'"),
        (RESCALE + 'case = "selection-los"', "Problem 1: .*Did you mean 'selection-lost'"),
        (RESCALE + "inputs = { lamb = 1 }", "Problem 1: .*Did you mean 'lam'"),
        (RESCALE + 'inputs = { lam = "9**9**9" }', "not a decimal"),
        (RESCALE + "inputs = { lam = 1e999999999 }", "not a decimal"),
        (RESCALE + "count = 2\ninputs = { q = 1, r = 1, lam = 1, c = 2 }", "Found only 1"),
        ("instructions = '\\(x'\n" + RESCALE, "'instructions': A math delimiter"),
        ('title = "x"', "no problems"),
        ("title = ", "Invalid value"),
        ("x = " + "[" * 5000, "nested"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_quiz_file_names_its_fault(deal, text, message):
    with pytest.raises(QuizwrightError, match=message):
        deal(text)


VALUES = st.sampled_from(
    [
        *("0", "-1", "2", "0.5", "inf", "1e400", "9" * 5000, "true", "2027-01-01", "10:00:00"),
        *("[]", "[1]", "[[1]]", '["penalty"]', "{}", "{a=1}", "{lam=[]}", "{lam={a=1}}"),
        *('""', '"exam"', '"core"', '"\\u0000"'),
    ]
)


@given(
    st.dictionaries(st.sampled_from(Quiz.__struct_fields__), VALUES, max_size=1),
    st.dictionaries(st.sampled_from(Entry.__struct_fields__), VALUES, max_size=2),
)
def test_any_values_give_a_quiz_or_a_clear_error(deal, top, entry):
    head, tail = ("".join(f"{k} = {v}\n" for k, v in table.items()) for table in (top, entry))
    with suppress(QuizwrightError):
        assert deal(head + RESCALE + tail)
