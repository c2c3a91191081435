"""Checking templates over many variants."""

from collections.abc import Callable
from typing import NamedTuple

from quizwright import limits
from quizwright.api.arguments import Banks, Picks, path_list, pick_list, seed_or_fresh
from quizwright.checking.report import Job, TemplateReport, check_entries
from quizwright.engine.bank import Library


class CheckResult(NamedTuple):
    seed: int
    reports: tuple[TemplateReport, ...]

    @property
    def passed(self) -> bool:
        return all(report.passed for report in self.reports)


def check_templates(
    picks: Picks = (),
    variants: int = 200,
    *,
    seed: int | None = None,
    banks: Banks = (),
    strict: bool = False,
    freeze: bool = False,
    jobs: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> CheckResult:
    """Check `variants` variants of each picked template. A fault is reported, not raised.

    With `strict`, notes are faults too, as they always are in the built-in bank. With `freeze`,
    each template that passes and has no frozen IDs gets a few in its answer keys.
    """
    limits.require_count(variants, limits.BANK_PROBLEMS, "variants")
    entries = Library(path_list(banks)).pick(pick_list(picks))
    total = variants * len(entries)
    limits.require_count(total, limits.BANK_PROBLEMS, "problems (variants times templates)")
    job = Job(variants, seed_or_fresh(seed), strict, freeze)
    return CheckResult(job.seed, tuple(check_entries(entries, job, jobs, progress)))
