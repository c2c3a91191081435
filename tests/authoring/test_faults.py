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
    ('key("payment")', "key(payment)", "in quotes"),
    ("| money", "| mony", "Did you mean 'money'"),
    ("<< years >> level", "<< years > level", ">> missing"),
    ("It does.", "<% for x in [1] %>", "no 'endfor'"),
    ("The present value of the payments", "% if loan\n% if rate\n% endif\nIt", "no 'endif'"),
    ("The present value of the payments", "% for x in [1]\n% endif\nIt", "no 'endfor'"),
    ("The present value of the payments", "% a remark\nIt", "between <# #>"),
    (r"\(n\)", r"\alpha", "outside"),
    ("It does.", "![a plot](figure:plot)", "no figure 'plot'"),
]
IN_CODE = [
    ("loan / years,", "loan / years + 0.5,", "float", 1),
    ("loan / years,", "loan * (1 / years),", "Rational(a, b)", 1),
    ('"payment", payment', '"payment", round(payment, 2)', "leave out round()", 0),
    ("loan / years,", "loan / yeras,", "Did you mean 'years'", 0),
    ("loan / years,", 'exact("0.5"),', "Import it from quizwright.authoring", 0),
    ("loan / years,", "log(2),", "from sympy", 0),
    ("keys.payment", "keys.paymnt", "Did you mean 'payment'", 0),
    ("rng.integer", "rng.randint", "Choose from: chance, integer", 0),
    ("** -years", "^ -years", "a power with **", 0),
    ("** -years", "** years", "payment = -", 6),
    ("return bool(balance == 0)", "assert balance == 0", "True or False", -4),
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
        ("text", "<< years >> level", "<< years level", "expected"),
        ("text", r"\(n\)", "$n$", "write math between"),
        ("text", r"\(n\)", "$P_1 = << loan >>$", "write math between"),
        ("text", r"\[ P = \frac{Li}", r"$$ P = \frac{Li}", "write math between"),
        ("text", "<< years >> level", "{{ years }} level", "with << >>"),
        ("text", r"\(n\)", r"\(n = {{years}}\)", "with << >>"),
        ("text", "It does.", "{% if loan %}It does.{% endif %}", "between <% %>"),
        ("text", "## Check", "##Check", "a space after"),
        ("code", "rng.integer", "random.randint", "draw with rng"),
        ("code", "loan / years,", "loan * Rational(0.1),", 'write exact("0.1")'),
        ("code", "def certify", "def certfy", "Did you mean 'certify'"),
        ("code", "Count, Draws", "Cuont, Draws", "Did you mean 'Count'"),
        ("code", "from typing", "import helper\nfrom typing", "one file"),
        ("code", "def draw(", "def draw((", ""),
    ],
)
def test_a_template_that_cannot_load(run, loan, file, old, new, cause):
    path = getattr(loan.files, file)
    line = loan.edit(path, old, new)
    message = failure(run, loan)
    assert f"{path}:{line}:" in message and cause in message


@pytest.mark.parametrize(
    "text",
    [
        "From $5 to $10, or $<< loan >>-$<< 2 * loan >>.",
        "Amounts (in $) are in US$, as is the fee ($).",
        r"Both \$a and b\$.",
        "In R, `fit$beta[fit$df]` and `{{ x }}`.",
        r"<# $x$ #>\(\frac{{a}}{b}\)",
    ],
)
def test_honest_dollars_and_braces_pass(loan, text):
    loan.edit(loan.files.text, "It does.", f"{text} So it does.")
    assert "So it does." in quizwright.show("loan", banks=loan.path).solution


def test_a_false_equation_is_placed_by_its_step(run, loan):
    loan.edit(loan.files.text, "<< 1 + rate >>", "<< 2 + rate >>")
    line = loan.edit(loan.files.text, "## Payment", "## Payment")
    report = run("check", "--bank", loan.path, "--variants", 2, status=1).stdout
    assert f"(step 'Payment', {loan.files.text}:{line})" in report


def test_stale_answer_keys_say_what_to_do(run, loan):
    loan.edit(loan.files.answer_keys, "loan =", "debt =")
    report = run("check", "--bank", loan.path, "--variants", 2, status=1).stdout
    assert "rewrite or delete this case" in report and str(loan.files.answer_keys) in report


def test_a_forgotten_or_misplaced_bank(run, loan):
    for command in ("show", "check"):
        assert "add --bank DIR" in run(command, "loan", status=2).stderr
    for inside in (loan.path / "templates", loan.files.text.parent):
        assert f"Did you mean {loan.path}?" in run("list", "--bank", inside, status=2).stderr


def test_stray_files_and_folders_are_passed_over(loan):
    for stray in ("old notes/todo.txt", "images/plot.png", "notes.txt"):
        path = loan.path / "templates" / stray
        path.parent.mkdir(exist_ok=True)
        path.touch()
    assert {p.template for p in quizwright.generate(count=3, banks=loan.path)} == {"loan"}


@pytest.mark.parametrize("file", ["code", "text"])
def test_the_extension_that_notepad_adds(run, loan, file):
    path = getattr(loan.files, file)
    path.rename(f"{path}.txt")
    assert f"Rename {path.name}.txt." in failure(run, loan)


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
