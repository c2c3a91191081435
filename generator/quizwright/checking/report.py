"""Checking templates, and what the check says of each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from quizwright.checking.answer_keys import check_answer_keys, freeze
from quizwright.checking.findings import Finding
from quizwright.checking.inspection import Batch, error_flaw, inspect_batch, stream_numbers
from quizwright.checking.spread import blind_scores, estimate_variants, spread_findings
from quizwright.checking.tally import Tally
from quizwright.engine.bank import CODE_FILE, Entry, Library
from quizwright.engine.template import Template, load
from quizwright.errors import QuizwrightError
from quizwright.parallel import ordered_map

Certificate: TypeAlias = Literal["certified", "uncertified", "exempt", "not needed", "not loaded"]

_BATCH = 100
# Below this many variants a worker costs more to start than it saves.
_VARIANTS_A_WORKER = 200
_LEAST_VARIANTS = 200
_LEAST_BUILT_IN_VARIANTS = 2_000


class TemplateReport(NamedTuple):
    name: str
    certificate: Certificate
    """`exempt` has no certificate and says why; statement and written templates need none."""
    variants: int
    """How many were drawn and checked."""
    distinct: int
    estimated_distinct: int
    """A cautious estimate of how many the template can draw."""
    cases: dict[str, int]
    answer_keys: int
    relations: int
    """How many numeric equations and inequalities were evaluated."""
    collisions: float | None
    """The share of named mistakes that were left out because they gave the key."""
    blind_scores: dict[str, float]
    """In exam style, each blind strategy's share of right answers, the best first."""
    findings: tuple[Finding, ...]
    frozen: int = 0
    """How many IDs this run added to the answer keys."""

    @property
    def passed(self) -> bool:
        return not any(finding.is_fault for finding in self.findings)


class Job(NamedTuple):
    variants: int
    seed: int
    strict: bool
    freeze: bool


def check_entries(
    entries: Sequence[Entry], job: Job, jobs: int, progress: Callable[[int, int], None]
) -> Iterator[TemplateReport]:
    loaded = [_load(entry) for entry in entries]
    plans = {t.name: _batches(t, job) for t in loaded if isinstance(t, Template)}
    total, done = len(plans) * job.variants, 0
    workers = min(jobs, total // _VARIANTS_A_WORKER, sum(map(len, plans.values())))
    tallies = ordered_map(inspect_batch, (b for plan in plans.values() for b in plan), workers)
    for entry, template in zip(entries, loaded, strict=True):
        if not isinstance(template, Template):
            yield TemplateReport(entry.name, "not loaded", 0, 0, 0, {}, 0, 0, None, {}, (template,))
            continue
        tally, plan = Tally(), plans[entry.name]
        for batch, part in zip(plan, islice(tallies, len(plan)), strict=True):
            tally.add(part)
            done += len(batch.numbers)
            progress(done, total)
        report = _report(template, tally, job.strict)
        if job.freeze and report.passed:
            report = report._replace(frozen=freeze(template, plan[0].numbers))
        yield report
    # Running the map to its end shuts its workers down.
    next(tallies, None)


def _load(entry: Entry) -> Template | Finding:
    try:
        return load(entry)
    except QuizwrightError as error:
        return Finding(*error_flaw(error), "")


def _batches(template: Template, job: Job) -> list[Batch]:
    numbers = stream_numbers(template, job.variants, job.seed)
    return [Batch(template, numbers[i : i + _BATCH], not i) for i in range(0, len(numbers), _BATCH)]


def _report(template: Template, tally: Tally, strict: bool) -> TemplateReport:
    about, is_built_in = template.entry.about, template.name in Library()
    is_plain_calculation = about.kind == "calculation" and "figure" not in about.tags
    least = _LEAST_BUILT_IN_VARIANTS if is_built_in and is_plain_calculation else _LEAST_VARIANTS
    answer_keys = check_answer_keys(template, tally)
    findings = [*tally.findings.values(), *spread_findings(tally, least)]
    certificate = _certificate(template)
    if certificate == "uncertified":
        detail = "nothing confirms the keys; define certify, or give no_certificate a reason"
        findings.append(
            Finding("uncertified", detail, False, str(template.entry.folder / CODE_FILE))
        )
    if strict or is_built_in:
        findings = [finding._replace(is_fault=True) for finding in findings]
    return TemplateReport(
        name=template.name,
        certificate=certificate,
        variants=tally.variants.total(),
        distinct=len(tally.variants),
        estimated_distinct=estimate_variants(tally.variants),
        cases={case: tally.cases[case] for case in about.cases},
        answer_keys=answer_keys,
        relations=tally.relations,
        collisions=tally.collisions.total() / tally.mistakes.total() if tally.mistakes else None,
        blind_scores=dict(blind_scores(tally)),
        findings=tuple(sorted(findings, key=lambda finding: not finding.is_fault)),
    )


def _certificate(template: Template) -> Certificate:
    if template.certify:
        return "certified"
    if template.entry.about.kind != "calculation":
        return "not needed"
    return "exempt" if template.entry.about.no_certificate else "uncertified"
