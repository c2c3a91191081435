"""Typst source to PDF, with fonts that cover every character or an error that names one."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

import typst

from quizwright.errors import QuizwrightError, UsageError
from quizwright.markup.latex_symbols import MATH_CHARACTERS, TEXT_CHARACTERS
from quizwright.markup.typst import string

# Sources import their styles from here, as "/sheets/house.typ".
_PACKAGE = Path(__file__).parents[1]
_DOCUMENTS_REMEMBERED = 10
_ASCII = re.compile(r"[\0-\x7f]+")
# Typst's own fonts have these letters, but do not join them well.
_JOINED_SCRIPTS = {
    "Devanagari": (
        "Noto Serif Devanagari",
        "Noto Sans Devanagari",
        "Nirmala UI",
        "Kohinoor Devanagari",
        "Lohit Devanagari",
    ),
    "Arabic": ("Noto Naskh Arabic", "Noto Sans Arabic", "Geeza Pro", "Arial", "DejaVu Sans Mono"),
}
COVERED = frozenset({*map(chr, range(128)), *TEXT_CHARACTERS, *MATH_CHARACTERS})
"""Known to be in the fonts that come with Typst, so a usual document needs no trial."""


def compile_pdf(source: str, *, tagged: bool = True) -> bytes:
    """`tagged` keeps the structure that screen readers use, which merging would lose anyway."""
    unusual = "".join(sorted(set(_ASCII.sub("", source)) - COVERED))
    script_rules = _script_rules(unusual)
    compiler = _compiler(_needs_system_fonts(unusual) or bool(script_rules), threading.get_ident())
    whole = string(f"#set document(date: none)\n{script_rules}{source}")
    try:
        main = f'#import "/sheets/evaluate.typ": evaluate\n#evaluate({whole})'.encode()
        return cast(bytes, compiler.compile(main, format="pdf", pdf_tags=tagged))
    except typst.TypstError as error:
        raise QuizwrightError(f"The PDF could not be typeset: {error.message}.") from error


def free_memory() -> None:
    """Typst keeps what it has laid out until ten later documents have had no use for it."""
    for _ in range(_DOCUMENTS_REMEMBERED + 1):
        typst.compile(b"", font_paths=_fonts(False), format="svg")


def _script_rules(unusual: str) -> str:
    """Show rules that give each joined script in use a font made for it."""
    rules = []
    for script, families in _JOINED_SCRIPTS.items():
        if any(unicodedata.name(char, "").startswith(script.upper()) for char in unusual):
            installed = [family for family in families if family in _fonts(True).families()]
            if not installed:
                raise UsageError(f"No font here can set {script} text. Install {families[0]}.")
            fonts = "".join(f"{string(family)}, " for family in installed)
            rules.append(f'#show regex("\\\\p{{{script}}}+"): set text(font: ({fonts}))\n')
    return "".join(rules)


def _needs_system_fonts(unusual: str) -> bool:
    # Scanning the system's fonts is slow, and makes the output depend on the machine.
    for system in (False, True):
        if not unusual or _can_show(unusual, system):
            return system
    while len(unusual) > 1:
        first, second = unusual[: len(unusual) // 2], unusual[len(unusual) // 2 :]
        unusual = second if _can_show(first, True) else first
    name = f"U+{ord(unusual):04X} {unicodedata.name(unusual, '')}".strip()
    raise UsageError(
        f"No font on this computer has the character {unusual!r} ({name}). "
        "Install a font that has it, such as one of the Noto family."
    )


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


@lru_cache(maxsize=16)
def _compiler(system: bool, thread: int) -> typst.Compiler:
    """Reusing a compiler saves a fifth of the time, but threads cannot share one."""
    return typst.Compiler(root=_PACKAGE, font_paths=_fonts(system))


@lru_cache(maxsize=256)
def _can_show(characters: str, system: bool) -> bool:
    """Typst prints a box for a missing glyph without a word, except in archival PDF."""
    trial = f"#{string(' '.join(characters))}".encode(errors="xmlcharrefreplace")
    try:
        typst.compile(trial, font_paths=_fonts(system), pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return not any(unicodedata.category(char) == "Cs" for char in characters)
