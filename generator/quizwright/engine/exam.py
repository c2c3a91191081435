"""Exam style: one thing asked, with options A to E."""

from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from quizwright.engine.answers import Answers, Ask, Choice, Number
from quizwright.engine.draws import Draws
from quizwright.engine.exam_numbers import OPTION_COUNT, Quantity, option_values
from quizwright.engine.exam_profile import KeyProfile, key_profiles
from quizwright.engine.template import Template
from quizwright.exact import fixed_tex, units
from quizwright.model import COMMON_MISTAKE, ChoicePart, NumberPart, Option, Part, Problem, Step

ANSWER = "Answer"
# Said whether or not the key is rounded, since that would be a clue.
_CLOSEST = "Choose the closest value."
_UNBOUNDED = 10**1000


def exam_question(
    problem: Problem, answers: Answers, rng: Draws, template: Template
) -> Problem | None:
    """None when no part of this variant can be asked alone with five options."""
    pairs = zip(answers.parts, problem.parts, strict=True)
    for ask, part in rng.shuffled([pair for pair in pairs if is_askable(*pair)]):
        asked: Part | None = part
        if isinstance(ask, Number) and isinstance(part, NumberPart):
            profile = key_profiles(template).get(ask.name, KeyProfile())
            asked = _as_choice(ask, part, profile, rng)
        if asked:
            return _asking(problem, part, asked)
    return None


def is_askable(ask: Ask, part: Part) -> bool:
    if isinstance(ask, Choice) and isinstance(part, ChoicePart):
        return ask.exam and len(part.options) == OPTION_COUNT
    return isinstance(ask, Number) and ask.exam


def _asking(problem: Problem, original: Part, asked: Part) -> Problem:
    question = replace(problem.alone(asked), style="exam")
    steps = [*question.steps, Step(ANSWER, asked.short_answer)]
    has_own = any(step.label == COMMON_MISTAKE for step in steps)
    is_explained = isinstance(asked, ChoicePart) and any(o.feedback for o in asked.options)
    if asked is not original and has_own == is_explained:
        # An author's own step would hide the options' diagnoses. With neither, the solution
        # still names a mistake that found no room among the options.
        named = asked if is_explained else original
        diagnoses = replace(question, parts=(named,), steps=()).solution_steps
        steps.sort(key=lambda step: step.label == COMMON_MISTAKE)
        steps += diagnoses
    return replace(question, steps=tuple(steps))


def _as_choice(ask: Number, part: NumberPart, profile: KeyProfile, rng: Draws) -> ChoicePart | None:
    decimals, key = part.decimals, units(part.answer, part.decimals)
    mistakes = {units(mistake.value, decimals): mistake for mistake in part.mistakes}
    lowest, highest = _bounds(ask, profile, min([key, *mistakes]))
    typical = units(profile.typical, decimals) or 10
    quantity = Quantity(key, list(mistakes), min(lowest, key), max(highest, key), typical, profile)
    values = option_values(quantity, rng)
    if values is None:
        return None
    shown = next(
        n for n in range(decimals + 1) if not any(v % 10 ** (decimals - n) for v in values)
    )
    options = []
    for place, count in enumerate(values, 1):
        value = Fraction(count, 10**decimals)
        name, feedback = "key" if count == key else f"filler-{place}", ""
        if mistake := mistakes.get(count):
            name, feedback = mistake.name, mistake.feedback
        options.append(
            Option(name, rf"\({fixed_tex(value, shown)}\)", count == key, feedback, value)
        )
    gap = "\n\n" if "\n\n" in part.prompt or part.prompt.endswith("\\]") else " "
    return ChoicePart(name=part.name, prompt=part.prompt + gap + _CLOSEST, options=tuple(options))


def _bounds(ask: Number, profile: KeyProfile, least: int) -> tuple[int, int]:
    """A quantity that is never negative gets no option below its lowest mistake, or below 0."""
    scale = 10**ask.decimals
    lowest = -_UNBOUNDED if profile.negative or ask.value < 0 else min(least, 0)
    return (
        lowest if ask.at_least is None else ceil(ask.at_least * scale),
        _UNBOUNDED if ask.at_most is None else floor(ask.at_most * scale),
    )
