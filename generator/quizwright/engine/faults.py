"""Reporting whatever went wrong inside a template by file, line and problem ID."""

import re
import traceback
from importlib import import_module
from pathlib import Path

import jinja2

from quizwright.engine.bank import CODE_FILE, TEXT_FILE, Entry, place_of, read_text
from quizwright.engine.printing import FILTERS
from quizwright.engine.text import TextError
from quizwright.errors import QuizwrightError, TemplateError, suggestion
from quizwright.markup.maths import MarkupError

_BLOCK = re.compile(r"(?:^[ \t]*%|<%)[-+]? *(end)?(if|for|macro|call|filter|with)\b", re.MULTILINE)
_UNCLOSED = "needs to be closed"
# What to add to a message of Python's or Jinja's that names no way out.
_ADVICE = {
    "operand type(s) for ^": "Write a power with **.",
    "No module named": "A template is one file, and imports only installed packages.",
    "end of print statement": "Is a >> missing?",
    "unknown tag": "A line that starts with % is a statement. A comment goes between <# #>.",
}


def describe(error: Exception, entry: Entry, problem: str, function: str = "") -> QuizwrightError:
    """`problem` is an ID or says why there is none; `function` is the one that was at work."""
    if isinstance(error, QuizwrightError) and not isinstance(error, MarkupError):
        return error
    if unclosed := _unclosed_block(error):
        return TemplateError(f"{unclosed} ({problem})")
    reason = _reason(error)
    if advice := _advice(error):
        reason = f"{reason.rstrip('.')}.{advice}"
    return TemplateError(f"{_place(error, entry, function)}: {reason} ({problem})")


def _place(error: Exception, entry: Entry, function: str) -> str:
    if isinstance(error, TextError):
        return place_of(entry.folder / TEXT_FILE, *error.args[1:])
    if isinstance(error, MarkupError):
        return _place_of_filled(entry.folder / TEXT_FILE, error.args[1])
    if isinstance(error, SyntaxError | jinja2.TemplateSyntaxError):
        return f"{error.filename}:{error.lineno}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if entry.folder.parent in Path(frame.filename).parents:
            return f"{frame.filename}:{frame.lineno}"
    return place_of(entry.folder / CODE_FILE, function and f"def {function}(")


def _place_of_filled(path: Path, filled: str) -> str:
    """Numbers were filled in, so the line is the one that holds most of the rest."""
    words = set(filled.split())
    lines = read_text(path).split("\n")
    shared = [sum(len(word) for word in words if word in line) for line in lines]
    return place_of(path, filled, lines[shared.index(max(shared))] if any(shared) else "")


def _unclosed_block(error: Exception) -> str:
    """Jinja reports the end of the file, where the author needs the block's first line."""
    if not isinstance(error, jinja2.TemplateSyntaxError) or _UNCLOSED not in str(error.message):
        return ""
    if "unknown tag" in str(error.message) and "unknown tag 'end" not in str(error.message):
        return ""
    source = read_text(Path(str(error.filename)))
    opened: list[re.Match[str]] = []
    for block in _BLOCK.finditer(source):
        if not block[1]:
            opened.append(block)
        elif not opened or opened[-1][2] != block[2]:
            break
        else:
            opened.pop()
    if not opened:
        return ""
    line, kind = source.count("\n", 0, opened[-1].start()) + 1, opened[-1][2]
    return f"{error.filename}:{line}: this '{kind}', or one inside it, has no 'end{kind}'"


def _reason(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return error.msg
    if isinstance(error, jinja2.TemplateError):
        return str(error.message)
    if isinstance(error, TextError | MarkupError | TypeError | ValueError):
        return str(error)
    # An ImportError ends in the path of the installed package.
    return f"{type(error).__name__}: {re.sub(r' [(].*[.]py[)]$', '', str(error))}"


def _advice(error: Exception) -> str:
    """A sentence to append, with its leading space."""
    message = str(error)
    if isinstance(error, AttributeError) and error.name:
        return _closest(error.name, dir(error.obj))
    if isinstance(error, NameError) and error.name:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if error.name in import_module("quizwright.authoring").__all__:
            return " Import it from quizwright.authoring."
        names = [*frame.f_locals, *frame.f_globals]
        return suggestion(error.name, names, "Define it, or import it (sqrt and exp from sympy).")
    if imported := re.match(r"cannot import name '(\w+)' from '([\w.]+)'", message):
        return _closest(imported[1], dir(import_module(imported[2])))
    if unknown := re.match(r"No filter named '(\w+)'", message):
        return suggestion(unknown[1], FILTERS)
    return next((f" {advice}" for sign, advice in _ADVICE.items() if sign in message), "")


def _closest(name: str, known: list[str]) -> str:
    public = [other for other in known if not other.startswith("_")]
    return suggestion(name, public, "Check its spelling." if len(public) > 20 else "")
