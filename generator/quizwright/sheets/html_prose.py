"""A problem's Markdown as HTML that fits a phone: long formulas wrap and wide tables scroll."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from html import escape
from itertools import pairwise

from markupsafe import Markup

from quizwright.figures.render import to_svg
from quizwright.markup.html import mathml, to_html
from quizwright.model import Problem

# In visible characters: about what fits across a phone, and half of that.
_LINE, _HALF_LINE = 26, 13
_TAG = re.compile(r"<[^>]*>")
_RELATION = re.compile(r"<mo>(?:[=≈≠≤≥⇒⟹]|&[lg]t;)</mo>")
_SUM = re.compile(r"<mo>[+−]</mo>")
_COMMA = re.compile(r"<mo[^>]*>,</mo>")
_QUAD = re.compile(r'<mspace width="[12]em"\s*(?:/>|></mspace>)')
_BRACKET = re.compile(r"<mo[^>]*>(?:([(\[{])|[)\]}])</mo>")


def prose(markdown: str, problem: Problem | None = None, *, inline: bool = False) -> Markup:
    """With `inline`, a text of one paragraph comes without its `<p>`."""
    if problem is None or "](figure:" not in markdown:
        return _without_figures(markdown, inline)
    figure = partial(_figure, problem)
    return _fitted(to_html(markdown, maths=_formula, figure=figure, inline=inline))


@lru_cache(maxsize=4096)
def _without_figures(markdown: str, inline: bool) -> Markup:
    return _fitted(to_html(markdown, maths=_formula, inline=inline))


def _fitted(html: str) -> Markup:
    html = html.replace("<table>", '<div class="scroller"><table>')
    return Markup(_tied(html.replace("</table>", "</table></div>")))


def _tied(html: str) -> str:
    """A browser would otherwise start a line with the comma that follows a formula."""
    before, *rest = html.split("<math>")
    pieces: list[str] = []
    for piece in rest:
        formula, _, after = piece.partition("</math>")
        lead, tail = before.removesuffix("("), after.lstrip(".,;:?)")
        opening, closing = before[len(lead) :], after.removesuffix(tail)
        math = f"{opening}<math>{formula}</math>{closing}"
        pieces += lead, f'<span class="tie">{math}</span>' if opening or closing else math
        before = tail
    return "".join(pieces) + before


def _figure(problem: Problem, name: str, alt: str) -> str:
    picture = to_svg(problem.figures[name])
    return f'<div class="figure" role="img" aria-label="{escape(alt)}">{picture}</div>'


@lru_cache(maxsize=8192)
def _formula(tex: str, display: bool) -> str:
    """Browsers never break a `<math>` element, so a long formula becomes several."""
    whole = mathml(tex, display)
    body = whole[whole.index(">") + 1 : -len("</math>")]
    if _length(body) <= _HALF_LINE:
        return f'<span class="display">{_displayed(body)}</span>' if display else whole
    terms = list(_children(body))
    if not display:
        return "<wbr>".join(map(_inline, _pieces(terms)))
    clauses = [clause[bool(_QUAD.match(clause[0])) :] for clause in _split(terms, _QUAD)]
    spans = (f"<span>{'<wbr>'.join(map(_displayed, _pieces(c)))}</span>" for c in clauses if c)
    return f'<span class="display">{"".join(spans)}</span>'


def _displayed(piece: str) -> str:
    return f'<math displaystyle="true">{piece}</math>'


def _inline(piece: str) -> str:
    math = f"<math>{piece}</math>"
    return f'<span class="wide">{math}</span>' if _length(piece) > _LINE else math


def _pieces(terms: list[str]) -> Iterator[str]:
    """Breaks fall before relations, then before signs, and in a long list after commas."""
    sides = _split(terms, _RELATION)
    if len(sides) > 1 and not _is_long(sides[0] + sides[1]):
        sides[:2] = [sides[0] + sides[1]]
    runs = [run for side in sides for run in (_split(side, _SUM) if _is_long(side) else [side])]
    for index, run in enumerate(runs):
        first, *rest = _list_items(run)
        # With nothing before it, an operator would be spaced as a prefix.
        yield "<mi></mi>" * (index > 0) + first
        yield from rest


def _is_long(terms: list[str]) -> bool:
    return _length("".join(terms)) > _LINE


def _list_items(terms: list[str]) -> list[str]:
    """The items of a long list, each with its comma; a pair of arguments is no list."""
    ends = [at + 1 for at, term in enumerate(terms[:-1]) if _COMMA.fullmatch(term)]
    if len(ends) < 2 or not _is_long(terms):
        ends = []
    return ["".join(terms[start:end]) for start, end in pairwise([0, *ends, len(terms)])]


def _split(terms: list[str], sign: re.Pattern[str]) -> list[list[str]]:
    """Runs of terms, each but the first starting at a `sign` that is outside all brackets."""
    runs: list[list[str]] = [[]]
    depth = 0
    for term in terms:
        if not depth and runs[-1] and sign.fullmatch(term):
            runs.append([])
        runs[-1].append(term)
        # A closing bracket may be inside a term, as the base of a power.
        depth += sum(1 if opening else -1 for opening in _BRACKET.findall(term))
    return runs


def _children(xml: str) -> Iterator[str]:
    depth = start = 0
    for tag in _TAG.finditer(xml):
        depth += -1 if tag[0][1] == "/" else tag[0][-2] != "/"
        if not depth:
            yield xml[start : tag.end()]
            start = tag.end()


def _length(xml: str) -> int:
    return len(_TAG.sub("", xml))
