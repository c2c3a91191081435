"""What one problem of each template costs, from the draw to its certified text."""

import statistics
import time
from collections.abc import Iterator

import quizwright
from measuring import header, row

_PROBLEMS = 150


def report() -> Iterator[str]:
    templates = quizwright.list_templates()
    costs = {t.name: {style: _milliseconds(t.name, style) for style in t.styles} for t in templates}
    median = statistics.median(cost["steps"] for cost in costs.values())
    yield header("Template", "Steps, ms", "Times the median", "Exam, ms")
    for name, cost in sorted(costs.items(), key=lambda item: -item[1]["steps"]):
        exam = f"{cost['exam']:.2f}" if "exam" in cost else ""
        yield row(name, f"{cost['steps']:.2f}", f"{cost['steps'] / median:.1f}", exam)


def _milliseconds(name: str, style: str) -> float:
    quizwright.generate(name, 2, seed=1, style=style)
    started = time.perf_counter()
    quizwright.generate(name, _PROBLEMS, seed=2, style=style)
    return (time.perf_counter() - started) * 1000 / _PROBLEMS
