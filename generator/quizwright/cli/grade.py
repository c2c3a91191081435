"""`quizwright grade`."""

from pathlib import Path
from typing import Any

import click

import quizwright
from quizwright.cli import options
from quizwright.cli.progress import progress_bar
from quizwright.cli.wording import counted


@click.command("grade")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("responses", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the results go.  [default: DIR/grades]",
)
@options.force
@options.jobs
@options.banks
def command(banks: tuple[Path, ...], **request: Any) -> None:
    """Mark a quiz: a gradebook, feedback and a class report.

    DIR is the folder that 'quiz' wrote; its record is all that marking needs, so no bank is run.
    RESPONSES are CSV, TSV or xlsx files, by default the forms in DIR/staff.
    """
    with progress_bar("Marking") as progress:
        result = quizwright.grade_quiz(**request, progress=progress)
    for note in result.notes:
        click.echo(f"Note: {note}", err=True)
    marked = sum(score.total is not None for score in result.scores)
    click.echo(f"Marked {counted(marked, 'student')}. The gradebook is {result.gradebook}.")
    click.echo(f"The class report is {result.report}, and feedback is in {result.feedback}.")
