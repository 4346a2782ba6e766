"""What every form's reader holds a puzzle to."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.errors import InputError

MAX_READ_SIDE = 100
MAX_PUZZLE_MEGABYTES = 10
MAX_PACK_MEGABYTES = 100
# Room for all that stands before a pack's puzzles, in any order of keys.
PACK_HEAD = 8192
_MAX_DIGITS = 9


def starts_as_pack(content: str | bytes) -> bool:
    """Tells from a file's beginning alone whether it may be as large as a pack."""
    head = content[:PACK_HEAD]
    # What is looked for is ASCII, which this leaves of any encoding.
    text = head.replace(b"\0", b"").decode("ascii", "ignore") if isinstance(head, bytes) else head
    return bool(re.match(r'(?s)\s*\{(?>.*?"signed").*"puzzles"\s*:\s*\[', text))


def number(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise InputError(f"the number {digits[:_MAX_DIGITS]}… is too large for any board")
    return int(digits)


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_READ_SIDE:
        raise InputError(
            f"the board is {width}x{height}; the limit is {MAX_READ_SIDE}x{MAX_READ_SIDE}"
        )
    if min(width, height) < 1:
        raise InputError(f"a {width}x{height} board has no cells")


def check_no_shapes(puzzle: Puzzle, form: str) -> None:
    """Refuse to write a shape in a form that has none, as that would be another puzzle."""
    if shaped := next((clue for clue in puzzle.clues if clue.shape), None):
        raise InputError(f"{form} cannot hold a shape, as on {shaped}: write a grid or CSV")


def from_cells(width: int, height: int, cells: Sequence[int]) -> Puzzle:
    """Cells in reading order, as in `Puzzle.from_grid`."""
    return Puzzle.from_grid([cells[row * width : (row + 1) * width] for row in range(height)])


def from_clues(width: Any, height: Any, clues: Iterable[tuple[Any, Any, Any]]) -> Puzzle:
    """Each clue is a row, a column and an area, none of them checked yet."""
    if not (type(width) is type(height) is int):
        raise InputError("the width and height must be whole numbers")
    check_size(width, height)
    grid = [[EMPTY] * width for _ in range(height)]
    for index, (row, col, area) in enumerate(clues, 1):
        if not (type(row) is type(col) is type(area) is int):
            raise InputError(f"clue {index} is not made of whole numbers")
        if not (0 <= row < height and 0 <= col < width) or grid[row][col] != EMPTY:
            raise InputError(f"clue {index} is off the board or on another clue")
        if area != UNKNOWN and not 0 < area < 10**_MAX_DIGITS:
            raise InputError(f"clue {index} has an impossible area")
        grid[row][col] = area
    return Puzzle.from_grid(grid)
