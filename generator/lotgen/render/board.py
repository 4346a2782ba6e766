"""Lays out a board for print. It looks the same in a booklet, a book and a slot."""

from collections.abc import Mapping

from lotgen.board.puzzle import Clue, Puzzle, Rect, Shape, Solution
from lotgen.render.page import Block, Mark, Shade, Stroke, Style, Words

# These are in points. The smallest type is the least that a print-on-demand service takes.
LARGEST_CELL, SMALLEST_TYPE = 50, 7
# These are parts of a cell's side: a number's usual size, its largest, and the room for its digits.
_USUAL, _LARGEST, _DIGITS = 0.55, 0.7, 1.35
# A clue with a shape stands in a rounded outline of this width and height.
OUTLINES: dict[Shape, tuple[float, float]] = {
    "square": (0.66, 0.66),
    "tall": (0.5, 0.84),
    "wide": (0.84, 0.5),
}
CORNER = 0.1
_LARGEST_IN_OUTLINE, _DIGITS_PER_WIDTH = 0.44, 1.45
# Half the height of a digit, in ems.
_MIDDLE = 0.36


def board(
    puzzle: Puzzle, cell: float, answer: Solution = (), shades: Mapping[Rect, float] | None = None
) -> Block:
    """Lay out a board from its top left corner. Half of the border lies outside the cells."""
    width, height, heavy = puzzle.width * cell, puzzle.height * cell, border_weight(cell)

    def place(rect: Rect) -> tuple[float, float, float, float]:
        return rect.col * cell, rect.row * cell, rect.width * cell, rect.height * cell

    # Lighter or thinner lines than these can vanish on the press.
    fine, tone = max(0.4, heavy / 3), 0.65 if answer and not shades else 0.4
    marks: list[Mark] = [Shade(*place(rect), shade) for rect, shade in (shades or {}).items()]
    marks += [Stroke(col * cell, 0, 0, height, fine, tone) for col in range(1, puzzle.width)]
    marks += [Stroke(0, row * cell, width, 0, fine, tone) for row in range(1, puzzle.height)]
    marks += [Stroke(*place(rect), heavy) for rect in answer]
    marks.append(Stroke(0, 0, width, height, heavy))
    for clue in puzzle.clues:
        size = min(max(_USUAL * cell, SMALLEST_TYPE), cell * largest_type(clue))
        x, y = (clue.col + 0.5) * cell, (clue.row + 0.5) * cell
        if clue.shape:
            across, down = (side * cell for side in OUTLINES[clue.shape])
            left, top = x - across / 2, y - down / 2
            marks.append(Stroke(left, top, across, down, heavy / 2, radius=CORNER * cell))
        marks.append(Words(x, y + _MIDDLE * size, clue.text, Style(size), "centre"))
    return Block(tuple(marks), height)


def border_weight(cell: float) -> float:
    return min(2, max(1.2, cell / 12))


def cell_in(puzzle: Puzzle, width: float, height: float) -> float:
    """Return the side of a cell at which the board fills this room."""
    return min(width / puzzle.width, height / puzzle.height, LARGEST_CELL)


def smallest_cell(puzzle: Puzzle, type_size: float = SMALLEST_TYPE) -> float:
    """Return the side of the smallest cell in which every number has at least this type size."""
    return type_size / min(map(largest_type, puzzle.clues), default=_LARGEST)


def largest_type(clue: Clue) -> float:
    """Return the largest type that fits the clue's cell or outline, as a part of a cell's side."""
    if clue.shape is None:
        return min(_LARGEST, _DIGITS / len(clue.text))
    width, _ = OUTLINES[clue.shape]
    return min(_LARGEST_IN_OUTLINE, _DIGITS_PER_WIDTH * width / len(clue.text))
