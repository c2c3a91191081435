"""How a problem is laid out on paper, in the terms that house.typ and house.tex both define."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf

from quizwright.markup.plain import to_plain
from quizwright.markup.tree import FigureWriter
from quizwright.model import (
    COMMON_MISTAKE,
    OPTION_LETTERS,
    ChoicePart,
    MultiPart,
    Part,
    Problem,
    Step,
    WrittenPart,
    part_label,
)
from quizwright.plot import Plot
from quizwright.sheets.document import Paper

LINES_A_PAGE = 44
_OPTIONS_IN_A_ROW = 5
_SHORT_OPTION = 9
_SHORT_STEP_LINES = 18
_FIGURE_LINES = 18


class Layout(ABC):
    """Every method returns source. `str` arguments are plain text unless named otherwise."""

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def preamble(self, title: str, paper: Paper) -> str: ...

    @abstractmethod
    def command(self, name: str, *sources: str) -> str: ...

    @abstractmethod
    def environment(self, name: str, body: str, *sources: str) -> str: ...

    @abstractmethod
    def together(self, source: str, lines: float = inf) -> str:
        """Kept on one page, if it fits on one. A bound on its `lines` can save measuring it."""

    @abstractmethod
    def _convert(self, markdown: str, figure: FigureWriter | None) -> str: ...

    @abstractmethod
    def _picture(self, plot: Plot, alt: str) -> str: ...

    def _unbroken(self, source: str) -> str:
        return self.environment("unbroken", source)

    def title(self, title: str, subtitle: str = "") -> str:
        return self.command("sheettitle", self.escape(title), self.escape(subtitle))

    def section(self, title: str) -> str:
        return self.command("sheetsection", self.escape(title))

    def heading(self, number: int | str, title: str = "", aside: str = "") -> str:
        """`Problem 3`, its title, and a note at the right such as an ID."""
        return self.command("problemhead", *map(self.escape, (f"Problem {number}", title, aside)))

    def text(self, markdown: str, problem: Problem | None = None, *, captions: bool = False) -> str:
        """Markdown, with the figures of `problem`."""
        if problem is None or not problem.figures:
            return self._convert(markdown, None)
        return self._convert(markdown, partial(self._figure, problem, captions))

    def question(self, problem: Problem, after_part: Callable[[Part], str] | None = None) -> str:
        """All that a student is asked, with no ID. `after_part` gives source, such as a box."""
        opening, prompts = wording(problem)
        blocks = [self.text(opening, problem)]
        if "](figure:" in opening and most_lines(opening) < LINES_A_PAGE:
            blocks[0] = self._unbroken(blocks[0])
        for index, part in enumerate(problem.parts):
            pieces = [self.text(prompts[index], problem)]
            if isinstance(part, ChoicePart):
                pieces.append(self._options(part, problem))
            if after_part:
                pieces.append(after_part(part))
            body = paragraphs(*pieces)
            if len(problem.parts) > 1:
                body = self.environment("problempart", body, part_label(index))
            blocks.append(body)
        return paragraphs(*blocks)

    def answers(self, problem: Problem) -> str:
        answers = [self.text(part.short_answer) for part in problem.parts]
        if len(answers) == 1 or all(isinstance(part, WrittenPart) for part in problem.parts):
            return answers[0]
        return "\n".join(
            self.command("partanswer", part_label(index), answer)
            for index, answer in enumerate(answers)
        )

    def solution(self, problem: Problem) -> str:
        return paragraphs(*(self._step(step, problem) for step in problem.solution_steps))

    def _step(self, step: Step, problem: Problem) -> str:
        source = self.environment(
            "mistake" if step.label == COMMON_MISTAKE else "step",
            self.text(step.text, problem, captions=True),
            self.text(f"{step.label}."),
        )
        return self._unbroken(source) if most_lines(step.text) < _SHORT_STEP_LINES else source

    def _options(self, part: ChoicePart, problem: Problem) -> str:
        lettered = [
            (f"({letter})", self.text(option.text, problem))
            for letter, option in zip(OPTION_LETTERS, part.options, strict=False)
        ]
        if len(lettered) <= _OPTIONS_IN_A_ROW and all(_is_short(o.text) for o in part.options):
            return "\n".join(self.command("shortoption", *option) for option in lettered)
        return "\n".join(self.environment("option", text, letter) for letter, text in lettered)

    def _figure(self, problem: Problem, captions: bool, name: str, alt: str) -> str:
        # In a question, the text equivalent would do the reading of the plot for the student.
        picture = self._picture(problem.figures[name], to_plain(alt))
        return self.environment("illustration", picture, self.text(alt) if captions else "")


def wording(problem: Problem) -> tuple[str, list[str]]:
    """The Markdown before the parts, and each part's prompt with how to answer it."""
    prompts = [
        _followed_by(part.prompt, "*Select all that apply.*" * isinstance(part, MultiPart))
        for part in problem.parts
    ]
    if len(prompts) > 1:
        return problem.question, prompts
    return problem.stem, [_followed_by(prompts[0], problem.instructions)]


def question_lines(problem: Problem) -> float:
    opening, prompts = wording(problem)
    options = (o.text for p in problem.parts if isinstance(p, ChoicePart) for o in p.options)
    return most_lines(paragraphs(opening, *prompts) + "".join(f"\n{text}" for text in options))


def _followed_by(prompt: str, sentence: str) -> str:
    ends_in_prose = prompt.endswith((".", "?"))
    return f"{prompt} {sentence}".rstrip() if ends_in_prose else paragraphs(prompt, sentence)


def most_lines(markdown: str) -> float:
    """A generous guess at the printed height, far cheaper than measuring it."""
    lines = [line for line in markdown.split("\n") if line]
    prose = sum(1 + len(line) // (40 if "|" in line[:3] else 110) for line in lines)
    gaps = 0.4 * markdown.count("\n\n")
    displays = 2 * (markdown.count("\\[") + markdown.count("\\\\"))
    return 1.2 * prose + gaps + displays + _FIGURE_LINES * markdown.count("](figure:")


def paragraphs(*sources: str) -> str:
    return "\n\n".join(filter(None, sources))


@lru_cache(maxsize=1024)
def _is_short(markdown: str) -> bool:
    return len(markdown) < 40 and "](" not in markdown and len(to_plain(markdown)) <= _SHORT_OPTION
