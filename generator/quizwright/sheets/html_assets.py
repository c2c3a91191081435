"""The templates, styles, fonts and scripts in page/, made ready to stand inside one HTML file."""

import re
from base64 import b64encode
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from quizwright.jinja_cache import bytecode_cache
from quizwright.model import COMMON_MISTAKE, OPTION_LETTERS, ChoicePart, MultiPart, part_label
from quizwright.sheets.html_prose import prose, worked
from quizwright.sheets.layout import wording

_PAGE = files("quizwright.sheets") / "page"
_FONT = re.compile(r'url\("\.\./fonts/([\w.-]+)"\)')
_IMPORT = re.compile(r'^import [^;]* from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@cache
def environment() -> Environment:
    """Escapes by default. page/layout.html.j2 and page/problem.html.j2 suit any static page."""
    jinja = Environment(
        loader=PackageLoader("quizwright.sheets", "page"),
        bytecode_cache=bytecode_cache(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters["prose"] = lambda *given, inline=False: Markup(prose(*given, inline=inline))
    jinja.filters["worked"] = lambda step, problem: Markup(worked(step, problem))
    jinja.tests["choice"] = lambda part: isinstance(part, ChoicePart)
    jinja.tests["multi"] = lambda part: isinstance(part, MultiPart)
    jinja.globals |= {
        "styles": styles,
        "script": script,
        "wording": wording,
        "part_label": part_label,
        "OPTION_LETTERS": OPTION_LETTERS,
        "COMMON_MISTAKE": COMMON_MISTAKE,
    }
    return jinja


@cache
def styles(*names: str) -> Markup:
    """The styles of every page, with the fonts embedded, and then the named ones."""
    sources = [files("quizwright.markup") / "mathml.css"]
    sources += [_PAGE / "styles" / f"{name}.css" for name in ("base", "prose", "sheet", *names)]
    return Markup(_FONT.sub(_embedded_font, "\n".join(s.read_text("utf-8") for s in sources)))


@cache
def script(*entries: str) -> Markup:
    """These modules and all that they import, as the body of one plain script.

    A browser will not import modules from a file:// page, so they share one scope instead. Imports
    may not be renamed, and a top-level name used twice is a syntax error.
    """
    bodies: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in bodies:
            source = (_PAGE / "scripts" / name).read_text("utf-8")
            for imported in _IMPORT.findall(source):
                include(imported)
            bodies[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    for entry in entries:
        include(entry)
    return Markup("\n".join(bodies.values()))


def _embedded_font(match: re.Match[str]) -> str:
    font = (_PAGE / "fonts" / match[1]).read_bytes()
    return f'url("data:font/woff2;base64,{b64encode(font).decode()}")'
