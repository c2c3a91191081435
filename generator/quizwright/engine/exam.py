"""Exam style: one thing asked, with options A to E."""

from msgspec.structs import replace

from quizwright.engine.answers import Answers, Choice
from quizwright.engine.draws import Draws
from quizwright.model import ChoicePart, Problem

OPTION_COUNT = 5


def exam_question(problem: Problem, answers: Answers, rng: Draws) -> Problem | None:
    """None when no part of this variant can be asked alone with five options."""
    askable = [
        part
        for ask, part in zip(answers.parts, problem.parts, strict=True)
        if isinstance(ask, Choice) and ask.exam
        if isinstance(part, ChoicePart) and len(part.options) == OPTION_COUNT
    ]
    return replace(problem.alone(rng.pick(askable)), style="exam") if askable else None
