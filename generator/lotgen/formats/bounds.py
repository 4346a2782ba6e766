"""Holds the limits that every form is held to, and builds puzzles within them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from lotgen.board.puzzle import EMPTY, Puzzle
from lotgen.errors import InputError

# This is the newest format of lotgen's own files that this release reads.
NEWEST_FORMAT = 2
MAX_READ_SIDE = 100
MAX_PUZZLE_MEGABYTES = 10
MAX_PACK_MEGABYTES = 100
# This has room for all that stands before a pack's puzzles, in any order of keys.
PACK_HEAD = 8192
_MAX_DIGITS = 9


def starts_as_pack(content: str | bytes) -> bool:
    """Tell from a file's beginning alone whether it may be as large as a pack."""
    head = content[:PACK_HEAD]
    # The names are ASCII, which is what remains of any encoding once its zero bytes are dropped.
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
    """Build a puzzle from its cells in reading order."""
    return Puzzle.from_grid([cells[row * width : (row + 1) * width] for row in range(height)])


def from_clues(width: int, height: int, clues: Iterable[tuple[int, int, Any]]) -> Puzzle:
    """Build a puzzle from each clue's row, column and cell, as `Puzzle.from_grid` takes it."""
    check_size(width, height)
    grid = [[EMPTY] * width for _ in range(height)]
    for index, (row, col, cell) in enumerate(clues, 1):
        if not (0 <= row < height and 0 <= col < width) or grid[row][col] != EMPTY:
            raise InputError(f"clue {index} is off the board or on another clue")
        grid[row][col] = cell
    return Puzzle.from_grid(grid)
