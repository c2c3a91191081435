"""An ordered, streaming map over worker processes."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from quizwright.workers import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

# A worker that would get less work than this costs more to start than it saves.
_LEAST_SECONDS = {"fork": 0.1, "spawn": 0.5}
_ITEMS_A_WORKER = 3
# Enough to keep a helper busy while the caller makes more, and at the end no more than it needs.
_BATCHES_A_HELPER, _LAST_BATCHES_A_HELPER = 5, 2
_FIRST_BATCH = 3


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def workers_for(seconds: float, jobs: int) -> int:
    """How many of `jobs` processes pay, for work that would take one about this long."""
    return max(1, min(jobs, int(seconds / _LEAST_SECONDS[_start_method()])))


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """The first few are smaller, so that whatever waits for them starts soon."""
    remaining, length = iter(items), min(size, _FIRST_BATCH)
    while batch := list(islice(remaining, length)):
        yield batch
        length = min(size, 2 * length)


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Generator[Result, None, None]:
    """Like `map`, with few items in flight, so that memory does not grow with the job.

    `function`, the items and the results must pickle. Each worker has one copy of `function`,
    and meets its share of the items in order.
    """
    if workers < 2:
        yield from map(function, items)
        return
    with _pool(workers, function) as pool:
        for item in items:
            pool.submit([item])
            yield from pool.results(leaving=_ITEMS_A_WORKER * workers)
        yield from pool.results()


def map_beside(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    helpers: int,
    batch: int,
    warm_up: Callable[[], object],
) -> Generator[Result, None, None]:
    """Like `ordered_map`, for items that take the caller about as long to make.

    The helpers start before the first item is asked for, and the caller never waits for them.
    Once it has made the last item, it works back from there to meet them.
    """
    if not helpers:
        yield from map(function, items)
        return
    backlog, own = deque[list[Item]](), deque[Result]()
    with _pool(helpers, function, warm_up) as pool:
        for made in in_batches(items, batch):
            backlog.append(made)
            pool.top_up(backlog, _BATCHES_A_HELPER)
            yield from pool.results(leaving=inf)
        while backlog:
            own.extendleft(map(function, reversed(backlog.pop())))
            pool.top_up(backlog, _LAST_BATCHES_A_HELPER)
        yield from pool.results()
    yield from own


@contextmanager
def _pool(
    count: int, function: Callable[[Any], Any], warm_up: Callable[[], object] | None = None
) -> Iterator["Workers"]:
    from quizwright.workers import Workers

    pool = Workers(count, _start_method())
    try:
        pool.start(function, warm_up)
        yield pool
    finally:
        pool.stop()


def _start_method() -> str:
    """A fork starts at once, but deadlocks if a library (Typst is one) has threads running."""
    return "fork" if len(list(Path("/proc/self/task").glob("*"))) == 1 else "spawn"
