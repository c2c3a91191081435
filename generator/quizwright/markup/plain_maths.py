"""A formula as one line of Unicode text, bracketed wherever a reader could doubt its meaning."""

import re
import unicodedata
from functools import lru_cache
from itertools import zip_longest
from xml.etree.ElementTree import Element

from quizwright.markup.tree import (
    APPLY_FUNCTION,
    LOW_LINE,
    NO_DELIMITER,
    PRIMES,
    formula_tree,
    kind_of,
)

_RAISED = dict(zip("0123456789+−=()nikT⊤∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᵀᵀ**", strict=True))
_RAISED |= {prime: prime for prime in PRIMES} | {"p": "ᵖ"}
_LOWERED = dict(zip("0123456789+−=()aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₚₜₓ", strict=True))
COMBINING = {
    "ˆ": "\u0302",
    "^": "\u0302",
    "¯": "\u0304",
    "˜": "\u0303",
    "~": "\u0303",
    "˙": "\u0307",
    "¨": "\u0308",
    "ˇ": "\u030c",
    "˘": "\u0306",
    "´": "\u0301",
    "`": "\u0300",
    "˚": "\u030a",
    "→": "\u20d7",
    "←": "\u20d6",
}
_SPACED = set("=<>≤≥≠≈∼≡∝∈∉⊂⊆→←⇒⇔⟹⟺↦∣:+−±∓×⋅÷∪∩≪≫≔")
_SIGNS = set("+−±∓")
_BIG_OPERATORS = ("∑", "∏", "∫")
_ATOM = re.compile(r"[\d.,]+|[A-Za-z]{3,}|[^\W\d]")
_DECORATION = re.compile(f"[\u0300-\u036f{''.join({*_RAISED.values(), *_LOWERED.values()})}]")
_SUBSCRIPT = re.compile(r"_\([^()]*\)$")
_BRACKETED = re.compile(r"\([^()]*\)|\|[^|]*\|")
_WIDEST = 84
_ALIGNED = re.compile(r"\\begin\{aligned\}(.*)\\end\{aligned\}", re.DOTALL)
# Stands on each side of a fraction until its neighbors are known.
_EDGE = "\0"
_FRACTION = re.compile(f"{_EDGE}([^{_EDGE}]*){_EDGE}")


@lru_cache(maxsize=4096)
def plain_formula(tex: str, display: bool) -> str:
    """A display keeps the lines of an `aligned` or `cases` apart."""
    text = _row(formula_tree(tex, True))
    lines = [re.sub(r"(?<=\S) {2}(?=\S)", " ", line).rstrip() for line in text.split("\n")]
    return "\n".join(lines) if display else re.sub(r"\s*\n\s*", "; ", "\n".join(lines)).strip()


def may_overrun(tex: str) -> bool:
    """Whether a formula could be wider than a printed line."""
    return _source_width(tex) > _WIDEST and _is_wide(plain_formula(tex, True))


def _source_width(tex: str) -> int:
    """A quick bound, since TeX is longer than what it prints. `aligned` stacks its rows."""
    if not (stack := _ALIGNED.fullmatch(tex)) or "\\begin" in stack[1]:
        return len(tex)
    rows = (row.split("&") for row in stack[1].split("\\\\"))
    return sum(max(map(len, column)) for column in zip_longest(*rows, fillvalue=""))


def needs_wrapping(tex: str) -> bool:
    """Whether a formula may overrun a line, but each of its terms fits on one."""
    if "\\begin" in tex or not may_overrun(tex):
        return False
    return not any(_is_wide(_write(term)) for term in formula_tree(tex, True))


def _is_wide(text: str) -> bool:
    return max(map(width_of, text.split("\n"))) > _WIDEST


def _write(node: Element) -> str:
    match kind_of(node):
        case "mi" | "mn" | "mtext":
            return "".join(map(_unstyled, "".join(node.itertext()))).replace("\xa0", " ")
        case "mo":
            return _operator(node)
        case "mspace":
            width = float(node.get("width", "0em").rstrip("rem"))
            return "    " if width >= 1 else " " * (width > 0)
        case "mphantom":
            return ""
        case "mfrac" if node.get("linethickness") == "0":
            return f"{_closed(node[0])} choose {_closed(node[1])}"
        case "mfrac":
            return f"{_EDGE}{_operand(node[0])}/{_operand(node[1])}{_EDGE}"
        case "msqrt":
            return f"√{_bracketed(_row(node).strip())}"
        case "mroot":
            return f"{_script(node[1], _RAISED, '^')}√{_operand(node[0])}"
        case "accent":
            return _accented(node)
        case "scripts":
            return _scripted(node)
        case "mtable":
            return _table(node)
    return _row(node)


def _row(node: Element) -> str:
    text, previous = "", ""
    for child in node:
        piece = _write(child)
        if piece.strip() in _SIGNS and previous.strip()[-1:] in {"", *"([{,;/", *_SPACED}:
            # A sign that continues a sum from the row above is still an operator.
            continues = node.tag == "mtd" and not previous and child.get("rspace") == "0.2222em"
            piece = piece.lstrip() if continues else piece.strip()
        if "\n" in piece:
            piece = piece.replace("\n", "\n" + " " * width_of(text.rpartition("\n")[2]))
        text, previous = text + piece, piece if piece.strip() else previous
    return _FRACTION.sub(_placed_fraction, text)


def _placed_fraction(match: re.Match[str]) -> str:
    """`1/2` needs brackets beside a factor: `(1/2)x`."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    free_before = not before or before[-1] in " ([{−+"
    free_after = after.lstrip()[:1] in {"", *")]},.;", *_SPACED} or after.startswith("    ")
    in_bars = before.endswith("|") and after.startswith("|")
    return match[1] if in_bars or (free_before and free_after) else f"({match[1]})"


def _operator(node: Element) -> str:
    sign = node.text or ""
    if sign == APPLY_FUNCTION:
        return " " * (node.get("lspace", "0") != "0")
    if sign == NO_DELIMITER:
        return ""
    is_sign = sign in _SIGNS and node.get("lspace") == node.get("rspace") == "0"
    if sign in _SPACED:
        return sign if is_sign else f" {sign} "
    if sign in ",;" and node.get("rspace") != "0":
        return f"{sign} "
    return f"{sign} " if sign in _BIG_OPERATORS else sign


def _scripted(node: Element) -> str:
    base, *scripts = node
    text = _write(base).rstrip()
    text = f"({text.strip(_EDGE)})" if base.tag == "mfrac" else text
    if node.tag not in ("msup", "mover"):
        text += _script(scripts.pop(0), _LOWERED, "_")
    if scripts:
        text += _script(scripts[0], _RAISED, "^")
    return f" {text} " if text.startswith(_BIG_OPERATORS) and len(text) > 1 else text


def _script(node: Element, small: dict[str, str], mark: str) -> str:
    text = _closed(node)
    if all(char in small for char in text.replace(" ", "")):
        return "".join(small[char] for char in text.replace(" ", ""))
    return mark + _bracketed(text)


def _accented(node: Element) -> str:
    base, accent = _closed(node[0]), node[1].text or ""
    if accent == LOW_LINE:
        accent = "\u0305" if node.tag == "mover" else LOW_LINE
    accent = COMBINING.get(accent, accent)
    if not unicodedata.combining(accent[0]):
        return base
    return "".join(char + accent for char in base)


def _table(node: Element) -> str:
    rows = [[_row(cell).strip() for cell in row] for row in node]
    if not any("padding" in cell.get("style", "") for cell in node.iter("mtd")):
        return "; ".join(", ".join(row) for row in rows)
    if node.get("displaystyle") != "true":
        return "\n".join("   ".join(row) for row in rows)
    widest = max(width_of(row[0]) for row in rows)
    return "\n".join(" " * (widest - width_of(row[0])) + " ".join(row) for row in rows)


def _closed(node: Element) -> str:
    return _write(node).replace(_EDGE, "").strip()


def _operand(node: Element) -> str:
    return _bracketed(_closed(node))


def _bracketed(text: str) -> str:
    bare = _DECORATION.sub("", _SUBSCRIPT.sub("", text))
    return text if not bare or _ATOM.fullmatch(bare) or _BRACKETED.fullmatch(bare) else f"({text})"


def _unstyled(char: str) -> str:
    """Bold and script letters, which terminals' fonts lack, become ordinary ones."""
    return unicodedata.normalize("NFKC", char) if char > "\uffff" else char.strip("\ufe00\ufe01")


def width_of(text: str) -> int:
    return sum(not unicodedata.combining(char) and char != _EDGE for char in text)
