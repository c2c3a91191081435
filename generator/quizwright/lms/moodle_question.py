"""One problem as Moodle questions: numerical, multichoice, cloze or essay."""

from base64 import b64encode
from fractions import Fraction
from typing import NamedTuple

from quizwright.exact import fixed
from quizwright.lms import cloze
from quizwright.lms.bank import problem_code
from quizwright.lms.mathjax import delimited
from quizwright.lms.scoring import key_target, mistake_targets, option_credits, points
from quizwright.lms.texts import Dialect, Texts, cdata, with_ruled_tables
from quizwright.model import ChoicePart, NumberPart, Problem, WrittenPart

# Outside a cloze, Moodle takes a share of 1/k only up to this k.
_MOST_CORRECT = 10


def _finish(html: str) -> str:
    return cloze.defuse(with_ruled_tables(html))


_DIALECT = Dialect(delimited, _finish, "svg", "@@PLUGINFILE@@/")


class Question(NamedTuple):
    type: str
    body: bytes
    """The elements that do not depend on the question's place in the bank."""
    is_apart: bool = False
    """It is the written half of a problem that has other parts too."""


def render(problem: Problem) -> list[Question]:
    """One question, or two where Moodle would mark some parts and the teacher others."""
    code = problem_code(problem)
    written = [part for part in problem.parts if isinstance(part, WrittenPart)]
    marked = [part for part in problem.parts if not isinstance(part, WrittenPart)]
    if not (written and marked):
        return [_question(problem, code)]
    essay = _question(problem.alone(*written), f"{code}-written")
    return [_question(problem.alone(*marked), code), essay._replace(is_apart=True)]


def _question(problem: Problem, code: str) -> Question:
    texts, first, is_single = Texts(problem, _DIALECT), problem.parts[0], len(problem.parts) == 1
    fields = None
    if isinstance(first, WrittenPart):
        kind, answers = "essay", _essay(texts)
    elif is_single and isinstance(first, NumberPart):
        kind, answers = "numerical", _numerical(first, texts)
    elif is_single and isinstance(first, ChoicePart) and len(first.correct) <= _MOST_CORRECT:
        kind, answers = "multichoice", _multichoice(first, texts)
    else:
        kind, answers, fields = "cloze", "", _cloze_fields(texts)
    hint = "" if kind == "essay" else _field("hint", texts.comment(problem.hint))
    body = (
        f"<idnumber>{code}</idnumber>\n"
        f"<defaultgrade>{points(problem.parts)}</defaultgrade>\n"
        f"{_field('questiontext', texts.question(fields), texts)}"
        f"{_field('generalfeedback', texts.solution())}{answers}{hint}"
    )
    return Question(kind, body.encode())


def _cloze_fields(texts: Texts) -> list[str]:
    return [
        cloze.choice_field(part, texts)
        if isinstance(part, ChoicePart)
        else cloze.number_field(part)
        for part in texts.problem.parts
        if not isinstance(part, WrittenPart)
    ]


def _numerical(part: NumberPart, texts: Texts) -> str:
    """The first answer that fits decides, so the key leads."""
    return "".join(
        f'<answer fraction="{0 if place else 100}"><text>{center}</text>'
        f"<tolerance>{margin}</tolerance>{_field('feedback', texts.comment(feedback))}</answer>\n"
        for place, (center, margin, feedback) in enumerate(
            [key_target(part), *mistake_targets(part)]
        )
    )


def _multichoice(part: ChoicePart, texts: Texts) -> str:
    choices = zip(
        part.options, texts.options(part, lettered=False), option_credits(part), strict=True
    )
    answers = (
        f'<answer fraction="{_percent(credit)}" format="html">{_content(text, texts)}'
        f"{_field('feedback', texts.comment(option.feedback))}</answer>\n"
        for option, text, credit in choices
    )
    return (
        f"<single>{'false' if part.multiple else 'true'}</single>"
        "<shuffleanswers>false</shuffleanswers><answernumbering>ABCD</answernumbering>"
        f"<showstandardinstruction>0</showstandardinstruction>\n{''.join(answers)}"
    )


def _essay(texts: Texts) -> str:
    return (
        "<responseformat>editor</responseformat><responserequired>1</responserequired>"
        "<responsefieldlines>15</responsefieldlines><attachments>0</attachments>\n"
        f"{_field('graderinfo', texts.solution())}{_field('responsetemplate', '')}"
    )


def _percent(credit: Fraction) -> str:
    """Moodle knows a third as 33.33333, and refuses 33.33."""
    return str(100 * credit.numerator) if credit.denominator == 1 else fixed(100 * credit, 5)


def _field(name: str, html: str, texts: Texts | None = None) -> str:
    return f'<{name} format="html">{_content(html, texts)}</{name}>\n'


def _content(html: str, texts: Texts | None) -> str:
    """The text, and its own copy of each image that it shows."""
    files = (
        f'<file name="{name}" path="/" encoding="base64">{b64encode(image).decode()}</file>'
        for name, image in (texts.images.items() if texts else ())
        if name in html
    )
    return f"<text>{cdata(html)}</text>{''.join(files)}"
