"""Finding templates and reading their front matter, without running their Python."""

import re
import tomllib
from collections.abc import Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from quizwright.errors import TemplateError, UsageError, suggestion
from quizwright.model import Style

CODE_FILE = "template.py"
TEXT_FILE = "text.md"
POOL_FILE = "statements.toml"
SHARED_FOLDER = "_shared"
FRONT_MATTER = re.compile(r"\A\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
TEMPLATE_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")

_WHERE_TO_LOOK = "Run 'quizwright list' to see them. For one of your own, add --bank DIR."

Settings = dict[str, dict[str, Any]]


class FrontMatter(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    topic: str = "Other"
    tags: tuple[str, ...] = ()
    order: int = 1_000_000
    """The place in teaching order."""
    kind: Literal["calculation", "statement", "written"] = "calculation"
    cases: dict[str, Annotated[int, msgspec.Meta(ge=1, le=100)]] = msgspec.field(
        default_factory=lambda: {"standard": 1}
    )
    """How often each case is dealt, relative to the others."""
    settings: Settings | str = msgspec.field(default_factory=dict)
    """The stories that a problem can be told in, or the name of a shared file of them."""
    no_certificate: str = ""
    """Why no second route to the keys exists."""


class Entry(msgspec.Struct, frozen=True):
    """A template as its bank lists it."""

    name: str
    folder: Path
    answer_keys: Path
    about: FrontMatter

    @property
    def styles(self) -> tuple[Style, ...]:
        return ("steps",) if self.about.kind == "written" else ("steps", "exam")


class Library:
    """The built-in bank together with a user's banks."""

    def __init__(self, banks: Iterable[str | PathLike[str]] = ()) -> None:
        self._places = dict(_built_in_places())
        self._own: list[str] = []
        for bank in map(Path, banks):
            if not (bank / "templates").is_dir():
                above = [p.parent for p in (bank, bank.parent) if p.name == "templates"]
                advice = f" Did you mean {above[0]}?" if above else ""
                raise UsageError(f"{bank} is not a bank: it has no 'templates' folder.{advice}")
            for name, place in _places(bank / "templates", bank / "answer_keys"):
                if not self._places.setdefault(name, place)[0].samefile(place[0]):
                    raise UsageError(f"Two templates are named '{name}'. Rename {place[0]}.")
                self._own.append(name)
            if not self._own:
                raise UsageError(f"The bank {bank} has no templates. Add one with 'new'.")

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def entry(self, name: str) -> Entry:
        if name not in self._places:
            advice = suggestion(name, self._places, _WHERE_TO_LOOK)
            raise UsageError(f"There is no template '{name}'.{advice}")
        folder, keys = self._places[name]
        return Entry(name, folder, keys, _front_matter(folder / TEXT_FILE))

    def entries(self) -> list[Entry]:
        return self._in_teaching_order(self._places)

    def pick(
        self, picks: Iterable[str] = (), style: Style = "steps", case: str | None = None
    ) -> list[Entry]:
        """The templates that names and tags select, less those without the style or the case.

        No pick means every template of the user's banks or, with none, of the built-in one.
        """
        names = dict.fromkeys(pick.lower() for pick in picks)
        found = [entry for name in names for entry in self._matching(name)]
        picked = {e.name: e for e in found or self._in_teaching_order(self._own or self._places)}
        for name in names:
            if name in picked and style not in picked[name].styles:
                raise UsageError(f"'{name}' asks for written answers, so it has no exam style.")
        usable = [entry for entry in picked.values() if style in entry.styles]
        if not usable:
            raise UsageError("The picked templates ask for written answers: none has exam style.")
        if case is None:
            return usable
        if having := [entry for entry in usable if case in entry.about.cases]:
            return having
        known = dict.fromkeys(name for entry in usable for name in entry.about.cases)
        advice = "Run 'quizwright list' to see them." if len(usable) > 1 else ""
        raise UsageError(f"There is no case '{case}' here.{suggestion(case, known, advice)}")

    def _matching(self, pick: str) -> list[Entry]:
        if pick in self._places:
            return [self.entry(pick)]
        entries = self.entries()
        if tagged := [entry for entry in entries if pick in map(str.lower, entry.about.tags)]:
            return tagged
        known = [*self._places, *(tag for entry in entries for tag in entry.about.tags)]
        advice = suggestion(pick, known, _WHERE_TO_LOOK)
        raise UsageError(f"There is no template or tag '{pick}'.{advice}")

    def _in_teaching_order(self, names: Iterable[str]) -> list[Entry]:
        return sorted(map(self.entry, names), key=lambda entry: (entry.about.order, entry.name))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        # Notepad adds .txt, and Windows then hides it.
        hidden = f"{path.name}.txt"
        advice = f" Rename {hidden}." if any(path.parent.glob(hidden)) else ""
        raise TemplateError(f"{path}: {error.strerror}.{advice}") from None
    except UnicodeDecodeError:
        raise TemplateError(f"{path}: the file must be saved as UTF-8.") from None


def as_typed(decimal: str) -> str:
    """A decimal in TOML stays text, since a float is not exact."""
    return decimal.replace("_", "")


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=as_typed)
    except tomllib.TOMLDecodeError as error:
        raise TemplateError(f"{path}: {error}.") from None


def place_of(path: Path, *fragments: str) -> str:
    """`file:line` of the first of the fragments that the file holds, else the file alone."""
    source = read_text(path)
    found = next((source.index(f) for f in fragments if f and f in source), None)
    return str(path) if found is None else f"{path}:{source.count(chr(10), 0, found) + 1}"


def _built_in_places() -> Iterable[tuple[str, tuple[Path, Path]]]:
    templates = Path(import_module("quizwright.templates").__path__[0])
    return _places(templates, templates.with_name("answer_keys"))


def _places(templates: Path, keys: Path) -> Iterable[tuple[str, tuple[Path, Path]]]:
    for folder in sorted(templates.iterdir()):
        if not folder.name.startswith(("_", ".")) and _holds_a_template(folder):
            name = folder.name.lower().replace("_", "-")
            if not TEMPLATE_NAME.fullmatch(name):
                raise TemplateError(
                    f"{folder}: name it with letters, digits and hyphens only, "
                    "or start its name with _ to set it aside."
                )
            yield name, (folder, keys / f"{name}.toml")


def _holds_a_template(folder: Path) -> bool:
    return any(folder.glob(TEXT_FILE)) or any(folder.glob(f"{CODE_FILE}*"))


def _front_matter(path: Path) -> FrontMatter:
    source = read_text(path)
    match = FRONT_MATTER.match(source)
    if not match:
        raise TemplateError(f"{path}:1: the text must open with a title between two +++ lines.")
    # The padding keeps the line numbers in TOML's messages true.
    data = parse_toml("\n" * source.count("\n", 0, match.start(1)) + match[1], path)
    fields = FrontMatter.__struct_fields__
    for key in data:
        if key not in fields:
            advice = suggestion(key, fields)
            raise TemplateError(f"{place_of(path, key)}: there is no field '{key}'.{advice}")
    try:
        about = msgspec.convert(data, FrontMatter)
    except msgspec.ValidationError as error:
        raise TemplateError(f"{path}: {str(error).replace('$.', '')}.") from None
    if not about.cases:
        raise TemplateError(f"{place_of(path, 'cases')}: name at least one case, or omit 'cases'.")
    return about
