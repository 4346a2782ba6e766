"""Reads the cells of a table, from text or JSON, and judges whether they make one board.

A table does not say what it is. Reading it as a board is a guess, which the sum of its numbers
bears out or does not. Where it does not and another reading is likely, "no solution" would report
that guess as a fact, so the table is refused and the other reading is named. A board that merely
has a wrong number matches no other reading, and goes on to be told that it has no solution.
"""

import re
from collections.abc import Sequence
from typing import Any

from lotgen.board.puzzle import EMPTY, SHAPES, UNKNOWN
from lotgen.formats.bounds import number

# A cell is as in `Puzzle.from_grid`, or None for a blank field, which may be margin and not board.
Cells = Sequence[Sequence[Any]]

_EMPTY = r"[-._·•・*x□]|--|__|none|null|nan"
# Spreadsheets write 6 as 6.0 or 6,0, and numpy writes it as 6.000e+00.
_NUMBER = r"\d+(?:[.,]0+)?|\d(?:\.\d+)?e\+0\d"
CELL = re.compile(rf"(?:0*[1-9]\d*|\?):(?:{'|'.join(SHAPES)})|{_NUMBER}|{_EMPTY}|\?|")
NO_CELL = "is not a number, an empty cell, ? or a clue with a shape, such as 6:tall"
CLUE_LIST = (
    "this looks like a list of clues, not a grid, and such a list does not say which number is the "
    "row or where counting starts: write the board as a grid, or as JSON with width, height and "
    "clues that each have row, col and area"
)


def value_of(text: str) -> Any:
    """Return the cell that a text which matches CELL stands for."""
    digits, _, shape = text.partition(":")
    if shape:
        return value_of(digits), shape
    if "e+" in text:
        return round(float(text))
    if whole := re.match(r"\d+", text):
        return number(whole[0])
    return {"": None, "?": UNKNOWN}.get(text, EMPTY)


def total_of(cells: Cells) -> int | None:
    """Return the sum of the numbers, or None if one of them is hidden."""
    values = [cell if isinstance(cell, int) else cell[0] for row in cells for cell in row if cell]
    return None if UNKNOWN in values else sum(values)


def adds_up(cells: Cells) -> bool:
    return bool(cells) and total_of(cells) == sum(map(len, cells))


def doubt(cells: Cells) -> str | None:
    """Say why rows of equal length may be something other than one board, if they may."""
    total, size = total_of(cells), sum(map(len, cells))
    if total is None or total == size:
        return None
    if total > size and is_clue_list(cells):
        return CLUE_LIST
    misfit = f"the numbers sum to {total} on {size} cells"
    if _holds_a_board(cells) or _holds_a_board(list(zip(*cells, strict=True))):
        return f"{misfit}, but a part adds up alone, so these may be several grids"
    filled = sum(bool(cell) for row in cells for cell in row)
    if size >= 9 and total >= 2 * size and 3 * filled >= 2 * size:
        return f"{misfit} and fill most of them, so this may be an answer or a list, not a puzzle"
    return None


def is_clue_list(rows: Cells) -> bool:
    """Check for rows of a place and an area, in either order. The first may give the size."""
    if len(rows) < 3 or any(len(row) != 3 or None in row for row in rows):
        return False
    clues = rows[1:]
    return any(
        all(row[area] for row in clues)
        and len({str([*row[:area], *row[area + 1 :]]) for row in clues}) == len(clues)
        for area in (0, 2)
    )


def _holds_a_board(cells: Cells) -> bool:
    """Check whether a square at either end adds up, with as much again beside it."""
    side = len(cells[0])
    stacked = len(cells) % side == 0 or (len(cells) + 1) % (side + 1) == 0
    return (
        side > 2
        and len(cells) >= 2 * side
        and stacked
        and (adds_up(cells[:side]) or adds_up(cells[-side:]))
    )
