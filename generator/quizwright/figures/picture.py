"""A drawing as a LaTeX `picture`. It needs no outside file, and of packages only graphicx."""

from textwrap import fill

from quizwright.figures.drawing import BASELINE, TEXT_SIZE, Box, Drawing, Shape, Text, short
from quizwright.markup.latex import escape

_ALIGNMENTS = {0: "l", 0.5: "", 1: "r"}


def write_picture(drawing: Drawing) -> str:
    box, (width, height) = drawing.box, map(short, drawing.size)
    strokes = fill(" ".join(_shape(shape, box) for shape in drawing.shapes), break_on_hyphens=False)
    return "\n".join(
        (
            rf"{{\setlength{{\unitlength}}{{1bp}}\fontsize{{{TEXT_SIZE + 0.5}}}{{10}}\sffamily",
            rf"\begin{{picture}}({width},{height})",
            # PDF's own operators, since LaTeX's lines have no dashes and few slopes.
            r"\put(0,0){\special{pdf:\ifdefined\XeTeXversion content \fi q 1 J 1 j",
            f"{strokes} Q}}}}",
            *(_text(text, box) for text in drawing.texts),
            r"\end{picture}}",
        )
    )


def _shape(shape: Shape, box: Box) -> str:
    color, width, dashes, shade = shape.pen
    words = [f"{_rgb(color)} RG {width} w [{' '.join(map(short, dashes))}] 0 d"]
    words += [f"{_rgb(shade)} rg"] if shade else []
    for run in shape.runs:
        for index, (x, y) in enumerate(run):
            words.append(f"{short(x - box.left)} {short(box.bottom - y)} {'l' if index else 'm'}")
        words.append("b" if shade else "S")
    return " ".join(words)


def _rgb(color: str) -> str:
    return " ".join(f"{channel / 255:.2f}" for channel in bytes.fromhex(color[1:]))


def _text(text: Text, box: Box) -> str:
    x, y = text.x - box.left, box.bottom - text.y
    line = rf"\makebox(0,0)[b{_ALIGNMENTS[text.anchor]}]{{\smash{{{escape(text.text)}}}}}"
    if text.turned:
        return rf"\put({short(x + BASELINE)},{short(y)}){{\rotatebox{{90}}{{{line}}}}}"
    return rf"\put({short(x + (text.anchor - 0.5) * text.width)},{short(y - BASELINE)}){{{line}}}"
