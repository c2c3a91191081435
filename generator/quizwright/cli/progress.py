"""A progress bar on standard error, for the API's `progress(done, total)` callbacks."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

# A job that ends sooner than this needs no bar.
_QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    started = time.monotonic()
    bar, is_watched = None, bool(sys.stderr) and sys.stderr.isatty()
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and is_watched and time.monotonic() - started > _QUIET_SECONDS:
                bar = stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
            if bar is not None and (done == total or 200 * (done - bar.pos) >= total):
                bar.update(done - bar.pos)

        yield report
