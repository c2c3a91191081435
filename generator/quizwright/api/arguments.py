"""Arguments that every job takes in the same way."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from quizwright import limits
from quizwright.errors import UsageError

StrPath: TypeAlias = str | os.PathLike[str]
Picks: TypeAlias = str | Iterable[str]
Banks: TypeAlias = StrPath | Iterable[StrPath]


def pick_list(picks: Picks) -> list[str]:
    return picks.split() if isinstance(picks, str) else list(picks)


def bank_list(banks: Banks) -> list[StrPath]:
    return [banks] if isinstance(banks, str | os.PathLike) else list(banks)


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    if abs(int(seed)) >= 10**limits.SEED_DIGITS:
        raise UsageError(f"A seed has at most {limits.SEED_DIGITS} digits.")
    return int(seed)
