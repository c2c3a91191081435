"""Testing every all-numeric equation and inequality in a text, exactly as it is printed."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import cycle, pairwise
from typing import NamedTuple

from quizwright.checking.chains import Link, chains
from quizwright.checking.evaluation import (
    Evaluator,
    Reading,
    UndefinedError,
    UnreadableError,
    Value,
    entries,
    is_symbolic,
    number_value,
)
from quizwright.checking.findings import Flaw
from quizwright.checking.tex_tree import LABEL, NUMBER, WORDS, Group, Node, parse_tree, source
from quizwright.exact import ascii_signs, exact_text, fixed, units
from quizwright.markup.maths import FORMULA

CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
# Irrational values are held to 30 digits, and arithmetic on them may lose some.
_MOST_SHOWN_DIGITS = 100
_IRRATIONAL_ERROR = Fraction(1, 10**20)
_ROUGHLY = Fraction(1, 100)
_LITERAL = re.compile(
    rf"(?:[-+] |\\\$ )*({NUMBER.pattern})(?: \\times 10\^\{{?((?:- )?\d{{1,3}})\}}?)?( \\%)?"
)
_BARE_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SCALE_WORD = re.compile("hundred|thousand|illion|cent|point")
_CONTINUED = re.compile(r"\\[\])]\s*\\[\[(](?=\s*(=|\\approx))")
_CONSTANT_AS_VARIABLE = re.compile(r"(?<![\w\\])(e|\\pi)\s*=")
_PROSE_NUMBER = r"\(?-?(?:\\?\$)?\d[\d,]*(?:\.\d+)?(?:\\?%)?\)?"
_PROSE_SUM = rf"{_PROSE_NUMBER}(?: ?[-+×*/÷] ?{_PROSE_NUMBER})"
_PROSE_EQUATION = re.compile(
    rf"(?:^|(?<=[a-z:;,.] )){_PROSE_SUM}+ [=≈] {_PROSE_SUM}*(?=[.,;:]?(?:$|\s+[A-Za-z]))",
    re.MULTILINE,
)


class Stated(NamedTuple):
    """A link that has a value."""

    tex: str
    value: Value
    is_exact: bool
    steps: tuple[Fraction, ...] | None
    """Where it is a plain number or a list of them, the size of each one's last place."""
    unit: str


class Audit(NamedTuple):
    relations: int
    flaws: tuple[Flaw, ...]
    results: tuple[Stated, ...]
    """The values that the text arrives at."""


def constants_used_as_variables(markdown: str) -> frozenset[str]:
    return frozenset(_CONSTANT_AS_VARIABLE.findall(markdown))


@lru_cache(maxsize=4096)
def audit(markdown: str, variables: frozenset[str] = frozenset()) -> Audit:
    text = _CONTINUED.sub("", CODE.sub("", markdown))
    formulas = [inline or display for inline, display in FORMULA.findall(text)]
    if "=" in (prose := prose_of(text)) or "≈" in prose:
        equations = _PROSE_EQUATION.findall(ascii_signs(prose))
        formulas += (re.sub(r"\\?([$%])", r"\\\1", equation) for equation in equations)
    return _combined([_audit_formula(formula, variables) for formula in formulas])


def prose_of(markdown: str) -> str:
    return FORMULA.sub("□", CODE.sub("□", markdown))


def rounds_to(value: Fraction, printed: Fraction, step: Fraction) -> bool:
    return units(value / step, 0) * step == printed


def nearly_equal(left: Fraction, right: Fraction) -> bool:
    return abs(left - right) <= _IRRATIONAL_ERROR * max(Fraction(1), abs(left))


@lru_cache(maxsize=16384)
def _audit_formula(tex: str, variables: frozenset[str]) -> Audit:
    if not re.search(r"\d", tex):
        return Audit(0, (), ())
    first = _audit_as(tex, Reading(variables))
    if not first.flaws:
        return first
    second = _audit_as(_BARE_THOUSANDS.sub("{,}", tex), Reading(variables, second=True))
    return first if second.flaws else second


def _audit_as(tex: str, reading: Reading) -> Audit:
    try:
        return _combined([_audit_chain(chain, reading) for chain in chains(parse_tree(tex))])
    except RecursionError:
        flaw = Flaw("unchecked arithmetic", f"{tex[:40]} is nested too deeply to evaluate", False)
        return Audit(0, (flaw,), ())


def _combined(audits: list[Audit]) -> Audit:
    return Audit(
        sum(one.relations for one in audits),
        tuple(flaw for one in audits for flaw in one.flaws),
        tuple(result for one in audits for result in one.results),
    )


def _audit_chain(chain: list[Link], reading: Reading) -> Audit:
    """Each numeric link is compared with the last one, across any symbolic links between."""
    count, flaws, results, unread = 0, [], [], []
    previous: Stated | None = None
    relation: str | None = "="
    for link in chain:
        relation = _composed(relation, link.relation or "=")
        try:
            stated = _stated(link.nodes, reading)
        except UnreadableError:
            unread.append(source(link.nodes))
            continue
        except UndefinedError:
            if len(chain) > 1:
                flaws.append(Flaw("false arithmetic", f"{source(link.nodes)} has no real value"))
            continue
        if stated is None:
            continue
        if previous and relation and _share_a_unit(previous, stated):
            count += 1
            flaws += _compare(previous, relation, stated)
        if link.relation or len(chain) == 1:
            results.append(stated)
        previous, relation = stated, "="
    for left, right in pairwise(chain):
        if left.nodes and left.nodes == right.nodes and right.relation in ("=", r"\approx"):
            twice = f"{source(left.nodes)} {right.relation} {source(right.nodes)}"
            flaws.append(Flaw("repeated value", f"{twice} says nothing", False))
    if len(unread) + bool(previous) > 1:
        flaws += [Flaw("unchecked arithmetic", f"cannot evaluate {t}", False) for t in unread]
    return Audit(count, tuple(flaws), tuple(results))


def _composed(first: str | None, second: str) -> str | None:
    """What `a first b second c` says of a and c, if anything."""
    if first is None or second == "=":
        return first
    if first == "=" or first == second != r"\ne":
        return second
    for strict, weak in (("<", r"\le"), (">", r"\ge")):
        if {first, second} <= {strict, weak}:
            return strict
        if {first, second} <= {strict, weak, r"\approx"}:
            return weak
    return None


def _stated(nodes: list[Node], reading: Reading) -> Stated | None:
    tex, unit = source(nodes), ""
    if len(nodes) > 1 and isinstance(nodes[-1], str) and nodes[-1].startswith((WORDS, LABEL)):
        unit = nodes[-1]
        nodes = [node for node in nodes if node != unit]
        if len(nodes) == 0 or nodes[-1] in ("+", "-", "/", r"\times", "^", "_"):
            return None
    if not nodes or is_symbolic(nodes, reading):
        return None
    evaluator = Evaluator(reading)
    return Stated(tex, evaluator.value(nodes), evaluator.is_exact, _last_places(nodes), unit)


def _last_places(nodes: list[Node]) -> tuple[Fraction, ...] | None:
    while len(nodes) == 1 and isinstance(nodes[0], Group):
        nodes = nodes[0].items
    steps = []
    for entry in re.split(r", | \\\\ ", source(nodes)):
        match = _LITERAL.fullmatch(entry)
        if not match:
            return None
        exponent = int((match[2] or "0").replace(" ", "")) - len(match[1].partition(".")[2])
        steps.append(Fraction(10) ** (exponent - 2 * bool(match[3])))
    return tuple(steps)


def _share_a_unit(left: Stated, right: Stated) -> bool:
    """`12 \\times 5 = 60 \\text{ months}` can be tested; a change of units cannot."""
    both = left.unit + right.unit
    if left.unit and right.unit:
        return left.unit.removesuffix("s") == right.unit.removesuffix("s")
    return not both.startswith(LABEL) and not _SCALE_WORD.search(both)


def _compare(left: Stated, relation: str, right: Stated) -> Iterator[Flaw]:
    claim = f"{left.tex} {relation} {right.tex}"
    if not _holds(left, relation, right):
        worked = right if left.steps and not right.steps else left
        side = "right" if worked is right else "left"
        yield Flaw("false arithmetic", f"{claim} is false: the {side} side is {_shown(worked)}")
    elif relation == r"\approx" and not (left.steps or right.steps):
        yield Flaw("rounded too soon", f"{claim} computes from a rounded value", False)


def _holds(left: Stated, relation: str, right: Stated) -> bool:
    lefts, rights = entries(left.value), entries(right.value)
    if len(lefts) != len(rights):
        # One number can stand for every entry of a vector, as in `(0, 0) = 0`.
        if min(len(lefts), len(rights)) > 1:
            return relation == r"\ne"
        lefts, rights = lefts * len(rights), rights * len(lefts)
    pairs = list(zip(lefts, rights, strict=True))
    if relation == r"\approx":
        if left.steps and (not right.steps or min(left.steps) > min(right.steps)):
            pairs, right = [(b, a) for a, b in pairs], left
        steps = cycle(right.steps or [None])
        return all(_is_rounding(a, b, next(steps)) for a, b in pairs)
    is_exact = left.is_exact and right.is_exact
    signs = {
        0 if a == b or (not is_exact and nearly_equal(a, b)) else (a > b) - (a < b)
        for a, b in pairs
    }
    if relation == r"\ne":
        return signs != {0}
    return signs <= {"=": {0}, "<": {-1}, ">": {1}, r"\le": {-1, 0}, r"\ge": {0, 1}}[relation]


def _is_rounding(value: Fraction, printed: Fraction, step: Fraction | None) -> bool:
    if step is None:
        return abs(value - printed) <= _ROUGHLY * abs(value)
    # The zeros that end a whole number may only hold places, as in 1,234 ≈ 1,200.
    while step >= 1 and not printed % (10 * step) and abs(printed) >= 100 * step:
        if rounds_to(value, printed, step):
            return True
        step *= 10
    return rounds_to(value, printed, step)


def _shown(stated: Stated) -> str:
    if any(abs(value) > 10**_MOST_SHOWN_DIGITS for value in entries(stated.value)):
        return f"a number of over {_MOST_SHOWN_DIGITS} digits"
    texts = [exact_text(v) if v.denominator < 10**9 else fixed(v, 8) for v in entries(stated.value)]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def prose_numbers(markdown: str) -> list[Stated]:
    """The numbers that stand in the running text."""
    found = re.finditer(rf"(-?)(?:\\\$)?({NUMBER.pattern})", ascii_signs(prose_of(markdown)))
    return [Stated(m[0], number_value(m[1] + m[2]), True, _last_places([m[2]]), "") for m in found]
