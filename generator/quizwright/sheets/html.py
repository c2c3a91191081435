"""A sheet as one HTML file. A complete sheet also carries the interactive practice page."""

from quizwright.sheets.document import ALL_SECTIONS, Sheet
from quizwright.sheets.html_assets import environment
from quizwright.sheets.html_data import embedded_problems


def render_html(sheet: Sheet) -> str:
    is_complete = sheet.sections == ALL_SECTIONS
    first_with_hint: dict[str, int] = {}
    for number, problem in enumerate(sheet.problems, 1):
        first_with_hint.setdefault(problem.hint, number)
    template = environment().get_template("practice.html.j2" if is_complete else "sheet.html.j2")
    return template.render(
        title=sheet.title,
        sheet=sheet,
        sections=sheet.shown_sections,
        first_with_hint=first_with_hint,
        problems_json=embedded_problems(sheet) if is_complete else None,
    )
