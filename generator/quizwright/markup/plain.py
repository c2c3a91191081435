"""Markdown to Unicode text, for a terminal, a pop-up or a picture's text equivalent."""

import re
import textwrap

from quizwright.markup.plain_maths import plain_formula, width_of
from quizwright.markup.tree import FigureWriter, Writer

_INDENT = "    "
# Holds an inline formula together while a paragraph is wrapped.
_TIE = "\ue003"
_LONGEST_TIED = 30


def to_plain(markdown: str, *, figure: FigureWriter | None = None, width: int = 0) -> str:
    """A paragraph is one line, unless there is a `width` to wrap it at."""
    return _Plain(figure, width).write(markdown).replace(_TIE, " ")


def hanging(label: str, body: str) -> str:
    """`body` after `label`, with its later lines indented to match."""
    return label + textwrap.indent(body, " " * len(label))[len(label) :]


class _Plain(Writer):
    def __init__(self, figure: FigureWriter | None, width: int) -> None:
        super().__init__(figure)
        self.width = width

    def paragraph(self, body: str) -> str:
        lines = [line.strip(" ") for line in body.split("\n")]
        return "\n".join(map(self._wrapped, filter(None, lines)))

    def _wrapped(self, line: str) -> str:
        if not self.width or line.startswith(_TIE):
            return line
        return textwrap.fill(line, self.width, break_long_words=False, break_on_hyphens=False)

    def text(self, text: str) -> str:
        return text.replace("\n", " ")

    def formula(self, tex: str, display: bool) -> str:
        text = plain_formula(tex, display)
        if display:
            if self.width and "\n" not in text:
                text = textwrap.fill(text, self.width - len(_INDENT), break_long_words=False)
            return f"\n{textwrap.indent(text, _INDENT).replace(' ', _TIE)}\n"
        return text.replace(" ", _TIE) if len(text) <= _LONGEST_TIED else text

    def emphasis(self, body: str, strong: bool) -> str:
        return body

    def code(self, text: str) -> str:
        return text

    def line_break(self) -> str:
        return "\n"

    def link(self, body: str, address: str) -> str:
        return f"{body} ({address})"

    def items(self, items: list[str], start: int | None) -> str:
        return "\n".join(
            hanging("• " if start is None else f"{start + index}. ", self._refilled(item))
            for index, item in enumerate(items)
        )

    def _refilled(self, item: str) -> str:
        return item if "\n" in item else self._wrapped(item)

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        rows = [[re.sub(r"\s+", " ", cell) for cell in row] for row in rows]
        widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["─" * width for width in widths])
        lines = ("  ".join(map(_padded, row, widths, alignments)).rstrip() for row in rows)
        return textwrap.indent("\n".join(lines), _INDENT)

    def listing(self, text: str) -> str:
        return textwrap.indent(text, _INDENT)

    def quotation(self, body: str) -> str:
        return textwrap.indent(body, "│ ")

    def rule(self) -> str:
        return "─" * 20

    def heading(self, body: str, level: int) -> str:
        return body


def _padded(cell: str, width: int, alignment: str) -> str:
    spare = width - width_of(cell)
    before = {"left": 0, "center": spare // 2, "right": spare}[alignment]
    return " " * before + cell + " " * (spare - before)
