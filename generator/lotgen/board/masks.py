"""Holds sets of cells as integers: cell (row, col) is bit `row * width + col`.

So `&` asks whether two rectangles overlap, and the lowest bit is the first cell in reading order.
On the board `3x3:a2a3d4`:

    board     bits      numbers     a candidate     its owner
    . 2 .     0 1 2     . # .       . . .           . . .
    3 . .     3 4 5     # . .       . # #           . . .
    . . 4     6 7 8     . . #       . # #           . . #
                        0b100001010 0b110110000     0b100000000

| name      | is                                                                       |
| --------- | ------------------------------------------------------------------------ |
| Cells     | any set of cells. `numbers` is always the cells that hold a number       |
| OneCell   | a set of exactly one cell                                                |
| Candidate | the cells of a rectangle that holds one number, and has its area         |
| Owner     | that number's cell: `candidate & numbers`                                |
| Live      | the candidates that are still possible, which is all that a position is  |
"""

from collections.abc import Iterable, Iterator

from lotgen.board.puzzle import Cell, Rect

Cells = int
OneCell = int
Candidate = int
Owner = int
Live = list[Candidate]


def cell_mask(cell: Cell, width: int) -> OneCell:
    return 1 << cell.row * width + cell.col


def rect_mask(rect: Rect, width: int) -> Cells:
    row, col, rows, cols = rect
    # This geometric series has one bit in each row. Multiplying draws a run of cells from each.
    left_edge = ((1 << rows * width) - 1) // ((1 << width) - 1)
    return left_edge * ((1 << cols) - 1) << row * width + col


def first(mask: Cells) -> OneCell:
    """Return the first cell in reading order, as a mask."""
    return mask & -mask


def cell_of(mask: Cells, width: int) -> Cell:
    """Return the row and column of the first cell in reading order."""
    return Cell(*divmod(first(mask).bit_length() - 1, width))


def rect_of(mask: Cells, width: int) -> Rect:
    top, left = divmod((mask & -mask).bit_length() - 1, width)
    bottom, right = divmod(mask.bit_length() - 1, width)
    return Rect(top, left, bottom - top + 1, right - left + 1)


def each_cell(mask: Cells) -> Iterator[OneCell]:
    """Yield one mask for each cell, in reading order."""
    while mask:
        cell = mask & -mask
        yield cell
        mask ^= cell


def union(masks: Iterable[Cells]) -> Cells:
    cells = 0
    for mask in masks:
        cells |= mask
    return cells
