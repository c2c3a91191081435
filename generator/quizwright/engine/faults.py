"""Reporting whatever went wrong inside a template by file, line and problem ID."""

import traceback
from pathlib import Path

import jinja2

from quizwright.engine.bank import CODE_FILE, TEXT_FILE, Entry, place_of
from quizwright.engine.text import TextError
from quizwright.errors import QuizwrightError, TemplateError
from quizwright.markup.maths import MarkupError


def describe(error: Exception, entry: Entry, problem: str, function: str = "") -> QuizwrightError:
    """`problem` is an ID or says why there is none; `function` is the one that was at work."""
    if isinstance(error, QuizwrightError) and not isinstance(error, MarkupError):
        return error
    return TemplateError(f"{_place(error, entry, function)}: {_reason(error)} ({problem})")


def _place(error: Exception, entry: Entry, function: str) -> str:
    if isinstance(error, TextError):
        return place_of(entry.folder / TEXT_FILE, *error.args[1:])
    if isinstance(error, MarkupError):
        source = error.args[1]
        # Numbers were filled in, so only stretches of the formula stand in the file.
        stretches = [source, *sorted(source.split(), key=len, reverse=True)]
        return place_of(entry.folder / TEXT_FILE, *stretches)
    if isinstance(error, SyntaxError | jinja2.TemplateSyntaxError):
        return f"{error.filename}:{error.lineno}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if entry.folder.parent in Path(frame.filename).parents:
            return f"{frame.filename}:{frame.lineno}"
    return place_of(entry.folder / CODE_FILE, function and f"def {function}(")


def _reason(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return error.msg
    if isinstance(error, jinja2.TemplateError):
        return str(error.message)
    if isinstance(error, TextError | MarkupError | TypeError | ValueError):
        return str(error)
    return f"{type(error).__name__}: {error}"
