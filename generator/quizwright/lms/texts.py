"""A problem's texts as HTML for an LMS, which has none of our styles or scripts."""

from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import blake2b
from html import escape
from typing import Literal, NamedTuple

from quizwright.figures.render import size_of, to_png, to_svg
from quizwright.markup.html import to_html, with_label
from quizwright.model import (
    OPTION_LETTERS,
    ChoicePart,
    MultiPart,
    NumberPart,
    Part,
    Problem,
    WrittenPart,
    listed,
    part_label,
)
from quizwright.plot import Plot

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SELECT_ALL = "<p><em>Select all that apply.</em></p>"
TABLE_CSS = "border-collapse:collapse;margin:.8em 0"
CELL_CSS = "border:1px solid #aaa;padding:.25em .7em"
_TABLE_STYLES = {
    "<table>": f'<table style="{TABLE_CSS}">',
    **{f"<{cell}>": f'<{cell} style="{CELL_CSS}">' for cell in ("th", "td")},
    ' style="text-align': f' style="{CELL_CSS};text-align',
}


class Dialect(NamedTuple):
    """How one system wants its HTML."""

    maths: Callable[[str, bool], str]
    finish: Callable[[str], str]
    """The last step for every piece."""
    image_type: Literal["svg", "png"]
    image_folder: str
    image_style: str = ' style="max-width:100%;height:auto"'


class Texts:
    """One problem in one dialect. `images` gathers the files that the pieces so far refer to."""

    def __init__(self, problem: Problem, dialect: Dialect) -> None:
        self.problem, self.dialect = problem, dialect
        self.images: dict[str, bytes] = {}
        self._convert = _converter(dialect)

    def essential(self, markdown: str, *, inline: bool = False) -> str:
        """A piece of the question, with its figures."""
        if "](figure:" not in markdown:
            return self._convert(markdown, inline)
        html = to_html(markdown, maths=self.dialect.maths, figure=self._image, inline=inline)
        return self.dialect.finish(html)

    def comment(self, markdown: str, *, inline: bool = False) -> str:
        """A hint, feedback or a step, without the figures that merely illustrate it."""
        return self._convert(markdown, inline)

    def question(self, fields: list[str] | None = None) -> str:
        """The stem and every prompt, each followed by its entry in `fields`.

        Given no fields, the system adds its own after the text.
        """
        problem, parts = self.problem, self.problem.parts
        fields = fields or [""] * len(parts)
        stem, instructions = self.essential(problem.stem), self.comment(self.instructions())
        if len(parts) == 1:
            return stem + self._prompt(parts[0]) + instructions + fields[0]
        asked = (
            self.labeled(part_label(index), self._prompt(part)) + field
            for index, (part, field) in enumerate(zip(parts, fields, strict=True))
        )
        return stem + instructions + "".join(asked)

    def instructions(self) -> str:
        """Moodle reads 19/90 as 19, and the other systems do not read it at all."""
        precision, is_single = self.problem.instructions, len(self.problem.parts) == 1
        decimals = "a decimal, not a fraction" if is_single else "decimals, not fractions"
        return precision and f"{precision} Type {decimals}."

    def options(self, part: ChoicePart, *, lettered: bool = True) -> list[str]:
        """Solutions name options by letter, so no system may shuffle them."""
        texts = [self.essential(option.text, inline=True) for option in part.options]
        if not lettered:
            return texts
        return [f"({letter}) {text}" for letter, text in zip(OPTION_LETTERS, texts, strict=False)]

    def solution(self) -> str:
        # Many steps recur, in other variants or for other parts, and are converted only once.
        steps = "\n".join([self.comment(step.markdown) for step in self.problem.solution_steps])
        # In exam style, a step gives the answer.
        return steps if self.problem.style == "exam" else self._short_answers() + steps

    def labeled(self, label: str, html: str) -> str:
        if not label:
            return html
        return with_label(self.dialect.finish(f"<strong>{label}</strong>"), html)

    def _prompt(self, part: Part) -> str:
        return self.essential(part.prompt) + _SELECT_ALL * isinstance(part, MultiPart)

    def _short_answers(self) -> str:
        parts = self.problem.parts
        answers = [
            f"{part_label(index)}\N{NO-BREAK SPACE}" * (len(parts) > 1) + _short_answer(part)
            for index, part in enumerate(parts)
            if not isinstance(part, WrittenPart)
        ]
        label = "Answers" if len(answers) > 1 else "Answer"
        return self.comment(f"**{label}.** {'; '.join(answers)}.") if answers else ""

    def _image(self, name: str, alt: str) -> str:
        content, width = _drawn(self.problem.figures[name], self.dialect.image_type)
        # The author's name for a figure could give the answer away.
        file = f"figure-{blake2b(content, digest_size=10).hexdigest()}.{self.dialect.image_type}"
        self.images[file] = content
        return (
            f'<p><img src="{self.dialect.image_folder}{file}" alt="{escape(alt)}" '
            f'width="{width}"{self.dialect.image_style}/></p>'
        )


def _short_answer(part: NumberPart | ChoicePart) -> str:
    if isinstance(part, NumberPart):
        return part.short_answer
    return listed([OPTION_LETTERS[index] for index in part.correct])


@cache
def _converter(dialect: Dialect) -> Callable[[str, bool], str]:
    @lru_cache(maxsize=4096)
    def convert(markdown: str, inline: bool) -> str:
        return dialect.finish(to_html(markdown, maths=dialect.maths, inline=inline))

    return convert


@lru_cache(maxsize=8)
def _drawn(plot: Plot, image_type: str) -> tuple[bytes, int]:
    """The file, and its width in CSS pixels."""
    content = to_svg(plot).encode() if image_type == "svg" else to_png(plot)
    return content, round(size_of(plot)[0] * 4 / 3)


def with_ruled_tables(html: str) -> str:
    if "<table>" in html:
        for bare, styled in _TABLE_STYLES.items():
            html = html.replace(bare, styled)
    return html


def xml_text(text: str) -> str:
    return escape(text, quote=False)


def cdata(html: str) -> str:
    """Quicker than escaping, and it keeps a file a fifth smaller."""
    return f"<![CDATA[{html.replace(']]>', ']]&gt;')}]]>"
