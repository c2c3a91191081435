"""The shared JSON shape, with a drawing of each figure that a question needs."""

from collections.abc import Callable, Iterator
from typing import IO

from quizwright.figures.render import to_svg
from quizwright.lms.bank import Bank
from quizwright.model import ChoicePart, Problem
from quizwright.problem_json import encode_problem, write_problems


def render(problem: Problem) -> bytes:
    return encode_problem(problem, svg=_essential_figures(problem))


def write(bank: Bank, rendered: Iterator[bytes], next_file: Callable[[], IO[bytes]]) -> int:
    write_problems(rendered, next_file())
    return len(bank.sections) * bank.variants


def _essential_figures(problem: Problem) -> dict[str, str]:
    options = (o.text for p in problem.parts if isinstance(p, ChoicePart) for o in p.options)
    asked = "".join([problem.stem, *(part.prompt for part in problem.parts), *options])
    return {
        name: to_svg(plot) for name, plot in problem.figures.items() if f"(figure:{name})" in asked
    }
