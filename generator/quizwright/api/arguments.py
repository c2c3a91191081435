"""Arguments that every job takes in the same way."""

import os
from collections.abc import Iterable
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]
Picks: TypeAlias = str | Iterable[str]
Banks: TypeAlias = StrPath | Iterable[StrPath]


def pick_list(picks: Picks) -> list[str]:
    return picks.split() if isinstance(picks, str) else list(picks)


def bank_list(banks: Banks) -> list[StrPath]:
    return [banks] if isinstance(banks, str | os.PathLike) else list(banks)


def seed_or_fresh(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) % 10**9 if seed is None else int(seed)
