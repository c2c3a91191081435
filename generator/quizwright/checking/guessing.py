"""What a student would score in exam style by looking only at the options."""

import re
from collections import Counter
from collections.abc import Sequence
from math import lcm

from quizwright.engine import exam_tells as tells
from quizwright.marking import read_number
from quizwright.markup.plain import to_plain
from quizwright.model import OPTION_LETTERS, ChoicePart

# A question is worth this many shares, so that any tie among five options splits evenly.
SHARES = 60
CHANCE = SHARES // 5
# These are the engine's to defeat, so an author is only told of them.
ADVISORY = frozenset(("the roundest", "the least round", "one of the closest two", "the outlier"))


def blind_edges(question: ChoicePart) -> dict[str, int]:
    """What each strategy gains over chance, in `SHARES`. It breaks a tie at random."""
    texts = [to_plain(option.text) for option in question.options]
    (key,) = question.correct
    places = range(len(texts))
    preferences: dict[str, Sequence[int]] = {
        f"always {OPTION_LETTERS[letter]}": [place == letter for place in places]
        for letter in places
    }
    preferences["the longest"] = [len(text) for text in texts]
    preferences["the shortest"] = [-len(text) for text in texts]
    values = _whole_values(question, texts)
    preferences |= _by_value(values) if values else {"the commonest words": _commonness(texts)}
    return {
        name: SHARES * (scores[key] == max(scores)) // scores.count(max(scores)) - CHANCE
        for name, scores in preferences.items()
    }


def _by_value(values: list[int]) -> dict[str, Sequence[int]]:
    ascending = sorted(values)
    crowded = dict(zip(ascending, tells.crowding(ascending), strict=True))
    return {
        "nearest the mean": tells.centrality(values),
        "the outlier": [-score for score in tells.centrality(values)],
        "most simple ratios": tells.relatives(values),
        "most doubles and sign flips": tells.close_relatives(values),
        "0 when offered": [not value for value in values],
        "the roundest": tells.roundness(values),
        "the least round": tells.raggedness(values),
        "one of the closest two": [crowded[value] for value in values],
    }


def _whole_values(question: ChoicePart, texts: list[str]) -> list[int] | None:
    """The options in units of their last decimal place, if all are numbers."""
    try:
        values = [
            read_number(text) if option.value is None else option.value
            for option, text in zip(question.options, texts, strict=True)
        ]
    except ValueError:
        return None
    scale = lcm(*(value.denominator for value in values), 1000)
    return [int(value * scale) for value in values]


def _commonness(texts: list[str]) -> list[int]:
    """How many other options share an option's words, on average, in thousandths."""
    words = [set(re.findall(r"[\w.]*\w", text.lower())) for text in texts]
    counts = Counter(word for option in words for word in option)
    return [1000 * sum(counts[word] for word in option) // max(len(option), 1) for option in words]
