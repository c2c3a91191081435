"""Certifying a variant and putting it into words."""

from types import SimpleNamespace

from msgspec.structs import replace

from quizwright.engine import assembly, faults, printing
from quizwright.engine.answers import Number
from quizwright.engine.bank import CODE_FILE, place_of
from quizwright.engine.exam import exam_question
from quizwright.engine.ids import ProblemId, make_id
from quizwright.engine.template import Template
from quizwright.engine.text import fill, split_sections
from quizwright.engine.variants import Variant, draw_variant, label_of
from quizwright.errors import CertificateError, UsageError, suggestion
from quizwright.markup.maths import vet
from quizwright.model import ChoicePart, Problem, Style


def make_problem(variant: Variant, style: Style) -> Problem | None:
    """None when exam style has nothing to ask of this variant."""
    template = variant.template
    try:
        _certify(variant)
        problem: Problem | None = _in_words(variant)
        if problem and style == "exam":
            problem = exam_question(problem, variant.answers, variant.rng, template)
    except Exception as error:
        raise faults.describe(error, template.entry, _label(variant)) from error
    if problem is None or variant.is_pinned:
        return problem
    facts = [*problem.inputs.values(), *(_options_asked(problem) if style == "exam" else ())]
    return replace(problem, id=str(make_id(template.name, variant.number, style, facts)))


def problem_from_id(template: Template, wanted: ProblemId) -> Problem:
    problem = make_problem(draw_variant(template, wanted.number, {}), wanted.style)
    if problem is None or problem.id != str(wanted):
        raise UsageError(
            f"{wanted} is not the ID of a problem: it is mistyped, "
            f"or '{template.name}' now draws differently. Check it against the sheet."
        )
    return problem


def _label(variant: Variant) -> str:
    return label_of(variant.template, variant.number, variant.given, variant.is_pinned)


def _certify(variant: Variant) -> None:
    certify = variant.template.certify
    if not certify or (verdict := certify(variant.given, SimpleNamespace(**variant.answers.keys))):
        return
    place = place_of(variant.template.entry.folder / CODE_FILE, "def certify(")
    keys = ", ".join(
        f"{p.name} = {f'{float(p.value):.10g}' if isinstance(p, Number) else repr(p.key)}"
        for p in variant.answers.parts
    )
    advice = "It must return True or False." if verdict is None else "It or solve is wrong."
    raise CertificateError(
        f"{place}: certify rejects its keys ({_label(variant)}): {keys}. {advice}"
    )


def _in_words(variant: Variant) -> Problem:
    template, answers = variant.template, variant.answers
    numbers = {part.name: part for part in answers.parts if isinstance(part, Number)}

    def key(name: str) -> str:
        if not isinstance(name, str):
            raise TypeError("""key takes a part's name in quotes, as in key("payment")""")
        if name not in numbers:
            raise ValueError(f"there is no number part '{name}'.{suggestion(name, numbers)}")
        return printing.result(numbers[name].key, numbers[name].decimals)

    values = variant.given._asdict() | answers.keys | answers.values
    values |= {"case": variant.case, "key": key}
    if variant.setting:
        values["setting"] = template.settings[variant.setting]
    filled = fill(template.text, values)
    vet(filled)
    assembly.require_figures(answers, filled)
    text, about = split_sections(filled), template.entry.about
    return Problem(
        id=None,
        template=template.name,
        title=about.title,
        topic=about.topic,
        tags=about.tags,
        style="steps",
        case=variant.case,
        setting=variant.setting,
        inputs=template.schema.write(variant.given),
        variant=variant.identity,
        stem=text.child("Question").text(),
        parts=assembly.make_parts(answers, text, variant.rng),
        hint=text.child("Hint").text(),
        steps=assembly.make_steps(answers, text),
        figures=answers.figures,
    )


def _options_asked(problem: Problem) -> list[object]:
    """An exam question's ID also vouches for what is asked and for each letter's meaning."""
    return [
        (part.name, [(str(o.value) if o.value is not None else o.name) for o in part.options])
        for part in problem.parts
        if isinstance(part, ChoicePart)
    ]
