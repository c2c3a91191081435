"""The formats that `export` writes. Each is one module, imported only when it is chosen."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from quizwright.errors import require_choice

if TYPE_CHECKING:
    from quizwright.lms.bank import Bank
    from quizwright.model import Problem

MEGABYTE = 1_000_000


class Writer(Protocol):
    def render(self, problem: "Problem") -> Any:
        """All that one problem alone decides. It runs in a worker, so the result must pickle."""

    def write(
        self, bank: "Bank", rendered: Iterator[Any], next_file: Callable[[], IO[bytes]]
    ) -> int:
        """Stream the results of `render` to one or more files, and count the questions."""


class Format(NamedTuple):
    module: str
    suffix: str
    import_steps: tuple[str, ...]
    upload_limit: int | None = None
    """The bytes that a site usually accepts, for a format that can be split to fit."""

    def writer(self) -> Writer:
        return cast(Writer, import_module(f"quizwright.lms.{self.module}"))


FORMATS = {
    "moodle": Format(
        "moodle",
        ".xml",
        (
            "In your course's question bank, choose Import and 'Moodle XML format'.",
            "Upload each file once: a second import adds copies.",
            "In a quiz, choose Add > a random question, and pick a template's category.",
        ),
        upload_limit=2 * MEGABYTE,
    ),
    "canvas": Format(
        "canvas",
        ".zip",
        (
            "In your course, choose Settings > Import Course Content > 'QTI .zip file'.",
            "Upload the file as it is, without unzipping it.",
            "Open Quizzes, preview the new quiz and publish it.",
        ),
    ),
    "qti21": Format(
        "qti21",
        ".zip",
        (
            "In your platform, import the file as a QTI 2.1 test or content package.",
            "Preview the test: it draws one variant from each section.",
        ),
    ),
    "anki": Format(
        "anki",
        ".apkg",
        (
            "In Anki, choose File > Import and pick the file.",
            "To update these cards later, export with the same --seed and import again.",
        ),
    ),
    "json": Format("json_bank", ".json", ()),
}


def format_named(name: str) -> Format:
    require_choice("format", name.lower(), FORMATS)
    return FORMATS[name.lower()]
