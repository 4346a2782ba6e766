"""Defines the symmetries of a layout. Neither the values nor the answer need share them."""

from collections.abc import Collection
from typing import Literal

from lotgen.board.puzzle import Cell

# A mirror swaps left and right. The diagonal runs from the top left to the bottom right.
Symmetry = Literal["none", "rotate180", "rotate90", "mirror", "diagonal"]


def fits(symmetry: Symmetry, width: int, height: int) -> bool:
    return width == height or symmetry not in ("rotate90", "diagonal")


def image(cell: Cell, symmetry: Symmetry, width: int, height: int) -> Cell:
    """Return the cell to which the symmetry takes this one."""
    row, col = cell
    match symmetry:
        case "rotate180":
            return Cell(height - 1 - row, width - 1 - col)
        case "rotate90":
            return Cell(col, width - 1 - row)
        case "mirror":
            return Cell(row, width - 1 - col)
        case "diagonal":
            return Cell(col, row)
    return cell


def has_symmetry(cells: Collection[Cell], symmetry: Symmetry, width: int, height: int) -> bool:
    images = {image(cell, symmetry, width, height) for cell in cells}
    return fits(symmetry, width, height) and images == set(cells)
