"""Filling a template's text with Jinja, and cutting the result into its sections."""

import re
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2

from quizwright.engine import printing
from quizwright.engine.bank import FRONT_MATTER, SHARED_FOLDER, TEXT_FILE, read_text
from quizwright.errors import suggestion
from quizwright.jinja_cache import bytecode_cache

_HEADING = re.compile(r"\n(##?) +(.+)")
_BLANK_AFTER_STATEMENT = re.compile(r"^([ \t]*%.*\n)(?=[ \t]*\n)", re.MULTILINE)
_UNDEFINED = re.compile(r"'(\w+)' is undefined")
_SECTIONS = ("Question", "Part", "Mistake", "Hint", "Solution")
_PART_SECTIONS = ("Mistake", "Option", "Model answer", "Rubric")


class TextError(Exception):
    """A fault in the filled text. `args` are the reason, then source fragments that locate it."""

    def __str__(self) -> str:
        return str(self.args[0])


class Section:
    __slots__ = ("body", "children", "heading")

    def __init__(self, heading: str, body: str) -> None:
        self.heading, self.body = heading, body
        self.children: dict[str, Section] = {}

    def child(self, heading: str) -> "Section":
        if found := self.children.get(heading):
            return found
        from difflib import get_close_matches

        close = get_close_matches(heading, self.children, n=1, cutoff=0.8)
        inside = f" under '{self.heading}'" if self.heading else ""
        advice = f" Is '{close[0]}' misspelled?" if close else ""
        raise TextError(f"the text has no section '{heading}'{inside}.{advice}", *close)

    def named(self, kind: str) -> dict[str, "Section"]:
        """The children headed `kind NAME`, by name."""
        prefix = f"{kind} "
        return {h[len(prefix) :]: s for h, s in self.children.items() if h.startswith(prefix)}

    def text(self) -> str:
        if not self.body:
            raise TextError(f"the section '{self.heading}' is empty", f"# {self.heading}")
        return self.body


def load_text(folder: Path, shared_version: Hashable) -> jinja2.Template:
    """The shared macros are read again only for another `shared_version`."""
    return _environment(folder.parent, shared_version).get_template(f"{folder.name}/{TEXT_FILE}")


def fill(text: jinja2.Template, values: Mapping[str, Any]) -> str:
    try:
        return printing.settle(text.render(values))
    except jinja2.UndefinedError as error:
        if name := _UNDEFINED.fullmatch(error.message or ""):
            error.args = (f"{error.message}.{suggestion(name[1], values)}",)
        raise


def split_sections(filled: str) -> Section:
    preamble, *pieces = _HEADING.split(filled)
    if stray := preamble.strip():
        raise TextError("text comes before the first '# ' heading", stray[:20])
    root = top = Section("", "")
    for level, line, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        section = Section(line.rstrip(), body.strip())
        parent = root if level == "#" else top
        if parent.heading != "Solution":
            _require_known(section.heading, level, parent.heading)
        if parent.children.setdefault(section.heading, section) is not section:
            raise TextError(f"the section '{section.heading}' appears twice", f"# {line}")
        if level == "#":
            top = section
    return root


@cache
def _require_known(heading: str, level: str, parent: str) -> None:
    if level == "##" and not parent.startswith("Part "):
        raise TextError(f"'## {heading}' belongs under a part or the solution", f"## {heading}")
    known = _SECTIONS if level == "#" else _PART_SECTIONS
    word, _, name = heading.partition(" ")
    takes_name = word in ("Part", "Mistake", "Option")
    if (word if takes_name else heading) not in known:
        advice = suggestion(word, known)
        raise TextError(f"there is no section '{heading}'.{advice}", f"# {heading}")
    if takes_name and not name:
        raise TextError(f"'{level} {word}' needs a name after it", f"# {word}\n")


class _Loader(jinja2.BaseLoader):
    """Reads a template's text, or a file of macros from the bank's shared folder."""

    def __init__(self, templates: Path) -> None:
        self._templates = templates

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        is_shared = "/" not in template
        path = self._templates / (SHARED_FOLDER if is_shared else "") / template
        # A comment of the same length keeps line numbers true.
        source = FRONT_MATTER.sub(lambda m: "<#" + "\n" * m[0].count("\n") + "#>", read_text(path))
        # Jinja would swallow a blank line after a statement, and so join two paragraphs.
        source = _BLANK_AFTER_STATEMENT.sub(r"\1<##>", source)
        saved = path.stat().st_mtime_ns
        return source, str(path), lambda: is_shared or path.stat().st_mtime_ns == saved


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked in Python at every render and every import of a macro.
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=64)
def _environment(templates: Path, shared_version: Hashable) -> jinja2.Environment:
    # Jinja's usual braces collide silently with LaTeX's.
    environment = _Environment(
        loader=_Loader(templates),
        bytecode_cache=bytecode_cache(),
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        line_statement_prefix="%",
        undefined=jinja2.StrictUndefined,
        finalize=printing.finalize,
    )
    environment.filters.update(printing.FILTERS)
    environment.globals.update(abs=abs, zip=zip, len=len, min=min, max=max, sum=sum)
    return environment
