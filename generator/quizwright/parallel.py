"""An ordered, streaming map over worker processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from quizwright.errors import QuizwrightError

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
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    remaining = iter(items)
    pending: deque[Future[list[Result]]] = deque()
    pool = ProcessPoolExecutor(workers, get_context(_start_method()), initializer=_follow_parent)
    try:
        while chunk := list(islice(remaining, batch)):
            pending.append(pool.submit(_run_batch, function, chunk))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise QuizwrightError("A worker process was killed. Try again with --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_method() -> str:
    """A fork starts at once, but deadlocks if a library (Typst is one) has threads running."""
    return "fork" if len(list(Path("/proc/self/task").glob("*"))) == 1 else "spawn"


def _run_batch(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
