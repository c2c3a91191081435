"""One problem and its solution as text for a terminal."""

import textwrap
from collections.abc import Callable, Iterator

from quizwright.markup.plain import hanging, to_plain
from quizwright.model import OPTION_LETTERS, ChoicePart, Problem, part_label
from quizwright.sheets.layout import wording

_INDENT = 4


def render_text(problem: Problem, width: int, highlight: Callable[[str], str] = str) -> str:
    """`highlight` marks the headings, with a color for example."""
    title = "  ".join(filter(None, (highlight(problem.title), problem.id)))
    answers = (
        _labeled(problem, index, part.short_answer, width)
        for index, part in enumerate(problem.parts)
    )
    blocks = [f"{title}\n{'═' * width}", *_question(problem, width)]
    blocks += [_ruled("Hint", width, highlight), _text(problem.hint, width)]
    blocks += [_ruled("Answers" if len(problem.parts) > 1 else "Answer", width, highlight)]
    blocks += ["\n".join(answers), _ruled("Solution", width, highlight)]
    for step in problem.solution_steps:
        body = textwrap.indent(_text(step.text, width - 2), "  ")
        blocks.append(f"{highlight(to_plain(step.label))}\n{body}")
    return "\n\n".join(blocks)


def _question(problem: Problem, width: int) -> Iterator[str]:
    opening, prompts = wording(problem)
    yield _text(opening, width)
    for index, part in enumerate(problem.parts):
        lines = [_labeled(problem, index, prompts[index], width)]
        if isinstance(part, ChoicePart):
            lines += [
                hanging(f"{' ' * _INDENT}({letter}) ", _text(option.text, width - 2 * _INDENT))
                for letter, option in zip(OPTION_LETTERS, part.options, strict=False)
            ]
        yield "\n".join(lines)


def _labeled(problem: Problem, index: int, markdown: str, width: int) -> str:
    label = f"{part_label(index)} " * (len(problem.parts) > 1)
    return hanging(label, _text(markdown, width - len(label)))


def _ruled(heading: str, width: int, highlight: Callable[[str], str]) -> str:
    return f"── {highlight(heading)} {'─' * (width - len(heading) - 4)}"


def _text(markdown: str, width: int) -> str:
    def describe(name: str, alt: str) -> str:
        return to_plain(f"Figure (add -o FILE to see it): {alt}", width=width)

    return to_plain(markdown, figure=describe, width=width)
