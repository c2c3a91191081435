"""A student's copy as a static web page."""

from functools import cache

from jinja2 import Template
from markupsafe import Markup

from quizwright.quizzes.handout import REFERENCE_TITLE, Handout, blank_for, points_text
from quizwright.quizzes.handout_paper import style_sheet
from quizwright.sheets.html_assets import environment


def handout_html(handout: Handout) -> bytes:
    return _template().render(title=handout.quiz.title, handout=handout).encode()


@cache
def _template() -> Template:
    helpers = {
        "REFERENCE_TITLE": REFERENCE_TITLE,
        "quiz_styles": Markup(style_sheet("quiz.css")),
        "blank_for": blank_for,
        "points_text": points_text,
        "css_string": _css_string,
    }
    return environment().from_string(style_sheet("quiz.html.j2"), helpers)


def _css_string(text: str) -> Markup:
    escaped = "".join(
        char if char.isalnum() or char == " " else f"\\{ord(char):x} " for char in text
    )
    return Markup(f'"{escaped}"')
