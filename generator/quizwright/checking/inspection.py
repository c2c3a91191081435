"""Drawing variants of a template and looking at each, in both styles."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from quizwright.checking import formats, marks, solutions
from quizwright.checking.blemishes import blemishes
from quizwright.checking.certificates import probe_certificate
from quizwright.checking.findings import Flaw
from quizwright.checking.guessing import blind_edges
from quizwright.checking.tally import Tally
from quizwright.engine.answers import Number
from quizwright.engine.bank import TEXT_FILE, place_of
from quizwright.engine.exam import is_askable
from quizwright.engine.ids import STREAM_NUMBERS, digest
from quizwright.engine.problems import make_problem
from quizwright.engine.sets import deal_cases
from quizwright.engine.template import Template
from quizwright.engine.variants import Variant, draw_variant
from quizwright.errors import CertificateError, QuizwrightError
from quizwright.exact import rounded
from quizwright.marking import band_units, stands_apart
from quizwright.model import ChoicePart, NumberPart, Problem

# Drawing a figure takes longer than all the other checks together.
_VARIANTS_A_FIGURE = 10
_PROBES_A_BATCH = 10


class Batch(NamedTuple):
    template: Template
    numbers: Sequence[int]
    typesets: bool
    """Whether to compile one variant of each case to PDF."""


def stream_numbers(template: Template, count: int, seed: int) -> list[int]:
    """Streams that deal the cases in their stated proportions, and each case before any repeats."""
    deck = template.deck
    cases = islice(deal_cases(template, seed), count)
    if count < len(deck):
        cases = islice((*dict.fromkeys(deck), *cases), count)
    rounds = STREAM_NUMBERS // len(deck)
    return [
        digest(template.name, "check", seed, index) % rounds * len(deck) + deck.index(case)
        for index, case in enumerate(cases)
    ]


def inspect_batch(batch: Batch) -> Tally:
    tally, template = Tally(), batch.template
    by_case: dict[str, Problem] = {}
    for index, number in enumerate(batch.numbers):
        try:
            problem = _inspect_variant(template, number, tally)
        except QuizwrightError as error:
            tally.record([error_flaw(error)], "")
            continue
        if by_case.setdefault(problem.case, problem) is problem or not index % _VARIANTS_A_FIGURE:
            tally.record(formats.figure_flaws(problem), str(problem.id))
    if batch.typesets and not any(kind.startswith("cannot ") for kind in tally.findings):
        for problem, flaw in formats.typesetting_flaws(list(by_case.values())):
            tally.record([flaw], str(problem.id))
    return tally


def error_flaw(error: QuizwrightError) -> Flaw:
    """The engine's message already names the file, the line and the ID."""
    return Flaw("wrong key" if isinstance(error, CertificateError) else "error", str(error))


def text_flaws(problem: Problem, template: Template, tally: Tally) -> list[Flaw]:
    """What must hold of any problem, pinned or drawn."""
    placed = partial(_placed, problem, template.entry.folder / TEXT_FILE)
    relations, flaws = solutions.arithmetic_flaws(problem, placed)
    tally.relations += relations
    for text in (*solutions.posed_texts(problem), *solutions.asserted_texts(problem)):
        flaws += (placed(text, f) for f in (*blemishes(text), *formats.conversion_flaws(text)))
    return [*flaws, *marks.follow_through_flaws(problem)]


def _placed(problem: Problem, path: Path, text: str, flaw: Flaw) -> Flaw:
    """The flaw with its file, and with its step if the text is one."""
    label = next((step.label for step in problem.steps if step.text == text), None)
    place = f"step '{label}', {place_of(path, f'## {label}')}" if label else path
    return flaw._replace(detail=f"{flaw.detail} ({place})")


def in_steps(variant: Variant) -> Problem:
    problem = make_problem(variant, "steps")
    assert problem
    return problem


def _inspect_variant(template: Template, number: int, tally: Tally) -> Problem:
    variant = draw_variant(template, number, {})
    problem = in_steps(variant)
    pairs = list(zip(variant.answers.parts, problem.parts, strict=True))
    has_exam = "exam" in template.entry.styles
    askable = [part for ask, part in pairs if has_exam and is_askable(ask, part)]
    flaws = [*text_flaws(problem, template, tally), *solutions.structure_flaws(problem, askable)]
    tally.variants[problem.variant] += 1
    tally.cases[problem.case] += 1
    for ask, part in pairs:
        if isinstance(ask, Number) and isinstance(part, NumberPart):
            flaws += *marks.marking_flaws(part), *_bound_flaws(ask)
            _count_number(ask, str(problem.id), tally)
    if tally.variants.total() <= _PROBES_A_BATCH:
        for name, is_rejected in probe_certificate(variant, problem):
            tally.probes[name] += 1
            tally.rejections[name] += is_rejected
            tally.examples.setdefault(("probe", name), str(problem.id))
    # Putting a variant into words uses up some of its stream, so exam style starts afresh.
    again = draw_variant(template, number, {})
    if again.given != variant.given or again.answers.keys != variant.answers.keys:
        detail = "one ID gave two problems; take all randomness from the rng passed to draw"
        flaws.append(Flaw("not reproducible", detail))
    elif has_exam:
        _inspect_exam(again, problem, tally)
    tally.record(flaws, str(problem.id))
    return problem


def _bound_flaws(ask: Number) -> Iterator[Flaw]:
    is_low = ask.at_least is not None and ask.value < ask.at_least
    if is_low or (ask.at_most is not None and ask.value > ask.at_most):
        bound = "below at_least" if is_low else "above at_most"
        yield Flaw("key out of bounds", f"the key of '{ask.name}' is {bound}")


def _count_number(ask: Number, example: str, tally: Tally) -> None:
    if ask.exam:
        key = ask.name, rounded(ask.value, ask.decimals)
        tally.keys[key] += 1
        tally.examples.setdefault(key, example)
    for name, value in ask.mistakes.items():
        tally.mistakes[name] += 1
        if not stands_apart(value, band_units(ask.value, ask.decimals), ask.decimals):
            tally.collisions[name] += 1
            tally.examples.setdefault(name, example)


def _inspect_exam(variant: Variant, in_full: Problem, tally: Tally) -> None:
    question = make_problem(variant, "exam")
    if question is None:
        detail = "exam style needs a Number, or a Choice with five options"
        tally.record([Flaw("nothing to ask", detail, False)], str(in_full.id))
        return
    (asked,) = question.parts
    assert isinstance(asked, ChoicePart)
    original = next(part for part in in_full.parts if part.name == asked.name)
    if isinstance(original, NumberPart):
        tally.record(marks.option_flaws(asked, original), str(question.id))
    edges = blind_edges(asked)
    tally.questions += 1
    tally.edges.update(edges)
    for strategy, edge in edges.items():
        if edge > 0:
            tally.examples.setdefault(strategy, str(question.id))
