from pathlib import Path

import pytest

from quizwright import output
from quizwright.errors import OutputError
from quizwright.quizzes.folder import drafts_in


@pytest.fixture
def hold_open(monkeypatch):
    """As Windows does, refuse to rename onto a file that another program has open."""
    replace = Path.replace

    def hold(name):
        def refusing(path, target):
            if target.name == name:
                raise PermissionError(13, "Permission denied", str(path), None, str(target))
            return replace(path, target)

        monkeypatch.setattr(Path, "replace", refusing)

    return hold


def test_a_default_name_taken_at_the_last_moment_gives_way(run, contents, monkeypatch):
    publish = output._publish

    def after_a_rival(draft, target, force):
        if target.name == "practice.html":
            target.write_bytes(b"rival")
        publish(draft, target, force)

    monkeypatch.setattr(output, "_publish", after_a_rival)
    assert "practice-2.html" in run("practice", "rescale", "-n", 1, "--questions-only").stdout
    assert sorted(contents()) == ["practice-2.html", "practice.html"]
    assert contents()["practice.html"] == b"rival"


def test_a_failed_rename_leaves_no_empty_file(tmp_path, contents, hold_open):
    hold_open("set.pdf")
    with pytest.raises(OutputError, match="has it open"), output.new_file(tmp_path / "set.pdf"):
        pass
    assert not contents()


def test_a_file_held_open_stops_a_folder_before_any_file_changes(tmp_path, contents, hold_open):
    names = ["gradebook.csv", "report.pdf"]
    for name in names:
        (tmp_path / name).write_bytes(b"old")
    hold_open("gradebook.csv")
    with pytest.raises(OutputError, match="gradebook"), drafts_in(tmp_path) as drafts:
        for name in names:
            drafts.write(Path(name), b"new")
    assert contents() == dict.fromkeys(names, b"old")


@pytest.mark.parametrize("name", ["con", "nul", "com1"])
def test_no_template_is_named_as_a_windows_device(run, contents, name):
    assert "Windows" in run("new", name, "--bank", "bank", status=2).stderr
    assert not contents()
