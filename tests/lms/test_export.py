"""The `export` command, and what holds for every format."""

import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest
from lxml import etree

import quizwright
from quizwright.lms.formats import FORMATS
from quizwright.lms.mathjax import delimited
from quizwright.problem_json import problem_from_builtins

GRADED = ("moodle", "canvas", "qti21")
every_format = pytest.mark.parametrize("format", list(FORMATS))


def all_text(path):
    """Every name and every XML file in a bank."""
    if not is_zipfile(path):
        return path.read_text(encoding="utf-8")
    with ZipFile(path) as archive:
        names = archive.namelist()
        return "\n".join(names + [archive.read(n).decode() for n in names if n.endswith(".xml")])


@pytest.mark.parametrize("format", GRADED)
def test_a_graded_bank_holds_no_seed_and_no_id(sample, format):
    text = all_text(sample.file(format))
    assert str(sample.seed) not in text
    assert not [problem.id for problem in sample.problems if problem.id[-10:] in text]


@pytest.mark.parametrize("format", GRADED)
def test_no_name_of_a_case_an_option_or_a_figure_is_exported(awkward, format):
    problem = awkward.problems[0]
    for name in (problem.case, problem.parts[4].options[0].name, next(iter(problem.figures))):
        assert name.startswith("secret")
    assert "secret" not in all_text(awkward.file(format))


@every_format
def test_the_same_bytes_in_another_process_with_workers(tmp_path, format):
    here, there = (tmp_path / f"{name}{FORMATS[format].suffix}" for name in ("here", "there"))
    quizwright.export_bank(format, here, "penalty soft-threshold", variants=150, seed=5)
    command = f"-m quizwright export {format} penalty soft-threshold --variants 150 --seed 5"
    subprocess.run(
        [sys.executable, *command.split(), "--jobs", "2", "-o", there],
        check=True,
        capture_output=True,
    )
    assert here.read_bytes() == there.read_bytes()


def test_json_holds_the_problems_and_only_essential_drawings(sample):
    document = json.loads(sample.file("json").read_bytes())
    assert document["format"] == 1
    assert list(map(problem_from_builtins, document["problems"])) == sample.problems
    for problem in document["problems"]:
        asked = json.dumps([problem["question"], problem["parts"]])
        assert set(problem["svg"]) == set(re.findall(r"\]\(figure:([^)]+)\)", asked))
        assert all(etree.fromstring(svg).tag.endswith("svg") for svg in problem["svg"].values())


@every_format
def test_the_command_says_what_it_wrote_and_how_to_import_it(run, format):
    name = f"bank{FORMATS[format].suffix}"
    result = run("export", format, "rescale", "--variants", 2, "-o", name)
    first, *steps = result.stdout.splitlines()
    assert re.fullmatch(rf"Wrote 2 problems of 1 template(, as 8 questions,)? to {name}\.", first)
    assert len(steps) in ((0,) if format == "json" else (2, 3))
    seed = re.search(r"--seed (\d+)", result.stderr)[1]
    run("export", format, "rescale", "--variants", 2, "--seed", seed, "-o", f"again-{name}")
    assert Path(name).read_bytes() == Path(f"again-{name}").read_bytes()


def test_a_moodle_file_over_the_usual_limit_is_pointed_out(run):
    request = ("export", "moodle", "rescale", "--variants", 500, "--seed", 1, "--jobs", 1)
    assert "--split-mb 2" in run(*request, "-o", "whole.xml").stderr
    result = run(*request, "-o", "split.xml", "--split-mb", 2)
    assert "split.xml, split-2.xml" in result.stdout
    assert "Warning" not in result.stderr


def test_a_piece_left_from_an_earlier_split_is_pointed_out(run):
    Path("b-2.xml").write_text("earlier")
    result = run("export", "moodle", "rescale", "--variants", 1, "--split-mb", 1, "-o", "b.xml")
    assert "b-2.xml was there before" in result.stderr
    assert Path("b-2.xml").read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("moodle rescale -o b.zip", 2, "is a .xml file"),
        ("moodle rescal -o b.xml", 2, "Did you mean 'rescale'"),
        ("moodle rescale --variants 0 -o b.xml", 2, "from 1 to"),
        ("moodle --variants 199999 -o b.xml", 2, "variants times templates"),
        ("canvas rescale --split-mb 2 -o b.zip", 2, "Only a moodle bank"),
        ("moodle rescale --split-mb nan -o b.xml", 2, "above 0"),
        ("moodle rescale --split-mb 0.001 -o b.xml", 2, "One question alone takes"),
        ("anki rescale --title= -o b.apkg", 2, "1 to 200 characters"),
        ("moodle rescale --title=a\x08 -o b.xml", 2, "U+0008"),
        ("qti21 rescale -o nowhere/b.zip", 1, "there is no folder"),
        ("moodle rescale -o taken-2.xml", 1, "already exists"),
        ("moodle rescale --split-mb 0.02 -o taken.xml", 1, "taken-2.xml already exists"),
    ],
)
def test_a_bad_request_writes_nothing(run, tmp_path, arguments, status, message):
    Path("taken-2.xml").write_text("earlier")
    assert message in run("export", *arguments.split(), status=status).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@every_format
def test_running_out_of_variants_keeps_the_earlier_file(awkward, tmp_path, format):
    path = tmp_path / f"bank{FORMATS[format].suffix}"
    path.write_text("earlier")
    with pytest.raises(quizwright.QuizwrightError, match="distinct variants"):
        quizwright.export_bank(
            format, path, "one-part", variants=401, case="number", banks=awkward.banks, force=True
        )
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_an_unknown_format_gets_a_suggestion(tmp_path):
    with pytest.raises(quizwright.QuizwrightError, match="Did you mean 'qti21'"):
        quizwright.export_bank("qti2", tmp_path / "bank.zip")


@pytest.mark.parametrize("format", GRADED)
def test_a_title_stays_text(tmp_path, format):
    path = tmp_path / f"bank{FORMATS[format].suffix}"
    quizwright.export_bank(format, path, "rescale", variants=1, title='R&D "x"\n]]> é')
    text = all_text(path).replace("&quot;", '"')
    assert 'R&amp;D "x" ]]&gt; é' in text


def test_progress_counts_problems(tmp_path):
    told = []
    quizwright.export_bank(
        "canvas", tmp_path / "b.zip", "rescale", variants=2, progress=lambda *n: told.append(n)
    )
    assert told == [(1, 2), (2, 2)]


def test_a_bank_without_figures_loads_no_other_format(tmp_path):
    script = (
        "import sys, quizwright; quizwright.export_bank('moodle', sys.argv[1], 'rescale');"
        "print(*{'genanki', 'sqlite3', 'typst', 'ziaplot'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "b.xml"], capture_output=True)
    assert (run.returncode, run.stdout.strip()) == (0, b"")


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"0<\beta", r"\(0&lt;\beta\)"),
        (r"|-2|", r"\(|{-}2|\)"),
        (r"x_\text{a\_b}", r"\(x_{\text{a}\_\text{b}}\)"),
        (r"\text{``A''}", r"\(\text{“A”}\)"),
    ],
)
def test_tex_is_written_as_mathjax_2_reads_it(tex, expected):
    assert delimited(tex, False) == expected
