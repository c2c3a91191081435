"""Arguments that every job takes in the same way."""

import os
import re
from collections.abc import Iterable
from typing import TypeAlias

from quizwright import limits
from quizwright.errors import UsageError

StrPath: TypeAlias = str | os.PathLike[str]
Picks: TypeAlias = str | Iterable[str]
Banks: TypeAlias = StrPath | Iterable[StrPath]

NOT_TEXT = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def pick_list(picks: Picks) -> list[str]:
    return picks.split() if isinstance(picks, str) else list(picks)


def path_list(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    if abs(int(seed)) >= 10**limits.SEED_DIGITS:
        raise UsageError(f"A seed has at most {limits.SEED_DIGITS} digits.")
    return int(seed)


def clean_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= limits.NAME_LENGTH:
        raise UsageError(f"A title has 1 to {limits.NAME_LENGTH} characters, not {len(title):,}.")
    if odd := NOT_TEXT.search(title):
        raise UsageError(f"The title holds U+{ord(odd[0]):04X}, which is not text. Retype it.")
    return title
