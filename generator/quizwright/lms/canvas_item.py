"""Each part of a problem as a Canvas question that stands alone."""

from typing import NamedTuple

from msgspec.structs import replace

from quizwright.errors import QuizwrightError
from quizwright.lms.bank import problem_code
from quizwright.lms.mathjax import dollar_delimited
from quizwright.lms.scoring import key_edges, key_target, points
from quizwright.lms.texts import Dialect, Texts, cdata, with_ruled_tables
from quizwright.model import ChoicePart, NumberPart, Part, Problem, diagnoses

_DIALECT = Dialect(dollar_delimited, with_ruled_tables, "png", "%24IMS-CC-FILEBASE%24/images/")
# Canvas replaces a longer question text by an error sentence.
_LONGEST_TEXT = 16 * 1024
# Options go by number: Classic Quizzes reads meaning into feedback names such as `c_fb`.
_FIRST_OPTION = 101


class Item(NamedTuple):
    group: str
    """The part that it asks; empty when the problem has only one."""
    points: int
    body: bytes


class Items(NamedTuple):
    code: str
    items: list[Item]
    images: dict[str, bytes]


class _Kind(NamedTuple):
    """What depends on the kind of part."""

    question_type: str
    response: str
    conditions: str = ""
    feedback: str = ""


def render(problem: Problem) -> Items:
    items, images = [], {}
    for part in problem.parts:
        texts = Texts(problem.alone(_without_mistakes(part)), _DIALECT)
        items.append(Item(part.name * (len(problem.parts) > 1), points([part]), _item(part, texts)))
        images.update(texts.images)
    return Items(problem_code(problem), items, images)


def _without_mistakes(part: Part) -> Part:
    """A number's mistakes all go in the comment for a wrong answer, so the solution omits them."""
    return replace(part, mistakes=()) if isinstance(part, NumberPart) else part


def _item(part: Part, texts: Texts) -> bytes:
    question = texts.question()
    if len(question.encode()) > _LONGEST_TEXT:
        raise QuizwrightError(
            f"A question of '{texts.problem.template}' is longer than the 16 kB that Canvas keeps. "
            "Shorten its text or its tables."
        )
    if isinstance(part, NumberPart):
        kind = _numerical(part, texts)
    else:
        kind = _choice(part, texts) if isinstance(part, ChoicePart) else _ESSAY
    return (
        f"<itemmetadata><qtimetadata>{_field('question_type', kind.question_type)}"
        f"{_field('points_possible', points([part]))}</qtimetadata></itemmetadata>\n"
        f"<presentation>{_material(question)}\n{kind.response}</presentation>\n"
        '<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" '
        f'maxvalue="100"/></outcomes>\n{_showing("general_fb")}{kind.conditions}</resprocessing>\n'
        f"{_feedback('general_fb', texts.solution())}{kind.feedback}"
    ).encode()


def _numerical(part: NumberPart, texts: Texts) -> _Kind:
    """Only the key has a condition: Canvas gives full marks for any number that has one."""
    low, high = key_edges(part)
    conditions = _scoring(
        f'<or>{_equals(key_target(part).center)}<and><vargte respident="response1">{low}</vargte>'
        f'<varlte respident="response1">{high}</varlte></and></or>'
    )
    feedback = ""
    if part.mistakes:
        conditions += _showing("general_incorrect_fb")
        listing = texts.comment("\n\n".join(diagnoses(part)))
        feedback = _feedback("general_incorrect_fb", listing)
    return _Kind("numerical_question", _entry(' fibtype="Decimal"'), conditions, feedback)


def _choice(part: ChoicePart, texts: Texts) -> _Kind:
    labels, tests, conditions, feedback = [], [], [], []
    options = zip(part.options, texts.options(part), strict=True)
    for ident, (option, text) in enumerate(options, _FIRST_OPTION):
        labels.append(f'<response_label ident="{ident}">{_material(_kept(text))}</response_label>')
        if option.correct:
            tests.append(_equals(ident))
        elif part.multiple:
            tests.append(f"<not>{_equals(ident)}</not>")
        if option.feedback:
            conditions.append(_showing(f"{ident}_fb", _equals(ident)))
            feedback.append(_feedback(f"{ident}_fb", texts.comment(option.feedback)))
    # The last condition that names an option sets its weight, so the scoring one comes last.
    conditions.append(_scoring(f"<and>{''.join(tests)}</and>" if part.multiple else tests[0]))
    cardinality = "Multiple" if part.multiple else "Single"
    return _Kind(
        "multiple_answers_question" if part.multiple else "multiple_choice_question",
        f'<response_lid ident="response1" rcardinality="{cardinality}">'
        f"<render_choice>{''.join(labels)}</render_choice></response_lid>",
        "".join(conditions),
        "".join(feedback),
    )


def _entry(attributes: str) -> str:
    return (
        f'<response_str ident="response1" rcardinality="Single"><render_fib{attributes}>'
        '<response_label ident="answer1"/></render_fib></response_str>'
    )


_ESSAY = _Kind("essay_question", _entry(""))


def _equals(value: object) -> str:
    return f'<varequal respident="response1">{value}</varequal>'


def _scoring(test: str) -> str:
    return (
        f'<respcondition continue="No"><conditionvar>{test}</conditionvar>'
        '<setvar action="Set" varname="SCORE">100</setvar></respcondition>\n'
    )


def _showing(ident: str, test: str = "<other/>") -> str:
    return (
        f'<respcondition continue="Yes"><conditionvar>{test}</conditionvar>'
        f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/></respcondition>\n'
    )


def _feedback(ident: str, html: str) -> str:
    material = _material(_kept(html))
    return f'<itemfeedback ident="{ident}"><flow_mat>{material}</flow_mat></itemfeedback>\n'


def _kept(html: str) -> str:
    """Classic Quizzes stores one bare paragraph as plain text, with its entities showing."""
    if not html.startswith("<p>"):
        return f"<span>{html}</span>" if "<p>" not in html else html
    return f"<p><span>{html[3:-4]}</span></p>" if html.count("<") == 2 else html


def _material(html: str) -> str:
    return f'<material><mattext texttype="text/html">{cdata(html)}</mattext></material>'


def _field(label: str, entry: object) -> str:
    return (
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
        f"<fieldentry>{entry}</fieldentry></qtimetadatafield>"
    )
