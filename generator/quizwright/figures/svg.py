"""A drawing as SVG with no ids, styles or links, so that any number can share a page."""

from functools import lru_cache
from html import escape

from quizwright.figures.drawing import BASELINE, INK, TEXT_SIZE, Drawing, Shape, Text, short
from quizwright.figures.lettering import UNITS_PER_EM, has_outlines, outlines


def write_svg(drawing: Drawing) -> str:
    x, y, width, height = map(short, (*drawing.box[:2], *drawing.size))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="{x} {y} {width} {height}">'
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#ffffff"/>'
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(map(_shape, drawing.shapes))}</g>"
        f'<g fill="{INK}">{"".join(map(_text, drawing.texts))}</g></svg>'
    )


def _shape(shape: Shape) -> str:
    color, width, dashes, fill = shape.pen
    path = "".join(
        # Some renderers skip a stroke of no length, so a dot is given a little.
        f"M{' '.join(f'{short(x)},{short(y)}' for x, y in run)}"
        + ("z" if fill else "h.01" if len(set(run)) == 1 else "")
        for run in shape.runs
    )
    extras = f' stroke-dasharray="{" ".join(map(short, dashes))}"' if dashes else ""
    extras += f' fill="{fill}"' if fill else ""
    return f'<path d="{path}" stroke="{color}" stroke-width="{width}"{extras}/>'


@lru_cache(maxsize=256)
def _text(text: Text) -> str:
    if text.turned:
        place = f"translate({short(text.x + BASELINE)} {short(text.y + text.width / 2)})rotate(-90)"
    else:
        place = f"translate({short(text.x - text.width / 2)} {short(text.y + BASELINE)})"
    if has_outlines(text.text):
        scale = TEXT_SIZE / UNITS_PER_EM
        return f'<path transform="{place}scale({scale})" d="{outlines(text.text)}"/>'
    font = f'font-family="sans-serif" font-size="{short(TEXT_SIZE)}"'
    return f'<text transform="{place}" {font}>{escape(text.text)}</text>'
