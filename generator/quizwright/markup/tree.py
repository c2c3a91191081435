"""Texts and formulas as element trees, for the formats that walk them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import TypeAlias
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from quizwright.markup.source import Figure, MarkupError, parse

FigureWriter: TypeAlias = Callable[[str, str], str]

APPLY_FUNCTION, NO_DELIMITER, LOW_LINE = "\u2061", "\u2063", "\u0332"
TOO_DEEP = "The nesting is too deep"
PRIMES = "′″‴⁗"
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_parse = lru_cache(maxsize=2048)(parse)
_BLOCKS = {"p", "ul", "ol", "table", "pre", "blockquote", "hr", "figure"}
_BAR = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)\s*\||\\.|\|\s*-?")
_THOUSANDS = re.compile(r'</mn><mo(?: lspace="0")? rspace="0">,</mo><mn>(?=\d{3}[.<])')
# math-core would print the `[4pt]` of `\\[4pt]`.
_ROW_SPACE = re.compile(r"\\\\\[[-\d. ]+(?:pt|ex|em|mm)\]")
# TeX reads a sign just after the `&` of `aligned` as an operator, not as the sign of a number.
_ROW_START = r'(padding-left: 0;">(?:<mspace[^>]*>)*)<mo[^>]*>'
_LEADING_SIGN = re.compile(_ROW_START + "(?=[+−±])")
_LEADING_RELATION = re.compile(_ROW_START + "(?=[=≈≤≥≠]|&[lg]t;)")
_DOTS = re.compile(r"<mo[^>]*>([.·⋅])</mo><mo[^>]*>\1</mo><mo[^>]*>\1</mo>")


def close_up_signs(tex: str) -> str:
    """TeX spaces the sign in `|-2|` as a subtraction, unless it is in braces."""
    bars = [match for match in _BAR.finditer(tex) if match[0][0] == "|"] if "|" in tex else []
    if len(bars) % 2 == 0:
        for opening in reversed(bars[::2]):
            if opening[0].endswith("-"):
                tex = f"{tex[: opening.start()]}|{{-}}{tex[opening.end() :]}"
    return tex


def to_mathml(tex: str, display: bool) -> str:
    """Well-formed XML, not yet adapted to any format."""
    source = _ROW_SPACE.sub(r"\\\\", close_up_signs(tex))
    try:
        xml = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        raise MarkupError(str(error).partition(": ")[2].rstrip("."), tex) from None
    if "{,}" in tex:
        xml = _THOUSANDS.sub(",", xml)
    if "aligned" in tex:
        xml = _LEADING_SIGN.sub(r'\1<mo lspace="0.2222em" rspace="0.2222em">', xml)
        xml = _LEADING_RELATION.sub(r'\1<mo lspace="0.2778em" rspace="0.2778em">', xml)
    if "dots" in tex:
        xml = _DOTS.sub(lambda dots: f"<mi>{'…' if dots[1] == '.' else '⋯'}</mi>", xml)
    if "\\text" in tex:
        xml = xml.replace("‘‘", "“").replace("’’", "”")
    return xml.replace("&ApplyFunction;", APPLY_FUNCTION)


def formula_tree(tex: str, display: bool) -> Element:
    try:
        return fromstring(to_mathml(tex, display))
    except ParseError:
        # math-core leaves an ampersand in an operator's name unescaped.
        raise MarkupError("Not every format can set this", tex) from None


def kind_of(node: Element) -> str:
    """The MathML tag, except that all ways of attaching to a base are `accent` or `scripts`."""
    if node.get("accent") or node.get("accentunder"):
        return "accent"
    return "scripts" if node.tag.startswith(("msu", "munder", "mover")) else node.tag


def is_primes(node: Element) -> bool:
    return node.tag == "mo" and (node.text or "?") in PRIMES


def alignment(cell: Element) -> str:
    """`left`, `center`, `right` or nothing, for a cell of a table or of a matrix."""
    found = re.search(r"text-align: (\w+)", cell.get("style", ""))
    return found[1] if found else ""


class Writer(ABC):
    """Writes Markdown in one format: a subclass says what each kind of element becomes."""

    def __init__(self, figure: FigureWriter | None = None) -> None:
        self.figure = figure

    def write(self, markdown: str) -> str:
        stretches, asides = _parse(markdown)
        xml = [stretches[0]]
        for aside, stretch in zip(asides, stretches[1:], strict=True):
            if isinstance(aside, Figure):
                xml.append(f'<figure name="{escape(aside.name)}">{escape(aside.alt)}</figure>')
            else:
                tag = "display" if aside[1] else "inline"
                xml.append(f"<{tag}>{escape(aside[0])}</{tag}>")
            xml.append(stretch)
        try:
            return self.blocks(fromstring(f"<text>{''.join(xml)}</text>"))
        except RecursionError:
            reason = TOO_DEEP
        except ParseError:
            reason = "There is a coded control character, or a formula where none can stand,"
        raise MarkupError(reason, markdown.strip().partition("\n")[0])

    def blocks(self, node: Element) -> str:
        """The children as paragraphs; a tight list item's bare text is one too."""
        blocks, run = [], Element("p")
        run.text = node.text
        for child in node:
            if child.tag in _BLOCKS or _heading_level(child):
                blocks += [self.spans(run).strip(), self._block(child)]
                run = Element("p")
                run.text = child.tail
            else:
                run.append(child)
        return "\n\n".join(filter(None, [*blocks, self.spans(run).strip()]))

    def spans(self, node: Element) -> str:
        pieces = [self.text(node.text or "")]
        for child in node:
            pieces += [self._span(child), self.text(child.tail or "")]
        return "".join(pieces)

    def _block(self, node: Element) -> str:
        match node.tag:
            case "p":
                return self.paragraph(self.spans(node).strip())
            case "ul" | "ol":
                start = int(node.get("start", 1)) if node.tag == "ol" else None
                return self.items([self.blocks(item) for item in node], start)
            case "table":
                rows = [[self.spans(cell) for cell in row] for row in node.iter("tr")]
                return self.table(rows, [alignment(cell) or "left" for cell in node.iter("th")])
            case "pre":
                return self.listing(_source_text(node[0]).rstrip("\n"))
            case "blockquote":
                return self.quotation(self.blocks(node))
            case "hr":
                return self.rule()
            case "figure":
                return self.figure(node.attrib["name"], node.text or "") if self.figure else ""
        return self.heading(self.spans(node), _heading_level(node))

    def _span(self, node: Element) -> str:
        match node.tag:
            case "inline" | "display":
                return self.formula(node.text or "", node.tag == "display")
            case "em" | "strong":
                return self.emphasis(self.spans(node), node.tag == "strong")
            case "code":
                return self.code(_source_text(node))
            case "br":
                return self.line_break()
            case "a":
                return self.link(self.spans(node), node.attrib["href"])
        raise MarkupError("An image must be ![text](figure:NAME)", node.get("src", node.tag))

    def paragraph(self, body: str) -> str:
        return body

    @abstractmethod
    def text(self, text: str) -> str: ...
    @abstractmethod
    def formula(self, tex: str, display: bool) -> str: ...
    @abstractmethod
    def emphasis(self, body: str, strong: bool) -> str: ...
    @abstractmethod
    def code(self, text: str) -> str: ...
    @abstractmethod
    def line_break(self) -> str: ...
    @abstractmethod
    def link(self, body: str, address: str) -> str: ...
    @abstractmethod
    def items(self, items: list[str], start: int | None) -> str: ...
    @abstractmethod
    def table(self, rows: list[list[str]], alignments: list[str]) -> str: ...
    @abstractmethod
    def listing(self, text: str) -> str: ...
    @abstractmethod
    def quotation(self, body: str) -> str: ...
    @abstractmethod
    def rule(self) -> str: ...
    @abstractmethod
    def heading(self, body: str, level: int) -> str: ...


def _heading_level(node: Element) -> int:
    return int(node.tag[1]) if node.tag[1:].isdigit() else 0


def _source_text(code: Element) -> str:
    return "".join(code.itertext())
