"""Moodle's embedded answers: the `{1:NUMERICAL:=0.25:0.005}` fields of a multi-part question."""

import re
from base64 import b64encode
from functools import lru_cache

from quizwright.lms.scoring import key_target, mistake_targets
from quizwright.lms.texts import Texts, xml_text
from quizwright.markup.plain import to_plain
from quizwright.model import ChoicePart, NumberPart

# Moodle's default emoticons, a placeholder or field of its own, and a numerical's blank.
_ACTIVE = re.compile(
    r"""\((?:[hny ]|heart|grr|martin)\)|:-?[()]|:-[DPpIX/]|:o\)|;-\)|B-\)|\^-\)|8-[).o[]|V-\.|P-\|
    |x-P|\|-\.|\}-\]|\{\#\d|\{\d*:[A-Z]|_____""",
    re.VERBOSE,
)
# Moodle makes a box as wide as its longest answer, which would betray the key's sign and size.
_SPACER = "~%0%-9999999999999:0"


def defuse(html: str) -> str:
    """Keep Moodle from acting on text: it would show part (h) as a heart."""
    return _ACTIVE.sub(_with_entity, html)


def _with_entity(match: re.Match[str]) -> str:
    # The first character may end a math delimiter or an entity, so the second is the one to hide.
    text = match[0]
    return f"{text[0]}&#{ord(text[1])};{text[2:]}"


def number_field(part: NumberPart) -> str:
    key = key_target(part)
    mistakes = (
        f"~%0%{center}:{margin}#{_pop_up(feedback)}"
        for center, margin, feedback in mistake_targets(part)
    )
    return f"<p>{{1:NUMERICAL:={key.center}:{key.margin}{''.join(mistakes)}{_SPACER}}}</p>"


def choice_field(part: ChoicePart, texts: Texts) -> str:
    """Radio buttons or checkboxes, since a dropdown garbles math.

    Checkboxes with only `=` and `%0%` are marked as `mark_choice` marks them.
    """
    # Moodle sets a checkbox hard against its label.
    choices, gap = [], "\N{NO-BREAK SPACE}" * part.multiple
    for option, text in zip(part.options, texts.options(part), strict=True):
        feedback = texts.comment(option.feedback, inline=True)
        choices.append(
            ("=" if option.correct else "%0%")
            + _escape(gap + _with_images_inside(text, texts))
            + (f"#{_escape(feedback)}" if feedback else "")
        )
    return f"<div>{{1:{'MR' if part.multiple else 'MCV'}:{'~'.join(choices)}}}</div>"


@lru_cache(maxsize=1024)
def _pop_up(feedback: str) -> str:
    """A number's feedback is a pop-up that sets no math."""
    return _escape(defuse(xml_text(" ".join(to_plain(feedback).split()))))


def _with_images_inside(html: str, texts: Texts) -> str:
    """A choice cannot refer to a file."""
    for name, svg in texts.images.items():
        source = texts.dialect.image_folder + name
        if source in html:
            html = html.replace(source, f"data:image/svg+xml;base64,{b64encode(svg).decode()}")
    return html


def _escape(html: str) -> str:
    """Moodle decodes entities once, and lets a final backslash or `&amp;` eat a separator."""
    html = html.replace("\n", " ") if "<pre>" not in html else html.replace("\n", "&#10;")
    if html.endswith(("\\", "&amp;")):
        html += "<span></span>"
    return html.replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}").replace("~", "&#126;")
