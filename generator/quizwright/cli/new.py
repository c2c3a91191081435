"""`quizwright new`."""

from pathlib import Path

import click

import quizwright
from quizwright.cli import options


@click.command("new")
@click.argument("name")
@click.option(
    "--bank",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder of your own templates; it is made if need be.",
)
def command(name: str, bank: Path) -> None:
    """Start a template of your own from a small working one."""
    written = quizwright.new_template(name, bank)
    folder = options.as_argument(bank)
    click.echo(
        f"Wrote {written.code} (the numbers),\n"
        f"      {written.text} (the words) and\n"
        f"      {written.answer_keys} (known answers).\n"
        f"Preview it:  quizwright show {name} --bank {folder}\n"
        f"Test it:     quizwright check {name} --bank {folder}"
    )
