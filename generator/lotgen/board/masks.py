"""Sets of cells as integers: cell (row, col) is bit `row * width + col`."""

from collections.abc import Iterable, Iterator

from lotgen.board.puzzle import Cell, Rect


def cell_mask(cell: Cell, width: int) -> int:
    return 1 << cell.row * width + cell.col


def rect_mask(rect: Rect, width: int) -> int:
    row, col, rows, cols = rect
    left_edge = ((1 << rows * width) - 1) // ((1 << width) - 1)
    return left_edge * ((1 << cols) - 1) << row * width + col


def first(mask: int) -> int:
    """The first cell in reading order, as a mask."""
    return mask & -mask


def cell_of(mask: int, width: int) -> Cell:
    """The first cell in reading order."""
    return Cell(*divmod(first(mask).bit_length() - 1, width))


def rect_of(mask: int, width: int) -> Rect:
    top, left = divmod((mask & -mask).bit_length() - 1, width)
    bottom, right = divmod(mask.bit_length() - 1, width)
    return Rect(top, left, bottom - top + 1, right - left + 1)


def each_cell(mask: int) -> Iterator[int]:
    """One mask for each cell, in reading order."""
    while mask:
        cell = mask & -mask
        yield cell
        mask ^= cell


def union(masks: Iterable[int]) -> int:
    cells = 0
    for mask in masks:
        cells |= mask
    return cells
