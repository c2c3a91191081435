"""An ordered, streaming map over worker processes."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# A worker that would get less work than this costs more to start than it saves.
_LEAST_SECONDS = {"fork": 0.1, "spawn": 0.5}


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def workers_for(seconds: float, jobs: int) -> int:
    """How many of `jobs` processes pay, for work that would take one about this long."""
    return max(1, min(jobs, int(seconds / _LEAST_SECONDS[_start_method()])))


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int, batch: int = 1
) -> Generator[Result, None, None]:
    """Like `map`, with few batches in flight, so that memory does not grow with the job.

    `function`, the items and the results must pickle.
    """
    if workers <= 1:
        yield from map(function, items)
        return
    from concurrent.futures import Future

    from quizwright.workers import Workers

    remaining = iter(items)
    pending: deque[Future[list[Result]]] = deque()
    pool = Workers(workers, _start_method())
    try:
        pool.start()
        while chunk := list(islice(remaining, batch)):
            pending.append(pool.submit(function, chunk))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.stop()


def _start_method() -> str:
    """A fork starts at once, but deadlocks if a library (Typst is one) has threads running."""
    return "fork" if len(list(Path("/proc/self/task").glob("*"))) == 1 else "spawn"
