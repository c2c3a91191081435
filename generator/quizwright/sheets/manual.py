"""A sheet as the pages of a study manual, in either typesetting language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeAlias

from quizwright.model import Problem, WrittenPart
from quizwright.sheets.document import Sheet, with_hints
from quizwright.sheets.layout import Layout, paragraphs, question_lines

Numbered: TypeAlias = Sequence[tuple[int, Problem]]


class Manual(ABC):
    """A subclass supplies what the languages do differently: links and page breaks."""

    layout: Layout
    page_break: str

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.numbered = list(enumerate(sheet.problems, 1))
        self.sections = sheet.shown_sections

    @abstractmethod
    def _heading(self, anchor: str, name: str, title: str, aside: str) -> str: ...

    @abstractmethod
    def _link(self, anchor: str, source: str, with_page: bool) -> str: ...

    def opening(self) -> str:
        return self.layout.title(self.sheet.title, self.sheet.summary)

    def whole(self) -> str:
        blocks = [self.opening()]
        for index, (section, title) in enumerate(self.sections.items()):
            # What would spoil the page before it starts a new one.
            spoils = index and section != "solutions" and len(self.numbered) > 1
            if spoils or section == "reference":
                blocks.append(self.page_break)
            blocks += [self.layout.section(title), self.body(section, self.numbered)]
        return paragraphs(*blocks)

    def body(self, section: str, problems: Numbered) -> str:
        if section == "reference":
            return self.layout.environment("reference", self.layout.text(self.sheet.reference))
        if section == "hints":
            return self._hints(problems)
        write = {"questions": self._question, "answers": self._answer, "solutions": self._solution}
        return paragraphs(*(write[section](number, problem) for number, problem in problems))

    def _question(self, number: int, problem: Problem) -> str:
        heading = self._problem_heading("question", "solution", number, problem)
        source = paragraphs(heading, self.layout.question(problem))
        return self.layout.together(source, question_lines(problem))

    def _hints(self, problems: Numbered) -> str:
        entries = []
        for number, problem, hint in with_hints(problems):
            label = self._number(number, "question")
            entries.append(self.layout.environment("entry", self.layout.text(hint, problem), label))
        return paragraphs(*entries)

    def _answer(self, number: int, problem: Problem) -> str:
        label = self._number(number, "solution")
        return self.layout.environment("answerentry", self.layout.answers(problem), label)

    def _solution(self, number: int, problem: Problem) -> str:
        blocks = [self._problem_heading("solution", "question", number, problem)]
        blocks.append(self.layout.solution(problem))
        # An exam solution ends with its answer already.
        is_written = any(isinstance(part, WrittenPart) for part in problem.parts)
        if problem.style == "steps" and not is_written:
            label = "Answers." if len(problem.parts) > 1 else "Answer."
            blocks.insert(1, self.layout.environment("result", self.layout.answers(problem), label))
        return paragraphs(*blocks)

    def _problem_heading(self, kind: str, other: str, number: int, problem: Problem) -> str:
        escape = self.layout.escape
        notes = [self.layout.command("problemid", escape(problem.id))] if problem.id else []
        if f"{other}s" in self.sections:
            notes.append(self._link(f"{other}-{number}", other.title(), with_page=True))
        name = f"{'Problem' if kind == 'question' else 'Solution'} {number}"
        return self._heading(f"{kind}-{number}", name, escape(problem.title), " · ".join(notes))

    def _number(self, number: int, target: str) -> str:
        label = self.layout.escape(f"{number}.")
        if f"{target}s" not in self.sections:
            return label
        return self._link(f"{target}-{number}", label, with_page=False)
