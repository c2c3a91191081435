"""Running one whole process in an empty folder, for its wall time and its peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

# Sampling takes time from a job that uses every core, so it slows down as a run goes on.
_FIRST_GAP, _LONGEST_GAP = 0.04, 0.25
_MOST_RUNS = 7
_REPEAT_FOR_SECONDS = 12
# Installed packages have their bytecode, so a checkout must be allowed to write its own.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
_ENVIRONMENT["R_ENABLE_JIT"] = "0"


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
    command: Sequence[str],
    prepare: Callable[[Path], object] = lambda folder: None,
    most_runs: int = _MOST_RUNS,
) -> Cost:
    return typical(repeat(command, prepare, most_runs))


def repeat(
    command: Sequence[str],
    prepare: Callable[[Path], object] = lambda folder: None,
    most_runs: int = _MOST_RUNS,
) -> list[Cost]:
    """As many runs as fit in a few seconds. Only the first has its memory watched."""
    costs: list[Cost] = []
    while len(costs) < most_runs and sum(cost.seconds for cost in costs) < _REPEAT_FOR_SECONDS:
        with tempfile.TemporaryDirectory() as folder:
            prepare(Path(folder))
            costs.append(run(command, Path(folder), watch_memory=not costs))
    return costs


def typical(costs: Sequence[Cost]) -> Cost:
    """The median time and the highest memory."""
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def run(command: Sequence[str], folder: Path, *, watch_memory: bool = True) -> Cost:
    started = time.perf_counter()
    process = psutil.Popen(
        command, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    ended, samples = threading.Event(), [0]
    if not watch_memory:
        ended.set()
    sampler = threading.Thread(target=_sample_memory, args=(process, ended, samples))
    sampler.start()
    _, errors = process.communicate()
    seconds = time.perf_counter() - started
    ended.set()
    sampler.join()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode(errors='replace')}")
    return Cost(seconds, max(samples) / 1e6)


def _sample_memory(process: psutil.Process, ended: threading.Event, samples: list[int]) -> None:
    """Resident memory summed over the process and its children; shared pages count in each."""
    while not ended.wait(min(_FIRST_GAP * 1.1 ** min(len(samples), 50), _LONGEST_GAP)):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            samples.append(sum(member.memory_info().rss for member in family))


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def header(*titles: str) -> str:
    return f"{row(*titles)}\n|{'---|' * len(titles)}"
