"""What else a table of numbers may be, when they do not fit it as one board.

A table does not say what it is. Reading it as a board is a guess, which the sum of its numbers
bears out or does not. Where it does not and another reading is likely, "no solution" would report
that guess as a fact, so the table is refused with the other reading named. A board that merely has
a wrong number matches none of these, and goes on to be told so.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from lotgen.board.puzzle import UNKNOWN
from lotgen.errors import InputError
from lotgen.formats.table import Row

# None is a field that holds nothing at all.
Values = Sequence[Sequence[Any]]

_LIST = (
    "this looks like a list of clues, not a grid, and such a list does not say which number is the "
    "row or where counting starts: write the board as a grid, or as JSON with width, height and "
    "clues that each have row, col and area"
)
_FEWEST_CLUES = 3


def total_of(cells: Values) -> int | None:
    """The sum of the numbers. None with a `?`, when it says nothing about the size."""
    values = [
        value if isinstance(value, int) else value[0] for row in cells for value in row if value
    ]
    return None if UNKNOWN in values else sum(values)


def adds_up(cells: Values) -> bool:
    return bool(cells) and total_of(cells) == sum(map(len, cells))


def doubt(cells: Values) -> str | None:
    """Why these equal rows may be something other than one board."""
    total, size = total_of(cells), sum(map(len, cells))
    if total is None or total == size:
        return None
    if total > size and _is_list(cells):
        return _LIST
    misfit = f"the numbers sum to {total} on {size} cells"
    if _holds_a_board(cells) or _holds_a_board(list(zip(*cells, strict=True))):
        return f"{misfit}, but a part adds up alone, so these may be several grids"
    filled = sum(bool(value) for row in cells for value in row)
    if size >= 9 and total >= 2 * size and 3 * filled >= 2 * size:
        return f"{misfit} and fill most of them, so this may be an answer or a list, not a puzzle"
    return None


def check_not_a_list(lines: Sequence[str]) -> None:
    """For text that is no grid. Words and brackets may stand around each clue's three numbers."""
    numbers = [re.findall(r"\d{1,9}", line) for line in lines]
    triples = [[int(each) for each in found] for found in numbers if len(found) == 3]
    dotted = any(re.search(r"(?<!\S)[-._](?!\S)|\.\.|,,|;;|\t\t|\?", line) for line in lines)
    others = sum(len(found) > 3 for found in numbers)
    if not dotted and others <= 1 and _is_list(triples):
        raise InputError(_LIST)


def check_not_apart(rows: Sequence[Row]) -> None:
    """Grids with an empty line, a comment or a rule between them would read as one tall board."""
    blocks = [[rows[0].cells]]
    for above, row in pairwise(rows):
        if row.line - above.line > 1:
            blocks.append([])
        blocks[-1].append(row.cells)
    if len(blocks) < 2 or min(map(len, blocks)) < 2:
        return
    whole = [row.cells for row in rows]
    if total_of(whole) is None:
        several = any(adds_up(block) or len(block) == len(block[0]) for block in blocks)
    else:
        several = not adds_up(whole) or all(map(adds_up, blocks))
    if several:
        raise InputError(
            f"this may be {len(blocks)} grids or one: keep one grid to a file, with no "
            "empty line in it"
        )


def _is_list(rows: Values) -> bool:
    """Rows of a place and an area, in either order. The first may give the size instead."""
    if len(rows) < _FEWEST_CLUES or any(len(row) != 3 or None in row for row in rows):
        return False
    clues = rows[1:]
    return any(
        all(row[area] for row in clues)
        and len({(*row[:area], *row[area + 1 :]) for row in clues}) == len(clues)
        for area in (0, 2)
    )


def _holds_a_board(cells: Values) -> bool:
    """Whether a square at either end adds up, with as much again beside it."""
    side = len(cells[0])
    return (
        side > 2
        and len(cells) >= 2 * side
        and (len(cells) % side == 0 or (len(cells) + 1) % (side + 1) == 0)
        and (adds_up(cells[:side]) or adds_up(cells[-side:]))
    )
