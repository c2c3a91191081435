"""Whether a problem's solution is true, reaches its keys and has the steps that a student needs."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from quizwright.checking.arithmetic import (
    Stated,
    audit,
    constants_used_as_variables,
    nearly_equal,
    prose_numbers,
    prose_of,
    rounds_to,
)
from quizwright.checking.evaluation import entries
from quizwright.checking.findings import Flaw
from quizwright.exact import fixed
from quizwright.model import (
    COMMON_MISTAKE,
    ChoicePart,
    NumberPart,
    Part,
    Problem,
    WrittenPart,
)

_STANDARD_STEPS = ("Method", "Check", COMMON_MISTAKE)
_ANOTHER_PART = re.compile(r"\b(?:[Pp]art \(?[a-h]\)|in \([a-h]\)|(?:previous|last|next) part\b)")


def posed_texts(problem: Problem) -> list[str]:
    """What is put to the student. Options and statements may be false on purpose."""
    options = [o.text for p in problem.parts if isinstance(p, ChoicePart) for o in p.options]
    return [problem.stem, *(part.prompt for part in problem.parts), *options]


def asserted_texts(problem: Problem) -> list[str]:
    """What the author says is true."""
    texts = [problem.hint, *(step.text for step in problem.steps)]
    for part in problem.parts:
        if isinstance(part, NumberPart):
            texts += (mistake.feedback for mistake in part.mistakes)
        elif isinstance(part, ChoicePart):
            texts += (option.feedback for option in part.options)
        else:
            texts += part.model_answer, *(criterion.text for criterion in part.rubric)
    return list(dict.fromkeys(filter(None, texts)))


def arithmetic_flaws(
    problem: Problem, placed: Callable[[str, Flaw], Flaw]
) -> tuple[int, list[Flaw]]:
    """How many relations were tested, and what is wrong with them or with where they lead."""
    texts = asserted_texts(problem)
    variables = constants_used_as_variables(" ".join((*posed_texts(problem), *texts)))
    audits = [audit(text, variables) for text in texts]
    flaws = [placed(t, flaw) for t, one in zip(texts, audits, strict=True) for flaw in one.flaws]
    for part in problem.parts:
        if isinstance(part, NumberPart) and not _arrives(problem, part, variables):
            key = fixed(part.answer, part.decimals)
            detail = f"no step for '{part.name}' arrives at its key, {key}"
            flaws.append(Flaw("key not reached", detail))
    return sum(one.relations for one in audits), flaws


def structure_flaws(problem: Problem, askable: list[Part]) -> Iterator[Flaw]:
    """`askable` are the parts that exam style can ask alone."""
    is_written = any(isinstance(part, WrittenPart) for part in problem.parts)
    wanted = [label for label in _STANDARD_STEPS if not (is_written and label == "Check")]
    views = {"the solution": problem}
    views |= {f"the solution of '{part.name}' alone": problem.alone(part) for part in askable}
    for name, view in views.items():
        labels = {step.label for step in view.solution_steps}
        for label in wanted:
            if label not in labels:
                yield Flaw(f"no {label} step", f"{name} has none", False)
    for text in (*posed_texts(problem), *asserted_texts(problem)):
        if not is_written and (match := _ANOTHER_PART.search(prose_of(text))):
            detail = f"'{match[0]}' means nothing when a part is asked alone"
            yield Flaw("refers to another part", detail, False)


def _arrives(problem: Problem, part: NumberPart, variables: frozenset[str]) -> bool:
    texts = [step.text for step in problem.alone(part).steps if step.label != COMMON_MISTAKE]
    return any(
        _is_key(result, part) for text in texts for result in audit(text, variables).results
    ) or any(_is_key(number, part) for text in texts for number in prose_numbers(text))


def _is_key(result: Stated, part: NumberPart) -> bool:
    # The key may be the number in front of a percent sign, or the fraction that it stands for.
    scales = (1, 100) if result.tex.endswith("%") else (1,)
    values = entries(result.value)
    for value, step in zip(values, result.steps or [None] * len(values), strict=False):
        for scale in scales:
            if nearly_equal(value * scale, part.answer):
                return True
            is_fine_enough = step and step * scale <= Fraction(1, 10**part.decimals)
            if step and is_fine_enough and rounds_to(part.answer / scale, value, step):
                return True
    return False
