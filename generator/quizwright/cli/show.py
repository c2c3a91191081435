"""`quizwright show`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

import quizwright
from quizwright.api.arguments import seed_or_fresh
from quizwright.cli import options

if TYPE_CHECKING:
    from quizwright.model import Style


def _read_pins(ctx: click.Context, param: click.Parameter, pins: tuple[str, ...]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for pin in pins:
        name, equals, value = (piece.strip() for piece in pin.partition("="))
        if not (name and equals and value):
            raise click.BadParameter(f"write NAME=VALUE, such as lam=0.5, not '{pin}'.")
        if inputs.setdefault(name, value) != value:
            raise click.BadParameter(f"'{name}' is set twice.")
    return inputs


@click.command("show")
@click.argument("target", metavar="TEMPLATE|ID")
@click.option(
    "--set",
    "inputs",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_pins,
    help="Pin an input, such as lam=0.5 or beta=0.2,-0.5.",
)
@options.seed
@options.style
@options.case
@options.as_json
@options.banks
def command(
    target: str,
    inputs: dict[str, str],
    seed: int | None,
    style: "Style",
    case: str | None,
    as_json: bool,
    banks: tuple[Path, ...],
) -> None:
    """Show one problem with its solution."""
    from quizwright.problem_json import encode_problem, write_problems

    used_seed = seed_or_fresh(seed)
    problem = quizwright.show(target, inputs, seed=used_seed, style=style, case=case, banks=banks)
    if as_json:
        write_problems([encode_problem(problem)], sys.stdout.buffer)
    else:
        click.echo(f"{problem.id}\n\n{problem.question}\n")
        for part in problem.parts:
            click.echo(f"{part.prompt}\n")
            for option in getattr(part, "options", ()):
                click.echo(f"  - {option.text}")
        click.echo(f"\nHint: {problem.hint}\n\n{problem.solution}")
    if seed is None and problem.template == target.lower():
        options.announce_seed(used_seed)
