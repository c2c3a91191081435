"""Files that appear whole or not at all, and never replace another by accident."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from quizwright.errors import OutputError


def free_name(path: Path) -> Path:
    """`practice.html`, or else the first of `practice-2.html` and so on that is not taken."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def new_file(path: Path, *, force: bool = False) -> Iterator[IO[bytes]]:
    """Open a draft that becomes `path` when the block succeeds. A bad path fails on entry."""
    try:
        if path.exists() and not path.is_file():
            raise OutputError(f"Cannot write {path}: it is a folder or a device, not a file.")
        if path.exists() and not force:
            raise FileExistsError
        target = path.resolve()
        draft = target.with_name(f".quizwright-{os.urandom(6).hex()}.part")
        stream = draft.open("xb")
        try:
            with stream:
                yield stream
            if not force:
                # Claims the name, so that of two runs at once only one wins.
                target.touch(exist_ok=False)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise OutputError(f"{path} already exists. Choose another name, or use --force.") from None
    except OSError as error:
        cause = error.strerror if path.parent.exists() else f"there is no folder {path.parent}"
        raise OutputError(f"Cannot write {path}: {cause}.") from error
