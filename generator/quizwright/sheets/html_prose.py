"""A problem's Markdown as HTML that fits a phone: long formulas wrap and wide tables scroll."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape, unescape
from itertools import pairwise

from quizwright.figures.render import to_svg
from quizwright.markup.forms import once_per_sized_form
from quizwright.markup.html import mathml, to_html, with_label
from quizwright.model import Problem, Step

# In visible characters: about what fits across a phone, and half of that.
_LINE, _HALF_LINE = 26, 13
_TAG = re.compile(r"<[^>]*>")
_RELATION = re.compile(r"<mo>(?:[=≈≠≤≥⇒⟹]|&[lg]t;)</mo>")
_SUM = re.compile(r"<mo>[+−]</mo>")
_COMMA = re.compile(r"<mo[^>]*>,</mo>")
_QUAD = re.compile(r'<mspace width="[12]em"\s*(?:/>|></mspace>)')
_BRACKET = re.compile(r"<mo[^>]*>(?:([(\[{])|[)\]}])</mo>")
_FIGURE = re.compile(r'(<div class="figure"[^>]*>)([^<]*)</div>')

CUT = "\x7f"
"""A control character, which `vet` keeps out of the text."""


def prose(markdown: str, problem: Problem | None = None, *, inline: bool = False) -> str:
    """HTML, with the figures of `problem`. With `inline`, a lone paragraph has no `<p>`."""
    return phrased(markdown, problem, inline=inline).replace(CUT, "")


def phrased(markdown: str, problem: Problem | None = None, *, inline: bool = False) -> str:
    """Like `prose`, with a `CUT` around each phrase that other variants are likely to share."""
    html = _with_empty_frames(markdown, inline)
    return _FIGURE.sub(partial(_framed, problem), html) if "](figure:" in markdown else html


def as_phrase(text: str) -> str:
    return text and f"{CUT}{text}{CUT}"


def worked(step: Step, problem: Problem) -> str:
    """A step under its label, from the same pieces that the page's script is given."""
    label = f"<strong>{prose(step.label, inline=True)}.</strong>"
    return with_label(label, prose(step.text, problem), runs_in=step.runs_in)


@once_per_sized_form
def _with_empty_frames(markdown: str, inline: bool) -> str:
    html = to_html(markdown, maths=_formula, figure=_frame, inline=inline)
    html = html.replace("<table>", '<div class="scroller"><table>')
    html = _tied(html.replace("</table>", "</table></div>"))
    return as_phrase(html.replace("<math>", f"{CUT}<math>").replace(". ", f". {CUT}"))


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


def _frame(name: str, alt: str) -> str:
    return f'<div class="figure" role="img" aria-label="{escape(alt)}">{escape(name)}</div>'


def _framed(problem: Problem | None, frame: re.Match[str]) -> str:
    if problem is None:
        return ""
    picture = to_svg(problem.figures[unescape(frame[2].replace(CUT, ""))])
    return f"{frame[1]}{picture.replace(' d=', f'{CUT} d=').replace('/>', f'/>{CUT}')}</div>"


@once_per_sized_form
def _formula(tex: str, display: bool) -> str:
    return _breakable(tex, display).replace("<mn>", f"<mn>{CUT}").replace("</mn>", f"{CUT}</mn>")


def _breakable(tex: str, display: bool) -> str:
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
