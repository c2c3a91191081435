"""What the marks say about the class: how each part went, and which mistakes were made."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from quizwright.model import ChoicePart
from quizwright.quizzes.scoring import Marked

_LABELS_SHOWN = 3
# What changes between versions: formulas with numbers, code, numbers, and labels such as "fit B".
_PARTICULARS = re.compile(r"\\\((?:(?!\\\)).)*\d.*?\\\)|`[^`]*`|[-−]?\d+(?:[.,]\d+)*|\b[A-Z]\b")
_STATEMENT_VERDICT = re.compile(r" Statement I{1,3} is (?:true|false)\. ")
_UNKNOWN_STATEMENT = "You misjudged at least one statement."


@dataclass
class PartTally:
    """How the class did on one part of one template, wherever it stood on the sheets."""

    title: str
    labels: dict[tuple[int, int], str] = field(default_factory=dict)
    """By place in the quiz."""
    prompts: Counter[str] = field(default_factory=Counter)
    asked: int = 0
    blank: int = 0
    credit: Fraction = Fraction(0)
    mistakes: Counter[str] = field(default_factory=Counter)
    feedback: dict[str, str] = field(default_factory=dict)
    """One student's feedback for each mistake."""

    @property
    def number(self) -> str:
        labels = [self.labels[place] for place in sorted(self.labels)]
        return ", ".join(labels[:_LABELS_SHOWN] + ["…"] * (len(labels) > _LABELS_SHOWN))


def tally(tallies: dict[tuple[str, ...], PartTally], marks: Sequence[Marked]) -> None:
    for marked in marks:
        problem = marked.problem
        # Exam style asks each student one part, and a line for each would rest on too few.
        subject = marked.part.name if len(problem.parts) > 1 else ""
        key = problem.template, problem.style, subject
        part = tallies.setdefault(key, PartTally(problem.title))
        part.labels[marked.slot, marked.place[1]] = marked.quiz_label
        part.prompts[marked.part.prompt] += 1
        part.asked += 1
        part.blank += not marked.entry
        part.credit += marked.mark.credit
        for meaning, feedback in dict(_mistakes(marked)).items():
            part.mistakes[meaning] += 1
            part.feedback.setdefault(meaning, feedback)


def _mistakes(marked: Marked) -> Iterator[tuple[str, str]]:
    """Each mistake behind an answer, as a key that holds across versions and as feedback."""
    part, mark = marked.part, marked.mark
    if not mark.mistake:
        return
    if not isinstance(part, ChoicePart) or not isinstance(marked.answer, frozenset):
        yield mark.mistake, mark.feedback
        return
    for option in (part.options[index] for index in sorted(marked.answer)):
        if option.value is not None:
            yield option.name, option.feedback
        elif option.feedback and not option.correct:
            # An option's name, such as "yes", is a different mistake in another version.
            for feedback in _by_statement(option.feedback):
                yield _PARTICULARS.sub("#", " ".join(feedback.split())), feedback


def _by_statement(feedback: str) -> list[str]:
    """Statements are numbered afresh in each version, so each is known by its reason."""
    opening, *reasons = _STATEMENT_VERDICT.split(feedback)
    if not reasons or opening == _UNKNOWN_STATEMENT:
        return [opening]
    return [f"You misjudged a statement. {reason}" for reason in reasons]
