"""Worker processes that can be stopped, or can die, at any moment.

ProcessPoolExecutor's workers share one pipe, so it waits forever for one that dies while it sends
a result. Here each has a pipe of its own, which ends when the worker does.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing.connection import wait
from queue import SimpleQueue
from threading import Thread
from typing import Any

from quizwright.errors import QuizwrightError
from quizwright.interrupts import STOP_SIGNALS, uninterrupted

# How long the threads that tend a worker's pipe wait for Python's lock.
_SWITCH_SECONDS = 0.001


class Workers:
    """Batches go to the least busy worker, and their results come back in order."""

    def __init__(self, count: int, start_method: str) -> None:
        self._count = count
        self._context: Any = multiprocessing.get_context(start_method)
        self._processes: list[multiprocessing.Process] = []
        self._owed: dict[Any, deque[int]] = {}
        self._outcomes: dict[int, list[Any] | BaseException] = {}
        self._submitted = self._taken = 0

    @uninterrupted()
    def start(self, function: Callable[[Any], Any], warm_up: Callable[[], object] | None) -> None:
        """Each worker keeps its own copy of `function` from one batch to the next."""
        task = pickle.dumps(function)
        for _ in range(self._count):
            ours, theirs = self._context.Pipe()
            self._owed[ours] = deque()
            with theirs:
                process = self._context.Process(
                    target=_serve, args=(theirs, task, warm_up), daemon=True
                )
                process.start()
            self._processes.append(process)

    def submit(self, items: list[Any]) -> None:
        self._collect(timeout=0)
        pipe = min(self._owed, key=lambda pipe: len(self._owed[pipe]))
        with _reporting_death():
            pipe.send(items)
        self._owed[pipe].append(self._submitted)
        self._submitted += 1

    def top_up(self, batches: deque[list[Any]], each: int) -> None:
        """Submit from the front of `batches` until every worker has `each` to do."""
        self._collect(timeout=0)
        while batches and min(map(len, self._owed.values())) < each:
            self.submit(batches.popleft())

    def results(self, leaving: float = 0) -> Iterator[Any]:
        """Those that are ready, and then more until only `leaving` batches are out."""
        while self._taken in self._outcomes or self._submitted - self._taken > leaving:
            while self._taken not in self._outcomes:
                self._collect(timeout=None)
            outcome = self._outcomes.pop(self._taken)
            self._taken += 1
            if isinstance(outcome, BaseException):
                raise outcome
            yield from outcome

    @uninterrupted()
    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for pipe in self._owed:
            pipe.close()

    def _collect(self, timeout: float | None) -> None:
        ready: list[Any] = wait(self._owed, timeout)
        for pipe in ready:
            with _reporting_death():
                outcome = pipe.recv()
            self._outcomes[self._owed[pipe].popleft()] = outcome


@contextmanager
def _reporting_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise QuizwrightError("A worker process was killed. Try again with --jobs 1.") from None


def _serve(pipe: Any, task: bytes, warm_up: Callable[[], object] | None) -> None:
    for number in STOP_SIGNALS:
        # Ctrl-C is left to the parent, and a forked worker must not keep the parent's handlers.
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Collecting what a fork inherits would copy all of it.
    gc.freeze()
    # With a thread for each direction, neither process waits for the other to read.
    requests, replies = SimpleQueue[bytes](), SimpleQueue[bytes]()
    for ends in ((pipe.recv_bytes, requests.put), (replies.get, pipe.send_bytes)):
        Thread(target=_relay, args=ends, daemon=True).start()
    Thread(target=_exit_with_parent, daemon=True).start()
    if warm_up:
        # A fault here comes up again in the work itself, which reports it.
        with suppress(Exception):
            warm_up()
    function = cache(partial(pickle.loads, task))
    while True:
        replies.put(pickle.dumps(_outcome(function, requests.get())))


def _relay(get: Callable[[], bytes], put: Callable[[bytes], None]) -> None:
    try:
        while True:
            put(get())
    finally:
        os._exit(1)


def _outcome(function: Callable[[], Any], request: bytes) -> list[Any] | BaseException:
    try:
        return list(map(function(), pickle.loads(request)))
    except BaseException as error:
        # A traceback does not pickle.
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
