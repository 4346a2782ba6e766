"""Finds a first answer for a layout: a pick of its candidates that covers each cell once.

It always covers the cell with the fewest candidates left. When a cell has none, it takes one of
that cell's candidates by force, and lifts whatever that overlaps. The hole wanders until it closes.
"""

from functools import cache, lru_cache

from lotgen.board.masks import Cells, rect_of, union
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Meter, Outline
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.tiling import weight
from lotgen.solve.table import CandidateSet, members, table_of

# The hole may wander this often for each number. After that, another layout is the quicker way.
LIFTS = 3
# Of this many candidates on a dead cell, the one that lifts least is taken. With no choice the
# hole grows, and with every choice it goes round in circles.
GENTLEST_OF = 2
# One step is the time that it takes to list so many candidates, or to count those on so many cells.
CANDIDATES_PER_STEP, CELLS_PER_STEP = 12, 150


class Covering:
    """Holds a layout's candidates in a table, and names each by its index there."""

    def __init__(self, grid: Grid, outline: Outline, stream: Stream, meter: Meter) -> None:
        self._grid, self._stream, self._meter = grid, stream, meter
        self._par = outline.numbers.bit_count()
        masks = []
        for spot in members(outline.numbers):
            others = outline.numbers ^ 1 << spot
            for area in [outline.fixed[spot]] if spot in outline.fixed else outline.areas:
                masks += [rect for rect in grid.rects_over(spot, area) if not rect & others]
        self._table = table_of(masks, outline.numbers)
        self._weights = [
            _weight(rect, grid.width) * outline.areas.get(rect.bit_count(), 1) for rect in masks
        ]
        self._overlapping = cache(self._table.overlapping)
        meter.steps += len(masks) // CANDIDATES_PER_STEP

    def answer(self, needed: list[int]) -> list[Cells] | None:
        """Return a random answer, begun with rectangles of the needed areas, or None."""
        masks, on = self._table.masks, self._table.on
        if union(masks) != self._grid.board or len(set(self._table.homes)) < self._par:
            return None
        placed = self._planted(needed)
        free, live = self._left(placed)
        lifts = LIFTS * self._par
        while free:
            spots = members(free)
            self._meter.steps += 1 + len(spots) * (1 + len(masks) // 2000) // CELLS_PER_STEP
            counts = [(on[spot] & live).bit_count() for spot in spots]
            covering = on[spots[counts.index(min(counts))]]
            if covering & live:
                index = self._drawn(members(covering & live))
                placed.append(index)
                free ^= masks[index]
                live &= ~self._overlapping(index)
            elif lifts:
                lifts -= 1
                index = self._gentlest(covering, placed)
                placed = [index, *[other for other in placed if not masks[other] & masks[index]]]
                free, live = self._left(placed)
            else:
                return None
        return [masks[index] for index in placed]

    def _planted(self, needed: list[int]) -> list[int]:
        masks, placed = self._table.masks, list[int]()
        for area in needed:
            _, live = self._left(placed)
            fitting = [index for index in members(live) if masks[index].bit_count() == area]
            if fitting:
                placed.append(self._drawn(fitting))
        return placed

    def _left(self, placed: list[int]) -> tuple[Cells, CandidateSet]:
        """Return the cells and the candidates that these leave free."""
        free = self._grid.board ^ sum([self._table.masks[index] for index in placed])
        return free, self._table.everything & ~union(map(self._overlapping, placed))

    def _gentlest(self, among: CandidateSet, placed: list[int]) -> int:
        options, taken = members(among), sum([1 << index for index in placed])
        drawn = [self._drawn(options) for _ in range(GENTLEST_OF)]
        return min(drawn, key=lambda index: (self._overlapping(index) & taken).bit_count())

    def _drawn(self, options: list[int]) -> int:
        return self._stream.weighted(options, [self._weights[index] for index in options])


@lru_cache(maxsize=8192)
def _weight(rect: Cells, width: int) -> int:
    return weight(*rect_of(rect, width)[2:])
