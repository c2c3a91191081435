"""Running whole processes in empty folders, for their wall time and their peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

# Sampling takes time from a job that uses every core, so it slows down as a run goes on.
_FIRST_GAP, _LONGEST_GAP = 0.04, 0.25
_MOST_RUNS, _REPEAT_FOR_SECONDS = 7, 12
_MOST_TURNS, _TURNS_FOR_SECONDS, _LONGEST_TURN = 21, 40, 15
# Installed packages have their bytecode, so a checkout must be allowed to write its own.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
_ENVIRONMENT["R_ENABLE_JIT"] = "0"

Prepare = Callable[[Path], object]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def quizwright(arguments: str) -> list[str]:
    return [sys.executable, "-m", "quizwright", *arguments.split()]


def python(call: str) -> list[str]:
    return [sys.executable, "-c", f"import quizwright; quizwright.{call}"]


def measure(
    command: Sequence[str], prepare: Prepare | None = None, most_runs: int = _MOST_RUNS
) -> Cost:
    """From as many runs as fit in a few seconds."""
    costs: list[Cost] = []
    while len(costs) < most_runs and sum(cost.seconds for cost in costs) < _REPEAT_FOR_SECONDS:
        _run_afresh(command, costs, prepare)
    return _typical(costs)


def measure_in_turns(
    ours: Sequence[str], theirs: Sequence[str], prepare: Prepare
) -> tuple[Cost, Cost]:
    """A machine's speed drifts, so the two alternate, and a long run of theirs is paused."""
    our_costs: list[Cost] = []
    their_costs: list[Cost] = []

    def our_turn() -> None:
        _run_afresh(ours, our_costs)

    our_turn()
    while (
        len(their_costs) < _MOST_TURNS and sum(c.seconds for c in their_costs) < _TURNS_FOR_SECONDS
    ):
        _run_afresh(theirs, their_costs, prepare, our_turn)
        our_turn()
    return _typical(our_costs), _typical(their_costs)


def run(
    command: Sequence[str],
    folder: Path,
    *,
    watch_memory: bool = True,
    interlude: Callable[[], None] | None = None,
) -> Cost:
    """The process and its clock stop for an `interlude` every few seconds."""
    started = time.perf_counter()
    process = psutil.Popen(
        command, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    with _watching(process, watch_memory) as samples:
        while True:
            try:
                _, errors = process.communicate(timeout=interlude and _LONGEST_TURN)
                break
            except subprocess.TimeoutExpired:
                started += _paused(process, interlude)
        seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode(errors='replace')}")
    return Cost(seconds, max(samples) / 1e6)


def _run_afresh(
    command: Sequence[str],
    costs: list[Cost],
    prepare: Prepare | None = None,
    interlude: Callable[[], None] | None = None,
) -> None:
    """Only a command's first run has its memory watched."""
    with tempfile.TemporaryDirectory() as folder:
        if prepare:
            prepare(Path(folder))
        costs.append(run(command, Path(folder), watch_memory=not costs, interlude=interlude))


def _typical(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def _paused(process: psutil.Process, interlude: Callable[[], None]) -> float:
    """The seconds for which the process and its children stood still."""
    process.suspend()
    family = [process, *process.children(recursive=True)]
    _tell(family, psutil.Process.suspend)
    started = time.perf_counter()
    try:
        interlude()
    finally:
        _tell(family, psutil.Process.resume)
    return time.perf_counter() - started


def _tell(family: list[psutil.Process], order: Callable[[psutil.Process], None]) -> None:
    for member in family:
        with suppress(psutil.NoSuchProcess):
            order(member)


@contextmanager
def _watching(process: psutil.Process, is_wanted: bool) -> Iterator[list[int]]:
    """Resident memory summed over the process and its children; shared pages count in each."""
    ended, samples = threading.Event(), [0]

    def sample() -> None:
        while not ended.wait(min(_FIRST_GAP * 1.1 ** min(len(samples), 50), _LONGEST_GAP)):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family))

    if is_wanted:
        threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        ended.set()


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def header(*titles: str) -> str:
    return f"{row(*titles)}\n|{'---|' * len(titles)}"
