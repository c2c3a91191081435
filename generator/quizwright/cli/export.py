"""`quizwright export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import quizwright
from quizwright.cli import options
from quizwright.cli.progress import progress_bar
from quizwright.cli.wording import counted
from quizwright.lms.formats import FORMATS

if TYPE_CHECKING:
    from quizwright.api.exporting import ExportedBank


@click.command("export")
@click.argument("format", type=click.Choice(list(FORMATS), case_sensitive=False))
@options.picks
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=", ".join(f"{chosen.suffix} for {name}" for name, chosen in FORMATS.items()) + ".",
)
@click.option(
    "--variants", default=20, show_default=True, metavar="N", help="Problems of each template."
)
@click.option("--title", metavar="TEXT", help="Name the top category, the quiz or the deck.")
@click.option(
    "--split-mb", type=float, metavar="MB", help="Moodle: write files no larger than this."
)
@options.seed
@options.style
@options.case
@options.banks
@options.force
@options.jobs
def command(**arguments: Any) -> None:
    """Write a question bank for an LMS, an Anki deck or JSON.

    PICK is a template's name or a tag; none means the whole bank.
    """
    with progress_bar("Exporting") as progress:
        bank = quizwright.export_bank(**arguments, progress=progress)
    click.echo(f"Wrote {_contents(bank)} to {_places(bank.files)}.")
    for number, step in enumerate(bank.import_steps, 1):
        click.echo(f"  {number}. {step}")
    for warning in bank.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if arguments["seed"] is None:
        options.announce_seed(bank.seed)


def _contents(bank: "ExportedBank") -> str:
    problems = f"{counted(bank.problems, 'problem')} of {counted(bank.templates, 'template')}"
    if bank.questions == bank.problems:
        return problems
    return f"{problems}, as {counted(bank.questions, 'question')},"


def _places(files: tuple[Path, ...]) -> str:
    if len(files) <= 3:
        return ", ".join(map(str, files))
    return f"{len(files):,} files: {files[0]}, {files[1]}, ..., {files[-1]}"
