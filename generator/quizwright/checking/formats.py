"""Whether every format can set a problem's text and draw its figures."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from quizwright.checking.findings import Flaw
from quizwright.figures import render
from quizwright.markup.html import to_html
from quizwright.markup.latex import to_latex
from quizwright.markup.plain import to_plain
from quizwright.markup.typst import to_typst
from quizwright.model import Problem
from quizwright.plot import Plot
from quizwright.sheets.typesetting import compile_pdf
from quizwright.sheets.typst_layout import TYPST

_DIGITS = re.compile(r"[0-9]+(\.[0-9]+)?")
_WRITERS: dict[str, Callable[[str], str]] = {
    "HTML": to_html,
    "LaTeX": to_latex,
    "PDF": to_typst,
    "plain text": to_plain,
}


def conversion_flaws(markdown: str) -> tuple[Flaw, ...]:
    # No writer cares which digits a number has, so variants can share one trial.
    return _conversion_flaws(markdown) if _conversion_flaws(_DIGITS.sub("1", markdown)) else ()


@lru_cache(maxsize=4096)
def _conversion_flaws(markdown: str) -> tuple[Flaw, ...]:
    return tuple(
        flaw
        for name, write in _WRITERS.items()
        for flaw in _attempt(f"cannot be set in {name}", write, markdown)
    )


def figure_flaws(problem: Problem) -> Iterator[Flaw]:
    for name, plot in problem.figures.items():
        yield from _attempt(f"cannot draw the figure '{name}'", _draw, plot)


def typesetting_flaws(problems: Sequence[Problem]) -> Iterator[tuple[Problem, Flaw]]:
    """Compiles them together, and one by one only to find which is at fault."""
    if problems and any(_attempt("", _typeset, problems)):
        for problem in problems:
            for flaw in _attempt("cannot be set in PDF", _typeset, [problem]):
                yield problem, flaw


def _draw(plot: Plot) -> None:
    render.to_svg(plot)
    render.to_picture(plot)


def _typeset(problems: Sequence[Problem]) -> None:
    pieces = (
        write(p) for p in problems for write in (TYPST.question, TYPST.answers, TYPST.solution)
    )
    compile_pdf("\n\n".join((TYPST.preamble("Check", "letter"), *pieces)), tagged=False)


def _attempt(kind: str, job: Callable[..., object], argument: object) -> Iterator[Flaw]:
    try:
        job(argument)
    # Whatever stops a writer here would stop a teacher's run, so it is a finding like any other.
    except Exception as error:
        yield Flaw(kind, " ".join(str(error).split()) or type(error).__name__)
