"""A board as SVG."""

import re
from collections.abc import Sequence
from html import escape

from lotgen.board.puzzle import Puzzle, Rect

CELL = 40
MARGIN = 12
LINE = 26
# Characters that XML cannot hold in any spelling.
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def draw(puzzle: Puzzle, captions: Sequence[str] = (), overlay: str = "") -> str:
    """The captions go above the board. The overlay is markup, drawn under the numbers."""
    width, height = puzzle.width * CELL, puzzle.height * CELL
    top = MARGIN + LINE * len(captions)
    full_width, full_height = width + 2 * MARGIN, height + top + MARGIN
    lines = [f"M{x} 0V{height}" for x in range(CELL, width, CELL)]
    lines += [f"M0 {y}H{width}" for y in range(CELL, height, CELL)]
    name = _text(", ".join(captions) or f"Shikaku, {puzzle.size}")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{full_width}" height="{full_height}" '
            f'viewBox="{-MARGIN} {-top} {full_width} {full_height}" role="img" '
            'font-family="Helvetica, Arial, sans-serif">',
            f"<title>{name}</title>",
            f'<rect x="{-MARGIN}" y="{-top}" width="100%" height="100%" fill="#fff"/>',
            *(_caption(text, len(captions) - at, width) for at, text in enumerate(captions)),
            f'<path d="{"".join(lines)}" stroke="#b5b5b5" fill="none"/>',
            overlay,
            f'<rect width="{width}" height="{height}" fill="none" stroke="#000" stroke-width="3"/>',
            *(
                f'<text x="{clue.col * CELL + CELL // 2}" '
                f'y="{clue.row * CELL + CELL // 2}" dy=".35em" '
                'text-anchor="middle" '
                f'font-size="{min(22, 60 // len(clue.text))}">{clue.text}</text>'
                for clue in puzzle.clues
            ),
            "</svg>",
        ]
    )


def outline(rect: Rect, inset: int = 0) -> str:
    """A rectangle for an overlay; the group around it gives its look."""
    return (
        f'<rect x="{rect.col * CELL + inset}" y="{rect.row * CELL + inset}" '
        f'width="{rect.width * CELL - 2 * inset}" height="{rect.height * CELL - 2 * inset}"/>'
    )


def _caption(text: str, lines_above: int, width: int) -> str:
    # A letter is at most about 0.6 em wide on average.
    size = min(17, max(4, width * 10 // (6 * max(len(text), 1))))
    return f'<text y="{16 - LINE * lines_above}" font-size="{size}">{_text(text)}</text>'


def _text(text: str) -> str:
    return escape(_UNWRITABLE.sub("\ufffd", text), quote=False)
