"""Draws a frame in box-drawing characters, with its words beside it."""

import textwrap
from itertools import zip_longest
from string import ascii_lowercase

from lotgen.board.puzzle import Cell, Puzzle, Rect
from lotgen.render.frame import Frame, Story
from lotgen.render.text import walled

KEY = (
    "Key: * the cell to look at, # the rectangle forced, + still possible, x ruled out, "
    "a b c a trial's moves, / a drawn rectangle that is in the way."
)
LINE_WIDTH = 100
# Of a larger board, only the part around the marks is drawn.
_WINDOW = 12
_LEAST_TEXT_WIDTH = 30


def draw_frame(puzzle: Puzzle, story: Story, frame: Frame) -> str:
    marks = _marks(frame)
    lots = [*story.rects[: frame.drawn], *frame.moves, *filter(None, [frame.forced])]
    seen = [*marks, *frame.others, *filter(None, [frame.number])]
    rows = _window([cell.row for cell in seen], puzzle.height)
    cols = _window([cell.col for cell in seen], puzzle.width)
    board = walled(puzzle, lots, marks, rows, cols)
    indent = max(map(len, board)) + 3
    if LINE_WIDTH - indent < _LEAST_TEXT_WIDTH:
        return "\n".join([*_words(frame, LINE_WIDTH), *board])
    beside = zip_longest(board, ["", *_words(frame, LINE_WIDTH - indent)], fillvalue="")
    return "\n".join((left.ljust(indent) + right).rstrip() for left, right in beside)


def _words(frame: Frame, width: int) -> list[str]:
    return [*textwrap.wrap(frame.title, width), "", *textwrap.wrap(frame.text, width)]


def _marks(frame: Frame) -> dict[Cell, str]:
    """Return the mark of each marked cell. A later mark covers an earlier one."""
    layers: list[tuple[Rect, str]] = [
        *((rect, "/") for rect in frame.blockers),
        *((rect, "x") for rect in frame.ruled_out),
        *((rect, "+") for rect in frame.live),
        *((rect, ascii_lowercase[at % 26]) for at, rect in enumerate(frame.moves)),
        *((rect, "#") for rect in filter(None, [frame.forced])),
        *((Rect(*cell, 1, 1), "*") for cell in filter(None, [frame.cell])),
    ]
    return {cell: mark for rect, mark in layers for cell in rect.cells()}


def _window(marked: list[int], length: int) -> range:
    low, high = min(marked), max(marked) + 1
    size = min(length, max(_WINDOW, high - low))
    start = min(max(0, (low + high - size) // 2), length - size)
    return range(start, start + size)
