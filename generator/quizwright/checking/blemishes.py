"""Small faults of printing that make a text look careless, or change what it says."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quizwright.checking.arithmetic import CODE, prose_of
from quizwright.checking.chains import OPERATORS, RELATIONS
from quizwright.checking.evaluation import GREEK, number_value
from quizwright.checking.findings import Flaw
from quizwright.checking.tex_tree import NUMBER, ROW, Group, Node, parse_tree, source
from quizwright.markup.maths import FORMULA

_ANYWHERE = {
    "scientific notation": r"(?<![\w.^])\d+(?:\.\d+)?[eE][+-]\d\d+",
    "a float": r"\d\.\d*(?:0{9,}|9{9,})\d{0,3}[1-9]\b",
    "unfilled text": r"<<|>>|<%|%>|<#|#>|^ *% *(?:if|for|end)",
    "a Python value": (
        r"\b(?:nan|zoo|Undefined|(?:Fraction|Rational|namespace)\()|object at 0x"
        r"|\[['\"]|\d\*\*\d"
    ),
}
_PLURAL = "a plural after 1"
_IN_PROSE = {
    "unfilled text": r"\{\{.*?\}\}",
    "a Python value": r"(?<=[a-z=,] )None\b(?! of| is| are|[\"”])",
    "two signs in a row": r"(?<=[\d)] )[+\-−×] ?[+\-−]\d",
    "negative zero": r"(?<![\w)%])[-−]0(?:\.0+)?(?!\.?\d)",
    _PLURAL: r"(?<![\w.,/\-–−])(?<!and )(?<!to )(?<!or )1 (?:{})s\b".format(
        "predictor|coefficient|record|point|unit|year|month|day|hour|mile|fold|claim|dollar"
    ),
}
_ANYWHERE_PATTERNS = {name: re.compile(p, re.MULTILINE) for name, p in _ANYWHERE.items()}
_PROSE_PATTERNS = {name: re.compile(p) for name, p in _IN_PROSE.items()}
_BEFORE_AN_OPERAND = ("", ",", "&", ROW, r"\quad", *RELATIONS, *OPERATORS)


@lru_cache(maxsize=4096)
def blemishes(markdown: str) -> tuple[Flaw, ...]:
    text = CODE.sub("", markdown)
    found = [*_matches(_ANYWHERE_PATTERNS, text), *_matches(_PROSE_PATTERNS, prose_of(text))]
    for inline, display in FORMULA.findall(text):
        found += _formula_blemishes(inline or display)
    return tuple(found)


def _matches(patterns: dict[str, re.Pattern[str]], text: str) -> Iterator[Flaw]:
    for name, pattern in patterns.items():
        if match := pattern.search(text):
            around = " ".join(text[max(0, match.start() - 20) : match.end() + 20].split())
            yield Flaw(name, f"'{match[0]}' in '{around}'", name != _PLURAL)


@lru_cache(maxsize=16384)
def _formula_blemishes(tex: str) -> tuple[Flaw, ...]:
    if re.search(r"(?<![\\a-zA-Z])(?<!text\{)(None|True|False)\b", tex):
        return (Flaw("a Python value", " ".join(tex.split())),)
    return tuple(_in_nodes(parse_tree(tex), is_exponent=False))


def _in_nodes(nodes: list[Node], is_exponent: bool) -> Iterator[Flaw]:
    padded: list[Node] = ["", "", *nodes, "", ""]
    for index, node in enumerate(nodes):
        earlier, before, _, after, later = padded[index : index + 5]
        if before == "_":
            continue
        if isinstance(node, Group):
            yield from _in_nodes(node.items, is_exponent or before == "^")
        elif before != "^" and (kind := _kind(earlier, before, node, after, later, is_exponent)):
            yield Flaw(kind, source(nodes[max(0, index - 3) : index + 4]))


def _kind(
    earlier: Node, before: Node, token: str, after: Node, later: Node, is_exponent: bool
) -> str:
    if token == "1":
        is_symbol = isinstance(after, str) and (after.isalpha() or GREEK.fullmatch(after))
        return "a coefficient of 1" if is_symbol and before not in (r"\frac", "/") else ""
    if token not in ("+", "-") or earlier in ("^", "_"):
        return ""
    if before in ("+", "-", r"\times", "/", r"\pm"):
        return "two signs in a row"
    if token == "-" and before in _BEFORE_AN_OPERAND and NUMBER.fullmatch(str(after)):
        if not number_value(str(after)):
            return "negative zero"
        # In an exponent, as in the normal density, the minus is meant to stay outside.
        if later == "^" and not is_exponent and after != "10" and before not in ("&", r"\quad"):
            return "a negative base without brackets"
    return ""
