"""Many documents, typeset in threads while the caller writes the next ones.

Typst runs without Python's lock. Unlike processes, threads start at once on every system, add
little memory, and share all that Typst remembers.
"""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import NamedTuple

from quizwright.parallel import available_cores
from quizwright.sheets.typesetting import compile_pdf

# One caller cannot write sources fast enough for more.
_MOST_THREADS = 4
# Tasks in line for each thread. The caller works in bursts, from the one bound to the other,
# which keeps its code in the processor's cache.
_FEWEST_WAITING, _MOST_WAITING = 4, 12


class Document(NamedTuple):
    source: str
    deliver: Callable[[bytes], None]
    """Gets the PDF in the caller's thread, in order, by the end of `finish`."""
    tagged: bool = False


class Typesetter(ExitStack):
    def __init__(self, jobs: int) -> None:
        super().__init__()
        # Given every core, a spare thread fills the moments when Typst waits on its own locks.
        threads = max(1, min(jobs + (jobs >= available_cores() > 1), _MOST_THREADS))
        self._pool = ThreadPoolExecutor(threads)
        self.callback(self._pool.shutdown, cancel_futures=True)
        # With one job, the caller waits for each document instead of taking a second core.
        self._lines = threads if threads > 1 else 0
        self._waiting: deque[tuple[Future[list[bytes]], Sequence[Document]]] = deque()

    def add(self, *documents: Document) -> None:
        """One thread sets them in turn, so that each can reuse the layouts of those before it."""
        self._waiting.append((self._pool.submit(_compile_each, documents), documents))
        if len(self._waiting) > _MOST_WAITING * self._lines:
            self._deliver_all_but(_FEWEST_WAITING * self._lines)

    def finish(self) -> None:
        while self._waiting:
            self._deliver_all_but(max(0, len(self._waiting) - _FEWEST_WAITING))

    def _deliver_all_but(self, count: int) -> None:
        due = [self._waiting.popleft() for _ in range(len(self._waiting) - count)]
        wait([pdfs for pdfs, _ in due])
        for pdfs, documents in due:
            for pdf, document in zip(pdfs.result(), documents, strict=True):
                document.deliver(pdf)


def _compile_each(documents: Sequence[Document]) -> list[bytes]:
    return [compile_pdf(document.source, tagged=document.tagged) for document in documents]
