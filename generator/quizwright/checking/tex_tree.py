"""A formula as a tree of tokens and bracketed groups, without what only affects its look."""

import re
from typing import NamedTuple, TypeAlias

NUMBER = re.compile(r"\d+(?:\{?,\}?\d{3})*(?:\.\d+)?|\.\d+", re.ASCII)
ROW, WORDS, LABEL = "\\\\", "\\words:", "\\label:"

_TOKEN = re.compile(
    r"\\(?P<command>text(?:rm|it|bf|sf|tt|normal)?|mbox|mathrm|operatorname\*?|begin|end)"
    r"\s*\{(?P<argument>[^{}]*)\}"
    r"|\\(?:[hv]?phantom|hspace|color|textcolor|tag)\s*\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|\\(?:left|right)\s*\.|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[a-zA-Z]+|\\."
    r"|[1-9]\d{0,2}(?:(?:\{,\}|,|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+|(?<=\d):(?=\d)|\S",
    re.DOTALL | re.ASCII,
)
_UNSEEN = re.compile(
    r"\\(left\s*\.?|right\s*\.?|middle|[bB]igg?[lrm]?|(display|text)style|(no)?limits|[,;:!>\s]"
    r"|(thin|en)space|boxed|mathbf|boldsymbol|bm|underline|nonumber|hline"
    r"|([hv]?phantom|hspace|color|textcolor|tag)\b.*)|~",
    re.DOTALL,
)
_SYNONYMS = {
    synonym: token
    for token, synonyms in {
        "-": "−",
        r"\times": r"\cdot \ast * × ·",
        "/": r"\div ÷",
        r"\frac": r"\dfrac \tfrac \cfrac",
        r"\binom": r"\dbinom \tbinom",
        "|": r"\vert \lvert \rvert",
        r"\|": r"\Vert \lVert \rVert",
        "<": r"\lt \ll \ngeq",
        ">": r"\gt \gg \nleq",
        r"\le": r"\leq \leqslant \ngtr ≤",
        r"\ge": r"\geq \geqslant \nless ≥",
        r"\ne": r"\neq ≠",
        r"\approx": r"\simeq \doteq ≈",
        r"\quad": r"\qquad",
        r"\sign": r"\sgn",
        "[": r"\lbrack",
        "]": r"\rbrack",
    }.items()
    for synonym in synonyms.split()
}
_NEGATED = {"=": r"\ne", "<": r"\ge", ">": r"\le", r"\le": ">", r"\ge": "<"}
_OPENERS = frozenset(("(", "[", "{", r"\{", r"\lfloor", r"\lceil"))
_CLOSERS = frozenset((")", "]", r"\}", r"\rfloor", r"\rceil"))
_NAMED_OPERATORS = frozenset(("sign", "sgn", "max", "min", "exp", "ln", "log"))


class Group(NamedTuple):
    opener: str
    """A bracket, or the name of an environment."""
    items: list["Node"]
    closer: str


Node: TypeAlias = str | Group


def parse_tree(tex: str) -> list[Node]:
    """Brackets need not match, as in `[0, 1)`; one that is never closed stays a plain token."""
    stack: list[tuple[str, list[Node]]] = [("", [])]
    for match in _TOKEN.finditer(tex):
        token, (opener, items) = _SYNONYMS.get(match[0], match[0]), stack[-1]
        if match["command"] == "begin" or token in _OPENERS:
            stack.append((match["argument"] or token, []))
        elif match["command"] == "end" or token == "}":
            _close_unmatched(stack)
            if len(stack) > 1:
                _close(stack, "}")
        elif token in _CLOSERS and opener in _OPENERS and opener != "{":
            _close(stack, token)
        elif match["command"]:
            items.append(_text_token(match["argument"], tex[: match.start()]))
        elif opener in ("(", "[", r"\{") and token[0].isdigit() and re.search(r"\d,", token):
            # Between brackets, a bare comma parts two numbers.
            items += re.split("(,)", token)
        elif items and items[-1] == r"\not":
            items[-1] = _NEGATED.get(token, ";")
        elif token == ":" and tex[match.start() - 1 : match.end() + 1].replace(":", "").isdigit():
            items.append(LABEL + token)
        elif not _UNSEEN.fullmatch(token):
            items.append(ROW if token.startswith(ROW) else token.replace("\\,", "{,}"))
    _close_unmatched(stack)
    return stack[0][1]


def source(nodes: list[Node]) -> str:
    """The nodes as TeX again, for a message."""
    return " ".join(map(_node_source, nodes)).replace(" ^ ", "^").replace(" ,", ",")


def _node_source(node: Node) -> str:
    if isinstance(node, str):
        return node.removeprefix(WORDS).removeprefix(LABEL)
    return f"{node.opener}{source(node.items)}{node.closer}"


def _text_token(text: str, before: str) -> str:
    """Words are set off by a space. A label, such as the RSS in `2\\text{RSS}`, is a symbol."""
    if text in _NAMED_OPERATORS:
        return _SYNONYMS.get(f"\\{text}", f"\\{text}")
    is_spaced = text != text.strip() or before.endswith(("\\ ", "~", "\\;", "\\; "))
    return (WORDS if is_spaced else LABEL) + text.strip()


def _close(stack: list[tuple[str, list[Node]]], closer: str) -> None:
    opener, items = stack.pop()
    if items or opener != "{":
        stack[-1][1].append(Group(opener, items, closer))


def _close_unmatched(stack: list[tuple[str, list[Node]]]) -> None:
    while stack[-1][0] in _OPENERS and stack[-1][0] != "{":
        opener, items = stack.pop()
        stack[-1][1].extend((opener, *items))
