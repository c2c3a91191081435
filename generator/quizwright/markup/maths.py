"""Refusing, once and for every format, the text that any of them would set wrongly."""

import re
from functools import lru_cache

from quizwright.markup.latex_symbols import (
    COMMANDS,
    ENVIRONMENTS,
    MATH_CHARACTERS,
    TEXT_CHARACTERS,
)
from quizwright.markup.source import CODE, MASK, Figure, has_code, mask, parse
from quizwright.markup.source import FORMULA as FORMULA
from quizwright.markup.source import MarkupError as MarkupError
from quizwright.markup.typst_maths import typst_formula

# A digit right after a command stays, since the two of \frac12 are two arguments.
_NUMBER = re.compile(r"[0-9](?<![a-z].)[0-9]*(?:\.[0-9]+)?")
_ALL_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\uf8ff\ufffe\uffff]")
_TOKEN = re.compile(r"\\begin\s*\{([^}]*)\}|\\([A-Za-z]+|.)|([%#]|[^\0-~]|\n\s*\n)", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\begin\b.*\\end\b", re.DOTALL)
_PROSE_FAULTS = {
    r"\\[()\[\]]": "A math delimiter has no partner",
    r"\\[A-Za-z]{2,}": r"A TeX command stands outside \( \)",
    r"!\[[^\]]*\]\(": "An image must be ![text](figure:NAME)",
}


def vet(markdown: str) -> None:
    """Raise `MarkupError` unless every format can set the text."""
    # Variants of a template differ mostly in their numbers, which decide nothing here.
    # A paragraph can seem unsound by itself, inside a listing for one, so the whole text decides.
    paragraphs = markdown.encode(errors="surrogatepass").translate(_ALL_ONES).split(b"\n\n")
    if not all(map(_has_sound_skeleton, paragraphs)):
        _vet_text(markdown)


@lru_cache(maxsize=16384)
def _has_sound_skeleton(paragraph: bytes) -> bool:
    """Leveling the digits is far cheaper than finding the numbers, and mostly enough for a hit."""
    return _is_sound(_NUMBER.sub("1", paragraph.decode(errors="surrogatepass")))


@lru_cache(maxsize=16384)
def _is_sound(skeleton: str) -> bool:
    try:
        _vet_text(skeleton)
    except MarkupError:
        return False
    return True


def _vet_text(markdown: str) -> None:
    if control := _CONTROL.search(markdown):
        reason = f"There is a control character (U+{ord(control[0]):04X})"
        raise MarkupError(reason, _CONTROL.sub("", _line_at(control)))
    masked, asides = mask(markdown)
    prose = CODE.sub("", masked) if has_code(masked) else masked
    for pattern, reason in _PROSE_FAULTS.items():
        if fault := re.search(pattern, prose):
            raise MarkupError(reason, _line_at(fault).replace(MASK, "…"))
    for aside in asides:
        if isinstance(aside, Figure):
            _vet_text(aside.alt)
        else:
            _vet_formula(*aside)
    parse(markdown)


@lru_cache(maxsize=8192)
def _vet_formula(tex: str, display: bool) -> None:
    typst_formula(tex, display)
    if "\\\\" in _ENVIRONMENT.sub("", tex):
        raise MarkupError(r"A line break needs \begin{aligned} or the like", tex)
    for environment, command, other in _TOKEN.findall(tex):
        if environment and environment not in ENVIRONMENTS:
            known = ", ".join(sorted(ENVIRONMENTS))
            raise MarkupError(f"The environment {environment} is not one of {known}", tex)
        if command and command not in COMMANDS:
            raise MarkupError(f"Not every format knows the command \\{command}", tex)
        if other in ("%", "#"):
            raise MarkupError(f"Write \\{other} for {other}", tex)
        if other.startswith("\n"):
            raise MarkupError("There is a blank line", tex)
        if other and other not in MATH_CHARACTERS and other not in TEXT_CHARACTERS:
            raise MarkupError(f"Not every format can set '{other}'", tex)


def _line_at(match: re.Match[str]) -> str:
    before, after = match.string[: match.start()], match.string[match.start() :]
    return (before.rpartition("\n")[2] + after.partition("\n")[0]).strip()
