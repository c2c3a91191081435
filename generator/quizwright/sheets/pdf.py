"""A practice sheet as a PDF."""

from quizwright.sheets.document import Sheet
from quizwright.sheets.layout import paragraphs
from quizwright.sheets.manual import Manual
from quizwright.sheets.typesetting import compile_pdf, free_memory
from quizwright.sheets.typst_layout import TYPST

# Typst holds a whole document in memory, so a longer sheet is set in gatherings and then bound.
PROBLEMS_AT_ONCE = 100


def render_pdf(sheet: Sheet) -> bytes:
    if len(sheet.problems) > PROBLEMS_AT_ONCE:
        return _GatheredManual(sheet).bound()
    return compile_pdf(TYPST.preamble(sheet.title, sheet.paper) + _TypstManual(sheet).whole())


class _TypstManual(Manual):
    layout = TYPST
    page_break = "#pagebreak(weak: true)"

    def _heading(self, anchor: str, name: str, title: str, aside: str) -> str:
        return f"#problemhead([{name}], [{title}], [{aside}], anchor: <{anchor}>)"

    def _link(self, anchor: str, source: str, with_page: bool) -> str:
        return f"#{'pagelink' if with_page else 'link'}(<{anchor}>)[{source}]"


class _GatheredManual(_TypstManual):
    def _link(self, anchor: str, source: str, with_page: bool) -> str:
        from quizwright.sheets.binding import CROSS_LINK

        return f'#link("{CROSS_LINK}{anchor}")[{source}]'

    def bound(self) -> bytes:
        from quizwright.sheets.binding import Binding

        preamble = TYPST.preamble(self.sheet.title, self.sheet.paper)
        with Binding(self.sheet.title) as binding:
            for section, title in self.sections.items():
                end = 1 if section == "reference" else len(self.numbered)
                for start in range(0, end, PROBLEMS_AT_ONCE):
                    source = paragraphs(
                        f"{preamble}#counter(page).update({binding.page_count + 1})",
                        "" if binding.page_count else self.opening(),
                        TYPST.command("runningsection", title) if start else TYPST.section(title),
                        self.body(section, self.numbered[start : start + PROBLEMS_AT_ONCE]),
                    )
                    binding.add(compile_pdf(source, tagged=False), "" if start else title)
                    free_memory()
            return binding.finish()
