"""Worker processes that can be stopped, or can die, at any moment.

ProcessPoolExecutor's workers share one pipe, so it waits forever for one that dies while it sends
a result. Here each has a pipe of its own, which ends when the worker does.
"""

import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from threading import Thread
from typing import Any

from quizwright.errors import QuizwrightError
from quizwright.interrupts import STOP_SIGNALS, uninterrupted


class Workers:
    def __init__(self, count: int, start_method: str) -> None:
        self._count = count
        self._context: Any = multiprocessing.get_context(start_method)
        self._processes: list[multiprocessing.Process] = []
        self._idle_pipes: SimpleQueue[Any] = SimpleQueue()
        self._callers = ThreadPoolExecutor(count)

    @uninterrupted()
    def start(self) -> None:
        for _ in range(self._count):
            ours, theirs = self._context.Pipe()
            self._idle_pipes.put(ours)
            with theirs:
                process = self._context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            self._processes.append(process)

    def submit(self, function: Callable[[Any], Any], items: list[Any]) -> Future[list[Any]]:
        return self._callers.submit(self._call, function, items)

    @uninterrupted()
    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        self._callers.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()
        while not self._idle_pipes.empty():
            self._idle_pipes.get().close()

    def _call(self, function: Callable[[Any], Any], items: list[Any]) -> list[Any]:
        pipe = self._idle_pipes.get()
        try:
            pipe.send((function, items))
            outcome: list[Any] | BaseException = pipe.recv()
        except (EOFError, OSError):
            raise QuizwrightError("A worker process was killed. Try again with --jobs 1.") from None
        finally:
            self._idle_pipes.put(pipe)
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome


def _serve(pipe: Any) -> None:
    for number in STOP_SIGNALS:
        # Ctrl-C is left to the parent, and a forked worker must not keep the parent's handlers.
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))
    except (EOFError, OSError):
        return


def _outcome(request: bytes) -> list[Any] | BaseException:
    try:
        function, items = pickle.loads(request)
        return list(map(function, items))
    except BaseException as error:
        # A traceback does not pickle.
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
