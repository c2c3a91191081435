"""Problem IDs: `rescale-7k3f9q2m4x` is a template, a stream number, a style and a check."""

import re
from hashlib import blake2b
from typing import NamedTuple

from quizwright.model import Style

# Crockford's base 32 has no letters that pass for digits.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("ilo", "110")
_ID = re.compile(rf"(.+)-([{_ALPHABET}ilo]{{10}})")
_CHECK_BITS = 20
STREAM_NUMBERS = 2**29


class ProblemId(NamedTuple):
    template: str
    number: int
    style: Style
    check: int

    def __str__(self) -> str:
        code = (2 * self.number + (self.style == "exam")) << _CHECK_BITS | self.check
        token = "".join([_ALPHABET[code >> shift & 31] for shift in range(45, -1, -5)])
        return f"{self.template}-{token}"


def digest(*facts: object) -> int:
    """64 bits that depend on the facts alone: strings, integers, and containers of them."""
    return int.from_bytes(blake2b(ascii(facts).encode(), digest_size=8).digest())


def make_id(template: str, number: int, style: Style, facts: object) -> ProblemId:
    check = digest(template, number, style, facts) % 2**_CHECK_BITS
    return ProblemId(template, number, style, check)


def parse_id(text: str) -> ProblemId | None:
    match = _ID.fullmatch(text.strip().lower())
    if not match:
        return None
    code = 0
    for character in match[2].translate(_LOOKALIKES):
        code = code * 32 + _ALPHABET.index(character)
    stream, check = divmod(code, 2**_CHECK_BITS)
    return ProblemId(match[1], stream // 2, "exam" if stream % 2 else "steps", check)
