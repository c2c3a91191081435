"""Converting a text once for all of its variants, which differ mostly in their numbers."""

import re
from collections.abc import Callable
from functools import lru_cache, partial, wraps
from operator import add
from typing import NamedTuple

from quizwright.markup.source import MarkupError

Converter = Callable[[str, bool], str]

_FREE_NUMBER = re.compile(
    r"""(
        [0-9] (?<![\w.^\\\#].) (?<!\{,\}.)  # not in a name, an entity or a script without braces
        [0-9]*+ (?: \.[0-9]++ | (?! \. | \)\s | \)$ ) )  # not the marker of a list item
    ) (?! \.[0-9] | \{,\} )  # not a group of thousands""",
    re.VERBOSE,
)
_NARROWEST = len("7.000")
_STAND_IN = re.compile(r"7\.[0-9]{3}")
_WHOLE_STAND_IN = re.compile(r'7(?<![\w."#].)\.([0-9]{3,}+)(?![\w"]|\.[0-9])')
_REMEMBERED = 8192


class _Form(NamedTuple):
    pieces: list[str]
    """Every second one is the place of a number."""
    order: list[int]

    def filled(self, numbers: list[str]) -> str:
        pieces = self.pieces.copy()
        pieces[1::2] = map(numbers.__getitem__, self.order)
        return "".join(pieces)


def once_per_form(convert: Converter, *, sized: bool = False) -> Converter:
    """For a `convert(text, option)` that copies numbers without regard to their digits.

    It is given a stand-in for each number. Unless all come through whole, it is given the text
    itself. If `sized`, a stand-in is never narrower than its number.
    """

    @lru_cache(maxsize=_REMEMBERED)
    def form_of(between: tuple[str, ...], widths: tuple[int, ...], option: bool) -> _Form | None:
        first, *rest = between
        if _STAND_IN.search(" ".join(between)):
            return None
        stand_ins = (f"7.{at:0{width - 2}}" for at, width in enumerate(widths))
        try:
            written = convert(first + "".join(map(add, stand_ins, rest)), option)
        except MarkupError:
            return None
        pieces = _WHOLE_STAND_IN.split(written)
        order = list(map(int, pieces[1::2]))
        return _Form(pieces, order) if sorted(order) == list(range(len(rest))) else None

    @lru_cache(maxsize=_REMEMBERED)
    @wraps(convert)
    def converted(text: str, option: bool) -> str:
        pieces = _FREE_NUMBER.split(text)
        numbers = pieces[1::2]
        widths = (_NARROWEST,) * len(numbers)
        if sized:
            widths = tuple(map(max, widths, map(len, numbers)))
        form = numbers and form_of(tuple(pieces[::2]), widths, option)
        return form.filled(numbers) if form else convert(text, option)

    return converted


once_per_sized_form = partial(once_per_form, sized=True)
"""For a conversion in which widths decide where a formula breaks."""
