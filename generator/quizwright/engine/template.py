"""A loaded template: its Python, its text and its settings."""

import os
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
import msgspec

from quizwright.engine import faults
from quizwright.engine.answers import Answers
from quizwright.engine.bank import (
    CODE_FILE,
    POOL_FILE,
    SHARED_FOLDER,
    TEXT_FILE,
    Entry,
    Settings,
    parse_toml,
    read_text,
)
from quizwright.engine.draws import Draws
from quizwright.engine.habits import refuse_code_habits, refuse_text_habits
from quizwright.engine.inputs import InputSchema
from quizwright.engine.text import load_text
from quizwright.errors import suggestion

_REQUIRED = ("Inputs", "draw", "solve")


class Template:
    def __init__(self, entry: Entry, shared_version: Hashable) -> None:
        self.entry, self.name, self._shared_version = entry, entry.name, shared_version
        code = _run(entry)
        self.schema = InputSchema(code["Inputs"], code)
        self.draw: Callable[[Draws, str], Any] = code["draw"]
        self.solve: Callable[[Any], Answers] = code["solve"]
        self.certify: Callable[[Any, Any], object] | None = code.get("certify")
        self.variant: Callable[[Any], object] = code.get("variant", _all_but_setting)
        self.settings = {name: SimpleNamespace(**s) for name, s in _settings(entry).items()}
        self.deck = [case for case, weight in entry.about.cases.items() for _ in range(weight)]

    @cached_property
    def text(self) -> jinja2.Template:
        # Compiling it is most of the cost of a template, and a small set uses few of those picked.
        for path in sorted(self.entry.folder.iterdir()):
            if path.name in (TEXT_FILE, POOL_FILE):
                refuse_text_habits(path)
        return load_text(self.entry.folder, self._shared_version)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process loads the files itself, once.
        return load, (self.entry,)


def load(entry: Entry) -> Template:
    """The template as its files stand now."""
    sources = tuple(path.read_bytes() for path in sorted(entry.folder.iterdir()) if path.is_file())
    shared = _version_of(entry.folder.parent / SHARED_FOLDER)
    slot = _loaded(str(entry.folder.resolve()), sources, shared)
    if not slot:
        try:
            slot.append(Template(entry, shared))
        except Exception as error:
            raise faults.describe(error, entry, f"template {entry.name}") from error
    return slot[0]


def _version_of(folder: Path) -> Hashable:
    files = os.scandir(folder) if folder.is_dir() else ()
    return frozenset((file.name, file.stat().st_mtime_ns) for file in files if file.is_file())


@lru_cache(maxsize=256)
def _loaded(folder: str, sources: tuple[bytes, ...], shared_version: Hashable) -> list[Template]:
    return []


def _run(entry: Entry) -> dict[str, Any]:
    path = entry.folder / CODE_FILE
    namespace: dict[str, Any] = {"__name__": __name__, "__file__": str(path)}
    exec(compile(read_text(path), path, "exec"), namespace)
    for name in _REQUIRED:
        if name not in namespace:
            defined = [key for key in namespace if not key.startswith("_")]
            advice = suggestion(name, defined, "A template has Inputs, draw and solve.")
            raise TypeError(f"'{name}' is not defined.{advice.replace('Did you mean', 'Is it')}")
    refuse_code_habits(path, namespace)
    return namespace


def _settings(entry: Entry) -> Settings:
    if not isinstance(entry.about.settings, str):
        return entry.about.settings
    path = entry.folder.parent / SHARED_FOLDER / entry.about.settings
    return msgspec.convert(parse_toml(read_text(path), path), Settings)


def _all_but_setting(given: Any) -> object:
    return [value for name, value in zip(given._fields, given, strict=True) if name != "setting"]
