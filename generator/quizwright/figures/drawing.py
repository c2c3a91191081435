"""A laid-out figure: the strokes and texts that every format copies. Points, with y downward."""

from typing import NamedTuple

from quizwright.plot import Point

TEXT_SIZE = 8.0
INK = "#1a1a1a"


class Pen(NamedTuple):
    color: str
    width: float
    dashes: tuple[float, ...] = ()
    fill: str | None = None


class Shape(NamedTuple):
    """Runs of joined points, closed where the pen fills. A run that stays in place is a dot."""

    pen: Pen
    runs: list[list[Point]]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Text(NamedTuple):
    """One line about its center. A turned one reads upward."""

    text: str
    x: float
    y: float
    width: float
    anchor: float = 0.5
    """The point that stays put in a narrower font: 0 is the start of the line, and 1 its end."""
    turned: bool = False

    @property
    def box(self) -> Box:
        along, across = self.width / 2 + 1, TEXT_SIZE * 0.58
        dx, dy = (across, along) if self.turned else (along, across)
        return Box(self.x - dx, self.y - dy, self.x + dx, self.y + dy)


class Drawing(NamedTuple):
    box: Box
    shapes: list[Shape]
    texts: list[Text]

    @property
    def size(self) -> Point:
        return self.box.right - self.box.left, self.box.bottom - self.box.top


# How far a line's baseline lies below its center.
BASELINE = TEXT_SIZE * 0.35


def short(number: float) -> str:
    """A length to a tenth of a point."""
    return f"{number:z.1f}".removesuffix(".0")
