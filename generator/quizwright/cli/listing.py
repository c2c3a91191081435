"""`quizwright list`."""

import json
import textwrap
from itertools import groupby
from pathlib import Path

import click

import quizwright
from quizwright.cli import options


@click.command("list")
@options.picks
@options.as_json
@options.banks
def command(picks: tuple[str, ...], as_json: bool, banks: tuple[Path, ...]) -> None:
    """List the templates by topic, with their tags and cases.

    PICK is a template's name or a tag.
    """
    templates = quizwright.list_templates(picks, banks=banks)
    if as_json:
        click.echo(json.dumps([t._asdict() for t in templates], indent=1, ensure_ascii=False))
        return
    width = max(len(template.name) for template in templates)
    indent = " " * (width + 4)
    for topic, members in groupby(templates, lambda template: template.topic):
        click.secho(topic, bold=True)
        for template in members:
            click.echo(f"  {click.style(template.name.ljust(width), fg='cyan')}  {template.title}")
            for label, names in (("tags", template.tags), ("cases", template.cases)):
                if len(names) > (label == "cases"):
                    line = f"{label}: {', '.join(names)}"
                    lines = textwrap.wrap(line, max(40, 96 - width), break_on_hyphens=False)
                    click.secho(indent + f"\n{indent}  ".join(lines), dim=True)
        click.echo()
