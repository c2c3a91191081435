"""Markdown to HTML that is also well-formed XML. `mathml.css` completes the formulas."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, fromstring, tostring

from quizwright.markup.forms import once_per_form
from quizwright.markup.plain import to_plain
from quizwright.markup.source import Figure, parse
from quizwright.markup.tree import LOW_LINE, PRIMES, FigureWriter, is_primes, to_mathml

_NEEDS_MENDING = (*PRIMES, LOW_LINE, "<menclose")


@once_per_form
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


def with_label(label: str, html: str, *, runs_in: bool = True) -> str:
    """The label opens the first paragraph, or else has one of its own."""
    if runs_in and html.startswith("<p>"):
        return f"<p>{label} {html[3:]}"
    return f"<p>{label}</p>{html}"


def _mend(node: Element) -> None:
    """Rewrite what Chromium sets wrongly or ignores."""
    if node.tag in ("msup", "msubsup") and _starts_with_primes(node[-1]):
        _lower_primes(node)
    elif node.tag in ("mover", "munder") and node[1].text == LOW_LINE:
        side = "top" if node.tag == "mover" else "bottom"
        node.remove(node[1])
        _restyle(node, f"border-{side}:.06em solid;padding-{side}:.1em")
    elif node.get("notation") == "box":
        _restyle(node, "border:.06em solid;padding:.25em")


def _lower_primes(node: Element) -> None:
    """A prime's glyph is raised already, so it follows its base instead of being a superscript."""
    script = node[-1]
    primes, *rest = [script] if is_primes(script) else script
    primes.attrib = {"lspace": "0", "rspace": "0"}
    primed = Element("mrow")
    primed.extend((node[0], primes))
    node[0] = primed
    if rest:
        script.remove(primes)
    else:
        node.remove(script)
        node.tag = "msub" if node.tag == "msubsup" else "mrow"


def _starts_with_primes(script: Element) -> bool:
    return any(map(is_primes, script[:1] if script.tag == "mrow" else [script]))


def _restyle(node: Element, style: str) -> None:
    node.tag, node.attrib = "mrow", {"style": style}
