"""Whether a problem's parts can be marked as the one marking rule promises."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from quizwright.checking.arithmetic import nearly_equal
from quizwright.checking.findings import Flaw
from quizwright.engine.answers import MOST_DRAWN_DECIMALS
from quizwright.exact import fixed, rounded, units
from quizwright.formula import Formula, evaluate, parts_used
from quizwright.marking import band, mark_number
from quizwright.model import ChoicePart, NumberPart, Problem


def follow_through_flaws(problem: Problem) -> Iterator[Flaw]:
    """Given the true earlier keys, each formula must lead to the key and to nothing else."""
    keys: dict[str, Fraction] = {}
    for part in problem.parts:
        if isinstance(part, NumberPart):
            yield from _follows(part.name, part.follows, keys, part.answer)
            keys[part.name] = part.answer
        elif isinstance(part, ChoicePart):
            for option in part.options:
                name = f"{part.name}: {option.name}"
                yield from _follows(name, option.follows, keys, Fraction(option.correct))


def _follows(
    name: str, formula: Formula | None, keys: dict[str, Fraction], wanted: Fraction
) -> Iterator[Flaw]:
    if formula is None:
        return
    if unknown := parts_used(formula) - keys.keys():
        detail = f"'{name}' follows from '{min(unknown)}', which is not an earlier number part"
        yield Flaw("wrong follow-through", detail)
    elif (value := evaluate(formula, keys)) is not None and not nearly_equal(value, wanted):
        detail = f"from the true keys, '{name}' comes to {fixed(value, 4)}, not {fixed(wanted, 4)}"
        yield Flaw("wrong follow-through", detail)


def marking_flaws(part: NumberPart) -> Iterator[Flaw]:
    printed, unit = rounded(part.answer, part.decimals), Fraction(1, 10**part.decimals)
    wrong = [printed - 2 * unit, printed + 2 * unit]
    wrong += (v for m in part.mistakes for v in (m.value, rounded(m.value, part.decimals)))
    promises = {
        f"asks for more than {MOST_DRAWN_DECIMALS} decimals": part.decimals <= MOST_DRAWN_DECIMALS,
        "shows fewer than two significant digits": abs(units(part.answer, part.decimals)) >= 10
        or not part.answer,
        "refuses its own key": all(mark_number(part, v).credit for v in (part.answer, printed)),
        "accepts a wrong value": not any(map(band(part.answer, part.decimals).holds, wrong)),
    }
    for breach, is_kept in promises.items():
        if not is_kept:
            yield Flaw("marking", f"'{part.name}' {breach}")


def option_flaws(question: ChoicePart, original: NumberPart) -> Iterator[Flaw]:
    """`question` is the number part `original` in exam style."""
    values = [option.value for option in question.options if option.value is not None]
    accepted = tuple(i for i, value in enumerate(values) if mark_number(original, value).credit)
    if accepted != question.correct or any(low >= high for low, high in pairwise(values)):
        detail = f"the options of '{question.name}' must ascend, and only the key may be right"
        yield Flaw("exam options", detail)
