"""Holds the measures of a board and its clues, so that they look alike in SVG and in PDF."""

from functools import lru_cache
from typing import Any

from lotgen.board.puzzle import Clue, Puzzle, Shape, Solution

# This is the smallest type, in points, that a print-on-demand service takes.
SMALLEST_TYPE = 7
# These are parts of a cell's side: a number's largest size, and the room for its digits.
_LARGEST, _DIGITS = 0.7, 1.35
# A clue with a shape stands in a rounded outline of this width and height.
OUTLINES: dict[Shape, tuple[float, float]] = {
    "square": (0.66, 0.66),
    "tall": (0.5, 0.84),
    "wide": (0.84, 0.5),
}
CORNER = 0.1
_LARGEST_IN_OUTLINE, _DIGITS_PER_WIDTH = 0.44, 1.45


def border_weight(cell: float) -> float:
    """Return the weight of a board's border for cells of this side. Both are in points."""
    return min(2, max(1.5, cell / 12))


@lru_cache(maxsize=4096)  # A book's pages are laid out in several passes.
def smallest_cell(puzzle: Puzzle, type_size: float = SMALLEST_TYPE) -> float:
    """Return the side of the smallest cell in which every number has at least this type size."""
    return type_size / min(map(largest_type, puzzle.clues), default=_LARGEST)


def largest_type(clue: Clue) -> float:
    """Return the largest type that fits the clue's cell or outline, as a part of a cell's side."""
    if clue.shape is None:
        return min(_LARGEST, _DIGITS / len(clue.text))
    width, _ = OUTLINES[clue.shape]
    return min(_LARGEST_IN_OUTLINE, _DIGITS_PER_WIDTH * width / len(clue.text))


def board_data(puzzle: Puzzle, solution: Solution = ()) -> dict[str, Any]:
    """Return a board as the Typst layouts take it."""
    return {
        "width": puzzle.width,
        "height": puzzle.height,
        "clues": [(*clue.cell, clue.text, clue.shape, largest_type(clue)) for clue in puzzle.clues],
        "solution": solution,
        "least_cell": smallest_cell(puzzle),
    }
