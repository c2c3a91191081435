import os
import subprocess
import sys
from itertools import combinations
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.errors import UsageError
from quizwright.figures.layout import lay_out
from quizwright.figures.render import size_of, to_picture, to_png, to_svg
from quizwright.plot import Axis, Dots, ErrorBars, Label, Line, Plot, Region, bar_chart
from support import program

UNIT = Axis("x", 0, 1)
EVERYTHING = Plot(
    Axis("λ", 0.01, 10, log=True),
    Axis("β₁ <&> 100% #_", -1, 5, grid=True),
    (
        Region(((2, 1), (5, 1), (3, 2))),
        Line(((0.01, 0), (10, 4)), "dash-dot"),
        ErrorBars(((0.1, 3),), (1,)),
        Dots(((0.1, 3),), hollow=True),
        Label((0.3, 1), r"\end{picture}"),
    ),
    top=Axis("Count", 0.01, 10, ((0.1, "3"), (1, "2")), log=True),
)


def test_svg_stands_alone_and_small():
    svg = to_svg(EVERYTHING)
    assert {node.tag.partition("}")[2] for node in fromstring(svg).iter()} == {
        "svg",
        "rect",
        "g",
        "path",
    }
    assert " id=" not in svg and "url(" not in svg and len(svg) < 15_000


def test_bytes_repeat_in_another_process():
    code = f"""from quizwright.plot import *; from quizwright.figures.render import *
import sys; plot = {EVERYTHING!r}
assert not {{"ziaplot", "ziafont", "typst"}} & set(sys.modules)
sys.stdout.buffer.write(to_svg(plot).encode() + to_png(plot))"""
    theirs = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert theirs == to_svg(EVERYTHING).encode() + to_png(EVERYTHING)


def test_a_png_has_two_pixels_a_point():
    png = to_png(EVERYTHING)
    assert [int.from_bytes(png[at : at + 4]) / 2 for at in (16, 20)] == list(size_of(EVERYTHING))


def test_equal_axes_keep_a_square_square():
    square = Region(((0, 0), (1, 0), (1, 1), (0, 1)))
    drawing = lay_out(Plot(Axis("", -3, 4), Axis("", 0, 2), (square,), equal=True))
    width, height = np.ptp(drawing.shapes[-1].runs[0], axis=0)
    assert width == pytest.approx(height, abs=0.01)


PLACES = st.tuples(*[st.sampled_from([0, 0.5, 0.52, 1])] * 2)
LABELS = st.builds(Label, PLACES, st.text("Wiλ", min_size=1, max_size=20), st.sampled_from("nesw"))


@settings(max_examples=40)
@given(st.lists(LABELS, max_size=12), st.sampled_from([1, 1e-9, 1e12]))
def test_texts_never_collide_or_leave_the_figure(labels, scale):
    drawing = lay_out(Plot(UNIT, UNIT, tuple(labels), top=Axis("top", 0, scale)))
    boxes = [text.box for text in drawing.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert np.all(np.min(boxes, 0)[:2] >= drawing.box[:2]) and np.all(
        np.max(boxes, 0)[2:] <= drawing.box[2:]
    )
    assert [t.text for t in drawing.texts[len(boxes) - len(labels) :]] == [m.text for m in labels]


def test_a_long_bar_chart_names_every_bar():
    names = [f"{n}(a)" for n in range(700)]
    drawing = lay_out(bar_chart([(name, 50) for name in names], Axis("Percent", 0, 100)))
    assert [t.text for t in sorted(drawing.texts, key=lambda t: t.y) if "(" in t.text] == names


def test_letters_that_the_font_lacks_stay_text_in_svg_and_are_refused_in_png():
    plot = Plot(Axis("<中>", 0, 1), UNIT, ())
    assert [node.text for node in fromstring(to_svg(plot)).iter() if node.text] == ["<中>"]
    with pytest.raises(UsageError, match="font lacks"):
        to_png(plot)


def gray(pdf):
    image = subprocess.check_output([program("pdftoppm"), "-gray", "-r", "144", pdf])
    _, size, _, pixels = image.split(b"\n", 3)
    return np.frombuffer(pixels, np.uint8).reshape(tuple(map(int, size.split()))[::-1])


def test_pdflatex_draws_the_same_figure(tmp_path):
    width, height = size_of(EVERYTHING)
    (tmp_path / "tex.tex").write_text(
        r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,graphicx}"
        rf"\pdfpagewidth={width}bp \pdfpageheight={height}bp \hoffset=-1in \voffset=-1in"
        rf"\begin{{document}}\pdfpagewidth={width}bp \pdfpageheight={height}bp"
        rf"\shipout\hbox{{{to_picture(EVERYTHING)}}}\end{{document}}",
        encoding="utf-8",
    )
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "tex.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    page = b"#set page(width: auto, height: auto, margin: 0pt); #image(bytes(sys.inputs.svg))"
    typst.compile(page, tmp_path / "svg.pdf", sys_inputs={"svg": to_svg(EVERYTHING)})
    # The shaded triangle, the line and the error bar lie in this window; the fonts differ.
    theirs, ours = (gray(tmp_path / name)[80:260, 100:600] < 235 for name in ("tex.pdf", "svg.pdf"))
    assert ours.sum() > 1000 and (theirs & ours).sum() > 0.85 * (theirs | ours).sum()
