"""An author's slip is reported by file, line and ID, never by a traceback."""

import re

import pytest

import quizwright
from quizwright.errors import CertificateError

AN_ID = r"loan-[0-9a-z]{10}"

IN_TEXT = [
    ("<< years >> level", "<< yaers >> level", "Did you mean 'years'"),
    ("# Hint", "# Hnit", "Did you mean 'Hint'"),
    ("# Part payment", "# Part paymnet", "Did you mean 'payment'"),
    ("# Mistake no-interest", "# Mistake no-intrest", "misspelled"),
    ("## Payment", "## Payment [pay]", "no part 'pay'"),
    ('key("payment")', 'key("paymnt")', "Did you mean 'payment'"),
    ("<< interest >>", "<< years / 7 >>", "float"),
    (r"\frac{Li}", r"\frca{Li}", "frca"),
    (r"<< loan >> \times << rate >> =", r"<< loan >> \tmies << rate >> =", "tmies"),
    ("It does.", "![a plot](figure:plot)", "no figure 'plot'"),
]
IN_CODE = [
    ("loan / years,", "loan / years + 0.5,", "float", 1),
    ('rng.number("0.03"', "rng.number(0.03", "float", 0),
    ("decimals=2", "decimals=5", "from 0 to 3", 0),
    ("decimals=2", "decimal=2", "decimal", 0),
    ("= given\n", "= given.nothing\n", "AttributeError", 0),
    ("balance = given.loan", "balance = 1 // 0", "ZeroDivisionError", 0),
    ("    loan = rng", "    return None\n    loan = rng", "none of 300 draws", -1),
    ("Inputs(loan,", "Inputs(0.1,", "'loan' must be an exact number", -2),
]


def failure(run, loan):
    message = run("show", "loan", "--bank", loan.path, "--seed", 1, status=1).stderr
    assert len(message.splitlines()) <= 2
    return message


@pytest.mark.parametrize(("old", "new", "cause"), IN_TEXT)
def test_a_slip_in_the_text(run, loan, old, new, cause):
    line = loan.edit(loan.files.text, old, new)
    message = failure(run, loan)
    assert f"{loan.files.text}:{line}:" in message and cause in message
    assert re.search(AN_ID, message)


@pytest.mark.parametrize(("old", "new", "cause", "shift"), IN_CODE)
def test_a_slip_in_the_code(run, loan, old, new, cause, shift):
    line = loan.edit(loan.files.code, old, new)
    message = failure(run, loan)
    assert f"{loan.files.code}:{line + shift}:" in message and cause in message
    assert re.search(AN_ID, message)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("text", "topic =", "topci =", "Did you mean 'topic'"),
        ("text", "| money", "| mony", "mony"),
        ("text", "<< years >> level", "<< years level", "expected"),
        ("code", "def draw(", "def draw((", ""),
    ],
)
def test_a_template_that_cannot_load(run, loan, file, old, new, cause):
    path = getattr(loan.files, file)
    line = loan.edit(path, old, new)
    message = failure(run, loan)
    assert f"{path}:{line}:" in message and cause in message


def test_a_misspelled_function(run, loan):
    loan.edit(loan.files.code, "def solve", "def slove")
    assert "Is it 'slove'?" in failure(run, loan)


def test_the_certificate_stops_a_wrong_formula_and_its_id_shows_the_mended_problem(loan):
    loan.edit(loan.files.code, "** -years", "** (-years - 1)")
    with pytest.raises(CertificateError, match=AN_ID) as stopped:
        quizwright.show("loan", banks=loan.path)
    failing = re.search(AN_ID, str(stopped.value))[0]
    loan.edit(loan.files.code, "** (-years - 1)", "** -years")
    assert quizwright.show(failing, banks=loan.path).id == failing


def test_files_saved_on_windows_read_the_same(loan):
    before = quizwright.show("loan", seed=1, banks=loan.path)
    for path in loan.files:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert quizwright.show("loan", seed=1, banks=loan.path) == before
