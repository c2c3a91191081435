"""Questions on which of three statements are true, drawn from a pool in any subject."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, product
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from quizwright.engine.answers import Answers, Choice
from quizwright.engine.bank import POOL_FILE, parse_toml, place_of, read_text
from quizwright.engine.draws import Draws
from quizwright.engine.inputs import require
from quizwright.errors import TemplateError, suggestion
from quizwright.markup.maths import MarkupError, vet
from quizwright.model import COMMON_MISTAKE, listed

NUMERALS = ("I", "II", "III")

Truth: TypeAlias = tuple[bool, ...]
OptionSet: TypeAlias = Literal["singles", "pairs"]

# Options A to D. Option E stands for the four patterns that a set leaves out.
OPTION_SETS: dict[OptionSet, tuple[Truth, ...]] = {
    "singles": ((True, False, False), (False, True, False), (False, False, True), (True,) * 3),
    "pairs": ((False,) * 3, (True, True, False), (True, False, True), (False, True, True)),
}
_PATTERNS: tuple[Truth, ...] = tuple(product((True, False), repeat=len(NUMERALS)))
_OTHER, _OTHER_TEXT = "other", "The correct answer is not given by any other option."

# What a test-wise student looks for in a statement, without knowing the subject.
_TELLS: dict[str, Callable[[str, str], bool]] = {
    "a word such as always, never or only": lambda form, _: bool(
        re.search(r"\b(always|never|only|must|every|cannot|guarantee[sd]?)\b", form, re.IGNORECASE)
    ),
    "a word such as can, may or usually": lambda form, _: bool(
        re.search(r"\b(can|may|might|usually|typically|often|tends?)\b", form, re.IGNORECASE)
    ),
    "the clearly longer wording": lambda form, twin: 10 * len(form) > 11 * len(twin),
}


class Statement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    true: str
    false: str
    reason: str
    """Explains the verdict on either form."""
    trap: str = ""
    """The misconception behind a wrong verdict."""
    ideas: frozenset[str] = frozenset()
    """Statements that share an idea would give each other away."""

    def form(self, is_true: bool) -> str:
        return self.true if is_true else self.false


class StatementInputs(NamedTuple):
    statements: tuple[str, ...]
    truth: tuple[bool, ...]
    options: OptionSet = "singles"


class _Shown(NamedTuple):
    numeral: str
    statement: Statement
    is_true: bool

    @property
    def verdict(self) -> str:
        return f"Statement {self.numeral} is {str(self.is_true).lower()}. {self.statement.reason}"


class _Pool:
    def __init__(self, statements: Mapping[str, Statement]) -> None:
        self._statements = statements
        self._names = sorted(statements)

    def draw(self, rng: Draws, case: str) -> StatementInputs | None:
        """The key's letter comes first, so that every letter is right equally often."""
        options = rng.pick(tuple(OPTION_SETS))
        offered = OPTION_SETS[options]
        truth = rng.pick((*offered, None)) or rng.pick([p for p in _PATTERNS if p not in offered])
        names = tuple(rng.sample(self._names, len(NUMERALS)))
        is_fair = _share_no_idea(self._statements[name] for name in names)
        return StatementInputs(names, truth, options) if is_fair else None

    def solve(self, given: StatementInputs) -> Answers:
        names, truth, options = given
        count = len(NUMERALS)
        require(len(names) == len(set(names)) == count, "statements needs three different names.")
        require(len(truth) == count, "truth needs three values, such as true,false,true.")
        for name in names:
            if name not in self._statements:
                require(False, f"There is no statement '{name}'.{suggestion(name, self._names)}")
        statements = map(self._statements.__getitem__, names)
        shown = [_Shown(*row) for row in zip(NUMERALS, statements, truth, strict=True)]
        offered = OPTION_SETS[options]
        return Answers(
            Choice("answer", _option_name(truth) if truth in offered else _OTHER),
            statements=_paragraphs(
                f"**{s.numeral}.** {s.statement.form(s.is_true)}" for s in shown
            ),
            options=_paragraphs(_option_sections(shown, truth, offered)),
            verdicts=_paragraphs(_solution_steps(shown, truth, offered)),
        )


class StatementTemplate(NamedTuple):
    """The four names that a template's Python defines."""

    inputs: type[StatementInputs]
    draw: Callable[[Draws, str], StatementInputs | None]
    solve: Callable[[StatementInputs], Answers]
    variant: Callable[[StatementInputs], object]


def from_pool(template_file: str | PathLike[str]) -> StatementTemplate:
    """`Inputs, draw, solve, variant` for the pool beside `template_file`."""
    pool = _Pool(read_pool(Path(template_file).with_name(POOL_FILE)))
    return StatementTemplate(StatementInputs, pool.draw, pool.solve, _in_any_order)


def read_pool(path: Path) -> dict[str, Statement]:
    """Every statement is checked now, since a fault in one would otherwise wait to be drawn."""
    tables = parse_toml(read_text(path), path)
    pool = {name: _statement(name, table, path) for name, table in tables.items()}
    if not any(map(_share_no_idea, combinations(pool.values(), len(NUMERALS)))):
        raise TemplateError(f"{path}: a pool needs at least three statements that share no idea.")
    for tell, shows in _TELLS.items():
        _require_balance(pool, tell, shows, path)
    return pool


def _statement(name: str, table: object, path: Path) -> Statement:
    try:
        statement = msgspec.convert(table, Statement)
        texts = (statement.true, statement.false, statement.reason)
        if not all(map(str.strip, texts)) or statement.true == statement.false:
            raise ValueError("it needs a true form, a different false form and a reason")
        for text in (*texts, statement.trap):
            vet(text)
    except (ValueError, msgspec.ValidationError, MarkupError) as error:
        reason = str(error).replace("$.", "").rstrip(".")
        place = place_of(path, f"[{name}]", name)
        raise TemplateError(f"{place}: in the statement '{name}', {reason}.") from None
    return statement


def _share_no_idea(statements: Iterable[Statement]) -> bool:
    return all(a.ideas.isdisjoint(b.ideas) for a, b in combinations(statements, 2))


def _require_balance(
    pool: Mapping[str, Statement], tell: str, shows: Callable[[str, str], bool], path: Path
) -> None:
    """A tell may favor one side by two statements, or by a tenth of a large pool."""
    leaning: dict[int, list[str]] = {1: [], 0: [], -1: []}
    for name, statement in pool.items():
        forms = statement.true, statement.false
        leaning[shows(*forms) - shows(*reversed(forms))].append(name)
    lead = len(leaning[1]) - len(leaning[-1])
    if abs(lead) > max(2, len(pool) // 10):
        side, names = ("true", leaning[1]) if lead > 0 else ("false", leaning[-1])
        raise TemplateError(
            f"{path}: {tell} gives away the {side} form of {listed(names)}. "
            "Word the two forms alike."
        )


def _in_any_order(given: StatementInputs) -> object:
    return sorted(zip(given.statements, given.truth, strict=True))


def _true_numerals(truth: Truth) -> list[str]:
    return [numeral for numeral, is_true in zip(NUMERALS, truth, strict=True) if is_true]


def _named(numerals: list[str]) -> str:
    """A bare I would read as the pronoun."""
    return f"statement{'s' * (len(numerals) > 1)} {listed(numerals)}"


def _option_name(truth: Truth) -> str:
    return "-".join(_true_numerals(truth)).lower() or "none"


def _option_text(truth: Truth) -> str:
    if not any(truth):
        return "None"
    return listed(_true_numerals(truth)) + ("" if all(truth) else " only")


def _option_sections(
    shown: Sequence[_Shown], truth: Truth, offered: Sequence[Truth]
) -> Iterable[str]:
    for pattern in offered:
        yield f"## Option {_option_name(pattern)}\n{_option_text(pattern)}"
        if wrong := [s for s, claim in zip(shown, pattern, strict=True) if claim != s.is_true]:
            yield _feedback(_named([s.numeral for s in wrong]), wrong)
    yield f"## Option {_OTHER}\n{_OTHER_TEXT}"
    if truth in offered:
        yield _feedback("at least one statement", shown)


def _feedback(what: str, misjudged: Sequence[_Shown]) -> str:
    return " ".join((f"You misjudged {what}.", *(s.verdict for s in misjudged)))


def _solution_steps(
    shown: Sequence[_Shown], truth: Truth, offered: Sequence[Truth]
) -> Iterable[str]:
    for s in shown:
        yield f"## Statement {s.numeral}\n{s.is_true}. {s.statement.reason}"
    yield f"## Conclusion\n{_conclusion(truth, offered)}"
    if false := [s for s in shown if not s.is_true]:
        yield "## Check\nA good test of a “false” verdict is to correct the statement."
        yield from (f"Corrected, statement {s.numeral} reads: {s.statement.true}" for s in false)
    else:
        yield "## Check\nEach statement turns false with a small change. These are all false:"
        yield "\n".join(f"- {s.statement.false}" for s in shown)
    yield f"## {COMMON_MISTAKE}\n{_common_mistake(shown, offered)}"


def _common_mistake(shown: Sequence[_Shown], offered: Sequence[Truth]) -> str:
    """A known trap is the most instructive slip, and accepting a false statement the next."""
    tempting = min(shown, key=lambda s: (not s.statement.trap, s.is_true))
    slip = tuple(s.is_true != (s is tempting) for s in shown)
    trap = tempting.statement.trap or "Mistaking a statement for one that reads much like it."
    outcome = f", and leads to the option “{_option_text(slip)}.”" if slip in offered else "."
    seems = str(not tempting.is_true).lower()
    return f"{trap} That makes statement {tempting.numeral} look {seems}{outcome}"


def _conclusion(truth: Truth, offered: Sequence[Truth]) -> str:
    named = _named(_true_numerals(truth)) if any(truth) else ""
    finding = (
        "None of the statements is true",
        f"Only {named} is true",
        f"Only {named} are true",
        "All three statements are true",
    )[sum(truth)]
    if truth in offered:
        return f"{finding}."
    return f"{finding}. The first four options do not offer that, so the last one is correct."


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(texts)
