"""Markdown to LaTeX for pdflatex with amsmath, amssymb, booktabs, graphicx and hyperref."""

import re
import unicodedata

from quizwright.errors import UsageError
from quizwright.markup.latex_symbols import MATH_CHARACTERS, TEXT_CHARACTERS
from quizwright.markup.plain_maths import needs_wrapping
from quizwright.markup.tree import FigureWriter, Writer, close_up_signs

# A longer listing may not fit on one page.
_LISTING_LINES = 40
_ASCII = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",
    "]": "{]}",
    "\xa0": "~",
    "\u2009": r"\,",
    "\u202f": r"\,",
}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_SPECIAL = re.compile(r".[\u0302-\u0304]|[#$%&_{}\\~^`\[\]]|[^\n -~]|([-<>,'])(?=\1)")
_BEYOND_ASCII = re.compile(r"[^\0-~]")
_WIDEST_TABLE = 80


def escape(text: str) -> str:
    """Plain text as LaTeX that prints it on one line. A character pdflatex lacks is an error."""
    return _escape(re.sub(r"[\0-\x20\x7f-\x9f]+", " ", text))


def to_latex(markdown: str, *, figure: FigureWriter | None = None) -> str:
    """`figure(name, alt)` returns LaTeX; its `alt` is still Markdown."""
    return _Latex(figure).write(markdown)


def _escape(text: str) -> str:
    return _SPECIAL.sub(_character, unicodedata.normalize("NFC", text))


def _character(match: re.Match[str]) -> str:
    char = match[0]
    if match[1]:
        return char + "{}"  # Otherwise the pair is a ligature.
    if len(char) == 2:
        return rf"\ensuremath{{\{_ACCENTS[char[1]]}{{{MATH_CHARACTERS.get(char[0], char[0])}}}}}"
    if char in _ASCII:
        return _ASCII[char]
    if char in TEXT_CHARACTERS:
        return char
    if char in MATH_CHARACTERS:
        return rf"\ensuremath{{{MATH_CHARACTERS[char]}}}"
    if char == "\t":
        return " "
    raise UsageError(
        f"pdflatex cannot set '{char}' (U+{ord(char):04X}) in '{match.string.strip()[:60]}'. "
        "Write a PDF or an HTML file instead."
    )


def _math_character(match: re.Match[str]) -> str:
    char = match[0]
    if char in TEXT_CHARACTERS and (char.isalpha() or char not in MATH_CHARACTERS):
        return rf"\text{{{char}}}"
    # In braces a letter can be an argument; without them a sign keeps its spacing.
    symbol = rf"\ensuremath{{{MATH_CHARACTERS[char]}}}"
    return f"{{{symbol}}}" if char.isalpha() else symbol


def environment(name: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"


class _Latex(Writer):
    def write(self, markdown: str) -> str:
        # A blank line before a display would add an empty line of type above it.
        return super().write(markdown).replace("\n\n\\[", "\n\\[")

    def text(self, text: str) -> str:
        return _escape(text)

    def formula(self, tex: str, display: bool) -> str:
        is_wrapped = needs_wrapping(tex)
        tex = _BEYOND_ASCII.sub(_math_character, close_up_signs(tex))
        if is_wrapped:
            tex = re.sub(r"(?<![\\{]),", r",\\allowbreak ", tex)
        if is_wrapped and display:
            return environment("center", rf"\(\displaystyle {tex}\)")
        return rf"\[ {tex} \]" if display else rf"\({tex}\)"

    def emphasis(self, body: str, strong: bool) -> str:
        return rf"\{'textbf' if strong else 'emph'}{{{body}}}"

    def code(self, text: str) -> str:
        return r"\texttt{" + _escape(text).replace("'", r"\textquotesingle{}") + "}"

    def line_break(self) -> str:
        return r"\newline"

    def link(self, body: str, address: str) -> str:
        return r"\href{" + re.sub("[#%&]", r"\\\g<0>", address) + f"}}{{{body}}}"

    def items(self, items: list[str], start: int | None) -> str:
        if start is None:
            return environment("itemize", "\n".join(rf"\item {item}" for item in items))
        numbered = (rf"\item[{number}.] {item}" for number, item in enumerate(items, start))
        return environment("enumerate", "\n".join(numbered))

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        lines = "\n".join([r"\toprule", header, r"\midrule", *body, r"\bottomrule"])
        return environment("center", environment("tabular", lines, _columns(rows, alignments)))

    def listing(self, text: str) -> str:
        source = self._typewritten(text)
        return environment("samepage", source) if text.count("\n") < _LISTING_LINES else source

    def _typewritten(self, text: str) -> str:
        if text.isascii() and r"\end{verbatim}" not in text:
            return environment("verbatim", text.expandtabs())
        lines = (r"\mbox{}" + _escape(line).replace(" ", "~") for line in text.split("\n"))
        return environment("flushleft", "\\ttfamily\\small\n" + "\\\\\n".join(lines))

    def quotation(self, body: str) -> str:
        return environment("quote", body)

    def rule(self) -> str:
        return r"\noindent\hrulefill"

    def heading(self, body: str, level: int) -> str:
        return rf"\{'subsection' if level <= 2 else 'subsubsection'}*{{{body}}}"


def _columns(rows: list[list[str]], alignments: list[str]) -> str:
    """Natural widths, unless the table is too wide: then its wordy columns share the line."""
    widths = [
        max(len(re.sub(r"\\[A-Za-z]{2,}", "x", re.sub(r"\\[()]|[{}^_]", "", c))) for c in column)
        for column in zip(*rows, strict=True)
    ]
    total = sum(widths) + 3 * len(widths)
    fair = _WIDEST_TABLE / len(widths)
    wordy = [width for width in widths if width > fair] if total > _WIDEST_TABLE else []
    room = max(0.3, 1 - (total - sum(wordy)) / _WIDEST_TABLE)
    specs = (
        rf"p{{{room * width / sum(wordy):.2f}\linewidth}}" if width in wordy else side[0]
        for width, side in zip(widths, alignments, strict=True)
    )
    return f"{{{''.join(specs)}}}"
