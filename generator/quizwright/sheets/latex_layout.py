"""The house style in LaTeX."""

from importlib.resources import files
from math import inf

from quizwright.markup.latex import environment, escape, to_latex
from quizwright.markup.tree import FigureWriter
from quizwright.plot import Plot
from quizwright.sheets.document import Paper
from quizwright.sheets.layout import Layout

_HOUSE = (files("quizwright.sheets") / "house.tex").read_text(encoding="utf-8")


class LatexLayout(Layout):
    def escape(self, text: str) -> str:
        return escape(text)

    def preamble(self, title: str, paper: Paper) -> str:
        return (
            "% Compile with pdflatex, twice.\n"
            f"\\documentclass[11pt,{paper}paper]{{article}}\n"
            f"\\newcommand{{\\runningtitle}}{{{escape(title)}}}\n\n{_HOUSE}"
        )

    def command(self, name: str, *sources: str) -> str:
        return f"\\{name}{_arguments(sources)}"

    def environment(self, name: str, body: str, *sources: str) -> str:
        return environment(name, body, _arguments(sources))

    def together(self, source: str, lines: float = inf) -> str:
        return environment("together", source)

    def _convert(self, markdown: str, figure: FigureWriter | None) -> str:
        return to_latex(markdown, figure=figure)

    def _picture(self, plot: Plot, alt: str) -> str:
        from quizwright.figures.render import to_picture

        return to_picture(plot).strip()


def _arguments(sources: tuple[str, ...]) -> str:
    return "".join(f"{{{source}}}" for source in sources)


LATEX = LatexLayout()
