"""Drawing a plot once. ziaplot draws the frame, ticks, grid and marks; its SVG is read back."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import ceil, floor
from typing import Any
from xml.etree.ElementTree import Element

import ziaplot

from quizwright.figures.drawing import INK, TEXT_SIZE, Box, Drawing, Pen, Shape, Text
from quizwright.figures.labels import Space, thinned
from quizwright.figures.lettering import text_width
from quizwright.plot import AnyMark, Axis, Bars, Dots, ErrorBars, Label, Line, Plot, Point, Region

_WIDTH, _HEIGHT, _SQUARE = 270.0, 165.0, 215.0
_ROW_HEIGHT = 15.0
_TICK = 3.0
_LINE_HEIGHT = TEXT_SIZE * 1.5
_MARGIN = 4
_CAP = 2.5
# What ziaplot keeps around its frame for the ticks.
_BORDER = 8

# Color only adds to what the dashes already tell apart.
_PENS = {
    "solid": Pen("#14457b", 1.3),
    "dashed": Pen("#a32c1e", 1.3, (4, 3.5)),
    "dotted": Pen("#17663a", 1.6, (0.1, 3)),
    "dash-dot": Pen("#62308c", 1.3, (6, 3, 0.1, 3)),
    "long-dash": Pen("#7a5200", 1.3, (11, 4)),
    "thin": Pen("#14457b", 0.7),
    "guide": Pen("#666666", 0.6, (2, 2.5)),
    "region": Pen(INK, 0.8, fill="#d5dfeb"),
    "bar": Pen("#14457b", 0.5, fill="#8fabcc"),
    "dot": Pen(INK, 4.5),
    "hole": Pen("#ffffff", 2.8),
    "axis": Pen(INK, 0.6),
    "grid": Pen("#d0d0d0", 0.4),
}
# ziaplot is told a pen's name in place of a color, and hands it back on each stroke.
_STYLE = f"""
    Graph {{ color: none; edge_color: axis; edge_width: 0; }}
    Graph.TickX {{ color: axis; height: {_TICK}; pad: 0; margin: 0; font_size: 0; }}
    Graph.TickY {{ color: axis; height: {_TICK}; pad: 0; margin: 0; font_size: 0; }}
"""


@lru_cache(maxsize=64)
def lay_out(plot: Plot) -> Drawing:
    frame, shapes = _read_back(_graph(plot).svgxml())
    texts = _axis_texts(plot.x, frame, frame.bottom, 1) + _left_texts(plot.y, frame)
    if plot.top:
        texts += _axis_texts(plot.top, frame, frame.top, -1)
    if labels := [mark for mark in plot.marks if isinstance(mark, Label) and mark.text]:
        space = Space((shape for shape in shapes if shape.pen != _PENS["grid"]), texts)
        for label in labels:
            at = _across(plot.x, frame, label.at[0]), _down(plot.y, frame, label.at[1])
            text, leader = space.place(label.text, at, label.side)
            texts.append(text)
            shapes += [Shape(_PENS["axis"], [leader])] if leader else []
    texts = [text for text in texts if text.text]
    return Drawing(_bounds([frame, *(text.box for text in texts)]), shapes, texts)


def _graph(plot: Plot) -> ziaplot.Graph:
    """Both axes are measured in points here, which serves linear and log scales alike."""
    grids = ["grid" if axis.grid else "none" for axis in (plot.x, plot.y)]
    css = _STYLE + "Graph.GridX {{ color: {}; }} Graph.GridY {{ color: {}; }}".format(*grids)
    graph = ziaplot.Graph()
    graph._build_style = _graph_styles(css)
    width, height = _size(plot)
    graph.xrange(0, width).yrange(0, height).equal_aspect().size(width + _BORDER, height + _BORDER)
    for axis, length, show, hide in (
        (plot.x, width, graph.xticks, graph.noxticks),
        (plot.y, height, graph.yticks, graph.noyticks),
    ):
        places = [length * axis.position(at) for at, _ in axis.shown_ticks]
        show(places or [0], [""] * (len(places) or 1))
        if not places:
            hide()
    for pen, run in (*_top_axis(plot), *(s for mark in plot.marks for s in _strokes(mark, plot))):
        line = ziaplot.PolyLine(*zip(*run, strict=True))
        line._build_style = _line_styles(pen)
        graph.add(line)
    return graph


# ziaplot resolves a style afresh at every use, which would be most of the cost of a figure.
@cache
def _graph_styles(css: str) -> Callable[..., Any]:
    return cache(ziaplot.Graph().css(css)._build_style)


@cache
def _line_styles(pen: str) -> Callable[..., Any]:
    return cache(ziaplot.PolyLine((), ()).color(pen)._build_style)


def _size(plot: Plot) -> Point:
    if plot.equal:
        width, height = plot.x.high - plot.x.low, plot.y.high - plot.y.low
        scale = min(_WIDTH / width, _SQUARE / height)
        return width * scale, height * scale
    if any(isinstance(mark, Bars) for mark in plot.marks):
        return _WIDTH, _ROW_HEIGHT * (len(plot.y.shown_ticks) + 0.2)
    return _WIDTH, _HEIGHT


def _strokes(mark: AnyMark, plot: Plot) -> list[tuple[str, list[Point]]]:
    width, height = _size(plot)

    def placed(points: Sequence[Point]) -> list[Point]:
        return [(width * plot.x.position(x), height * plot.y.position(y)) for x, y in points]

    match mark:
        case Line():
            return [(mark.style, placed(mark.points))]
        case Region():
            return [("region", placed(mark.points))]
        case Dots():
            pens = ("dot", "hole") if mark.hollow else ("dot",)
            return [(pen, [point, point]) for pen in pens for point in placed(mark.points)]
        case Bars():
            half = _ROW_HEIGHT / 3
            return [
                ("bar", [(0, y - half), (x, y - half), (x, y + half), (0, y + half)])
                for x, y in placed(mark.points)
            ]
        case ErrorBars():
            return [
                ("axis", [(x + dx, y) for x, y in placed(span) for dx in (0, -_CAP, _CAP, 0)])
                for span in mark.spans
            ]
    return []


def _top_axis(plot: Plot) -> Iterator[tuple[str, list[Point]]]:
    if plot.top:
        width, height = _size(plot)
        yield "axis", [(0, height), (width, height)]
        for at, _ in plot.top.shown_ticks:
            x = width * plot.top.position(at)
            yield "axis", [(x, height), (x, height + _TICK)]


def _read_back(svg: Element) -> tuple[Box, list[Shape]]:
    """The frame, and the strokes with neighbors of one pen joined."""
    (clip,) = svg.iterfind("defs/clipPath/rect")
    x, y, width, height = (float(clip.attrib[key]) for key in ("x", "y", "width", "height"))
    paths = sorted(svg.iter("path"), key=lambda path: path.attrib["stroke"] != "grid")
    return Box(x, y, x + width, y + height), [
        Shape(_PENS[pen], [_run(path.attrib["d"]) for path in group])
        for pen, group in groupby(paths, lambda path: path.attrib["stroke"])
    ]


def _run(path: str) -> list[Point]:
    pairs = (word.partition(",") for word in path.split() if "," in word)
    return [(float(x), float(y)) for x, _, y in pairs]


def _across(axis: Axis, frame: Box, value: float) -> float:
    return frame.left + axis.position(value) * (frame.right - frame.left)


def _down(axis: Axis, frame: Box, value: float) -> float:
    return frame.bottom - axis.position(value) * (frame.bottom - frame.top)


def _axis_texts(axis: Axis, frame: Box, edge: float, outward: int) -> list[Text]:
    y = edge + outward * (_TICK + _LINE_HEIGHT / 2 + 1)
    ticks = [Text(s, _across(axis, frame, at), y, text_width(s)) for at, s in axis.shown_ticks if s]
    y += outward * _LINE_HEIGHT * bool(ticks)
    name = Text(axis.label, (frame.left + frame.right) / 2, y, text_width(axis.label))
    return [*thinned(ticks), name]


def _left_texts(axis: Axis, frame: Box) -> list[Text]:
    edge = frame.left - _TICK - 2.5
    ticks = [
        Text(text, edge - text_width(text) / 2, _down(axis, frame, at), text_width(text), anchor=1)
        for at, text in axis.shown_ticks
        if text
    ]
    x = min((tick.box.left for tick in ticks), default=edge) - _LINE_HEIGHT * 0.6
    name = Text(axis.label, x, (frame.top + frame.bottom) / 2, text_width(axis.label), turned=True)
    return [*thinned(ticks), name]


def _bounds(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    start = [floor(min(side)) - _MARGIN for side in (lefts, tops)]
    return Box(*start, *[ceil(max(side)) + _MARGIN for side in (rights, bottoms)])
