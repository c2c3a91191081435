"""Exam practice problems with exact, certified answers and full solutions.

Each name loads on first use, so that a job that needs no sympy does not wait for it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quizwright.api.checking import check_templates as check_templates
    from quizwright.api.drawing import generate as generate
    from quizwright.api.drawing import show as show
    from quizwright.api.exporting import export_bank as export_bank
    from quizwright.api.grading import grade_quiz as grade_quiz
    from quizwright.api.listing import list_templates as list_templates
    from quizwright.api.practice import write_practice as write_practice
    from quizwright.api.quizzing import write_quiz as write_quiz
    from quizwright.api.scaffolding import new_template as new_template
    from quizwright.errors import QuizwrightError as QuizwrightError
    from quizwright.model import Problem as Problem

_HOMES = {
    "Problem": "model",
    "QuizwrightError": "errors",
    "generate": "api.drawing",
    "list_templates": "api.listing",
    "show": "api.drawing",
    "check_templates": "api.checking",
    "export_bank": "api.exporting",
    "grade_quiz": "api.grading",
    "new_template": "api.scaffolding",
    "write_practice": "api.practice",
    "write_quiz": "api.quizzing",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'quizwright' has no attribute '{name}'")
        return getattr(import_module(f"quizwright.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
