"""Lists a number's candidates: the rectangles of its area and shape that hold no other number."""

from collections.abc import Iterator
from functools import lru_cache

from lotgen.board.puzzle import Clue, Puzzle, Rect, shape_of
from lotgen.errors import InputError

MAX_CANDIDATES = 50_000
MAX_CANDIDATE_CELLS = 5_000_000


@lru_cache(maxsize=1)  # The count, the grade and the hints ask for the same board in turn.
def candidates(puzzle: Puzzle) -> tuple[tuple[Rect, ...], ...]:
    """List each clue's candidates, in the clues' order. A board with too many is refused."""
    rows = [0] * puzzle.height
    for clue in puzzle.clues:
        rows[clue.row] |= 1 << clue.col
    listed, count, cells = [], 0, 0
    for clue in puzzle.clues:
        rects = []
        for rect in rects_around(clue, rows, puzzle.width):
            rects.append(rect)
            count += 1
            cells += rect.height * rect.width
            if count > MAX_CANDIDATES or cells > MAX_CANDIDATE_CELLS:
                raise InputError(
                    f"the numbers fit in too many ways: the limit is {MAX_CANDIDATES:,} candidate "
                    f"rectangles, of {MAX_CANDIDATE_CELLS:,} cells in all"
                )
        listed.append(tuple(sorted(rects)))
    return tuple(listed)


def rects_around(clue: Clue, rows: list[int], board_width: int) -> Iterator[Rect]:
    """Grow a band of rows up and down from the clue, and slide each fitting width along it.

    `rows` has a bit for each cell that is taken, the clue's own included, and `blocked` for each
    column in which the band holds another one. The nearest blocked columns on either side of the
    clue bound the rectangle.
    """
    row, col, area, shape = clue
    bit = 1 << col
    tallest = area or len(rows)
    above = rows[row] ^ bit
    for top in range(row, max(row - tallest, -1), -1):
        if top < row:
            above |= rows[top]
        blocked = above
        for bottom in range(row, min(top + tallest, len(rows))):
            if bottom > row:
                blocked |= rows[bottom]
            if blocked & bit:
                break
            height = bottom - top + 1
            if area and area % height:
                continue
            start = (blocked & bit - 1).bit_length()
            ahead = (blocked | 1 << board_width) >> col
            end = col + (ahead & -ahead).bit_length() - 1
            for width in (area // height,) if area else range(1, end - start + 1):
                if shape and shape != shape_of(height, width):
                    continue
                for left in range(max(start, col - width + 1), min(col, end - width) + 1):
                    yield Rect(top, left, height, width)
        if above & bit:
            break
