"""Markdown as every format reads it: formulas and figures are set aside, then the rest is parsed.

A Markdown parser would eat the backslash of `\\(`, split `|r|` in a table and take a line that
starts with `+ b` for a list. So each formula and figure gives way to a mask.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import pyromark

from quizwright.errors import QuizwrightError

# Each pattern gives up at the next opening, or many unclosed ones would take quadratic time.
FORMULA = re.compile(
    r"\\(?:\(([^\\]*+(?:\\[^()][^\\]*+)*+)\\\)|\[([^\\]*+(?:\\[^\[\]][^\\]*+)*+)\\\])"
)
"""The first group is inline TeX and the second is displayed TeX."""
CODE = re.compile(
    r"^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)^[ \t]*(?P=fence)[`~]*[ \t]*$"
    r"|(?<![`\\])(?P<ticks>`+)(?!`)(?:.|\n(?!\n))+?(?<!`)(?P=ticks)(?!`)",
    re.MULTILINE,
)
_FIGURE = r"!\[(?P<alt>(?:(?!!\[|\n\n)(?s:.))*?)\]\(figure:(?P<name>[^\s()]++)\)"
_FORMULA_OR_FIGURE = re.compile(rf"{FORMULA.pattern}|{_FIGURE}")
_FORMULA_FIGURE_OR_CODE = re.compile(
    rf"(?=[\\!`~ \t])(?:{FORMULA.pattern}|{_FIGURE}|{CODE.pattern})", re.MULTILINE
)
# Private-use characters, which `vet` keeps out of the text.
MASK, FIGURE_MASK, _LESS_THAN = "\ue000", "\ue001", "\ue002"
_LONGEST_QUOTE = 300
_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_SMART_PUNCTUATION
)


class MarkupError(QuizwrightError):
    """Text that some format cannot set. `args` are the reason and the offending source."""

    def __str__(self) -> str:
        reason, source = self.args
        return f"{reason} in {source[:_LONGEST_QUOTE]}{'…' * (len(source) > _LONGEST_QUOTE)}"


class Figure(NamedTuple):
    name: str
    alt: str


Aside = tuple[str, bool] | Figure
"""A formula's TeX and whether it is displayed, or a figure."""


def mask(markdown: str) -> tuple[str, list[Aside]]:
    """The text with one character in place of each aside, and the asides."""
    if not (has_code(markdown) or "![" in markdown):
        pieces = FORMULA.split(markdown)
        return MASK.join(pieces[::3]), list(map(_formula, pieces[1::3], pieces[2::3]))
    asides: list[Aside] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["name"]:
            asides.append(Figure(match["name"], " ".join(match["alt"].split())))
            return f"\n\n{FIGURE_MASK}\n\n"
        if match[0][0] == "\\":
            asides.append(_formula(match[1], match[2]))
            return MASK
        return match[0]

    pattern = _FORMULA_FIGURE_OR_CODE if has_code(markdown) else _FORMULA_OR_FIGURE
    return pattern.sub(set_aside, markdown), asides


def has_code(markdown: str) -> bool:
    return "`" in markdown or "~~~" in markdown


@lru_cache(maxsize=8192)
def _formula(inline: str | None, displayed: str | None) -> Aside:
    tex = (inline or displayed or "").strip()
    # The space of a final `\ ` belongs to the command.
    return tex + " " if tex[-1:] == "\\" else tex, inline is None


def parse(markdown: str) -> tuple[list[str], list[Aside]]:
    """Stretches of HTML, and the asides that go between them. Callers must not change them."""
    masked, asides = mask(markdown)
    stretches = _stretches(masked)
    if len(stretches) != len(asides) + 1:
        reason = "A formula is lost, as when a table row has more cells than the header,"
        raise MarkupError(reason, markdown.strip().partition("\n")[0])
    return stretches, asides


@lru_cache(maxsize=2048)
def _stretches(masked: str) -> list[str]:
    # With no `<` to see, the parser finds no raw HTML.
    html = _PARSER.html(masked.replace("<", _LESS_THAN)).replace(_LESS_THAN, "&lt;")
    return html.rstrip("\n").replace(f"<p>{FIGURE_MASK}</p>", MASK).split(MASK)
