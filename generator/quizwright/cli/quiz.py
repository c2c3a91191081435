"""`quizwright quiz`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import quizwright
from quizwright import limits
from quizwright.cli import options
from quizwright.cli.progress import progress_bar
from quizwright.cli.wording import counted

if TYPE_CHECKING:
    from quizwright.api.quizzing import QuizResult

_LISTED_SHEETS = 10


@click.command("quiz")
@click.argument("picks", nargs=-1, metavar="[PICK... | QUIZ.toml]")
@click.option(
    "--versions",
    type=click.IntRange(1, limits.QUIZ_VERSIONS),
    metavar="N",
    help="Versions with a line for the name, in all.",
)
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A version for each student in a CSV, TSV or xlsx file.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The quiz's folder.",
)
@click.option(
    "--format",
    type=click.Choice(["pdf", "tex", "html"], case_sensitive=False),
    help="Of the students' files.  [default: pdf]",
)
@click.option("-n", "--count", type=int, metavar="N", help="Problems.  [default: one a template]")
@click.option("--title", help="The heading.  [default: Quiz]")
@click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="The size of the pages.  [default: letter]",
)
@click.option(
    "--style",
    type=click.Choice(["steps", "exam"], case_sensitive=False),
    help="Ask every part, or one thing with options A to E.  [default: steps]",
)
@click.option("--shuffle", is_flag=True, help="Give each version its own order of problems.")
@options.formula_sheet
@options.case
@options.seed
@click.option(
    "--force", is_flag=True, help="Write existing sheets again. The record and responses stay."
)
@options.jobs
@options.banks
def command(**request: Any) -> None:
    """Print a quiz: a version for each student, with keys.

    PICK is a template's name or a tag. Running again into the same DIR only adds students and
    restores missing files.
    """
    with progress_bar("Typesetting") as progress:
        result = quizwright.write_quiz(**request, progress=progress)
    is_new = result.added == result.versions
    if is_new and request["seed"] is None:
        options.announce_seed(result.seed)
    for note in result.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo("\n".join(_first_run(result) if is_new else _later_run(result)))


def _first_run(result: "QuizResult") -> list[str]:
    folder = result.folder
    return [
        f"Wrote {counted(len(result.versions), 'version')} to {folder / 'students'}.",
        f"Print {folder / 'print.pdf'}. Keys and solutions are in {folder / 'staff'}.",
        f"Afterwards, fill in {result.responses} and run: "
        f"quizwright grade {options.as_argument(folder)}",
    ]


def _later_run(result: "QuizResult") -> list[str]:
    added, sheets = len(result.added), result.sheets
    lines = [
        f"Kept {counted(len(result.versions) - added, 'version')} in {result.folder} "
        f"and added {added:,}. Wrote {counted(len(sheets), 'sheet')}."
    ]
    if len(sheets) <= _LISTED_SHEETS:
        lines += [f"  {sheet}" for sheet in sheets]
    if result.responses:
        lines.append(f"The blank rows are in {result.responses}.")
    return lines
