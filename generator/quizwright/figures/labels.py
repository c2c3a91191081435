"""Finding each text a place where it covers no other, and if possible no line."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count, islice, pairwise, product, starmap
from math import dist, floor

from quizwright.figures.drawing import TEXT_SIZE, Box, Shape, Text
from quizwright.figures.lettering import text_width
from quizwright.plot import Point, Side

_DIRECTIONS: dict[Side, Point] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
_GAPS = (3.5, 6.0, 11.0, 17.0)
_GAP_NEEDING_LEADER = 10.0
_CELL = 2.0
_Cell = tuple[int, int]


def thinned(ticks: list[Text]) -> list[Text]:
    """Every tick's text, or every second or third one's where they would touch."""
    ordered = sorted(ticks, key=lambda text: (text.x, -text.y))
    choices = (ordered[::stride] for stride in count(1))
    return next(
        kept for kept in choices if not any(a.box.overlaps(b.box) for a, b in pairwise(kept))
    )


class Space:
    """What is drawn so far."""

    def __init__(self, lines: Iterable[Shape], texts: Iterable[Text]) -> None:
        self._inked = set[_Cell]().union(
            *starmap(_cells, chain.from_iterable(map(_strokes, lines)))
        )
        self._taken = [text.box for text in texts]

    def place(self, words: str, at: Point, side: Side) -> tuple[Text, list[Point]]:
        """The text, and a leader line if it had to go far from its point."""
        wanted = _DIRECTIONS[side]
        directions = sorted(_DIRECTIONS.values(), key=lambda other: dist(other, wanted))
        near = (_beside(words, at, direction, gap) for gap in _GAPS for direction in directions)
        far = (_beside(words, at, wanted, TEXT_SIZE * steps) for steps in count(1))
        text = next((t for t in near if self._is_free(t.box) and self._is_blank(t.box)), None)
        text = text or next(t for t in far if self._is_free(t.box))
        box = text.box
        self._taken.append(box)
        edge = min(max(at[0], box.left), box.right), min(max(at[1], box.top), box.bottom)
        return text, [at, edge] if dist(at, edge) > _GAP_NEEDING_LEADER - 1 else []

    def _is_free(self, box: Box) -> bool:
        return not any(map(box.overlaps, self._taken))

    def _is_blank(self, box: Box) -> bool:
        columns = range(round(box.left / _CELL), round(box.right / _CELL) + 1)
        rows = range(round(box.top / _CELL), round(box.bottom / _CELL) + 1)
        return self._inked.isdisjoint(product(columns, rows))


def _beside(words: str, at: Point, direction: Point, gap: float) -> Text:
    (dx, dy), width = direction, text_width(words)
    gap *= 0.75 if dx and dy else 1
    x, y = at[0] + dx * (gap + 1 + width / 2), at[1] + dy * (gap + TEXT_SIZE * 0.58)
    return Text(words, x, y, width, anchor=(1 - dx) / 2)


def _strokes(shape: Shape) -> Iterator[tuple[Point, Point]]:
    for run in shape.runs:
        yield from pairwise(run + run[:1] if shape.pen.fill else run)


@lru_cache(maxsize=256)
def _cells(start: Point, end: Point) -> frozenset[_Cell]:
    """Those under a stroke. The longest strokes, the axes, are the same from figure to figure."""
    steps = int(dist(start, end) / _CELL) + 1
    across, down = (
        map(floor, islice(count(a / _CELL + 0.5, (b - a) / _CELL / steps), steps + 1))
        for a, b in zip(start, end, strict=True)
    )
    return frozenset(zip(across, down, strict=True))
