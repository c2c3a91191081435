"""A practice sheet as one LaTeX file."""

from quizwright.sheets.document import Sheet
from quizwright.sheets.latex_layout import LATEX
from quizwright.sheets.manual import Manual


def render_latex(sheet: Sheet) -> str:
    document = LATEX.environment("document", f"\n{_LatexManual(sheet).whole()}\n")
    return f"{LATEX.preamble(sheet.title, sheet.paper)}\n{document}\n"


class _LatexManual(Manual):
    layout = LATEX
    page_break = r"\clearpage"

    def _heading(self, anchor: str, name: str, title: str, aside: str) -> str:
        return LATEX.command("problemhead", LATEX.command("anchor", anchor) + name, title, aside)

    def _link(self, anchor: str, source: str, with_page: bool) -> str:
        if with_page:
            return LATEX.command("pagelink", anchor, source)
        return rf"\hyperref[{anchor}]{{{source}}}"
