"""`quizwright check`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import quizwright
from quizwright.cli import options
from quizwright.cli.progress import progress_bar
from quizwright.cli.wording import counted

if TYPE_CHECKING:
    from quizwright.api.checking import CheckResult
    from quizwright.checking.report import TemplateReport

_HEADINGS = (
    *("Template", "Result", "Certificate", "Keys", "Relations"),
    *("Distinct", "Estimate", "Collide", "Guess", "Cases (%)"),
)
_RIGHT_ALIGNED = range(3, 9)


@click.command("check")
@options.picks
@click.option(
    "--variants",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    metavar="N",
    help="Variants to check of each template.",
)
@click.option("--strict", is_flag=True, help="Fail on notes too.")
@click.option(
    "--freeze",
    is_flag=True,
    help="Add a few IDs to the answer keys of each passing template that has none.",
)
@options.seed
@options.banks
@options.jobs
def command(
    picks: tuple[str, ...],
    variants: int,
    strict: bool,
    freeze: bool,
    seed: int | None,
    banks: tuple[Path, ...],
    jobs: int,
) -> None:
    """Test templates over many variants: keys, arithmetic, printing and guessability.

    PICK is a template's name or a tag. The exit status is 1 if any template has a fault.

    \b
    Keys       reference cases and frozen IDs in answer_keys/
    Relations  numeric equations and inequalities evaluated as printed
    Distinct   different variants among those drawn, and an Estimate of all
    Collide    named mistakes left out because they gave the key
    Guess      the best score of a blind strategy in exam style; chance is 20%
    """
    with progress_bar("Checking") as progress:
        result = quizwright.check_templates(
            picks,
            variants,
            seed=seed,
            banks=banks,
            strict=strict,
            freeze=freeze,
            jobs=jobs,
            progress=progress,
        )
    _print_table(result.reports)
    for report in result.reports:
        _print_findings(report)
    click.echo(f"\n{_summary(result, freeze)}")
    if seed is None:
        options.announce_seed(result.seed)
    if not result.passed:
        raise click.exceptions.Exit(1)


def _print_table(reports: "tuple[TemplateReport, ...]") -> None:
    rows = [_HEADINGS, *map(_row, reports)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            cell.rjust(width) if index in _RIGHT_ALIGNED else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        if row is not _HEADINGS:
            cells[1] = click.style(cells[1], fg="green" if row[1] == "ok" else "red")
        click.secho("  ".join(cells).rstrip(), bold=row is _HEADINGS)


def _row(report: "TemplateReport") -> tuple[str, ...]:
    guess = max(report.blind_scores.values(), default=None)
    estimate = int(float(f"{report.estimated_distinct:.2g}"))
    has_repeats = report.distinct < report.variants
    return (
        report.name,
        "ok" if report.passed else "FAILED",
        report.certificate,
        f"{report.answer_keys:,}",
        f"{report.relations:,}",
        f"{report.distinct:,}/{report.variants:,}",
        f"{max(estimate, report.distinct):,}{'' if has_repeats else '+'}",
        *("-" if share is None else f"{share:.0%}" for share in (report.collisions, guess)),
        "/".join(f"{100 * count / (report.variants or 1):.0f}" for count in report.cases.values()),
    )


def _print_findings(report: "TemplateReport") -> None:
    if report.findings:
        click.secho(f"\n{report.name}", bold=True)
    for finding in report.findings:
        label = click.style("fault", fg="red") if finding.is_fault else "note"
        times = f" ({finding.times:,} problems)" * (finding.times > 1)
        click.echo(f"  {label}: {finding.kind}{times}: {finding.detail}")
        if finding.example:
            click.echo(f"    see {finding.example}")


def _summary(result: "CheckResult", freeze: bool) -> str:
    reports = result.reports
    passed = sum(report.passed for report in reports)
    text = (
        f"{passed} of {counted(len(reports), 'template')} passed. "
        f"Variants checked: {sum(report.variants for report in reports):,}. "
        f"Relations evaluated: {sum(report.relations for report in reports):,}."
    )
    return f"{text} IDs frozen: {sum(report.frozen for report in reports)}." if freeze else text
