"""Drawing and solving: from a stream number, and perhaps pins, to inputs with their keys."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from quizwright.engine import faults
from quizwright.engine.answers import Answers, Number
from quizwright.engine.draws import Draws
from quizwright.engine.ids import digest, make_id
from quizwright.engine.inputs import as_text
from quizwright.engine.template import Template
from quizwright.errors import InputError, suggestion

MOST_DRAWS = 300


class Variant(NamedTuple):
    """Solved inputs, not yet certified or put into words."""

    template: Template
    number: int
    given: Any
    answers: Answers
    case: str
    setting: str | None
    identity: str
    is_pinned: bool
    rng: Draws


def draw_variant(template: Template, number: int, pins: Mapping[str, object]) -> Variant:
    """The stream number decides the case; pins may force another."""
    pinned = template.schema.read(
        {name: pin for name, pin in pins.items() if name != "setting" or not _ours(template)}
    )
    rng = Draws(digest(template.name, number))
    wanted = template.deck[number % len(template.deck)]
    complete = template.schema.complete(pinned)
    given: Any = None
    function, last_refusal = "draw", "draw returned None"
    usable: tuple[Any, Answers, str] | None = None
    try:
        for _ in range(1 if complete else MOST_DRAWS):
            try:
                given, function = None, "draw"
                if (drawn := complete or template.draw(rng, wanted)) is None:
                    continue
                # Where the numbers depend on the setting, a pinned one needs its own.
                if "setting" in pinned and drawn.setting != pinned["setting"]:
                    continue
                given, function = template.schema.clean(drawn, pinned), "solve"
                answers = template.solve(given)
            except InputError as refusal:
                last_refusal = str(refusal)
                continue
            case = _case_of(template, answers)
            flaw = _flaw(answers, case, wanted)
            if not flaw or (pinned and not usable):
                usable = given, answers, case
            if not flaw:
                break
            last_refusal = flaw
        if not usable:
            if pinned:
                raise InputError(f"{template.name}: {last_refusal}")
            given, function = None, "draw"
            raise ValueError(
                f"none of {MOST_DRAWS} draws for the case '{wanted}' was usable; "
                f"in the last, {last_refusal.rstrip('.')}"
            )
        given, answers, case = usable
        function = "variant"
        identity = f"{digest(template.name, as_text(template.variant(given))):016x}"
    except Exception as error:
        label = label_of(template, number, given, bool(pins))
        raise faults.describe(error, template.entry, label, function) from error
    if pinned:
        for part in answers.parts:
            if isinstance(part, Number):
                part.add_decimals_as_needed()
    setting = _setting(template, 0 if complete else number, given, pins)
    return Variant(template, number, given, answers, case, setting, identity, bool(pins), rng)


def label_of(template: Template, number: int, given: Any, is_pinned: bool) -> str:
    """What an error message calls the problem."""
    if is_pinned:
        return f"{template.name} with pinned inputs"
    facts = None if given is None else as_text(given)
    return f"ID {make_id(template.name, number, 'steps', facts)}"


def _case_of(template: Template, answers: Answers) -> str:
    if not isinstance(answers, Answers):
        raise TypeError(f"solve must return Answers(...), not {answers!r}")
    cases = template.entry.about.cases
    if answers.case is None and len(cases) == 1:
        return template.deck[0]
    if answers.case is None:
        raise ValueError("the template has cases, so solve must return Answers(..., case=...)")
    if answers.case not in cases:
        advice = suggestion(answers.case, cases)
        raise ValueError(f"the front matter has no case '{answers.case}'.{advice}")
    return answers.case


def _flaw(answers: Answers, case: str, wanted: str) -> str:
    if case != wanted:
        return f"the inputs fell in the case '{case}'"
    for part in answers.parts:
        if isinstance(part, Number) and not part.shows_two_digits:
            return f"the key of '{part.name}' showed fewer than two significant digits"
    return ""


def _ours(template: Template) -> bool:
    """Whether the engine chooses the setting; a template whose numbers depend on it draws it."""
    return bool(template.settings) and "setting" not in template.schema.names


def _setting(template: Template, number: int, given: Any, pins: Mapping[str, object]) -> str | None:
    names = list(template.settings)
    if not names:
        return None
    dealt = names[number // len(template.deck) % len(names)]
    name = str(pins.get("setting", dealt)) if _ours(template) else given.setting
    if name not in names:
        raise InputError(f"There is no setting '{name}'.{suggestion(name, names)}")
    return name
