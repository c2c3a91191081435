"""Markdown as every format reads it: formulas and figures are set aside, then the rest is parsed.

A Markdown parser would eat the backslash of `\\(`, split `|r|` in a table and take a line that
starts with `+ b` for a list. So each formula and figure gives way to a numbered mask.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import pyromark

from quizwright.errors import QuizwrightError

FORMULA = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", re.DOTALL)
CODE = re.compile(
    r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)[`~]*[ \t]*$"
    r"|(?<![`\\])(?P<ticks>`+)(?!`)(?:.|\n(?!\n))+?(?<!`)(?P=ticks)(?!`)",
    re.MULTILINE,
)
_FIGURE = r"!\[(?P<alt>(?:[^\n]|\n(?!\n))*?)\]\(figure:(?P<name>[^\s)]+)\)"
_ANYTHING_SET_ASIDE = re.compile(
    rf"\\\((?P<inline>(?s:.*?))\\\)|\\\[(?P<display>(?s:.*?))\\\]|{_FIGURE}|{CODE.pattern}",
    re.MULTILINE,
)
# Private-use characters, which `vet` keeps out of the text.
MASK, _LESS_THAN = "\ue000", "\ue001"
_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_SMART_PUNCTUATION
)


class MarkupError(QuizwrightError):
    """Text that some format cannot set. `args` are the reason and the offending source."""

    def __str__(self) -> str:
        return f"{self.args[0]} in {self.args[1]}"


class Figure(NamedTuple):
    name: str
    alt: str


Aside = tuple[str, bool] | Figure
"""A formula's TeX and whether it is displayed, or a figure."""


def mask(markdown: str) -> tuple[str, list[Aside]]:
    """The text with each aside's index between two `MASK` characters, and the asides."""
    asides: list[Aside] = []

    def set_aside(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind in ("inline", "display"):
            asides.append((match[kind].strip(" \n") + _kept_space(match[kind]), kind == "display"))
        elif kind == "name":
            asides.append(Figure(match["name"], " ".join(match["alt"].split())))
            return f"\n\n{MASK}{len(asides) - 1}{MASK}\n\n"
        else:
            return match[0]
        return f"{MASK}{len(asides) - 1}{MASK}"

    return _ANYTHING_SET_ASIDE.sub(set_aside, markdown), asides


def _kept_space(tex: str) -> str:
    r"""The space of a final `\ ` belongs to the command."""
    return " " if tex.endswith("\\ ") else ""


@lru_cache(maxsize=2048)
def parse(markdown: str) -> tuple[tuple[str, ...], tuple[Aside, ...]]:
    """Stretches of HTML, and the asides that go between them."""
    masked, asides = mask(markdown)
    # With no `<` to see, the parser finds no raw HTML.
    html = _PARSER.html(masked.replace("<", _LESS_THAN)).replace(_LESS_THAN, "&lt;")
    pieces = html.rstrip("\n").split(MASK)
    stretches, placed = pieces[::2], [asides[int(index)] for index in pieces[1::2]]
    for index, aside in enumerate(placed):
        if type(aside) is Figure:
            stretches[index] = stretches[index].removesuffix("<p>")
            stretches[index + 1] = stretches[index + 1].removeprefix("</p>")
    return tuple(stretches), tuple(placed)
