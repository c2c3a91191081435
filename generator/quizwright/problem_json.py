"""The JSON shape that `show --json`, `export json` and a quiz's record share."""

from collections.abc import Iterable
from fractions import Fraction
from typing import IO, Any

import msgspec

from quizwright import limits
from quizwright.exact import parse_exact
from quizwright.model import Problem

FORMAT = 1


def problem_to_builtins(problem: Problem) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(problem, enc_hook=str)
    for part in data["parts"]:
        if part.get("closed_form"):
            part["approximation"], part["answer"] = part["answer"], part["closed_form"]["sympy"]
    return data | {"question": problem.question, "solution": problem.solution}


def problem_from_builtins(data: Any) -> Problem:
    """Raises `msgspec.ValidationError`. Nothing in the data is ever evaluated."""
    parts = msgspec.convert(data, _Parts).parts
    rational = [part | {"answer": part.get("approximation", part.get("answer"))} for part in parts]
    return msgspec.convert(data | {"parts": rational}, Problem, dec_hook=_read_number)


def encode_problem(problem: Problem, **extra: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(problem_to_builtins(problem) | extra), indent=1)


def write_problems(encoded: Iterable[bytes], stream: IO[bytes]) -> None:
    """Stream a whole document from the results of `encode_problem`."""
    stream.write(b'{"format": %d, "problems": [' % FORMAT)
    for index, problem in enumerate(encoded):
        stream.write((b",\n" if index else b"\n") + problem)
    stream.write(b"\n]}\n")


class _Parts(msgspec.Struct):
    parts: list[dict[str, Any]]


def _read_number(kind: type, text: Any) -> Fraction:
    if kind is not Fraction or not isinstance(text, str):
        raise TypeError("Expected a number in a string")
    return parse_exact(text, limits.STORED_NUMBER_LENGTH)
