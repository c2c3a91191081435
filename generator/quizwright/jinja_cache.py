"""Keeping Jinja's compiled templates between runs, as Python keeps its own bytecode.

Compiling a text costs as much as drawing thirty problems. The cache is only ever a shortcut:
whatever is wrong with it, the text is compiled afresh.
"""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from quizwright.errors import OutputError
from quizwright.output import new_file


def bytecode_cache() -> jinja2.BytecodeCache | None:
    """Jinja keeps it in a temporary folder that only this user can reach, or refuses."""
    try:
        return _Cache(pattern="quizwright-%s.cache")
    except (OSError, RuntimeError):
        return None


class _Cache(jinja2.FileSystemBytecodeCache):
    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        # One file for each name, wherever its bank is, so that the folder stays small.
        return super().get_bucket(environment, name, None, ascii((_compiler(), filename, source)))

    def load_bytecode(self, bucket: Bucket) -> None:
        # zlib's checksum catches damage that would otherwise load as different code.
        with suppress(OSError, zlib.error):
            bucket.bytecode_from_string(zlib.decompress(self._path(bucket).read_bytes()))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, OutputError), new_file(self._path(bucket), force=True) as stream:
            stream.write(zlib.compress(bucket.bytecode_to_string(), level=1))

    def _path(self, bucket: Bucket) -> Path:
        return Path(self.directory, self.pattern % bucket.key)


@cache
def _compiler() -> str:
    """Jinja runs our filters on constants as it compiles, so our code is part of the compiler."""
    package = Path(__file__).parent
    files = [Path(jinja2.__file__), *package.glob("*.py"), *package.glob("*/*.py")]
    return ascii(sorted((stat.st_mtime_ns, stat.st_size) for stat in map(Path.stat, files)))
