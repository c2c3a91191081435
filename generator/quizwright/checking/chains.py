"""Cutting a formula into chains, such as `a = 1 + 2 = 3 < b`."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from quizwright.checking.tex_tree import ROW, WORDS, Group, Node

RELATIONS = frozenset(("=", r"\approx", "<", ">", r"\le", r"\ge", r"\ne"))
OPERATORS = frozenset(("+", "-", r"\times", "/"))
_PUNCTUATION = (",", ";", ":", ".", "?", r"\colon")
_SEPARATOR = re.compile(
    r"\\(implies|iff|\w*arrow|to|gets|mapsto|in|notin|sim|propto|equiv|mid|pmod"
    r"|therefore|because|land|lor|wedge|vee|checkmark)"
)
_GAPS = (ROW, r"\quad", "&")
_ALIGNED = ("align", "gather", "split", "multline", "equation")


class Link(NamedTuple):
    relation: str
    """How the link before it stands to this one; empty for the first."""
    nodes: list[Node]


def chains(nodes: list[Node]) -> Iterator[list[Link]]:
    """The formula's own chains, then those inside its brackets and environments."""
    flat = _without_alignment(nodes)
    chain = [Link("", [])]
    for index, node in enumerate(flat):
        if isinstance(node, Group):
            chain[-1].nodes.append(node)
        elif node in RELATIONS:
            chain.append(Link(node, []))
        elif _ends_chain(node, chain[-1].nodes, flat[index + 1 :]):
            yield chain
            chain = [Link("", [])]
        elif node not in _GAPS:
            chain[-1].nodes.append(node)
    yield chain
    for node in flat:
        if isinstance(node, Group) and _holds_relation(node):
            yield from chains(node.items)


def _holds_relation(group: Group) -> bool:
    return any(n in RELATIONS if isinstance(n, str) else _holds_relation(n) for n in group.items)


def _without_alignment(nodes: list[Node]) -> list[Node]:
    """Aligned rows laid end to end."""
    flat: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            flat.append(node)
        elif node.opener.startswith(_ALIGNED):
            flat += _joined_rows(_without_alignment(node.items))
        elif node.opener == "{" and len(nodes) == 1:
            flat += _without_alignment(node.items)
        else:
            flat.append(node)
    return flat


def _joined_rows(items: list[Node]) -> list[Node]:
    """Keeps only an `&` that starts a new pair of columns."""
    joined: list[Node] = []
    column = 0
    for index, item in enumerate(items):
        column = 0 if item == ROW else column + (item == "&")
        if item == "-" and column == 1 and _opens_row(items[:index]):
            # After an empty left column, a minus sign carries on the row above.
            while joined and joined[-1] in _GAPS:
                joined.pop()
        if item != "&" or not column % 2:
            joined.append(item)
    return joined


def _opens_row(before: list[Node]) -> bool:
    return ROW in takewhile(lambda item: item in _GAPS, reversed(before))


def _ends_chain(token: str, before: list[Node], after: list[Node]) -> bool:
    if token in _PUNCTUATION or _SEPARATOR.fullmatch(token):
        return True
    if token not in _GAPS and not token.startswith(WORDS):
        return False
    following = next((node for node in after if node not in _GAPS), ".")
    if not before or (isinstance(before[-1], str) and before[-1] in OPERATORS):
        return False
    if token.startswith(WORDS):
        # Words that nothing follows are a unit; others, such as "and", start something new.
        goes_on = (*RELATIONS, *_PUNCTUATION, "+", r"\times", "/")
        return following not in goes_on and not (following == "-" and _has_unit(after))
    return following not in (*RELATIONS, "+", r"\times", "/")


def _has_unit(nodes: list[Node]) -> bool:
    return any(isinstance(node, str) and node.startswith(WORDS) for node in nodes[:3])
