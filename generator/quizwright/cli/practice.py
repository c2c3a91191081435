"""`quizwright practice`."""

from pathlib import Path
from typing import Any

import click

import quizwright
from quizwright.cli import options
from quizwright.cli.wording import counted

_HOW_TO_OPEN = {
    ".pdf": "Open it in a PDF reader: double-click it, or add --open next time.",
    ".tex": "Edit it as you like, then run pdflatex on it twice.",
}
_IN_A_BROWSER = "Open it in a browser: double-click it, or add --open next time."

open_it = click.option("--open", "open_it", is_flag=True, help="Open the file when it is written.")


def hand_over(path: Path, open_it: bool) -> None:
    """Open the file, or say how to."""
    if not open_it:
        click.echo(_HOW_TO_OPEN.get(path.suffix.lower(), _IN_A_BROWSER))
    elif click.launch(str(path.resolve())):
        click.echo(f"No program here opens it. The file is {path.resolve()}.", err=True)


@click.command("practice")
@options.picks
@click.option(
    "-n", "--count", default=10, show_default=True, metavar="N", help="How many problems."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A name ending in .html, .pdf or .tex.  [default: practice.html]",
)
@click.option("--title", default="Practice problems", show_default=True, help="The heading.")
@click.option("--questions-only", is_flag=True, help="Leave out hints, answers and solutions.")
@click.option("--solutions-only", is_flag=True, help="Only the answers and solutions.")
@click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    default="letter",
    show_default=True,
    help="The size of printed pages.",
)
@options.formula_sheet
@options.style
@options.case
@options.seed
@open_it
@options.force
@options.banks
@options.jobs
def command(questions_only: bool, solutions_only: bool, open_it: bool, **request: Any) -> None:
    """Write a practice set with hints, answers and full solutions.

    PICK is a template's name or a tag; with none, the set is drawn from the whole bank.
    """
    if questions_only and solutions_only:
        raise click.UsageError("Give --questions-only or --solutions-only, not both.")
    if questions_only or solutions_only:
        request["only"] = "questions" if questions_only else "solutions"
    result = quizwright.write_practice(**request)
    if request["seed"] is None:
        options.announce_seed(result.seed)
    click.echo(f"Wrote {counted(len(result.problems), 'problem')} to {result.path}.")
    hand_over(result.path, open_it)
