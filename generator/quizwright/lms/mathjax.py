"""Formulas as TeX in HTML, for the systems that set them with MathJax."""

import re
from functools import lru_cache

from quizwright.markup.tree import close_up_signs

_TEXT = re.compile(r"(\\text(?:rm|bf|it|tt)?\s*)\{((?:[^{}\\]|\\.)*)\}")
_ESCAPED_SIGN = re.compile(r"\\[%#&_,;:! ]")
_QUOTES = {"``": "“", "''": "”", "---": "—", "--": "–"}


@lru_cache(maxsize=8192)
def delimited(tex: str, display: bool) -> str:
    tex = _portable(tex)
    return rf"\[{tex}\]" if display else rf"\({tex}\)"


@lru_cache(maxsize=8192)
def dollar_delimited(tex: str, display: bool) -> str:
    r"""Canvas loads MathJax when it sees `\(` or `$$`, but not for `\[`."""
    tex = _portable(tex)
    return f"$${tex}$$" if display else rf"\({tex}\)"


def _portable(tex: str) -> str:
    if r"\text" in tex:
        tex = _TEXT.sub(_plain_words, tex)
    tex = close_up_signs(tex).replace("\n", " ").replace(r"\pounds", "£")
    return tex.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _plain_words(match: re.Match[str]) -> str:
    r"""MathJax 2 reads no commands inside `\text`, so `\%` and its like step outside it."""
    command, words = match.groups()
    if "tt" not in command:
        for typed, sign in _QUOTES.items():
            words = words.replace(typed, sign)
    pieces, count = _ESCAPED_SIGN.subn(lambda sign: f"}}{sign[0]}{command}{{", words)
    return f"{{{command}{{{pieces}}}}}" if count else f"{command}{{{pieces}}}"
