"""Marks for each student, and the gradebook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from quizwright.exact import exact_text, fixed, rounded
from quizwright.marking import Mark, mark_choice, mark_number
from quizwright.model import ChoicePart, NumberPart, Part, Problem, WrittenPart
from quizwright.quizzes.answer_cells import Answer
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.record import Item, Record
from quizwright.quizzes.responses import Place, Response, place_label
from quizwright.quizzes.tables import to_csv


class Marked(NamedTuple):
    place: Place
    """On the student's sheet."""
    slot: int
    """The problem's place in the quiz before any shuffling."""
    problem: Problem
    part: Part
    entry: str
    answer: Answer
    mark: Mark
    points: Fraction

    @property
    def label(self) -> str:
        return place_label(self.place, len(self.problem.parts))

    @property
    def quiz_label(self) -> str:
        return place_label((self.slot, self.place[1]), len(self.problem.parts))

    @property
    def is_unmarked(self) -> bool:
        return isinstance(self.part, WrittenPart) and not self.entry

    @property
    def earned(self) -> Fraction:
        """In hundredths, so that the printed points add up to the printed total."""
        return rounded(self.mark.credit * self.points, 2)


class PartScore(NamedTuple):
    name: str
    earned: Fraction
    points: Fraction


class Score(NamedTuple):
    """A line of the gradebook."""

    name: str
    id: str
    version: str
    total: Fraction | None
    """None for a student on the roster who has no row in the responses."""
    out_of: Fraction
    problems: tuple[tuple[PartScore, ...], ...]
    """In the quiz's order, whatever the sheet's."""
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
            yield Marked(place, item.slot, item.problem, part, text, answer, mark, points)


def score_of(response: Response, code: str, marks: Sequence[Marked]) -> Score:
    marks = sorted(marks, key=lambda marked: marked.slot)
    problems = defaultdict(list)
    for marked in marks:
        problems[marked.slot].append(PartScore(marked.part.name, marked.earned, marked.points))
    total, out_of = Fraction(sum(m.earned for m in marks)), Fraction(sum(m.points for m in marks))
    remarks = {
        "follow-through in": [m.quiz_label for m in marks if m.mark.follows_through],
        "no written score for": [m.quiz_label for m in marks if m.is_unmarked],
    }
    note = "; ".join(f"{what} {', '.join(labels)}" for what, labels in remarks.items() if labels)
    note = "no answers" if response.is_blank else note
    parts = tuple(map(tuple, problems.values()))
    return Score(response.name, response.id, code, total, out_of, parts, note)


def unlisted_scores(record: Record, responses: Sequence[Response], out_of: Fraction) -> list[Score]:
    """The students on the roster of whom the responses say nothing."""
    listed = {response.student for response in responses}
    return [
        Score(v.name, v.id, v.code, None, out_of, (), "not in the responses")
        for v in record.versions
        if v.name and v.identity not in listed
    ]


def gradebook(quiz: Quiz, scores: Sequence[Score]) -> bytes:
    columns = list(_columns(quiz, [score for score in scores if score.problems]))
    headings = [column.heading for column in columns]
    rows = [["Name", "ID", "Version", "Total", "Out of", "Percent", *headings, "Note"]]
    for s in scores:
        total = "" if s.total is None else exact_text(s.total)
        share = "" if s.total is None or not s.out_of else fixed(100 * s.total / s.out_of, 1)
        parts = [column.cell(s) for column in columns]
        rows.append([s.name, s.id, s.version, total, exact_text(s.out_of), share, *parts, s.note])
    return to_csv(rows)


class _Column(NamedTuple):
    heading: str
    slot: int
    parts: slice

    def cell(self, score: Score) -> str:
        if not score.problems:
            return ""
        return exact_text(Fraction(sum(p.earned for p in score.problems[self.slot][self.parts])))


def _columns(quiz: Quiz, scores: Sequence[Score]) -> Iterator[_Column]:
    """One for each part where everyone was asked the same parts, else one for the problem."""
    entries = [entry for entry in quiz.problems for _ in range(entry.count)]
    for slot, entry in enumerate(entries):
        shapes = {tuple((p.name, p.points) for p in score.problems[slot]) for score in scores}
        parts = scores[0].problems[slot]
        spans = [slice(n, n + 1) for n in range(len(parts))]
        if len(shapes) > 1 or len(entry.pool) > 1:
            spans = [slice(None)]
        for index, span in enumerate(spans):
            most = exact_text(Fraction(sum(part.points for part in parts[span])))
            yield _Column(f"{place_label((slot, index), len(spans))} (of {most})", slot, span)


def _mark(part: Part, answer: Answer, points: Fraction, earlier: dict[str, Fraction]) -> Mark:
    if isinstance(part, ChoicePart) and isinstance(answer, frozenset):
        return mark_choice(part, answer, earlier)
    if not isinstance(answer, Fraction):
        return Mark(Fraction(0))
    if isinstance(part, NumberPart):
        return mark_number(part, answer, earlier)
    return Mark(answer / points if points else answer)
