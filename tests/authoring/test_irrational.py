"""Templates of an author's own with irrational keys, from the preview to a gradebook."""

import csv
import json
import zipfile
from pathlib import Path
from statistics import NormalDist

import pytest
import sympy

import quizwright
from printed import pdf_text
from quizwright.authoring import Phi, agrees, exact

BANK = Path(__file__).with_name("bank")
CLAIMS = {"mu": 500, "sigma": 80, "limit": 600, "n": 200}


@pytest.mark.parametrize("z", ["-3.5", "-1/3", "0", "1.96"])
def test_phi_is_the_normal_distribution_function(z):
    z = exact(z)
    assert agrees(Phi(z), NormalDist().cdf(float(z)))
    assert agrees(Phi(z), sympy.sympify(str(Phi(z))))
    assert bool(Phi(z) < exact("0.5")) == bool(z < 0)


def test_phi_keeps_its_digits_in_the_tail():
    assert agrees(Phi(-10), 7.619853024160527e-24)


def test_a_normal_key_reads_as_a_student_would_write_it():
    problem = quizwright.show("normal-claims", CLAIMS, banks=BANK)
    assert problem.parts[0].short_answer == r"\(1 - \Phi(1.25) \approx 0.106\)"
    assert r"= 200 - 200 \Phi(1.25) \approx 21.1" in problem.solution


@pytest.mark.parametrize(
    ("rho", "line"),
    [
        ("0.2", r"\sqrt{145} \approx 12.04"),
        ("0.205", r"\sqrt{145.5} \approx 12.06"),
        ("0", r"\sqrt{125} = 5 \sqrt{5} \approx 11.18"),
    ],
)
def test_a_closed_form_is_shown_once(rho, line):
    inputs = {"w": "0.5", "sa": 10, "sb": 20, "rho": rho}
    assert rf"\sigma_P = {line}" in quizwright.show("portfolio", inputs, banks=BANK).solution


def test_they_pass_check():
    for report in quizwright.check_templates(variants=12, seed=1, banks=BANK).reports:
        assert not report.findings
        assert report.certificate == "certified" and report.relations >= 24


@pytest.mark.parametrize("style", ["steps", "exam"])
def test_a_practice_set(style, tmp_path):
    pdf, tex = tmp_path / "set.pdf", tmp_path / "set.tex"
    for output in (pdf, tex):
        quizwright.write_practice(count=2, output=output, style=style, seed=1, banks=BANK)
    assert "Φ" in pdf_text(pdf.read_bytes())
    assert r"\Phi" in tex.read_text(encoding="utf-8")


def test_a_quiz_is_marked_from_its_record_with_follow_through(run, tmp_path):
    pins = ", ".join(f"{name} = {value}" for name, value in CLAIMS.items())
    definition = tmp_path / "quiz.toml"
    definition.write_text(f'[[problems]]\ntemplate = "normal-claims"\ninputs = {{ {pins} }}\n')
    run("quiz", definition, "--versions", 1, "--bank", BANK, "-o", "quiz")
    record = json.loads((tmp_path / "quiz/staff/record.json").read_bytes())
    (problem,) = record["problems"]
    assert problem["parts"][0]["closed_form"]["tex"] == r"1 - \Phi(1.25)"
    answers = [("0.1056", "21.13"), ("0.894", "178.8"), ("0.108", "30")]
    with (tmp_path / "answers.csv").open("w", newline="") as stream:
        rows = [(f"Student {n}", problem["version"], *row) for n, row in enumerate(answers)]
        csv.writer(stream).writerows([("Name", "Version", "1a", "1b"), *rows])
    scores = quizwright.grade_quiz(tmp_path / "quiz", tmp_path / "answers.csv").scores
    assert [score.total for score in scores] == [2, 1, 0]


@pytest.mark.parametrize(
    "export", ["moodle.xml", "canvas.zip", "qti21.zip", "anki.apkg", "json.json"]
)
def test_every_export_holds_the_key(export, tmp_path):
    path = tmp_path / export
    options = {"variants": 1, "seed": 1, "banks": BANK}
    quizwright.export_bank(path.stem, path, **options)
    quizwright.export_bank("json", tmp_path / "given.json", "normal-claims", **options)
    (problem,) = json.loads((tmp_path / "given.json").read_bytes())["problems"]
    mu, sigma, limit = (int(problem["inputs"][name]) for name in ("mu", "sigma", "limit"))
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert f"{1 - NormalDist(mu, sigma).cdf(limit):.3f}".encode() in content
