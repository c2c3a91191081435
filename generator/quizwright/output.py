"""Files that appear whole or not at all, and never replace another by accident."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from quizwright.errors import OutputError
from quizwright.interrupts import uninterrupted

_ADVICE = {
    errno.ENOSPC: " Make room there and in the temporary folder.",
    errno.EACCES: " Choose another place, or close the program that has it open.",
}


class NameTakenError(OutputError):
    """The file exists, and was not to be replaced."""


def numbered(path: Path, number: int) -> Path:
    """`practice.html`, `practice-2.html` and so on."""
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")


def free_name(path: Path) -> Path:
    return next(name for n in count(1) if not os.path.lexists(name := numbered(path, n)))


def write_under_free_name(path: Path, data: bytes) -> Path:
    """Moves on to the next name if another run takes this one first."""
    while True:
        with suppress(NameTakenError):
            with new_file(name := free_name(path)) as stream:
                stream.write(data)
            return name


@contextmanager
def new_file(path: Path, *, force: bool = False) -> Iterator[IO[bytes]]:
    """Open a draft that becomes `path` when the block succeeds. A bad path fails on entry."""
    try:
        if path.exists() and not path.is_file():
            raise OutputError(f"Cannot write {path}: it is a folder or a device, not a file.")
        if path.exists() and not force:
            raise FileExistsError
        if not path.parent.is_dir():
            raise OutputError(f"Cannot write {path}: there is no folder {path.parent}.")
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".quizwright-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
            _publish(draft, target, force)
        finally:
            with suppress(OSError):
                draft.unlink()
    except FileExistsError:
        message = f"{path} already exists. Choose another name, or use --force."
        raise NameTakenError(message) from None
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """Make the folder and its parents. Those of them that the block leaves empty go again."""
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for path in missing:
            with suppress(OSError):
                path.rmdir()


def cannot_write(path: object, error: OSError) -> OutputError:
    return OutputError(f"Cannot write {path}: {error.strerror}.{_ADVICE.get(error.errno or 0, '')}")


def put_in_place(draft: Path, target: Path) -> None:
    """A file that was made private stays so."""
    with suppress(OSError):
        draft.chmod(target.stat().st_mode & 0o777)
    draft.replace(target)


def _publish(draft: Path, target: Path, force: bool) -> None:
    with uninterrupted():
        if not force:
            # Claims the name, so that of two runs at once only one wins.
            target.touch(exist_ok=False)
        try:
            put_in_place(draft, target)
        except OSError:
            if not force:
                target.unlink()
            raise
