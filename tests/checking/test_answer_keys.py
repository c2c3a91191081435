import pytest

from quizwright import QuizwrightError

CASE = '# By hand.\n[[case]]\ninputs = { a = "1/3", b = 2.5 }\nanswers = { area = "5/6" }'


@pytest.mark.parametrize("answer", ['"5/6"', '"0.833"', "0.83333"])
def test_a_case_may_give_the_exact_or_the_rounded_key(check, answer):
    report = check(keys=CASE.replace('"5/6"', answer), variants=1)
    assert (report.findings, report.answer_keys) == ((), 1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"5/6"', '"0.834"', '\'area\' is "5/6", but the file says "0.834"'),
        ('"5/6"', '"0.8"', "the file says"),
        ('"5/6"', '"large"', "the file says"),
        ("area", "aera", "Did you mean 'area'?"),
        ('area = "5/6"', "", "no answers"),
        ("b =", "c =", "There is no input 'c'"),
        ("answers", "answer", "unknown field `answer`"),
        ("[[case]]", "[[case]", "line 2"),
        (CASE, '[[frozen]]\nid = "plots"\nanswers = {}', "is not an ID"),
    ],
)
def test_a_wrong_file_fails(check, old, new, words):
    report = check(keys=CASE.replace(old, new), variants=1)
    assert not report.passed
    assert words in report.findings[0].detail


def test_freezing_appends_ids_of_both_styles_once(check, tmp_path):
    path = tmp_path / "bank" / "answer_keys" / "plots.toml"
    assert check(keys=CASE, freeze=True).frozen == 6
    written = path.read_text()
    assert written.startswith(CASE + "\n\n[[frozen]]")
    again = check(freeze=True)
    assert (again.passed, again.answer_keys, again.frozen) == (True, 7, 0)
    assert path.read_text() == written


def test_a_failing_template_is_not_frozen(check, tmp_path):
    assert check((r"<< a >> \times", "<< a >> +"), freeze=True).frozen == 0
    assert not (tmp_path / "bank" / "answer_keys").exists()


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([("number(2, 90)", "number(3, 900)")], "draws differently"),
        ([("a * b / 2", "a * b / 4"), ("def certify", "def unused")], "but the file says"),
    ],
)
def test_frozen_ids_catch_a_changed_draw_or_key(check, edits, words):
    check(freeze=True)
    findings = {finding.kind: finding for finding in check(*edits).findings}
    assert words in findings["frozen ID"].detail


def test_rewording_keeps_frozen_ids(check):
    check(freeze=True)
    report = check(("A plot measures", "A field is"))
    assert (report.passed, report.answer_keys) == (True, 6)


def test_freezing_never_leaves_a_file_that_cannot_be_read(check, tmp_path):
    with pytest.raises(QuizwrightError, match="delete the empty 'frozen'"):
        check(keys="frozen = []", freeze=True)
    assert (tmp_path / "bank" / "answer_keys" / "plots.toml").read_text() == "frozen = []"
