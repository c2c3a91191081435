"""A student's copy as Typst and as LaTeX, which share one layout."""

from abc import ABC, abstractmethod
from functools import cache, partial
from importlib.resources import files

from quizwright.model import OPTION_LETTERS, ChoicePart, Part, WrittenPart
from quizwright.quizzes.definition import Quiz
from quizwright.quizzes.handout import REFERENCE_TITLE, Handout, blank_for, points_text
from quizwright.quizzes.record import Item
from quizwright.sheets.latex_layout import LATEX
from quizwright.sheets.layout import Layout, paragraphs, question_lines
from quizwright.sheets.typst_layout import TYPST

_LINES_A_CENTIMETER = 2


@cache
def style_sheet(name: str) -> str:
    return (files("quizwright.quizzes") / "styles" / name).read_text(encoding="utf-8")


def handout_typst(handout: Handout) -> str:
    """To be set untagged: tags would carry each figure's text equivalent, which reads the plot."""
    paper = _TypstPaper(handout)
    return on_quiz_pages(handout.quiz, paper.who(), handout.version.code, paper.body())


def handout_latex(handout: Handout) -> bytes:
    paper, quiz = _LatexPaper(handout), handout.quiz
    return paragraphs(
        LATEX.preamble(quiz.title, quiz.paper),
        style_sheet("quiz.tex") + LATEX.command("quizpages", paper.who(), handout.version.code),
        LATEX.environment("document", paper.body()) + "\n",
    ).encode()


def typst_preamble(quiz: Quiz) -> str:
    return TYPST.preamble(quiz.title, quiz.paper) + '#import "/quizzes/styles/quiz.typ": *'


def on_quiz_pages(quiz: Quiz, who: str, code: str, body: str) -> str:
    """Typst `body` on pages that each carry `who`, the version code and their number."""
    pages = f"#show: quizpages.with([{who}], [{code}], [{TYPST.escape(quiz.title)}])"
    return paragraphs(typst_preamble(quiz), pages, body)


def name_fields(layout: Layout, name: str, number: str) -> str:
    fields = (("Name", name), ("ID", number))
    return " ".join(layout.command("field", key, layout.escape(v)) for key, v in fields if v)


def kept_whole(layout: Layout, number: int, source: str, lines: float) -> str:
    """All but the first problem, which could then leave the title alone on its page."""
    return source if number == 1 else layout.together(source, lines)


class _Paper(ABC):
    layout: Layout
    page_break: str
    name_lines: str

    def __init__(self, handout: Handout) -> None:
        self._handout = handout

    @abstractmethod
    def _call(self, name: str, length: str, *sources: str) -> str: ...

    @abstractmethod
    def _answer_marks(self, part: Part) -> str: ...

    def who(self) -> str:
        version = self._handout.version
        return name_fields(self.layout, version.name, version.id) or self.name_lines

    def body(self) -> str:
        layout, handout = self.layout, self._handout
        title = layout.title(handout.quiz.title, handout.subtitle)
        blocks = [title, layout.text(handout.quiz.instructions)]
        blocks += (self._problem(number, item) for number, item in enumerate(handout.items, 1))
        if handout.reference:
            reference = layout.environment("reference", layout.text(handout.reference))
            blocks += [self.page_break, layout.section(REFERENCE_TITLE), reference]
        return paragraphs(*blocks)

    def _problem(self, number: int, item: Item) -> str:
        # No title: naming the topic would give away the method.
        heading = self.layout.heading(number, aside=points_text(item.total))
        question = self.layout.question(item.problem, partial(self._blank, item))
        blanks = sum(blank_for(item, part).height for part in item.problem.parts)
        lines = question_lines(item.problem) + blanks * _LINES_A_CENTIMETER
        return kept_whole(self.layout, number, paragraphs(heading, question), lines)

    def _blank(self, item: Item, part: Part) -> str:
        height, points = blank_for(item, part)
        blank = f"{height:.1f}cm", points
        if isinstance(part, WrittenPart):
            return self._call("writtenbox", *blank)
        return self._call("answerline", *blank, self._answer_marks(part))


class _TypstPaper(_Paper):
    layout = TYPST
    page_break = "#pagebreak(weak: true)"
    name_lines = "#writein([Name], 6.5cm)#writein([ID], 3cm)"

    def _call(self, name: str, length: str, *sources: str) -> str:
        return f"#{name}({length}){''.join(f'[{source}]' for source in sources)}"

    def _answer_marks(self, part: Part) -> str:
        if not isinstance(part, ChoicePart):
            return "#numberbox"
        return f'#bubbles("{OPTION_LETTERS[: len(part.options)]}", {str(part.multiple).lower()})'


class _LatexPaper(_Paper):
    layout = LATEX
    page_break = r"\clearpage"
    name_lines = r"\writein{Name}{6.5cm}\writein{ID}{3cm}"

    def _call(self, name: str, length: str, *sources: str) -> str:
        return LATEX.command(name, length, *sources)

    def _answer_marks(self, part: Part) -> str:
        if not isinstance(part, ChoicePart):
            return r"\numberbox"
        mark = "tickbox" if part.multiple else "bubble"
        return "".join(
            LATEX.command(mark, letter) for letter in OPTION_LETTERS[: len(part.options)]
        )
