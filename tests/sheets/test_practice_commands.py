"""`practice` and `show`, as a user meets them."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click
import pytest

import quizwright
from printed import pdf_text
from quizwright.api.practice_set import PracticeSet
from quizwright.engine import spares
from quizwright.errors import UsageError

PINS = ("--set", "q=1", "--set", "r=0.45", "--set", "lam=0.3", "--set", "c=2")


def file_names():
    return sorted(path.name for path in Path().iterdir())


def test_the_default_name_moves_on(run):
    first, second = (run("practice", "rescale", "-n", 1, "--questions-only") for _ in range(2))
    assert file_names() == ["practice-2.html", "practice.html"]
    assert "Wrote 1 problem to practice-2.html.\nOpen it in a browser" in second.stdout
    assert "--seed" in first.stderr


def test_a_seed_gives_the_same_problems_in_every_format(run):
    ids = [problem.id for problem in quizwright.generate(count=4, seed=7)]
    for name in ("set.HTML", "set.Pdf", "set.tex"):
        assert run("practice", "-n", 4, "--seed", 7, "-o", name).stderr == ""
        written = Path(name).read_bytes()
        text = pdf_text(written) if name.endswith("Pdf") else written.decode()
        assert sorted(ids, key=text.index) == ids


@pytest.mark.parametrize("name", ["set.pdf", "set.tex"])
def test_bytes_repeat_in_another_process(name, run):
    arguments = ["practice", "-n", "3", "--seed", "2", "--formula-sheet", "-o"]
    run(*arguments, name)
    environment = os.environ | {"PYTHONHASHSEED": "5", "SOURCE_DATE_EPOCH": "86400"}
    command = [sys.executable, "-m", "quizwright", *arguments, f"again-{name}"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert Path(name).read_bytes() == Path(f"again-{name}").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["practice", "-o", "set.docx"], 2, ".html, .pdf or .tex"),
        (["practice", "-o", "taken.tex"], 1, "--force"),
        (["practice", "-o", "nowhere/set.tex"], 1, "no folder"),
        (["practice", "-n", 0], 2, "from 1 to 2,000"),
        (["practice", "-n", 2001], 2, "from 1 to 2,000"),
        (["practice", "rescal"], 2, "Did you mean 'rescale'?"),
        (["practice", "--questions-only", "--solutions-only"], 2, "not both"),
        (["practice", "--title", " "], 2, "1 to 200 characters"),
        (["practice", "--title", "a\x07"], 2, "U+0007"),
        (["practice", "--title", "李", "-o", "set.tex"], 2, "U+674E"),
        (["show", "rescale", "-o", "taken.tex"], 1, "--force"),
        (["show", "rescale", "-o", "one.tex", "--json"], 2, "not both"),
        (["show", "rescale", "--open"], 2, "-o FILE"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(arguments, status, message, run):
    Path("taken.tex").write_text("mine")
    assert message in run(*arguments, status=status).stderr
    assert file_names() == ["taken.tex"]
    assert Path("taken.tex").read_text() == "mine"


def test_the_api_checks_its_choices(tmp_path):
    with pytest.raises(UsageError, match="Did you mean 'a4'"):
        quizwright.write_practice(output=tmp_path / "set.pdf", paper="A4")
    with pytest.raises(UsageError, match="questions, solutions"):
        quizwright.write_practice(output=tmp_path / "set.pdf", only="keys")


def test_force_replaces_and_open_opens(run, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    Path("set.tex").write_text("old")
    run("practice", "-n", 1, "-o", "set.tex", "--force", "--open", "--paper", "A4")
    assert "a4paper" in Path("set.tex").read_text(encoding="utf-8")
    assert opened == [str(Path("set.tex").resolve())]


def spares_of(drawn):
    return list(drawn.spares(jobs=1))


def test_spares_are_new_problems_of_the_sheets_templates():
    drawn = PracticeSet("rescale", 2, 1, "steps", None, ())
    further = spares_of(drawn)
    assert Counter(problem.style for problem in further) == {"steps": 30, "exam": 70}
    assert len({problem.variant for problem in (*drawn.problems(), *further)}) == 102


def test_only_a_complete_page_draws_spares(monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr(spares, "draw_spares", lambda *request: asked.append(request) or ())
    quizwright.write_practice("rescale", 2, output=tmp_path / "half.html", only="questions")
    assert asked == []
    quizwright.write_practice("rescale", 2, output=tmp_path / "whole.html")
    assert len(asked) == 1


def test_running_short_of_spares_is_no_error(monkeypatch):
    fill_slot = spares.fill_slot

    def only_five(slot, taken):
        if len(taken) >= 5:
            raise UsageError("no more")
        return fill_slot(slot, taken)

    monkeypatch.setattr(spares, "fill_slot", only_five)
    assert len(spares_of(PracticeSet("rescale", 2, 1, "steps", None, ()))) == 3


def test_show_reads_as_plain_text(run):
    text = run("show", "rescale", *PINS).stdout
    assert "(a) 0.150\n(b) 0.150\n(c) 0.300" in text
    assert "(0.45 − 0.3)/1" in text
    assert not {*"\\*\x1b"} & {*text}


def test_show_announces_a_seed_only_when_it_drew_something(run):
    assert "--seed" in run("show", "rescale").stderr
    assert "--seed" in run("show", "rescale", *PINS[:2]).stderr
    assert run("show", "rescale", *PINS).stderr == ""
    assert run("show", quizwright.show("rescale", seed=1).id).stderr == ""


@pytest.mark.parametrize("name", ["one.html", "one.pdf", "one.tex"])
def test_show_writes_a_page(name, run):
    problem_id = quizwright.show("rescale", seed=1).id
    run("show", problem_id, "-o", name)
    written = Path(name).read_bytes()
    assert problem_id in (pdf_text(written) if name.endswith("pdf") else written.decode())


def test_an_id_keeps_its_style(run):
    result = run("show", quizwright.show("rescale", seed=1).id, "--style", "exam", status=2)
    assert "An ID fixes the whole problem" in result.stderr
