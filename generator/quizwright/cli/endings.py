"""However a run ends, it cleans up first, and says why with no traceback."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from quizwright.interrupts import handling_stops

# Shells report a process that a signal ended as this plus the signal's number.
_SIGNAL_STATUS = 128


@contextmanager
def tidy_ending() -> Iterator[None]:
    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        raise KeyboardInterrupt

    try:
        with handling_stops(stop):
            yield
    except OSError as error:
        _fail(_described(error))
    except MemoryError:
        _fail("There is not enough memory. Ask for less, or close other programs.")
    finally:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            # Nothing is left to clean up while Python shuts down.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        if received:
            # Whatever was raised, since a library may turn an interrupt into an error of its own.
            sys.exit(_SIGNAL_STATUS + received[0])


def _described(error: OSError) -> str:
    place = f"Cannot use {error.filename}" if error.filename else "Cannot go on"
    return f"{place}: {error.strerror or error}."


def _fail(message: str) -> None:
    with suppress(OSError):
        click.echo(f"Error: {message}", err=True)
    if sys.stdout:
        # Python would try again, on its way out, to write what a full disk has refused.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(1)
