"""A formula in Typst, by a walk over its MathML. What the walk does not know, it refuses."""

import re
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from quizwright.markup.forms import once_per_form
from quizwright.markup.plain_maths import COMBINING
from quizwright.markup.source import MarkupError
from quizwright.markup.tree import (
    APPLY_FUNCTION,
    LOW_LINE,
    NO_DELIMITER,
    PRIMES,
    TOO_DEEP,
    alignment,
    formula_tree,
    is_primes,
    kind_of,
)

_BRACES = {"⏟": "underbrace", "⏞": "overbrace"}
_CLASS_BY_SPACE = {"0": "normal", "0.2222em": "binary", "0.2778em": "relation"}
_BIG_OPERATORS = set("∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂")
_OPENING, _CLOSING = set("([{⌊⌈⟨"), set(")]}⌋⌉⟩")
_DELIMITERS = {*_OPENING, *_CLOSING, *"|‖", NO_DELIMITER}
_SIZES = {"0": "inline", "1": "script", "2": "sscript"}
_NOTHING = '""'
_EMPTY_OPERAND = "#box();"


class _UnknownError(Exception):
    pass


@once_per_form
def typst_formula(tex: str, display: bool) -> str:
    """What goes between the dollar signs."""
    try:
        return _row(formula_tree(tex, display))
    except _UnknownError as error:
        raise MarkupError(f"A PDF cannot show {error}", tex) from None
    except RecursionError:
        raise MarkupError(TOO_DEEP, tex) from None


def typst_clauses(tex: str, display: bool) -> list[str]:
    """The formula cut after each comma, where Typst would not break a line by itself."""
    clauses: list[list[Element]] = [[]]
    for node in formula_tree(tex, display):
        clauses[-1].append(node)
        if node.text == "," and node.get("rspace") != "0":
            clauses.append([])
    return [_row(clause) for clause in clauses if clause]


def string(text: str) -> str:
    """`text` as a Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _write(node: Element) -> str:
    match kind_of(node):
        case "mi" | "mn":
            return _letters(node)
        case "mo":
            return _operator(node)
        case "mtext":
            return _words(node)
        case "mspace":
            width = node.get("width") or node.get("style", "").partition(":")[2].rstrip(";")
            return _space(width)
        case "mrow":
            return _styled(node, _group(node))
        case "mfrac":
            return _styled(node, _fraction(node))
        case "msqrt":
            return f"sqrt({_row(node)})"
        case "mroot":
            return f"root({_argument(node[1])}, {_argument(node[0])})"
        case "accent":
            return _accented(node)
        case "scripts":
            return _scripted(node)
        case "mtable":
            return _table(node)
        case "mpadded" if node.keys() == ["style"]:
            padding = dict(re.findall(r"padding-(\w+):([^;]*)", node.attrib["style"]))
            left, right = padding.get("left"), padding.get("right")
            return f'{_space(left)}class("normal", {_row(node)}){_space(right)}'
        case "mphantom":
            return f"#hide(${_row(node)}$);"
        case "menclose" if node.get("notation") == "box":
            return f"#box(stroke: 0.4pt, inset: 3pt, $display({_row(node)})$);"
    raise _UnknownError(f"this notation ({node.get('notation', node.tag)})")


def _row(nodes: Iterable[Element]) -> str:
    return _joined(map(_write, nodes))


def _joined(pieces: Iterable[str]) -> str:
    text = ""
    for piece in filter(None, pieces):
        # A space would show beside bars and words; a comment only keeps two names apart.
        text += "/**/" + piece if text[-1:].isalnum() and piece[0].isalnum() else piece
    return text or _NOTHING


def _argument(node: Element) -> str:
    return _write(node) or _NOTHING


def _space(width: str | None) -> str:
    return f"#h({width.replace('rem', 'em')});" if width and width != "0" else ""


def _symbol(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~√∛∜⟦⟧]", r"\\\g<0>", text)


def _letters(node: Element) -> str:
    text = (node.text or "").rstrip("\ufe00")
    if node.tag == "mn":
        return text if re.fullmatch(r"\d+(\.\d+)?", text) else string(text)
    if len(text) > 1:
        return string(text)
    if text in ("…", "⋯"):
        return f'#h(0.12em);class("normal", {text})#h(0.12em);'
    if not text.isalpha():
        return f'class("normal", {_symbol(text)})' if text else ""
    return f"upright({text})" if node.get("mathvariant") == "normal" else text


def _words(node: Element) -> str:
    text = "".join(node.itertext()).replace("\xa0", " ")
    written = string(text)
    for inner in node.iter():
        if style := {"b": "bold", "i": "italic", "code": "mono"}.get(inner.tag):
            written = f"{style}({written})"
    return written


def _operator(node: Element) -> str:
    sign, left, right = node.text or "", node.get("lspace"), node.get("rspace")
    if sign == APPLY_FUNCTION:
        return _space(left)
    if sign in ("", NO_DELIMITER):
        return ""
    if len(sign) > 1 and sign.isalpha():
        return f"op({string(sign)})"
    symbol = _symbol(sign)
    if size := node.get("minsize"):
        symbol = f"stretch({symbol}, size: #{size})"
    if node.get("stretchy") == "true" and sign in _DELIMITERS:
        symbol = f"mid({symbol})"
    if sign in _BIG_OPERATORS or sign in _OPENING or sign in _CLOSING:
        return symbol
    if sign in "|‖":
        kind = {"prefix": "opening", "postfix": "closing"}.get(node.get("form", ""), "normal")
    elif right and (left == right or sign in ",;"):
        kind = _CLASS_BY_SPACE.get(right, "")
    else:
        kind = ""
    return f'class("{kind}", {symbol})' if kind else symbol


def _stretches(node: Element) -> bool:
    fixed = node.get("stretchy") == "false" or "minsize" in node.attrib
    return node.tag == "mo" and node.text in _DELIMITERS and not fixed


def _group(node: Element) -> str:
    if len(node) < 2 or not (_stretches(node[0]) and _stretches(node[-1])):
        return _row(node)
    opening, closing = (
        _NOTHING if end.text == NO_DELIMITER else f'class("{kind}", {_symbol(end.text or "")})'
        for end, kind in ((node[0], "opening"), (node[-1], "closing"))
    )
    return f"lr({_joined((opening, _row(node[1:-1]), closing))})"


def _styled(node: Element, body: str) -> str:
    if color := re.match(r"color: ?(#\w+)", node.get("style", "")):
        body = f'#text(fill: rgb("{color[1]}"), ${body}$);'
    if node.get("displaystyle") == "true":
        return f"display({body})"
    if node.get("displaystyle") == "false":
        return f"{_SIZES[node.get('scriptlevel', '0')]}({body})"
    return body


def _fraction(node: Element) -> str:
    above, below = map(_argument, node)
    if node.get("linethickness") == "0":
        return f"vec(delim: #none, {above}, {below})"
    return f"frac({above}, {below})"


def _accented(node: Element) -> str:
    base, accent = _argument(node[0]), node[1].text or ""
    if accent == LOW_LINE:
        return f"{'overline' if node.tag == 'mover' else 'underline'}({base})"
    if accent in _BRACES:
        return f"{_BRACES[accent]}({base})"
    accent = COMBINING.get(accent, accent)
    if len(accent) != 1 or not unicodedata.combining(accent):
        raise _UnknownError(f"the accent {accent}")
    return f'accent({base}, "\\u{{{ord(accent):x}}}")'


def _scripted(node: Element) -> str:
    base, *scripts = node
    written = _argument(base)
    if node.tag.startswith("msu"):
        written = f"scripts({written})" if base.tag == "mo" else written
    elif base.text not in _BIG_OPERATORS or base.get("movablelimits") == "false":
        written = f"limits({written})"
    if node.tag not in ("msup", "mover"):
        written += f", b: {_argument(scripts.pop(0))}"
    if scripts and is_primes(scripts[0]):
        written += f", tr: primes(#{PRIMES.index(scripts[0].text or '') + 1})"
    elif scripts:
        written += f", t: {_argument(scripts[0])}"
    return f"attach({written})"


def _table(node: Element) -> str:
    styles = [[cell.get("style", "") for cell in row] for row in node]
    is_display = node.get("displaystyle") == "true"
    rows = "; ".join(
        ", ".join(_cell(cell, column, is_display) for column, cell in enumerate(row)) or _NOTHING
        for row in node
    )
    across = [index for index, row in enumerate(styles) if row and "border-top" in row[0]]
    down = [index + 1 for index, style in enumerate(styles[0]) if "border-right" in style]
    across += [0] * ("border-top" in node.get("style", ""))
    down += [0] * ("border-left" in node.get("style", ""))
    gaps = "column-gap: #0em, row-gap: #0.5em" if is_display else "column-gap: #1em"
    rules = f"augment: #(hline: {tuple(across)}, vline: {tuple(down)}, stroke: 0.4pt), "
    if across or down:
        return f"#h(0.4em);mat(delim: #none, {gaps}, {rules}{rows})#h(0.4em);"
    return f"mat(delim: #none, {gaps}, {rows})"


def _cell(cell: Element, column: int, is_display: bool) -> str:
    body, side = _row(cell), alignment(cell)
    if is_display:
        # An empty operand gives a leading relation its space; a gap parts the pairs of columns.
        lead = _EMPTY_OPERAND if side == "left" else "#h(2em);" * bool(column)
        body = f"display({lead}{body})"
    else:
        body = f"inline({body})"
    return {"left": f"&{body}", "right": f"{body}&"}.get(side, body)
