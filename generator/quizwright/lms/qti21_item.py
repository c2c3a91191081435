"""One problem as a QTI 2.1 item: a response for each part, each adding to one score."""

import re
from typing import NamedTuple

from quizwright.lms.bank import problem_code
from quizwright.lms.mathml2 import mathml2
from quizwright.lms.scoring import Target, key_target, mistake_targets, option_credits, points
from quizwright.lms.texts import CELL_CSS, TABLE_CSS, Dialect, Texts
from quizwright.model import OPTION_LETTERS, ChoicePart, NumberPart, Problem, part_label

_CELL_ALIGNMENT = re.compile(r'(<t[dh]) style="text-align: (\w+)"')
_NOT_IN_QTI = re.compile(r'(?<=<ol) start="\d+"|(?<=") title="[^"]*"')
_SOLUTION = "SOLUTION"
_RULED_TABLE = '<table class="ruled">'
_STYLESHEET = "tables.css"
_CSS = f"table.ruled {{{TABLE_CSS}}}\n.ruled th, .ruled td {{{CELL_CSS}}}\n".encode()


def _finish(html: str) -> str:
    """QTI's XHTML has no `style`, `start` or `title`, and no table without a body."""
    if "<table>" in html:
        html = _CELL_ALIGNMENT.sub(r'\1 align="\2"', html).replace("<table>", _RULED_TABLE)
        html = html.replace("<tbody>\n</tbody>", "<tbody><tr><td/></tr></tbody>")
    return _NOT_IN_QTI.sub("", html) if "<ol " in html or "<a " in html else html


_DIALECT = Dialect(mathml2, _finish, "png", "media/", image_style="")


class Item(NamedTuple):
    code: str
    body: bytes
    media: dict[str, bytes]


def render(problem: Problem) -> Item:
    item = _Builder(Texts(problem, _DIALECT))
    for index, part in enumerate(problem.parts):
        label = part_label(index) * (len(problem.parts) > 1)
        response = _Response(f"RESPONSE_{index + 1}" if label else "RESPONSE", label)
        if isinstance(part, NumberPart):
            item.add_number(response, part)
        elif isinstance(part, ChoicePart):
            item.add_choice(response, part)
        else:
            item.add_written(response)
    declarations, content, media = item.declarations(), item.content(), item.texts.images
    if _RULED_TABLE in content:
        declarations += f'<stylesheet href="media/{_STYLESHEET}" type="text/css"/>\n'
        media[_STYLESHEET] = _CSS
    return Item(problem_code(problem), (declarations + content).encode(), media)


class _Response(NamedTuple):
    name: str
    label: str


class _Builder:
    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self._declarations: list[str] = []
        self._interactions: list[str] = []
        self._rules: list[str] = []
        self._feedback: list[str] = []

    def add_number(self, response: _Response, part: NumberPart) -> None:
        name, key = response.name, key_target(part)
        self._declare(name, "single", "float", _correct([key.center]))
        self._interactions.append(
            f'<p><textEntryInteraction responseIdentifier="{name}" expectedLength="12"/></p>'
        )
        mistakes = (
            f"<responseElseIf>{_within(name, target)}{self._tell(response, target.feedback)}"
            "</responseElseIf>"
            for target in mistake_targets(part)
        )
        self._rules.append(_rule(_within(name, key), _award(_float(1)), "".join(mistakes)))

    def add_choice(self, response: _Response, part: ChoicePart) -> None:
        name, given = response.name, _variable(response.name)
        key = _correct([OPTION_LETTERS[index] for index in part.correct])
        if part.multiple:
            self._declare(name, "multiple", "identifier", key + _mapping(part))
            share = f'<mapResponse identifier="{name}"/>{_float(len(part.correct))}'
            answered = f"<not><isNull>{given}</isNull></not>"
            self._rules.append(_rule(answered, _award(f"<divide>{share}</divide>")))
        else:
            self._declare(name, "single", "identifier", key)
            is_right = f'<match>{given}<correct identifier="{name}"/></match>'
            self._rules.append(_rule(is_right, _award(_float(1))))
        choices, test = [], "member" if part.multiple else "match"
        options = zip(OPTION_LETTERS, part.options, self.texts.options(part), strict=False)
        for letter, option, text in options:
            choices.append(f'<simpleChoice identifier="{letter}">{text}</simpleChoice>\n')
            if option.feedback:
                picked = f"<{test}>{_identifier(letter)}{given}</{test}>"
                self._rules.append(_rule(picked, self._tell(response, option.feedback)))
        self._interactions.append(
            f'<choiceInteraction responseIdentifier="{name}" shuffle="false" '
            f'maxChoices="{0 if part.multiple else 1}">\n{"".join(choices)}</choiceInteraction>'
        )

    def add_written(self, response: _Response) -> None:
        self._declare(response.name, "single", "string", "")
        self._interactions.append(
            f'<extendedTextInteraction responseIdentifier="{response.name}" expectedLines="10"/>'
        )

    def declarations(self) -> str:
        return (
            f"{''.join(self._declarations)}{score_declaration('SCORE', 0)}"
            f"{score_declaration('MAXSCORE', points(self.texts.problem.parts))}"
            '<outcomeDeclaration identifier="FEEDBACK" cardinality="multiple" '
            'baseType="identifier"/>\n'
        )

    def content(self) -> str:
        solution = _modal(_SOLUTION, self.texts.solution())
        return (
            f"<itemBody>\n{self.texts.question(self._interactions)}\n</itemBody>\n"
            f"<responseProcessing>\n{_set('SCORE', _float(0))}"
            f"{_set('FEEDBACK', f'<multiple>{_identifier(_SOLUTION)}</multiple>')}\n"
            f"{''.join(self._rules)}</responseProcessing>\n{''.join(self._feedback)}{solution}"
        )

    def _declare(self, name: str, cardinality: str, base_type: str, content: str) -> None:
        self._declarations.append(
            f'<responseDeclaration identifier="{name}" cardinality="{cardinality}" '
            f'baseType="{base_type}">{content}</responseDeclaration>\n'
        )

    def _tell(self, response: _Response, feedback: str) -> str:
        """Add a piece of feedback, and return the rule that shows it."""
        name = f"COMMENT_{len(self._feedback) + 1}"
        html = self.texts.labeled(response.label, self.texts.comment(feedback))
        self._feedback.append(_modal(name, html))
        return _set("FEEDBACK", f"<multiple>{_variable('FEEDBACK')}{_identifier(name)}</multiple>")


def score_declaration(name: str, default: int) -> str:
    return (
        f'<outcomeDeclaration identifier="{name}" cardinality="single" baseType="float">'
        f"<defaultValue><value>{default}</value></defaultValue></outcomeDeclaration>\n"
    )


def _correct(values: list[str]) -> str:
    return f"<correctResponse>{''.join(f'<value>{v}</value>' for v in values)}</correctResponse>"


def _mapping(part: ChoicePart) -> str:
    """In whole shares, so that a right answer's floats add up to exactly 1."""
    entries = (
        f'<mapEntry mapKey="{letter}" mappedValue="{credit * len(part.correct)}"/>'
        for letter, credit in zip(OPTION_LETTERS, option_credits(part), strict=False)
    )
    return f'<mapping lowerBound="0" defaultValue="0">{"".join(entries)}</mapping>'


def _within(name: str, target: Target) -> str:
    return (
        f'<equal toleranceMode="absolute" tolerance="{target.margin} {target.margin}">'
        f"{_variable(name)}{_float(target.center)}</equal>"
    )


def _rule(test: str, action: str, otherwise: str = "") -> str:
    return (
        f"<responseCondition><responseIf>{test}{action}</responseIf>{otherwise}"
        "</responseCondition>\n"
    )


def _award(credit: str) -> str:
    return _set("SCORE", f"<sum>{_variable('SCORE')}{credit}</sum>")


def _set(outcome: str, value: str) -> str:
    return f'<setOutcomeValue identifier="{outcome}">{value}</setOutcomeValue>'


def _modal(name: str, html: str) -> str:
    return (
        f'<modalFeedback outcomeIdentifier="FEEDBACK" identifier="{name}" showHide="show">'
        f"{html}</modalFeedback>\n"
    )


def _variable(name: str) -> str:
    return f'<variable identifier="{name}"/>'


def _float(value: object) -> str:
    return f'<baseValue baseType="float">{value}</baseValue>'


def _identifier(name: str) -> str:
    return f'<baseValue baseType="identifier">{name}</baseValue>'
