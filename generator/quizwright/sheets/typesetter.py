"""Many documents, typeset in threads while the caller writes the next ones.

Typst runs without Python's lock. Unlike processes, threads start at once on every system, add
little memory, and share all that Typst remembers.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

from quizwright.sheets.typesetting import compile_pdf

# One caller cannot write sources fast enough for more.
_MOST_THREADS = 4
_WAITING_A_THREAD = 4


class Typesetter(ExitStack):
    def __init__(self, jobs: int) -> None:
        super().__init__()
        threads = max(1, min(jobs, _MOST_THREADS))
        self._pool = ThreadPoolExecutor(threads)
        self.callback(self._pool.shutdown, cancel_futures=True)
        self._most_waiting = _WAITING_A_THREAD * threads if threads > 1 else 0
        self._waiting: deque[tuple[Future[bytes], Callable[[bytes], None]]] = deque()

    def add(self, source: str, deliver: Callable[[bytes], None], *, tagged: bool = False) -> None:
        """`deliver` gets the PDF in the caller's thread, in order, by the end of `finish`."""
        self._waiting.append((self._pool.submit(compile_pdf, source, tagged=tagged), deliver))
        self._deliver_all_but(self._most_waiting)

    def finish(self) -> None:
        self._deliver_all_but(0)

    def _deliver_all_but(self, count: int) -> None:
        while len(self._waiting) > count:
            pdf, deliver = self._waiting.popleft()
            deliver(pdf.result())
