"""Formulas as MathML 2, which QTI 2.1 requires, from the MathML Core that browsers read."""

from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from quizwright.markup.forms import once_per_form
from quizwright.markup.tree import LOW_LINE, alignment, to_mathml

_ROOT = '<math xmlns="http://www.w3.org/1998/Math/MathML"'
_SPELLINGS = {
    LOW_LINE: "¯",
    # MathJax would also take away the space after an equals sign before these.
    ' lspace="0" rspace="0">−': ' form="prefix">−',
    ' lspace="0">∑': ">∑",
    # A length needs a unit, and `rem` is not yet one.
    'space="0"': 'space="0em"',
    'rem"': 'em"',
}
_VARIANTS = {"b": "bold", "i": "italic", "code": "monospace"}
_SIZES = ("displaystyle", "scriptlevel")


@once_per_form
def mathml2(tex: str, display: bool) -> str:
    xml = to_mathml(tex, display)
    for newer, older in _SPELLINGS.items():
        xml = xml.replace(newer, older)
    if "style=" in xml or "scriptlevel=" in xml or "<mtext><" in xml:
        root = fromstring(xml)
        for node in list(root.iter()):
            _backdate(node)
        xml = tostring(root, encoding="unicode")
    return _ROOT + xml.removeprefix("<math")


def _backdate(node: Element) -> None:
    if node.tag == "mtext":
        _flatten(node)
    elif node.tag == "mtable":
        _rule(node)
    elif node.tag == "mtd" and (side := alignment(node)):
        node.set("columnalign", side)
    # Only mstyle takes a size, apart from a table's displaystyle.
    names = _SIZES[node.tag == "mtable" :]
    if sizes := {name: node.attrib.pop(name) for name in names if name in node.attrib}:
        children, node[:] = list(node), []
        inner = SubElement(node, node.tag, node.attrib)
        inner.text, inner[:] = node.text, children
        node.tag, node.attrib, node.text = "mstyle", sizes, None


def _flatten(words: Element) -> None:
    """HTML inside `mtext` gives way to a `mathvariant`."""
    if len(words):
        if variant := _VARIANTS.get(words[0].tag):
            words.set("mathvariant", variant)
        words.text, words[:] = "".join(words.itertext()), []


def _rule(table: Element) -> None:
    """An array's rules come as CSS borders, which a MathML 2 reader may ignore."""
    rows = [row for row in table if len(row)]
    if rows:
        for name, side, cells in (
            ("rowlines", "top", [row[0] for row in rows[1:]]),
            ("columnlines", "right", rows[0][:-1]),
        ):
            ruled = [f"border-{side}" in cell.get("style", "") for cell in cells]
            if any(ruled):
                table.set(name, " ".join("solid" if line else "none" for line in ruled))
