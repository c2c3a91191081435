"""A plot in each format that a writer needs. The libraries load only when one is drawn."""

from functools import lru_cache
from typing import TYPE_CHECKING

from quizwright.errors import UsageError
from quizwright.plot import Plot

if TYPE_CHECKING:
    from quizwright.figures.drawing import Drawing

PNG_PIXELS_PER_POINT = 2

_PAGE = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg")
"""


def size_of(plot: Plot) -> tuple[float, float]:
    """The width and height in points."""
    return _drawing(plot).size


@lru_cache(maxsize=8)
def to_svg(plot: Plot) -> str:
    from quizwright.figures.svg import write_svg

    return write_svg(_drawing(plot))


def to_picture(plot: Plot) -> str:
    """LaTeX source, for a document that loads graphicx."""
    from quizwright.figures.picture import write_picture

    return write_picture(_drawing(plot))


def to_png(plot: Plot) -> bytes:
    import typst

    from quizwright.figures.lettering import has_outlines

    for text in _drawing(plot).texts:
        if not has_outlines(text.text):
            raise UsageError(
                f"The figure's text '{text.text}' has a character that its font lacks. "
                "Use Latin or Greek letters in figures."
            )
    data = typst.compile(
        _PAGE,
        format="png",
        ppi=72 * PNG_PIXELS_PER_POINT,
        sys_inputs={"svg": to_svg(plot)},
        ignore_system_fonts=True,
    )
    assert isinstance(data, bytes)
    return data


def _drawing(plot: Plot) -> "Drawing":
    from quizwright.figures.layout import lay_out

    return lay_out(plot)
