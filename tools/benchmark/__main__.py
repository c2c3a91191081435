"""Time whole processes and their peak memory, as ratios within one run.

python run.py python tools/benchmark [SECTION]... [--quick] [--peer-files DIR]
"""

import os
import platform
from pathlib import Path

import click

import largest
import peer
import scaling
import template_costs

SECTIONS = ("peer", "budget", "largest", "scaling", "templates")


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--quick", is_flag=True, help="Leave out the jobs that take the peer minutes.")
@click.option(
    "--peer-files",
    type=click.Path(path_type=Path, resolve_path=True),
    default=Path(__file__).resolve().parents[3] / "shared" / "peer",
    help="The folder of the R/exams exercises.  [default: ../shared/peer]",
)
def main(sections: tuple[str, ...], quick: bool, peer_files: Path) -> None:
    """Print Markdown tables: beside R/exams, the page's budget, largest jobs, growth, templates."""
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, Python {platform.python_version()}")
    reports = {
        "peer": lambda: peer.report(peer_files, quick),
        "budget": lambda: peer.page_budget(peer_files),
        "largest": largest.report,
        "scaling": scaling.report,
        "templates": template_costs.report,
    }
    for section in sections or SECTIONS:
        print()
        for line in reports[section]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
