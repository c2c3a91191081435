"""Markdown to Typst markup. It uses only Typst's own elements, which a house style can restyle."""

import re
from functools import lru_cache
from itertools import starmap
from operator import add

from quizwright.markup.plain_maths import may_overrun, needs_wrapping
from quizwright.markup.source import FIGURE_MASK, MASK, Figure, mask
from quizwright.markup.tree import FigureWriter, Writer
from quizwright.markup.typst_maths import string as string
from quizwright.markup.typst_maths import typst_clauses, typst_formula

_SPECIAL = re.compile(r"""[\\#$*_`<>@\[\]~/=+\-"']|(?<=[\d.])\.""")
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_UNBROKEN_INLINE = 24
# Digits are all of one width, so variants of a formula share one estimate of theirs.
_ONES = str.maketrans("23456789", "1" * 8)
_WRAPPED = (
    "#block(width: 100%, spacing: 1.15em, align(center, par(justify: false, leading: 1em)[{}]));"
)
_FITTED = (
    "#layout(room => {{ let it = {}; let wide = measure(it).width; "
    "if wide > room.width {{ scale(room.width / wide * 100%, reflow: true, box(width: wide, it)) }}"
    " else {{ block(width: 100%, it) }} }});"
)


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    """Plain text as markup that prints it on one line."""
    return _SPECIAL.sub(r"\\\g<0>", _BREAKS.sub(" ", text))


def to_typst(markdown: str, *, figure: FigureWriter | None = None) -> str:
    """`figure(name, alt)` returns markup; its `alt` is still Markdown."""
    if figure and "](figure:" in markdown:
        return _Typst(figure).write(markdown)
    return _without_figures(markdown)


@lru_cache(maxsize=2048)
def _without_figures(markdown: str) -> str:
    masked, asides = mask(markdown)
    formulas = (aside for aside in asides if not isinstance(aside, Figure))
    first, *rest = _around_formulas(masked.replace(FIGURE_MASK, ""))
    return first + "".join(map(add, starmap(_formula, formulas), rest))


@lru_cache(maxsize=2048)
def _around_formulas(masked: str) -> list[str]:
    """Variants of a text mostly differ only in their formulas."""
    return _Blanks().write(masked.replace(MASK, r"\(x\)")).split(MASK)


@lru_cache(maxsize=2048)
def _formula(tex: str, display: bool) -> str:
    shape = tex.translate(_ONES)
    if needs_wrapping(shape):
        style = "$display({})$" if display else "${}$"
        clauses = " ".join(map(style.format, typst_clauses(tex, display)))
        return _WRAPPED.format(clauses) if display else clauses
    body = typst_formula(tex, display)
    if display:
        return (_FITTED if may_overrun(shape) else "{}").format(f"$ {body} $")
    return f"#box(${body}$);" if len(tex) <= _UNBROKEN_INLINE else f"${body}$"


class _Typst(Writer):
    def text(self, text: str) -> str:
        return escape(text)

    def formula(self, tex: str, display: bool) -> str:
        return _formula(tex, display)

    def emphasis(self, body: str, strong: bool) -> str:
        return f"#{'strong' if strong else 'emph'}[{body}];"

    def code(self, text: str) -> str:
        return f"#raw({string(text)});"

    def line_break(self) -> str:
        return "#linebreak();"

    def link(self, body: str, address: str) -> str:
        return f"#link({string(address)})[{body}];" if address else body

    def items(self, items: list[str], start: int | None) -> str:
        opening = "#list(" if start is None else f"#enum(start: {start}, "
        return f"{opening}{_contents(items)})"

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        header, *body = map(_contents, rows)
        rule = "table.hline(stroke: {}pt)".format
        lines = [rule(0.8), f"table.header({header})", rule(0.4), *body, rule(0.8)]
        shape = f"columns: {len(alignments)}, align: ({', '.join(alignments)},), stroke: none"
        return f"#table({shape}, {', '.join(lines)})"

    def listing(self, text: str) -> str:
        return f"#raw(block: true, {string(text)})"

    def quotation(self, body: str) -> str:
        return f"#quote(block: true)[{body}]"

    def rule(self) -> str:
        return "#line(length: 100%, stroke: 0.4pt)"

    def heading(self, body: str, level: int) -> str:
        return f"#heading(level: {max(level, 2) + 1}, outlined: false)[{body}]"


class _Blanks(_Typst):
    def formula(self, tex: str, display: bool) -> str:
        return MASK


def _contents(bodies: list[str]) -> str:
    return ", ".join(f"[{body}]" for body in bodies)
