"""Joining a template's keys to its filled text, to make a problem's parts and steps."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from quizwright.engine.answers import Answers, Ask, Choice, Multi, Number
from quizwright.engine.draws import Draws
from quizwright.engine.text import Section, TextError
from quizwright.errors import suggestion
from quizwright.exact import units
from quizwright.marking import band_units, stands_apart
from quizwright.model import (
    OPTION_LETTERS,
    ChoicePart,
    Criterion,
    Mistake,
    MultiPart,
    NumberPart,
    Option,
    Part,
    Step,
    WrittenPart,
)

_STEP_HEADING = re.compile(r"(.*?)\.?(?: +\[([\w, -]+)\])?")
_CRITERION = re.compile(r"- ([1-9]\d*): +(.+)", re.DOTALL)
_FIGURE = re.compile(r"\]\(figure:([^)]*)\)")


def make_parts(answers: Answers, text: Section, rng: Draws) -> tuple[Part, ...]:
    _require_known(text.named("Part"), answers.keys, "part", "# Part")
    return tuple(_part(ask, text.child(f"Part {ask.name}"), text, rng) for ask in answers.parts)


def make_steps(answers: Answers, text: Section) -> tuple[Step, ...]:
    solution = text.child("Solution")
    if solution.body or not solution.children:
        raise TextError("the solution must be made of steps, such as '## Method'", "# Solution")
    steps = []
    for heading, section in solution.children.items():
        label, parts = _label_and_parts(heading)
        _require_known(parts, answers.keys, "part", f"## {heading}")
        steps.append(Step(label, section.text(), parts))
    return tuple(steps)


@lru_cache(maxsize=4096)
def _label_and_parts(heading: str) -> tuple[str, tuple[str, ...]]:
    match = _STEP_HEADING.fullmatch(heading)
    assert match
    return match[1], tuple((match[2] or "").replace(",", " ").split())


def require_figures(answers: Answers, filled: str) -> None:
    _require_known(_FIGURE.findall(filled), answers.figures, "figure", "figure:")


def _require_known(names: Iterable[str], known: Iterable[str], what: str, near: str) -> None:
    for name in names:
        if name not in known:
            reason = f"solve returns no {what} '{name}'.{suggestion(name, known)}"
            raise TextError(reason, f"{near} {name}", near + name, near)


def _part(ask: Ask, section: Section, text: Section, rng: Draws) -> Part:
    if isinstance(ask, Number):
        return NumberPart(
            name=ask.name,
            prompt=section.text(),
            answer=ask.value,
            decimals=ask.decimals,
            mistakes=tuple(_mistakes(ask, section, text)),
            closed_form=ask.closed_form,
            follows=None if ask.follows is None else ask.follows.formula,
        )
    if isinstance(ask, Choice | Multi):
        options = _options(ask, section)
        return (MultiPart if isinstance(ask, Multi) else ChoicePart)(
            name=ask.name,
            prompt=section.text(),
            options=tuple(rng.shuffled(options) if ask.shuffle else options),
        )
    return WrittenPart(
        name=ask.name,
        prompt=section.text(),
        model_answer=section.child("Model answer").text(),
        rubric=tuple(map(_criterion, re.split(r"\n+(?=- )", section.child("Rubric").text()))),
    )


def _mistakes(ask: Number, section: Section, text: Section) -> Iterator[Mistake]:
    """The mistakes that a grader can tell from the key and from each other."""
    taken, key_band = set(), band_units(ask.value, ask.decimals)
    for name, value in ask.mistakes.items():
        heading = f"Mistake {name}"
        feedback = (section.children.get(heading) or text.child(heading)).text()
        printed = units(value, ask.decimals)
        if printed not in taken and stands_apart(value, key_band, ask.decimals):
            taken.add(printed)
            yield Mistake(name, value, feedback)


def _options(ask: Choice | Multi, section: Section) -> list[Option]:
    """An option's first paragraph is its text, and the rest is feedback for picking it."""
    correct = sorted(ask.key) if isinstance(ask, Multi) else [ask.key]
    follows = ask.follows if isinstance(ask, Choice) else {}
    for name in (*correct, *follows):
        section.child(f"Option {name}")
    options = []
    for name, option in section.named("Option").items():
        text, _, feedback = option.text().partition("\n\n")
        formula = follows[name].formula if name in follows else None
        if name in correct and feedback.split()[:1] == ["You"]:
            # It names a mistake, and so is for the variants in which this option is wrong.
            feedback = ""
        options.append(Option(name, text, name in correct, feedback.strip(), follows=formula))
    if not 2 <= len({option.text for option in options}) == len(options) <= len(OPTION_LETTERS):
        reason = f"'{ask.name}' needs from 2 to {len(OPTION_LETTERS)} options, all different"
        raise TextError(reason, f"# {section.heading}")
    return options


def _criterion(line: str) -> Criterion:
    match = _CRITERION.fullmatch(line.strip())
    if not match:
        raise TextError("a rubric line reads '- 2: what earns two points'", "## Rubric")
    return Criterion(int(match[1]), " ".join(match[2].split()))
