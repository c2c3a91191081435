"""`quizwright show`."""

import io
import shutil
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import quizwright
from quizwright.api.arguments import seed_or_fresh
from quizwright.cli import options, practice

if TYPE_CHECKING:
    from quizwright.model import Problem, Style

_NARROWEST, _WIDEST = 40, 88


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
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a page instead: a name ending in .html, .pdf or .tex.",
)
@options.seed
@options.style
@options.case
@options.as_json
@practice.open_it
@options.force
@options.banks
def command(
    target: str,
    inputs: dict[str, str],
    output: Path | None,
    seed: int | None,
    style: "Style",
    case: str | None,
    as_json: bool,
    open_it: bool,
    force: bool,
    banks: tuple[Path, ...],
) -> None:
    """Show one problem with its solution.

    Give a template's name to draw a problem, or the ID printed beside one to see it again.
    """
    from quizwright.api.drawing import was_drawn
    from quizwright.api.practice import write_problem

    if output and as_json:
        raise click.UsageError("Give --json or -o, not both.")
    if open_it and not output:
        raise click.UsageError("--open needs a file to open: add -o FILE.")
    used_seed = seed_or_fresh(seed)
    problem = quizwright.show(target, inputs, seed=used_seed, style=style, case=case, banks=banks)
    if output:
        click.echo(f"Wrote {write_problem(problem, output, force=force)}.")
        practice.hand_over(output, open_it)
    else:
        _print(problem, as_json)
    is_from_id = problem.template != target.strip().lower()
    if seed is None and not is_from_id and was_drawn(problem, inputs, banks):
        options.announce_seed(used_seed)


def _print(problem: "Problem", as_json: bool) -> None:
    from quizwright.problem_json import encode_problem, write_problems
    from quizwright.sheets.terminal import render_text

    if as_json:
        write_problems([encode_problem(problem)], stream := io.BytesIO())
        click.echo(stream.getvalue(), nl=False)
    else:
        width = max(_NARROWEST, min(shutil.get_terminal_size().columns - 1, _WIDEST))
        click.echo(render_text(problem, width, partial(click.style, fg="cyan", bold=True)))
