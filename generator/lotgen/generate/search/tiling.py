"""Cuts a board, or a patch of one, into random rectangles."""

from bisect import bisect_right

from lotgen.board.masks import Cells
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.stream import Stream

# These say how often a block or a strip of each area is drawn. Gaps attract short strips anyway,
# so they are drawn less often than blocks.
BLOCK_WEIGHTS, BLOCK_WEIGHT = {4: 28, 6: 36}, 14
STRIP_WEIGHTS, STRIP_WEIGHT = {1: 2, 2: 4, 3: 9, 4: 13, 5: 12, 6: 10, 7: 9, 8: 7, 9: 6}, 2
# These factors, in tenths, bring the values near those of hand-made puzzles, which have few 5s.
FAVOUR = {3: 7, 5: 3, 6: 12, 8: 20, 9: 20, 10: 7}
# A slit beside a rectangle takes only a strip, which makes new slits. So a rectangle is favoured
# if it ends level with its left neighbour, and avoided if it leaves a slit on its right.
LEVEL_FACTOR = 7
NO_SLIT_FACTOR = 4
# A small board has few cuts into blocks, so days would repeat. There, strips are favoured.
SMALL_CELLS, SMALL_STRIP_FACTOR = 36, 3


def weight(rows: int, cols: int) -> int:
    if min(rows, cols) > 1:
        return BLOCK_WEIGHTS.get(rows * cols, BLOCK_WEIGHT)
    return STRIP_WEIGHTS.get(rows * cols, STRIP_WEIGHT)


class Tiler:
    def __init__(self, grid: Grid, areas: list[int], stream: Stream) -> None:
        self._grid, self._stream = grid, stream
        # For each width, this lists the rectangles at the top left, from shortest to tallest.
        self._shapes: list[list[tuple[Cells, int, int]]] = [[] for _ in range(grid.width)]
        for area in areas:
            for rows, cols, shape in grid.forms(area):
                is_favoured = grid.cells <= SMALL_CELLS and min(rows, cols) == 1
                chance = weight(rows, cols) * FAVOUR.get(area, 10)
                chance *= SMALL_STRIP_FACTOR if is_favoured else 1
                self._shapes[cols - 1].append((shape, rows, chance))

    def tile(self, free: Cells, lifts: int) -> list[Cells] | None:
        """Fill the free cells in reading order. At a dead end, lift what is beside it and go on."""
        rects: list[Cells] = []
        while free:
            if rect := self.draw(free):
                rects.append(rect)
                free ^= rect
                continue
            around = self._grid.border(free & -free)
            lifted = sum([rect for rect in rects if rect & around])
            if not lifted or not lifts:
                return None
            lifts -= 1
            rects = [rect for rect in rects if not rect & lifted]
            free |= lifted
        return rects

    def draw(self, free: Cells) -> Cells:
        """Draw a rectangle whose corner is the first free cell, or return 0 if none fits."""
        width = self._grid.width
        corner = (free & -free).bit_length() - 1
        # This is the board as seen from the corner. All below its last row counts as taken.
        taken = ~(free >> corner)
        room = min((taken & -taken).bit_length() - 1, width - corner % width)
        beside = free >> corner - 1 & self._grid.left_edge if corner % width else 0
        level = (beside & -beside).bit_length() // width
        total, totals, fitting = 0, [], []
        for cols, shapes in enumerate(self._shapes[:room], 1):
            factor = 1 if cols == room - 1 else NO_SLIT_FACTOR
            for shape, rows, chance in shapes:
                if shape & taken:
                    break
                total += chance * factor * (LEVEL_FACTOR if rows == level else 1)
                totals.append(total)
                fitting.append(shape)
        return fitting[bisect_right(totals, self._stream.below(total))] << corner if total else 0
