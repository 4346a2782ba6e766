"""Writes SVG: a board for a web page to draw over, or a laid-out page for print."""

import re
from html import escape

from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.render.board import CORNER, OUTLINES, largest_type
from lotgen.render.page import Mark, Page, Shade, Stroke, Words
from lotgen.render.paper import POINTS

CELL = 40
MARGIN = 12
_TYPE = 22
_FONTS = 'font-family="Helvetica, Arial, sans-serif"'
# Characters that XML cannot hold in any spelling.
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def draw(puzzle: Puzzle, overlay: str = "") -> str:
    """Draw a board. The overlay is markup, which is drawn under the numbers."""
    width, height = puzzle.width * CELL, puzzle.height * CELL
    full_width, full_height = width + 2 * MARGIN, height + 2 * MARGIN
    lines = [f"M{x} 0V{height}" for x in range(CELL, width, CELL)]
    lines += [f"M0 {y}H{width}" for y in range(CELL, height, CELL)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{full_height}" '
            f'viewBox="{-MARGIN} {-MARGIN} {full_width} {full_height}" role="img" {_FONTS}>',
            f"<title>Shikaku, {puzzle.size}</title>",
            f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" fill="#fff"/>',
            f'<path d="{"".join(lines)}" stroke="#b5b5b5" fill="none"/>',
            overlay,
            f'<rect width="{width}" height="{height}" fill="none" stroke="#000" stroke-width="3"/>',
            *map(_clue, puzzle.clues),
            "</svg>",
        ]
    )


def _clue(clue: Clue) -> str:
    x, y = clue.col * CELL + CELL // 2, clue.row * CELL + CELL // 2
    size = _short(min(_TYPE, CELL * largest_type(clue)))
    look = f'dy=".35em" text-anchor="middle" font-size="{size}"'
    number = f'<text x="{x}" y="{y}" {look}>{clue.text}</text>'
    if clue.shape is None:
        return number
    width, height = (side * CELL for side in OUTLINES[clue.shape])
    frame = Stroke(x - width / 2, y - height / 2, width, height, 1.3, radius=CORNER * CELL)
    return f"<g><title>{clue}</title>{_element(frame)}{number}</g>"


def outline(rect: Rect, inset: int = 0) -> str:
    """Draw a rectangle for an overlay. The group around it gives its look."""
    return (
        f'<rect x="{rect.col * CELL + inset}" y="{rect.row * CELL + inset}" '
        f'width="{rect.width * CELL - 2 * inset}" height="{rect.height * CELL - 2 * inset}"/>'
    )


def write(page: Page, title: str, language: str, unit: str = "px") -> str:
    """Write a page, with its size in this unit. Text stays text, in the viewer's own font."""
    width, height = (
        f"{_short(side / POINTS[unit])}{unit.replace('px', '')}"
        for side in (page.width, page.height)
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {_short(page.width)} {_short(page.height)}" role="img" '
            f'xml:lang="{escape(language)}" {_FONTS}>',
            f"<title>{_text(title)}</title>",
            *map(_element, (Shade(0, 0, page.width, page.height, 1), *page.content.marks())),
            "</svg>",
        ]
    )


def _element(mark: Mark) -> str:
    place = f'x="{_short(mark.x)}" y="{_short(mark.y)}"'
    if isinstance(mark, Words):
        size, bold, tone = mark.style
        anchor = {"left": "start", "centre": "middle", "right": "end"}[mark.align]
        look = f'font-size="{_short(size)}" fill="{_grey(tone)}"'
        if bold:
            look += ' font-weight="bold"'
        return f'<text {place} text-anchor="{anchor}" {look}>{_text(mark.text)}</text>'
    width, height = _short(mark.width), _short(mark.height)
    if not isinstance(mark, Stroke):
        return f'<rect {place} width="{width}" height="{height}" fill="{_grey(mark.tone)}"/>'
    look = f'fill="none" stroke="{_grey(mark.tone)}" stroke-width="{_short(mark.weight)}"'
    if mark.radius:
        look += f' rx="{_short(mark.radius)}"'
    if mark.width and mark.height:
        return f'<rect {place} width="{width}" height="{height}" {look}/>'
    return f'<path d="M{_short(mark.x)} {_short(mark.y)}l{width} {height}" {look}/>'


def _short(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")


def _grey(tone: float) -> str:
    return "#" + f"{round(255 * tone):02x}" * 3


def _text(text: str) -> str:
    return escape(_UNWRITABLE.sub("\ufffd", text), quote=False)
