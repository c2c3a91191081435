import re
from fractions import Fraction

import pytest

import quizwright
from support import ROOT


def test_the_guide_shows_the_files_that_new_writes(loan):
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(python|markdown)\n(.*?)```", guide, re.DOTALL))
    assert blocks["python"] == loan.files.code.read_text(encoding="utf-8")
    assert blocks["markdown"] == loan.files.text.read_text(encoding="utf-8")
    assert len(blocks["python"].splitlines()) <= 30


def test_the_new_template_passes_check(run, loan):
    assert "loan" in run("check", "--bank", loan.path, "--seed", 1).stdout


def test_the_payment_is_exact(loan):
    inputs = {"loan": 1000, "rate": "0.05", "years": 2}
    (part,) = quizwright.show("loan", inputs, banks=loan.path).parts
    assert part.answer == Fraction(22050, 41)


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "show loan --style exam",
        "practice -n 3 -o set.pdf",
        "export moodle --variants 2 -o bank.xml",
        "quiz loan --versions 2 -o quiz",
    ],
)
def test_every_command_takes_a_bank(run, loan, command, tmp_path):
    words = command.split()
    result = run(*words, "--bank", loan.path)
    assert (tmp_path / words[-1]).exists() if "-o" in words else "loan" in result.stdout


def test_no_pick_means_the_users_own_templates(loan):
    assert {p.template for p in quizwright.generate(count=4, banks=loan.path)} == {"loan"}
    mixed = quizwright.generate("loan rescale", 2, banks=loan.path)
    assert {problem.template for problem in mixed} == {"loan", "rescale"}


def test_new_replaces_nothing(run, loan):
    loan.edit(loan.files.text, "A loan's", "My")
    assert "already exists" in run("new", "loan", "--bank", loan.path, status=1).stderr
    assert "My level payment" in loan.files.text.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["../up", "Two words", "rescale", "a" * 61, "-x"])
def test_a_bad_name_is_refused(run, name, tmp_path):
    run("new", "--bank", "bank", "--", name, status=2)
    assert not list(tmp_path.iterdir())


def test_a_bank_cannot_shadow_a_built_in_template(run, loan):
    loan.files.code.parent.rename(loan.path / "templates" / "rescale")
    assert "Two templates" in run("list", "--bank", loan.path, status=2).stderr


def test_rewording_keeps_an_id_and_redrawing_refuses_it(loan):
    problem = quizwright.show("loan", seed=1, banks=loan.path)
    loan.edit(loan.files.text, "is repaid", "is paid off")
    again = quizwright.show(problem.id, banks=loan.path)
    assert again.inputs == problem.inputs and "paid off" in again.stem
    loan.edit(loan.files.code, "5000, 50000", "5500, 50500")
    with pytest.raises(quizwright.QuizwrightError, match="now draws differently"):
        quizwright.show(problem.id, banks=loan.path)


def test_too_few_variants_fail_with_the_number_found(loan):
    loan.edit(loan.files.code, "5000, 50000", "5000, 5000")
    loan.edit(loan.files.code, '"0.09"', '"0.03"')
    assert len({p.variant for p in quizwright.generate(count=13, banks=loan.path)}) == 13
    with pytest.raises(quizwright.QuizwrightError, match="only 13 distinct"):
        quizwright.generate(count=14, banks=loan.path)


def test_a_blank_line_after_a_statement_still_ends_the_paragraph(loan):
    loan.edit(loan.files.text, "# Hint\n", "# Hint\n% if loan\nFirst.\n% endif\n\nSecond.\n")
    assert quizwright.show("loan", banks=loan.path).hint.startswith("First.\n\nSecond.")
