"""A template's file in answer_keys/: reference cases, and IDs frozen with their answers."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from quizwright.checking.arithmetic import rounds_to
from quizwright.checking.findings import Flaw
from quizwright.checking.inspection import in_steps, text_flaws
from quizwright.checking.tally import Tally
from quizwright.engine.bank import parse_toml, read_text
from quizwright.engine.ids import parse_id
from quizwright.engine.problems import make_problem, problem_from_id
from quizwright.engine.template import Template
from quizwright.engine.variants import draw_variant
from quizwright.errors import InputError, QuizwrightError, TemplateError, suggestion
from quizwright.exact import exact_text, fixed, parse_exact
from quizwright.model import ChoicePart, NumberPart, Part, Problem, WrittenPart
from quizwright.output import cannot_write, new_file

Answer: TypeAlias = str | int | bool | list[str]

_FROZEN_A_STYLE = 3
_FROZEN_DECIMALS = 12
_LONGEST_EXACT_ANSWER = 40


class Case(msgspec.Struct, forbid_unknown_fields=True):
    inputs: dict[str, Any]
    answers: dict[str, Answer]


class Frozen(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    answers: dict[str, Answer]


class AnswerKeys(msgspec.Struct, forbid_unknown_fields=True):
    case: list[Case] = []
    frozen: list[Frozen] = []


def check_answer_keys(template: Template, tally: Tally) -> int:
    """Returns how many entries the file holds."""
    path = template.entry.answer_keys
    try:
        keys = _read(path)
    except QuizwrightError as error:
        tally.record([Flaw("answer keys", str(error))], "")
        return 0
    entries: list[tuple[str, Case | Frozen]] = [
        *((f"{path}, case {number}", case) for number, case in enumerate(keys.case, 1)),
        *((frozen.id, frozen) for frozen in keys.frozen),
    ]
    for example, entry in entries:
        kind = "reference case" if isinstance(entry, Case) else "frozen ID"
        try:
            problem = _problem(template, entry)
        except QuizwrightError as error:
            is_stale = isinstance(entry, Case) and isinstance(error, InputError)
            advice = " If the inputs have changed, rewrite or delete this case." * is_stale
            tally.record([Flaw(kind, f"{error}{advice}")], example)
            continue
        flaws = [Flaw(kind, detail) for detail in _differences(problem, entry.answers)]
        tally.record(
            flaws + (text_flaws(problem, template, tally) if kind == "reference case" else []),
            example,
        )
    return len(entries)


def freeze(template: Template, numbers: Sequence[int]) -> int:
    """Append a few IDs of each style to a file that has none. Returns how many."""
    path = template.entry.answer_keys
    if _read(path).frozen:
        return 0
    by_case = {template.deck[number % len(template.deck)]: number for number in numbers}
    chosen = list(dict.fromkeys((*by_case.values(), *numbers)))[
        : max(_FROZEN_A_STYLE, len(by_case))
    ]
    tables = [
        _frozen_table(problem)
        for style in template.entry.styles
        for number in chosen
        if (problem := make_problem(draw_variant(template, number, {}), style))
    ]
    try:
        path.parent.mkdir(exist_ok=True)
        kept = path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise cannot_write(path, error) from error
    whole = kept + b"\n" * (bool(kept) + (kept[-1:] not in b"\n")) + "\n".join(tables).encode()
    try:
        parse_toml(whole.decode("utf-8-sig"), path)
    except TemplateError:
        raise TemplateError(f"{path}: delete the empty 'frozen' to make room for IDs.") from None
    with new_file(path, force=True) as stream:
        stream.write(whole)
    return len(tables)


def _read(path: Path) -> AnswerKeys:
    if not path.exists():
        return AnswerKeys()
    try:
        return msgspec.convert(parse_toml(read_text(path), path), AnswerKeys)
    except msgspec.ValidationError as error:
        raise TemplateError(f"{path}: {str(error).replace('$.', '')}.") from None


def _problem(template: Template, entry: Case | Frozen) -> Problem:
    if isinstance(entry, Case):
        return in_steps(draw_variant(template, 0, entry.inputs))
    wanted = parse_id(entry.id)
    if wanted is None or wanted.template != template.name:
        raise TemplateError(f"'{entry.id}' is not an ID of '{template.name}'.")
    return problem_from_id(template, wanted)


def _differences(problem: Problem, answers: dict[str, Answer]) -> Iterator[str]:
    parts = {part.name: part for part in problem.parts if not isinstance(part, WrittenPart)}
    if parts and not answers:
        yield "it lists no answers"
    for name, expected in answers.items():
        if name not in parts:
            yield f"there is no part '{name}' with a key.{suggestion(name, parts)}"
        elif not _agrees(parts[name], expected):
            yield f"'{name}' is {_toml(_answer(parts[name]))}, but the file says {_toml(expected)}"


def _agrees(part: Part, expected: Answer) -> bool:
    if isinstance(expected, bool):
        expected = "yes" if expected else "no"
    if not isinstance(part, NumberPart):
        actual = _answer(part)
        if isinstance(actual, list):
            return isinstance(expected, list) and sorted(expected) == actual
        return str(expected) == actual
    try:
        value = parse_exact(str(expected))
    except ValueError:
        return False
    places = len(str(expected).partition(".")[2])
    is_rounding = places >= part.decimals and rounds_to(part.answer, value, Fraction(1, 10**places))
    return value == part.answer or is_rounding


def _answer(part: Part) -> Answer:
    if isinstance(part, NumberPart):
        text = exact_text(part.answer)
        is_long = part.closed_form or len(text) > _LONGEST_EXACT_ANSWER
        return fixed(part.answer, _FROZEN_DECIMALS) if is_long else text
    assert isinstance(part, ChoicePart)
    correct = [option for option in part.options if option.correct]
    names = sorted(o.name if o.value is None else exact_text(o.value) for o in correct)
    return names if part.multiple else names[0]


def _frozen_table(problem: Problem) -> str:
    answers = ", ".join(
        f"{part.name if part.name.isascii() and part.name.isidentifier() else _toml(part.name)}"
        f" = {_toml(_answer(part))}"
        for part in problem.parts
        if not isinstance(part, WrittenPart)
    )
    return f'[[frozen]]\nid = "{problem.id}"\nanswers = {{{answers and f" {answers} "}}}\n'


def _toml(value: Answer) -> str:
    # These values are written alike in JSON and TOML.
    return json.dumps(value, ensure_ascii=False)
