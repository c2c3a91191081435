"""Writing many files into a folder, so that a failed run leaves it as it was."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from quizwright.errors import OutputError
from quizwright.interrupts import uninterrupted
from quizwright.output import cannot_write, making_folder, put_in_place

_LOCK, _DRAFTS = ".quizwright.lock", ".quizwright.part"


class Drafts:
    """Files that wait beside their folder until all of them are whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.obsolete: list[Path] = []
        self._waiting: dict[Path, Path] = {}

    def open(self, name: Path) -> IO[bytes]:
        try:
            os.fsencode(name)
        except UnicodeEncodeError:
            raise OutputError(
                f"This locale cannot name a file {name}. Set PYTHONUTF8=1 and run again."
            ) from None
        if (self.folder / name).is_dir():
            raise OutputError(f"Cannot write {self.folder / name}: it is a folder, not a file.")
        draft = self.folder / _DRAFTS / str(len(self._waiting))
        return self._waiting.setdefault(name, draft).open("wb")

    def write(self, name: Path, data: bytes) -> None:
        with self.open(name) as stream:
            stream.write(data)

    @uninterrupted()
    def publish(self) -> None:
        """Last first, so that no sheet is ever out without the record that was drafted after it."""
        for parent in {name.parent for name in self._waiting}:
            (self.folder / parent).mkdir(parents=True, exist_ok=True)
        for path in (*self.obsolete, *(self.folder / name for name in self._waiting)):
            _require_replaceable(path)
        for path in self.obsolete:
            path.unlink()
        for name in reversed(self._waiting):
            put_in_place(self._waiting[name], self.folder / name)


def require_absent(folder: Path, names: Iterable[Path]) -> None:
    for name in names:
        if (folder / name).exists():
            raise OutputError(
                f"{folder / name} already exists. Choose another folder, or use --force."
            )


def _require_replaceable(path: Path) -> None:
    if not os.access(path.parent, os.W_OK):
        raise cannot_write(path, OSError(errno.EACCES, os.strerror(errno.EACCES)))
    with suppress(FileNotFoundError):
        # Changes nothing, but fails on Windows while a viewer or a spreadsheet has the file open.
        path.replace(path)


@contextmanager
def drafts_in(folder: Path) -> Iterator[Drafts]:
    """Holds the folder against other runs. The drafts go into place when the block succeeds."""
    try:
        if folder.exists() and not folder.is_dir():
            raise OutputError(f"Cannot write into {folder}: it is a file, not a folder.")
        with making_folder(folder), FileLock(folder / _LOCK, timeout=0):
            # Those of a run that was killed outright.
            shutil.rmtree(folder / _DRAFTS, ignore_errors=True)
            try:
                (folder / _DRAFTS).mkdir()
                yield (drafts := Drafts(folder))
                drafts.publish()
            finally:
                with uninterrupted(), suppress(OSError):
                    shutil.rmtree(folder / _DRAFTS, ignore_errors=True)
                    (folder / _LOCK).unlink()
    except Timeout:
        raise OutputError(f"Another run is writing {folder}. Wait for it to finish.") from None
    except OSError as error:
        raise cannot_write(error.filename2 or folder, error) from error
