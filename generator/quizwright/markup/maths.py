"""Finding the formulas in Markdown, and refusing malformed ones for every format."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from quizwright.errors import QuizwrightError

FORMULA = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", re.DOTALL)
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


class MarkupError(QuizwrightError):
    """Text that some format cannot set. `args` are the reason and the offending source."""

    def __str__(self) -> str:
        return f"{self.args[0]} in {self.args[1]}"


def vet(markdown: str) -> None:
    """Raise `MarkupError` unless every formula is well formed."""
    for inline, display in FORMULA.findall(markdown):
        _vet_formula(inline or display)


@lru_cache(maxsize=8192)
def _vet_formula(tex: str) -> None:
    try:
        _CONVERTER.convert_with_local_state(tex, displaystyle=False)
    except LatexError as error:
        raise MarkupError(str(error), tex) from None
