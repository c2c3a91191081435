"""Markdown to HTML that is also well-formed XML. `mathml.css` completes the formulas."""

from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from quizwright.markup.plain import to_plain
from quizwright.markup.source import Figure, parse
from quizwright.markup.tree import LOW_LINE, PRIMES, FigureWriter, is_primes, to_mathml

_NEEDS_MENDING = (*PRIMES, LOW_LINE, "<menclose")


@lru_cache(maxsize=8192)
def mathml(tex: str, display: bool) -> str:
    xml = to_mathml(tex, display)
    if not any(sign in xml for sign in _NEEDS_MENDING):
        return xml
    root = fromstring(xml)
    for node in list(root.iter()):
        _mend(node)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def to_html(
    markdown: str,
    *,
    maths: Callable[[str, bool], str] = mathml,
    figure: FigureWriter | None = None,
    inline: bool = False,
) -> str:
    """`maths(tex, display)` and `figure(name, alt)` get unescaped text and return HTML.

    With `inline`, a text of one paragraph comes without its `<p>`.
    """
    stretches, asides = parse(markdown)
    pieces = [stretches[0]]
    for aside, stretch in zip(asides, stretches[1:], strict=True):
        if not isinstance(aside, Figure):
            pieces.append(maths(*aside))
        elif figure:
            pieces.append(figure(aside.name, to_plain(aside.alt)))
        pieces.append(stretch)
    html = "".join(pieces)
    if inline and html.startswith("<p>") and html.find("</p>") == len(html) - 4:
        return html[3:-4]
    return html


def _mend(node: Element) -> None:
    """Rewrite what Chromium sets wrongly or ignores."""
    if node.tag in ("msup", "msubsup") and is_primes(node[-1]):
        _lower_primes(node)
    elif node.tag in ("mover", "munder") and node[1].text == LOW_LINE:
        side = "top" if node.tag == "mover" else "bottom"
        node.remove(node[1])
        _restyle(node, f"border-{side}:.06em solid;padding-{side}:.1em")
    elif node.get("notation") == "box":
        _restyle(node, "border:.06em solid;padding:.25em")


def _lower_primes(node: Element) -> None:
    """A prime's glyph is raised already, so it follows its base instead of being a superscript."""
    primes = node[-1]
    primes.attrib = {"lspace": "0", "rspace": "0"}
    if node.tag == "msubsup":
        base = Element("msub")
        base.extend(node[:2])
        node[:] = [base, primes]
    node.tag = "mrow"


def _restyle(node: Element, style: str) -> None:
    node.tag, node.attrib = "mrow", {"style": style}
