"""The command line: a thin layer over the public API, one module a command."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from quizwright.cli.endings import tidy_ending
from quizwright.errors import QuizwrightError, UsageError

# Each command's module holds a `command`, and is imported only when it is needed.
_COMMANDS = {
    "list": "listing",
    "show": "show",
    "practice": "practice",
    "quiz": "quiz",
    "grade": "grade",
    "export": "export",
    "new": "new",
    "check": "check",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except QuizwrightError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizwright")
def cli() -> None:
    """Exam practice problems with exact, certified answers and full solutions."""


def main() -> None:
    # Collections would mostly rescan sympy's modules, and numpy's BLAS threads are never used.
    gc.set_threshold(200_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Typst's threads would wait five times as long for Python's lock between documents.
    sys.setswitchinterval(0.001)
    # Once it has freed one large block, glibc keeps freed memory instead of mapping it anew.
    bytes(30 * 2**20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with tidy_ending():
            cli(prog_name="quizwright")
    finally:
        # Python would otherwise take every module apart, object by object, on its way out.
        gc.freeze()
