"""What a check finds."""

from typing import NamedTuple


class Flaw(NamedTuple):
    kind: str
    detail: str
    is_fault: bool = True
    """Otherwise it only falls short of the built-in bank's standard."""


class Finding(NamedTuple):
    """One kind of flaw in a template, with its first example."""

    kind: str
    detail: str
    is_fault: bool
    """A fault fails the check; anything else is a note."""
    example: str
    """The ID of a problem that shows it, or else the place in a file."""
    times: int = 1
    """How many of the problems checked show it."""
