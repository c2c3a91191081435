"""The cache of compiled texts may save time, but never changes a result or fails a run."""

import errno
import os
import tempfile

import jinja2
import pytest

from quizwright import jinja_cache


@pytest.fixture(autouse=True)
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def render(source, shout=str.upper):
    """As a new process would. Jinja runs `shout` on a constant when it compiles."""
    environment = jinja2.Environment(
        loader=jinja2.DictLoader({"text": source}), bytecode_cache=jinja_cache.bytecode_cache()
    )
    environment.filters["shout"] = shout
    return environment.get_template("text").render(name="you")


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_second_run_compiles_nothing(monkeypatch):
    render("to {{ name }}")
    monkeypatch.delattr(jinja2.Environment, "compile")
    assert render("to {{ name }}") == "to you"


def test_an_edited_text_replaces_its_entry(tmp_path):
    assert [render("to {{ name }}"), render("by {{ name }}")] == ["to you", "by you"]
    assert len(files_in(tmp_path)) == 1


def test_a_change_to_our_own_code_retires_what_it_compiled(tmp_path, monkeypatch):
    module = tmp_path / "engine" / "printing.py"
    module.parent.mkdir()
    monkeypatch.setattr(jinja_cache, "__file__", str(tmp_path / "jinja_cache.py"))
    monkeypatch.setattr(jinja_cache, "_compiler", jinja_cache._compiler.__wrapped__)
    module.write_text("old")
    assert render("{{ 'Hi' | shout }}") == "HI"
    module.write_text("newer")
    assert render("{{ 'Hi' | shout }}", str.lower) == "hi"


def test_damage_anywhere_in_an_entry_is_harmless(tmp_path):
    render("to {{ name }}")
    (entry,) = files_in(tmp_path)
    whole = entry.read_bytes()
    for at in range(0, len(whole), 7):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            entry.write_bytes(damaged)
            assert render("to {{ name }}") == "to you"


@pytest.mark.parametrize("call", ["mkdir", "replace"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_harmless(tmp_path, monkeypatch, call, code):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, refuse)
    assert render("to {{ name }}") == "to you"
    assert not any(path.stat().st_size for path in files_in(tmp_path))
