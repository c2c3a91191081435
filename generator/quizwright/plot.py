"""A figure as plain data: cheap to make, and drawn only by a writer that shows it.

Coordinates are floats because they only place ink; templates take them from the exact values.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

Point: TypeAlias = tuple[float, float]


class Mark(Struct, frozen=True, tag_field="mark", omit_defaults=True):
    pass


class Line(Mark, frozen=True, tag="line"):
    points: tuple[Point, ...]
    style: Literal["solid", "dashed", "dotted", "dash-dot", "guide"] = "solid"


class Dots(Mark, frozen=True, tag="dots"):
    points: tuple[Point, ...]


class Label(Mark, frozen=True, tag="label"):
    at: Point
    text: str


class Axis(Struct, frozen=True, omit_defaults=True):
    label: str
    low: float
    high: float


class Plot(Struct, frozen=True, omit_defaults=True):
    x: Axis
    y: Axis
    marks: tuple[Line | Dots | Label, ...]
