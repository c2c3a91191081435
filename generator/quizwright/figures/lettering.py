"""Text as outlines, so that a figure needs no font on the reader's machine."""

from functools import cache, lru_cache
from pathlib import Path

from ziafont.font import Font

from quizwright.figures.drawing import TEXT_SIZE

# Outlines are whole numbers on a grid this fine: short to write, and smooth in print.
UNITS_PER_EM = 100

_FONT = Font(Path(__file__).with_name("font") / "DejaVuSans-subset.ttf")
_SCALE = UNITS_PER_EM / _FONT.info.layout.unitsperem
_COMMANDS = {"Moveto": "m", "Lineto": "l", "Quad": "q"}


@lru_cache(maxsize=1024)
def has_outlines(text: str) -> bool:
    return all(map(_FONT.glyphindex, text))


@lru_cache(maxsize=1024)
def text_width(text: str) -> float:
    return sum(map(_advance, text)) * TEXT_SIZE / UNITS_PER_EM


@lru_cache(maxsize=1024)
def outlines(text: str) -> str:
    """SVG path data for a line that starts at the origin."""
    pieces, x = [], 0
    for character in text:
        if glyph := _glyph(character):
            pieces.append(f"M{x} 0{glyph}")
        x += _advance(character)
    return "".join(pieces)


@cache
def _advance(character: str) -> int:
    if not _FONT.glyphindex(character):
        return UNITS_PER_EM
    return round(float(_FONT.glyph(character).advance() * _SCALE))


@cache
def _glyph(character: str) -> str:
    """Relative moves, so that one string serves wherever the glyph stands."""
    path, x, y, previous = "", 0, 0, ""
    for operator in _FONT.glyph(character).operators:
        points = [(round(p.x * _SCALE), round(-p.y * _SCALE)) for p in operator.points()[0]]
        command = _COMMANDS[type(operator).__name__]
        if command == "m" or points[-1] != (x, y):
            path += " " if command == previous else command
            path += " ".join(f"{px - x} {py - y}" for px, py in points)
            (x, y), previous = points[-1], command
    return path.replace(" -", "-")
