"""The house style in Typst."""

from math import inf

from quizwright.markup.tree import FigureWriter
from quizwright.markup.typst import escape, string, to_typst
from quizwright.plot import Plot
from quizwright.sheets.document import Paper
from quizwright.sheets.layout import LINES_A_PAGE, Layout

_HOUSE = '#import "/sheets/house.typ": *'
_PAPERS = {"letter": "us-letter", "a4": "a4"}


class TypstLayout(Layout):
    def escape(self, text: str) -> str:
        return escape(text)

    def preamble(self, title: str, paper: Paper) -> str:
        one_line = string(" ".join(title.split()))
        return f'{_HOUSE}\n#show: house.with({one_line}, "{_PAPERS[paper]}")\n'

    def command(self, name: str, *sources: str) -> str:
        return f"#{name}([{'], ['.join(sources)}])"

    def environment(self, name: str, body: str, *sources: str) -> str:
        return self.command(name, *sources, body)

    def together(self, source: str, lines: float = inf) -> str:
        return self.command("shortproblem" if lines < LINES_A_PAGE else "together", source)

    def _convert(self, markdown: str, figure: FigureWriter | None) -> str:
        return to_typst(markdown, figure=figure)

    def _picture(self, plot: Plot, alt: str) -> str:
        from quizwright.figures.render import to_svg

        return f'#image(bytes({string(to_svg(plot))}), format: "svg", alt: {string(alt)})'


TYPST = TypstLayout()
