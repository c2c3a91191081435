"""Marks for each student, and what they say about the class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from quizwright.exact import exact_text, fixed, rounded
from quizwright.marking import Mark, mark_choice, mark_number
from quizwright.model import ChoicePart, NumberPart, Part, Problem
from quizwright.quizzes.answer_cells import Answer
from quizwright.quizzes.record import Item, Record
from quizwright.quizzes.responses import Place, Response, part_columns, place_label
from quizwright.quizzes.tables import to_csv


class Marked(NamedTuple):
    place: Place
    label: str
    problem: Problem
    part: Part
    entry: str
    mark: Mark
    points: Fraction

    @property
    def earned(self) -> Fraction:
        """In hundredths, so that the printed points add up to the printed total."""
        return rounded(self.mark.credit * self.points, 2)


class Score(NamedTuple):
    """A line of the gradebook."""

    name: str
    id: str
    version: str
    total: Fraction | None
    """None for a student on the roster who has no row in the responses."""
    out_of: Fraction
    parts: dict[Place, Fraction]
    note: str = ""


def mark_response(response: Response, items: Sequence[Item]) -> Iterator[Marked]:
    for number, item in enumerate(items):
        earlier: dict[str, Fraction] = {}
        for index, (part, points) in enumerate(zip(item.problem.parts, item.points, strict=True)):
            place = number, index
            text, answer = response.cells[place]
            mark = _mark(part, answer, points, earlier)
            if isinstance(part, NumberPart) and isinstance(answer, Fraction):
                earlier[part.name] = answer
            label = place_label(place, len(item.points))
            yield Marked(place, label, item.problem, part, text, mark, points)


def score_of(response: Response, code: str, marks: Sequence[Marked]) -> Score:
    parts = {marked.place: marked.earned for marked in marks}
    total, out_of = Fraction(sum(parts.values())), Fraction(sum(m.points for m in marks))
    followed = ", ".join(marked.label for marked in marks if marked.mark.follows_through)
    note = "no answers" if response.is_blank else followed and f"follow-through in {followed}"
    return Score(response.name, response.id, code, total, out_of, parts, note)


def unlisted_scores(record: Record, responses: Sequence[Response], out_of: Fraction) -> list[Score]:
    """The students on the roster of whom the responses say nothing."""
    listed = {response.student for response in responses}
    return [
        Score(v.name, v.id, v.code, None, out_of, {}, "not in the responses")
        for v in record.versions
        if v.name and v.identity not in listed
    ]


def gradebook(scores: Sequence[Score]) -> bytes:
    columns = part_columns(score.parts for score in scores)
    rows = [["Name", "ID", "Version", "Total", "Out of", "Percent", *columns.values(), "Note"]]
    for s in scores:
        total = "" if s.total is None else exact_text(s.total)
        share = "" if s.total is None or not s.out_of else fixed(100 * s.total / s.out_of, 1)
        parts = [exact_text(s.parts[place]) if place in s.parts else "" for place in columns]
        rows.append([s.name, s.id, s.version, total, exact_text(s.out_of), share, *parts, s.note])
    return to_csv(rows)


@dataclass
class PartTally:
    """How the class did on one part of one template, wherever it stood on the sheets."""

    title: str
    subject: str
    labels: set[str] = field(default_factory=set)
    prompts: Counter[str] = field(default_factory=Counter)
    asked: int = 0
    blank: int = 0
    credit: Fraction = Fraction(0)
    mistakes: Counter[str] = field(default_factory=Counter)
    feedback: dict[str, str] = field(default_factory=dict)
    """One student's feedback for each mistake."""

    @property
    def name(self) -> str:
        """With its number, if that is the same on every sheet."""
        return f"{min(self.labels)} {self.subject}" if len(self.labels) == 1 else self.subject


def tally(tallies: dict[tuple[str, str], PartTally], marks: Sequence[Marked]) -> None:
    for marked in marks:
        problem = marked.problem
        # Exam style asks each student one part, and a line for each would rest on too few.
        is_whole = len(problem.parts) == 1
        subject = problem.template if is_whole else f"{problem.template}: {marked.part.name}"
        key = subject, problem.style
        part = tallies.setdefault(key, PartTally(problem.title, subject))
        part.labels.add(marked.label)
        part.prompts[marked.part.prompt] += 1
        part.asked += 1
        part.blank += not marked.entry
        part.credit += marked.mark.credit
        if marked.mark.mistake:
            part.mistakes[marked.mark.mistake] += 1
            part.feedback.setdefault(marked.mark.mistake, marked.mark.feedback)


def _mark(part: Part, answer: Answer, points: Fraction, earlier: dict[str, Fraction]) -> Mark:
    if isinstance(part, ChoicePart) and isinstance(answer, frozenset):
        return mark_choice(part, answer, earlier)
    if not isinstance(answer, Fraction):
        return Mark(Fraction(0))
    if isinstance(part, NumberPart):
        return mark_number(part, answer, earlier)
    return Mark(answer / points if points else answer)
