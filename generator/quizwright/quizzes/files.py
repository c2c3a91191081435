"""Reading a teacher's file, within a size limit."""

from pathlib import Path

from quizwright.errors import QuizwrightError, UsageError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            # A pipe reports no size.
            data = stream.read((size or limit) + 1) if size <= limit else b""
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    require_size(max(size, len(data)), limit, str(path))
    return data


def require_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise QuizwrightError(f"{what} is over the limit of {limit / 1e6:,.0f} MB.")


def require_at_most(count: int, limit: int, what: str, path: Path) -> None:
    if count > limit:
        raise QuizwrightError(f"{path} is over the limit of {limit:,} {what}.")


def decode(data: bytes) -> str:
    """By its byte order mark, else as UTF-8, else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
