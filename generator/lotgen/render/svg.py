"""Writes SVG: a board for a web page to draw over, or a drawing for print."""

import re
from html import escape

from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.render.board import CORNER, OUTLINES, SMALLEST_TYPE, border_weight, largest_type
from lotgen.render.drawing import Drawing, ems
from lotgen.render.paper import POINTS
from lotgen.render.phrases import writable

CELL = 40
MARGIN = 12
_TYPE = 22
_LEADING = 1.35
_FONTS = 'font-family="Helvetica, Arial, sans-serif"'
# A line may break after a space, or between Japanese characters unless the second is punctuation.
_BREAKS = re.compile("(?<= )|(?<=[\u3001-\u9fff])(?=[\u3041-\u30fa\u4e00-\u9fff])")


def draw(puzzle: Puzzle, overlay: str = "") -> str:
    """Draw a board. The overlay is markup, which is drawn under the numbers."""
    width, height = puzzle.width * CELL + 2 * MARGIN, puzzle.height * CELL + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img" {_FONTS}>',
            f"<title>Shikaku, {puzzle.size}</title>",
            f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" fill="#fff"/>',
            _board(puzzle, overlay, border=3, grid='stroke="#b5b5b5"', type_size=_TYPE),
            "</svg>",
        ]
    )


def outline(rect: Rect, inset: int = 0) -> str:
    """Draw a rectangle for an overlay. The group around it gives its look."""
    return (
        f'<rect x="{rect.col * CELL + inset}" y="{rect.row * CELL + inset}" '
        f'width="{rect.width * CELL - 2 * inset}" height="{rect.height * CELL - 2 * inset}"/>'
    )


def write(drawing: Drawing, title: str, language: str, unit: str) -> str:
    """Write a drawing, with its size in this unit. Text stays text, in the viewer's own font."""
    captions, top = [], drawing.margin
    for at, caption in enumerate(drawing.captions):
        weight = "normal" if at else "bold"
        for line in _lines(caption, drawing.width / drawing.type):
            place = f'x="{_short(drawing.margin)}" y="{_short(top + drawing.type)}"'
            look = f'font-size="{_short(drawing.type)}" font-weight="{weight}"'
            captions.append(f"<text {place} {look}>{escape(line, quote=False)}</text>")
            top += _LEADING * drawing.type
    if captions:
        top += drawing.type / 3
    border = border_weight(drawing.cell)
    size = (
        drawing.width + 2 * drawing.margin,
        top + drawing.puzzle.height * drawing.cell + border + drawing.margin,
    )
    width, height = (_short(side / POINTS[unit]) + unit.replace("px", "") for side in size)
    corner = f"{_short(drawing.margin + border / 2)} {_short(top + border / 2)}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {_short(size[0])} {_short(size[1])}" role="img" '
            f'xml:lang="{escape(language)}" {_FONTS}>',
            f"<title>{escape(writable(title), quote=False)}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *captions,
            f'<g transform="translate({corner}) scale({drawing.cell / CELL:.6f})">',
            _printed_board(drawing),
            "</g>",
            "</svg>",
        ]
    )


def _printed_board(drawing: Drawing) -> str:
    """Draw the board so that its lines and type have their printed sizes once it is scaled."""
    point = CELL / drawing.cell
    border = border_weight(drawing.cell) * point
    lots = "".join(map(outline, drawing.answer))
    answer = f'<g fill="none" stroke="#000" stroke-width="{_short(border)}">{lots}</g>'
    grid = f'stroke="{"#b3b3b3" if lots else "#737373"}" stroke-width="{_short(0.75 * point)}"'
    return _board(drawing.puzzle, answer, border, grid, max(_TYPE, SMALLEST_TYPE * point))


def _board(puzzle: Puzzle, overlay: str, border: float, grid: str, type_size: float) -> str:
    width, height = puzzle.width * CELL, puzzle.height * CELL
    lines = [f"M{x} 0V{height}" for x in range(CELL, width, CELL)]
    lines += [f"M0 {y}H{width}" for y in range(CELL, height, CELL)]
    return "\n".join(
        [
            f'<path d="{"".join(lines)}" {grid} fill="none"/>',
            overlay,
            f'<rect width="{width}" height="{height}" {_stroke(border)}/>',
            *(_clue(clue, type_size, border / 2) for clue in puzzle.clues),
        ]
    )


def _clue(clue: Clue, type_size: float, weight: float) -> str:
    x, y = clue.col * CELL + CELL // 2, clue.row * CELL + CELL // 2
    size = _short(min(type_size, CELL * largest_type(clue)))
    look = f'dy=".35em" text-anchor="middle" font-size="{size}"'
    number = f'<text x="{x}" y="{y}" {look}>{clue.text}</text>'
    if clue.shape is None:
        return number
    width, height = (side * CELL for side in OUTLINES[clue.shape])
    frame = (
        f'<rect x="{_short(x - width / 2)}" y="{_short(y - height / 2)}" width="{_short(width)}" '
        f'height="{_short(height)}" {_stroke(weight)} rx="{_short(CORNER * CELL)}"/>'
    )
    return f"<g><title>{clue}</title>{frame}{number}</g>"


def _lines(caption: str, most: float) -> list[str]:
    """Break a caption into lines of at most so many ems, as SVG does not wrap text.

    A caption of two lines breaks at its last comma, so that the date stays whole.
    """
    before, comma, after = caption.rpartition(", ")
    if ems(caption) > most >= max(ems(before + comma.strip()), ems(after)):
        return _isolated([f"{before},", after])
    lines = [""]
    for word in _BREAKS.split(caption):
        # A word that is longer than a whole line is cut between its letters.
        for piece in [word] if ems(word.rstrip()) <= most else word:
            if lines[-1] and ems(piece) and ems((lines[-1] + piece).rstrip()) > most:
                lines.append("")
            lines[-1] += piece
    return _isolated([line.rstrip() for line in lines])


def _isolated(lines: list[str]) -> list[str]:
    """Open again, on each line, an isolate that the line above left open."""
    for at in range(1, len(lines)):
        if left_open := re.search("[\u2066\u2067](?=[^\u2069]*$)", lines[at - 1]):
            lines[at] = left_open[0] + lines[at]
    return lines


def _stroke(weight: float) -> str:
    return f'fill="none" stroke="#000" stroke-width="{_short(weight)}"'


def _short(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")
