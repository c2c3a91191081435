"""Ctrl-C and the other signals that ask a run to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows has no SIGHUP, which says that the terminal was closed.
STOP_SIGNALS = tuple(one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP"))


@contextmanager
def handling_stops(handle: Callable[[int], None]) -> Iterator[None]:
    """A signal that is being ignored, as under nohup, stays ignored."""
    earlier = {}
    if threading.current_thread() is threading.main_thread():
        for number in STOP_SIGNALS:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                earlier[number] = signal.signal(number, lambda number, frame: handle(number))
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For a brief step that must not be left half done. A stop takes effect after it."""
    held: list[int] = []
    try:
        with handling_stops(held.append):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])
