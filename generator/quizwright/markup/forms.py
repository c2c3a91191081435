"""Converting a text once for all of its variants, which differ mostly in their numbers."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from operator import add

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


def once_per_form(convert: Converter) -> Converter:
    """For a `convert(text, option)` that copies numbers without regard to their digits.

    It is given a stand-in for each number, never a narrower one, since widths decide where a
    formula breaks. Unless all come through whole, it is given the text itself.
    """

    @lru_cache(maxsize=_REMEMBERED)
    def form_of(between: tuple[str, ...], widths: tuple[int, ...], option: bool) -> str:
        first, *rest = between
        if _STAND_IN.search(" ".join(between)):
            return ""
        stand_ins = [f"7.{index:0{width - 2}}" for index, width in enumerate(widths)]
        try:
            written = convert(first + "".join(map(add, stand_ins, rest)), option)
        except MarkupError:
            return ""
        pieces = _WHOLE_STAND_IN.split(written.replace("{", "{{").replace("}", "}}"))
        if sorted(map(int, pieces[1::2])) != list(range(len(rest))):
            return ""
        pieces[1::2] = [f"{{{index}}}" for index in pieces[1::2]]
        return "".join(pieces)

    @lru_cache(maxsize=_REMEMBERED)
    @wraps(convert)
    def converted(text: str, option: bool) -> str:
        pieces = _FREE_NUMBER.split(text)
        numbers = pieces[1::2]
        widths = tuple([max(len(number), _NARROWEST) for number in numbers])
        form = numbers and form_of(tuple(pieces[::2]), widths, option)
        return form.format(*numbers) if form else convert(text, option)

    return converted
