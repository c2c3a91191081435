"""A finished problem: all that a writer or a grader needs, with no template behind it.

Every text is Markdown with `\\( \\)` and `\\[ \\]` math. `![text equivalent](figure:NAME)` places
one of the problem's figures.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from quizwright.exact import exact_tex, fixed_tex, is_exact_at
from quizwright.formula import Formula
from quizwright.plot import Plot

Style: TypeAlias = Literal["steps", "exam"]
InputValue: TypeAlias = str | list[str | list[str]]

OPTION_LETTERS = ascii_uppercase
COMMON_MISTAKE = "Common mistake"


class Mistake(Struct, frozen=True):
    name: str
    value: Fraction
    feedback: str


class ClosedForm(Struct, frozen=True):
    """An irrational key, as sympy and LaTeX write it."""

    sympy: str
    tex: str


class BasePart(Struct, frozen=True, kw_only=True, tag_field="kind"):
    name: str
    prompt: str
    """Stands alone with the stem: it never refers to another part."""


class NumberPart(BasePart, frozen=True, kw_only=True, tag="number"):
    answer: Fraction
    """Exact, unless there is a `closed_form`: then correct to 30 significant digits."""
    decimals: int
    mistakes: tuple[Mistake, ...] = ()
    closed_form: ClosedForm | None = None
    follows: Formula | None = None

    @property
    def is_rounded(self) -> bool:
        return self.closed_form is not None or not is_exact_at(self.answer, self.decimals)

    @property
    def short_answer(self) -> str:
        printed = fixed_tex(self.answer, self.decimals)
        if not self.is_rounded:
            return rf"\({printed}\)"
        exact = self.closed_form.tex if self.closed_form else exact_tex(self.answer)
        return rf"\({exact} \approx {printed}\)" if is_readable(exact) else rf"\({printed}\)"


class Option(Struct, frozen=True):
    name: str
    text: str
    correct: bool
    feedback: str = ""
    """Shown to a student who picks it. A wrong option with feedback is a named mistake."""
    value: Fraction | None = None
    follows: Formula | None = None
    """A condition on earlier answers under which this option is the consistent one."""


class ChoicePart(BasePart, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]
    multiple: ClassVar[bool] = False

    @property
    def correct(self) -> tuple[int, ...]:
        return tuple(index for index, option in enumerate(self.options) if option.correct)

    @property
    def short_answer(self) -> str:
        return "; ".join(f"({OPTION_LETTERS[i]}) {self.options[i].text}" for i in self.correct)


class MultiPart(ChoicePart, frozen=True, kw_only=True, tag="multi"):
    """Select all that apply. At least one option is correct."""

    multiple: ClassVar[bool] = True


class Criterion(Struct, frozen=True):
    points: int
    text: str


class WrittenPart(BasePart, frozen=True, kw_only=True, tag="written"):
    model_answer: str
    rubric: tuple[Criterion, ...]

    @property
    def points(self) -> int:
        return sum(criterion.points for criterion in self.rubric)

    @property
    def short_answer(self) -> str:
        return "See the model answer in the solution."


Part: TypeAlias = NumberPart | ChoicePart | MultiPart | WrittenPart


class Step(Struct, frozen=True):
    label: str
    text: str
    parts: tuple[str, ...] = ()
    """The parts that need this step; empty when all do."""

    @property
    def runs_in(self) -> bool:
        """A table, list, figure or display cannot share a paragraph with the label."""
        return not self.text.startswith(("|", "- ", "1. ", "![", "\\["))

    @property
    def markdown(self) -> str:
        gap = " " if self.runs_in else "\n\n"
        return f"**{self.label}.**{gap}{self.text}"


class Problem(Struct, frozen=True, kw_only=True, dict=True):
    id: str | None
    """Reproduces the problem and its solution, so graded material never shows it."""
    template: str
    title: str
    topic: str
    tags: tuple[str, ...]
    style: Style
    case: str
    setting: str | None
    inputs: dict[str, InputValue]
    variant: str
    """A digest shared by problems that differ only in setting or order. It reproduces nothing."""
    stem: str
    parts: tuple[Part, ...]
    hint: str
    steps: tuple[Step, ...]
    """The author's steps; `solution_steps` completes them."""
    figures: dict[str, Plot] = {}

    @cached_property
    def instructions(self) -> str:
        """How to give the numbers; empty when no part asks for one."""
        by_decimals: dict[int, list[str]] = {}
        carries = False
        for index, part in enumerate(self.parts):
            if isinstance(part, NumberPart):
                by_decimals.setdefault(part.decimals, []).append(part_label(index))
                carries = carries or part.follows is not None
        if not by_decimals:
            return ""
        if len(by_decimals) > 1:
            asks = [f"{listed(labels)} {_precision(n)}" for n, labels in by_decimals.items()]
            text = f"Give {'; '.join(asks)}."
        else:
            subject = "your answer" if len(self.parts) == 1 else "numerical answers"
            text = f"Give {subject} {_precision(next(iter(by_decimals)))}."
        return f"{text} Carry unrounded values from part to part." if carries else text

    @property
    def question(self) -> str:
        """All that comes before the parts."""
        return "\n\n".join(filter(None, (self.stem, self.instructions)))

    @cached_property
    def solution_steps(self) -> tuple[Step, ...]:
        """The steps, with neighbors of one label joined, then what comes from the parts."""
        steps: list[Step] = []
        for step in self.steps:
            earlier = f"{steps.pop().text}\n\n" if steps and steps[-1].label == step.label else ""
            steps.append(Step(step.label, earlier + step.text))
        for index, part in enumerate(self.parts):
            if isinstance(part, WrittenPart):
                steps += _written_steps(part, f" for {part_label(index)}" * (len(self.parts) > 1))
        own = [step for step in steps if step.label == COMMON_MISTAKE]
        rest = [step for step in steps if step.label != COMMON_MISTAKE]
        return (*rest, *(own or self._common_mistake()))

    @property
    def solution(self) -> str:
        return "\n\n".join(step.markdown for step in self.solution_steps)

    def alone(self, *parts: Part) -> "Problem":
        """This problem asking only these parts, with only the steps that they need."""
        names = {part.name for part in parts}
        steps = tuple(s for s in self.steps if not s.parts or not names.isdisjoint(s.parts))
        return replace(self, parts=tuple(map(_without_follow_through, parts)), steps=steps)

    def _common_mistake(self) -> list[Step]:
        """The first named mistake of each part; where one part is asked, more of its own."""
        several = len(self.parts) > 1
        sentences: dict[str, str] = {}
        for index, part in enumerate(self.parts):
            place = f" in {part_label(index)}" * several
            for feedback, condition in islice(_wrong_turns(part), 1 if several else None):
                sentences.setdefault(feedback, _diagnosis(condition + place, feedback))
        most = None if self.style == "exam" else 4 if several else 2
        shown = "\n\n".join(islice(sentences.values(), most))
        return [Step(COMMON_MISTAKE, shown)] if shown else []


def part_label(index: int) -> str:
    return f"({ascii_lowercase[index]})"


def listed(items: list[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def is_readable(exact_tex: str) -> bool:
    """Whether an exact value is short enough to help a reader; (1.05)^30 as a fraction is not."""
    return sum(map(str.isdigit, exact_tex)) <= 14 and len(exact_tex) <= 80


def diagnoses(part: Part) -> list[str]:
    """A sentence for each named mistake: "If you got 0.450, you ..."."""
    return [_diagnosis(condition, feedback) for feedback, condition in _wrong_turns(part)]


def _without_follow_through(part: Part) -> Part:
    if isinstance(part, NumberPart):
        return replace(part, follows=None)
    if isinstance(part, ChoicePart):
        return replace(part, options=tuple(replace(o, follows=None) for o in part.options))
    return part


def _precision(decimals: int) -> str:
    if not decimals:
        return "to the nearest whole number"
    return f"to {decimals} decimal place{'s' * (decimals > 1)}"


def _written_steps(part: WrittenPart, place: str) -> list[Step]:
    rubric = "\n".join(
        f"- {criterion.text} ({criterion.points} point{'s' * (criterion.points > 1)})"
        for criterion in part.rubric
    )
    return [Step(f"Model answer{place}", part.model_answer), Step(f"Rubric{place}", rubric)]


def _wrong_turns(part: Part) -> Iterator[tuple[str, str]]:
    if isinstance(part, NumberPart):
        for mistake in part.mistakes:
            yield mistake.feedback, rf"If you got \({fixed_tex(mistake.value, part.decimals)}\)"
    elif isinstance(part, ChoicePart):
        for letter, option in zip(OPTION_LETTERS, part.options, strict=False):
            if option.feedback and not option.correct:
                yield option.feedback, f"If you chose {letter}"


def _diagnosis(condition: str, feedback: str) -> str:
    if feedback.startswith("You "):
        return f"{condition}, y{feedback[1:]}"
    return f"{condition}: {feedback}"
