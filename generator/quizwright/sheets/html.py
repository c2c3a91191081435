"""A sheet as one HTML file. A complete sheet also carries the interactive practice page."""

from quizwright.sheets.document import ALL_SECTIONS, Sheet
from quizwright.sheets.html_assets import environment
from quizwright.sheets.html_data import embedded_problems
from quizwright.sheets.manual import SECTION_TITLES


def render_html(sheet: Sheet) -> str:
    is_complete = sheet.sections == ALL_SECTIONS
    shown = {*sheet.sections, "hints" * is_complete, "reference" * bool(sheet.reference)}
    first_with_hint: dict[str, int] = {}
    for number, problem in enumerate(sheet.problems, 1):
        first_with_hint.setdefault(problem.hint, number)
    template = environment().get_template("practice.html.j2" if is_complete else "sheet.html.j2")
    return template.render(
        title=sheet.title,
        sheet=sheet,
        sections={name: title for name, title in SECTION_TITLES.items() if name in shown},
        summary=f"{len(sheet.problems)} problems",
        first_with_hint=first_with_hint,
        problems_json=embedded_problems(sheet) if is_complete else None,
    )
