"""A figure as plain data: cheap to make, and drawn only by a writer that shows it.

Coordinates are floats because they only place ink. Templates pass their exact values, which are
converted here. Texts are plain Unicode, such as "β₁".
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from math import floor, inf, log10
from typing import Any, Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

from quizwright.errors import InputError
from quizwright.exact import MINUS

Point: TypeAlias = tuple[float, float]
Tick: TypeAlias = tuple[float, str]
LineStyle: TypeAlias = Literal[
    "solid", "dashed", "dotted", "dash-dot", "long-dash", "thin", "axis", "guide"
]
Side: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]

CURVE_STYLES: tuple[LineStyle, ...] = ("solid", "dashed", "dotted", "dash-dot", "long-dash")
_LINE_STYLES, _SIDES = get_args(LineStyle), get_args(Side)
_MOST_POINTS = 20_000
_MOST_TEXTS = 2_000
_LONGEST_TEXT = 200
_LARGEST = 1e100
_MOST_STEPS = 7
# Far finer than ink; it forgives a point that rounding has put just past an axis.
_SLACK = 1e-5


class ScaleError(InputError, ValueError):
    """Numbers too large or too close together to draw. msgspec looks for a `ValueError`."""


def coordinate(value: Any) -> float:
    """Seven digits, which keep records short and hide last-place differences between platforms."""
    # sympy's own conversion of a rational costs thirty times this division.
    try:
        number = (
            value.numerator / value.denominator if hasattr(value, "numerator") else float(value)
        )
    except OverflowError:
        number = inf
    if not abs(number) <= _LARGEST:
        raise ScaleError(f"a figure cannot show the number {number}")
    return float(f"{number:.7g}")


def _require_text(text: str) -> None:
    if len(text) > _LONGEST_TEXT or not text.isprintable():
        raise ValueError(f"a text in a figure is one line of at most {_LONGEST_TEXT} characters")


def _require_one_of(known: tuple[str, ...], word: str) -> None:
    if word not in known:
        raise ValueError(f"a figure has no '{word}'. Choose from: {', '.join(known)}")


class Mark(Struct, frozen=True, tag_field="mark", omit_defaults=True):
    points: tuple[Point, ...]

    def __post_init__(self) -> None:
        if not self.points:
            raise ValueError("a mark in a figure needs at least one point")
        force_setattr(
            self, "points", tuple([(coordinate(x), coordinate(y)) for x, y in self.points])
        )


class Line(Mark, frozen=True, tag="line"):
    """Straight strokes from point to point. `thin` suits contours; `axis` and `guide` are faint."""

    style: LineStyle = "solid"

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_one_of(_LINE_STYLES, self.style)


class Dots(Mark, frozen=True, tag="dots"):
    hollow: bool = False


class Region(Mark, frozen=True, tag="region"):
    """A shaded polygon."""


class Bars(Mark, frozen=True, tag="bars"):
    """A horizontal bar from the left edge to each point. `bar_chart` sets up the axes."""


class ErrorBars(Mark, frozen=True, tag="error-bars"):
    """A capped vertical line for each point, reaching its error above and below."""

    errors: tuple[float, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.errors) != len(self.points):
            raise ValueError("error bars need one error for each point")
        force_setattr(self, "errors", tuple(map(coordinate, self.errors)))

    @property
    def spans(self) -> list[tuple[Point, Point]]:
        pairs = zip(self.points, self.errors, strict=True)
        return [((x, y - error), (x, y + error)) for (x, y), error in pairs]


class Label(Struct, frozen=True, tag_field="mark", tag="label", omit_defaults=True):
    """Text beside a point: on `side` if there is room, else in the nearest clear place."""

    at: Point
    text: str
    side: Side = "ne"

    def __post_init__(self) -> None:
        _require_text(self.text)
        _require_one_of(_SIDES, self.side)
        force_setattr(self, "at", (coordinate(self.at[0]), coordinate(self.at[1])))


AnyMark: TypeAlias = Line | Dots | Region | Bars | ErrorBars | Label


class Axis(Struct, frozen=True, omit_defaults=True):
    """`ticks` pairs values with their texts: None chooses round numbers, and `()` shows none."""

    label: str
    low: float
    high: float
    ticks: tuple[Tick, ...] | None = None
    log: bool = False
    grid: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "low", coordinate(self.low))
        force_setattr(self, "high", coordinate(self.high))
        if self.high - self.low < 1 / _LARGEST or (self.log and self.low <= 0):
            raise ScaleError(f"the axis '{self.label}' cannot run from {self.low} to {self.high}")
        _require_text(self.label)
        if self.ticks:
            force_setattr(self, "ticks", tuple([(coordinate(at), text) for at, text in self.ticks]))
            if len(self.ticks) > _MOST_TEXTS:
                raise ValueError(f"an axis can have at most {_MOST_TEXTS} ticks")
            for _, text in self.ticks:
                _require_text(text)
            self.require_room([at for at, _ in self.ticks])

    def position(self, value: float) -> float:
        """Where a value lies, from 0 at `low` to 1 at `high`."""
        if self.log:
            return log10(value / self.low) / log10(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def require_room(self, values: Sequence[float]) -> None:
        for value in (min(values), max(values)) if values else ():
            if (self.log and value <= 0) or not -_SLACK <= self.position(value) <= 1 + _SLACK:
                raise ValueError(
                    f"{value} lies outside the axis '{self.label}', "
                    f"which runs from {self.low} to {self.high}"
                )

    @property
    def shown_ticks(self) -> tuple[Tick, ...]:
        if self.ticks is not None:
            return self.ticks
        powers = range(floor(log10(self.low)), floor(log10(self.high)) + 1) if self.log else ()
        values = [10.0**power for power in powers[:: len(powers) // (_MOST_STEPS + 1) + 1]]
        if len(values) < 3:
            step = _round_step(self.high - self.low)
            values = [n * step for n in range(int(self.low // step), int(self.high // step) + 2)]
        shown = map(_chosen_tick, values)
        return tuple(dict.fromkeys(tick for tick in shown if self.low <= tick[0] <= self.high))


class Plot(Struct, frozen=True, omit_defaults=True):
    """`top` is a second horizontal scale. `equal` gives a unit one length on both axes."""

    x: Axis
    y: Axis
    marks: tuple[AnyMark, ...]
    top: Axis | None = None
    equal: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "marks", tuple(self.marks))
        points = [point for mark in self.marks for point in _extent(mark)]
        if len(points) > _MOST_POINTS or len(self.marks) > _MOST_TEXTS:
            raise ValueError(
                f"a figure holds at most {_MOST_TEXTS} marks and {_MOST_POINTS:,} points"
            )
        self.x.require_room([x for x, _ in points])
        self.y.require_room([y for _, y in points])


def number_text(value: Any) -> str:
    """A number as a figure shows it: never in scientific notation, and with a real minus sign."""
    text = f"{Decimal(repr(coordinate(value) + 0.0)).normalize():,f}"
    return text.replace("-", MINUS)


def ticks_at(values: Iterable[Any]) -> tuple[Tick, ...]:
    return tuple((value, number_text(value)) for value in values)


def axis_around(label: str, values: Iterable[Any], *, grid: bool = False) -> Axis:
    """A linear axis that holds the values and ends on round numbers."""
    numbers = list(map(coordinate, values))
    low, high = min(numbers), max(numbers)
    step = _round_step(high - low or abs(high) or 1)
    first, last = floor(low / step + 1e-9), -floor(-high / step + 1e-9)
    return Axis(label, first * step, max(last, first + 1) * step, grid=grid)


def bar_chart(bars: Sequence[tuple[str, Any]], axis: Axis) -> Plot:
    """A horizontal bar for each name and value, from the top down, with its value at its end."""
    rows = [(len(bars) - index, name, value) for index, (name, value) in enumerate(bars)]
    names = Axis("", 0.4, len(bars) + 0.6, tuple((row, name) for row, name, _ in rows))
    labels = [Label((value, row), number_text(value), "e") for row, _, value in rows]
    return Plot(axis, names, (Bars(tuple((value, row) for row, _, value in rows)), *labels))


@lru_cache(maxsize=1024)
def _chosen_tick(value: float) -> Tick:
    return coordinate(value), number_text(value)


def _round_step(span: float) -> float:
    power = 10.0 ** floor(log10(span / _MOST_STEPS))
    return next(power * n for n in (1, 2, 5, 10) if span <= power * n * (_MOST_STEPS + _SLACK))


def _extent(mark: AnyMark) -> Sequence[Point]:
    if isinstance(mark, ErrorBars):
        return [end for span in mark.spans for end in span]
    return [mark.at] if isinstance(mark, Label) else mark.points
