"""Zip files that are the same for the same content, and are built without holding it in memory."""

import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO

_UNIX = 3
_FASTEST = 1
_CHUNK = 2**20


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.media: dict[str, str] = {}
        """The path of each image or stylesheet so far, by its name."""

    def add(self, path: str, content: str | bytes) -> None:
        # Unlike writestr, open dates every entry 1980.
        with self._archive.open(path, "w") as entry:
            entry.write(content.encode() if isinstance(content, str) else content)

    def add_spooled(self, path: str, spool: IO[bytes], head: str = "", tail: str = "") -> None:
        is_huge = spool.seek(0, 2) > zipfile.ZIP64_LIMIT - _CHUNK
        with self._archive.open(path, "w", force_zip64=is_huge) as entry:
            entry.write(head.encode())
            pour(spool, entry)
            entry.write(tail.encode())

    def add_media(self, files: Mapping[str, bytes], path: str) -> None:
        """Store those that are new. `path` may use a file's `name` or its `number`."""
        for name, content in files.items():
            if name not in self.media:
                self.media[name] = path.format(name=name, number=len(self.media))
                self.add(self.media[name], content)


@contextmanager
def new_package(stream: IO[bytes]) -> Iterator[Package]:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=_FASTEST) as archive:
        yield Package(archive)
        for entry in archive.infolist():
            entry.create_system = _UNIX


def pour(spool: IO[bytes], stream: IO[bytes]) -> None:
    spool.seek(0)
    shutil.copyfileobj(spool, stream, _CHUNK)


def file_elements(paths: Iterable[str]) -> str:
    """How a manifest lists a resource's files."""
    return "".join(f'<file href="{path}"/>' for path in paths)
