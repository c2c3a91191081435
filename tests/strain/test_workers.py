import math
import multiprocessing
import operator
import os
import subprocess
import sys
import time

import pytest

from quizwright import parallel
from quizwright.errors import QuizwrightError
from quizwright.parallel import map_beside, ordered_map

SPAWN = multiprocessing.get_context("spawn")
# The pipe fills and the worker dies part-way through its result, while the parent is frozen.
DYING_MID_RESULT = """
import os, signal, threading
from quizwright import parallel

def die():
    os.kill(os.getppid(), signal.SIGCONT)
    os._exit(1)

def work(item):
    os.kill(os.getppid(), signal.SIGSTOP)
    threading.Timer(0.3, die).start()
    return bytes(5_000_000)

parallel._start_method = lambda: "fork"
list(parallel.ordered_map(work, [0], 2))
"""
KILLED_PARENT = """
import os, time
from quizwright.parallel import ordered_map
results = ordered_map(time.sleep, [0, 600, 600], 2)
next(results)
os._exit(0)
"""


@pytest.fixture(autouse=True)
def spawning(monkeypatch):
    monkeypatch.setattr(parallel, "_start_method", lambda: "spawn")
    yield
    assert not multiprocessing.active_children()


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)


def test_results_keep_their_order_and_errors_their_type():
    assert list(ordered_map(abs, range(0, -50, -1), 2)) == list(range(50))
    assert list(map_beside(abs, range(0, -50, -1), 2, 3, int)) == list(range(50))
    with pytest.raises(ValueError):
        list(ordered_map(math.sqrt, [4, -1], 2))


def test_the_caller_finishes_what_its_helper_has_not_reached():
    workers = list(map_beside(operator.call, [os.getpid] * 300, 1, 3, int))
    assert len(workers) == 300 and workers[0] != workers[-1] == os.getpid()


def test_a_dead_worker_is_an_error():
    with pytest.raises(QuizwrightError, match="worker process was killed"):
        list(ordered_map(os._exit, [1], 2))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_worker_that_dies_while_sending_does_not_hang_the_run():
    assert b"worker process was killed" in python(DYING_MID_RESULT).stderr


def test_stopping_does_not_wait_for_busy_workers():
    results = ordered_map(time.sleep, [0, 600, 600], 2)
    next(results)
    results.close()


def test_workers_do_not_outlive_their_parent():
    # A surviving worker would hold the output open until the timeout.
    assert python(KILLED_PARENT).returncode == 0


@pytest.mark.parametrize(
    "command", ["export canvas rescale --variants 70 -o out.zip", "practice rescale -o out.html"]
)
def test_spawned_workers_write_the_same_bytes(run, contents, monkeypatch, command):
    run(*command.split(), "--seed", 1, "--jobs", 1)
    alone, starts = contents(), []
    monkeypatch.setattr(parallel, "_LEAST_SECONDS", {"spawn": 1e-9})
    monkeypatch.setattr(multiprocessing, "get_context", lambda how: starts.append(how) or SPAWN)
    run(*command.split(), "--seed", 1, "--jobs", 2, "--force")
    assert starts and contents() == alone
