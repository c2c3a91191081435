"""Options that several commands share."""

import re
from pathlib import Path

import click

from quizwright.parallel import available_cores

picks = click.argument("picks", nargs=-1, metavar="[PICK]...")
banks = click.option(
    "--bank",
    "banks",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Use your own templates too. A bank is Python code and runs as such.",
)
seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same problems.  [default: a fresh one]",
)
style = click.option(
    "--style",
    type=click.Choice(["steps", "exam"], case_sensitive=False),
    default="steps",
    show_default=True,
    help="Ask every part, or one thing with options A to E.",
)
case = click.option("--case", metavar="NAME", help="Draw only this case; 'list' shows them.")
force = click.option("--force", is_flag=True, help="Replace an existing file.")
formula_sheet = click.option(
    "--formula-sheet", is_flag=True, help="Attach the bank's one-page formula sheet."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 61),
    default=lambda: min(available_cores(), 8),
    metavar="N",
    help="Cores for a large job.  [default: one a core, up to 8]",
)


def as_argument(path: Path) -> str:
    """For a command that the user may copy. Double quotes suit every usual shell."""
    return str(path) if re.fullmatch(r"[\w.:/\\-]+", str(path)) else f'"{path}"'


def announce_seed(seed: int) -> None:
    click.echo(f"Seed {seed}: add --seed {seed} to get the same problems again.", err=True)
