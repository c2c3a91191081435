"""Signals, dead workers, full disks and closed pipes, through real processes."""

import os
import signal
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

SPLIT = "export moodle rescale --variants 9 --split-mb 0.03 -o bank.xml --force"
QUIZ = "quiz rescale --versions 1 -o new/quiz"
WRITERS = [
    "practice rescale -n 1 -o old.pdf --force",
    "export canvas rescale --variants 2 -o bank.zip",
    "export anki rescale --variants 2 -o bank.apkg",
    SPLIT,
    QUIZ,
]


def signal_at(event, ending, name):
    """The process signals itself as it first opens or renames a path with this ending."""
    return f"""
import sys
signal.signal(signal.{name}, signal.SIG_DFL)
def watch(event, arguments, sent=[]):
    if event == {event!r} and {ending!r} in str(arguments[event == "os.rename"]) and not sent:
        sent.append(True)
        signal.raise_signal(signal.{name})
sys.addaudithook(watch)
"""


@pytest.fixture
def earlier(tmp_path, contents):
    for name in ("old.pdf", "bank.xml"):
        (tmp_path / name).write_bytes(b"old")
    return contents()


@pytest.mark.parametrize(
    ("command", "moment", "name"),
    [
        (SPLIT, "sympy", "SIGINT"),
        (SPLIT, "text.md", "SIGHUP"),
        (QUIZ, ".quizwright.part/1", "SIGTERM"),
    ],
)
def test_a_signal_leaves_things_as_they_were(launch, earlier, contents, command, moment, name):
    result = launch(command, before=signal_at("open", moment, name))
    assert result.returncode == 128 + getattr(signal, name)
    assert contents() == earlier


@pytest.mark.parametrize(("command", "moment"), [(SPLIT, "bank-2.xml"), (QUIZ, "print.pdf")])
def test_a_signal_waits_while_files_go_into_place(launch, run, contents, command, moment):
    stopped = launch(f"{command} --seed 1", before=signal_at("os.rename", moment, "SIGTERM"))
    assert stopped.returncode == 128 + signal.SIGTERM
    written = contents()
    run(*command.split(), "--seed", 1)
    assert contents() == written


def test_nohup_is_respected(launch):
    before = signal_at("open", "text.md", "SIGHUP").replace("SIG_DFL", "SIG_IGN")
    assert launch("list", before=before).returncode == 0


@pytest.mark.parametrize("command", [*WRITERS, "new loan --bank new/bank"])
def test_a_full_disk_leaves_things_as_they_were(launch, earlier, contents, command):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))"
    result = launch(command, before=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert result.returncode == 1 and result.stderr.startswith("Error: Cannot write")
    assert contents() == earlier


@pytest.mark.parametrize("command", ["--help", "list", "show rescale --json --seed 1"])
def test_a_closed_pipe_is_quiet(launch, command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert launch(command, stdout=pipe).stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_is_one_line(launch):
    with Path("/dev/full").open("wb") as full:
        result = launch("list", stdout=full)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("command", ["list --bank", "grade", "new loan --bank"])
def test_an_overlong_path_is_an_error(launch, command):
    assert launch(f"{command} {'x' * 300}").stderr.startswith("Error: ")


@pytest.mark.skipif(sys.platform != "linux", reason="file names are Unicode elsewhere")
def test_a_name_that_the_locale_lacks_stops_the_quiz_whole(launch, tmp_path, contents):
    (tmp_path / "class.csv").write_text("Name\nZoë\n", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0"}
    result = launch("quiz rescale --roster class.csv -o quiz", env=ascii_only)
    assert "PYTHONUTF8=1" in result.stderr and list(contents()) == ["class.csv"]
