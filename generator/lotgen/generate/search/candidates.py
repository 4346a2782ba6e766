"""Lists a layout's candidates: the rectangles that hold one number, in an area that it may take."""

from functools import cache, lru_cache

from lotgen.board.masks import Cells, rect_of, union
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Outline
from lotgen.generate.search.tiling import weight
from lotgen.solve.table import CandidateSet, members, table_of


class LayoutCandidates:
    """Holds the candidates in a table. Its methods name a candidate by its index there."""

    def __init__(self, grid: Grid, outline: Outline, numbers: Cells) -> None:
        self.numbers = numbers
        masks = [
            rect
            for spot in members(numbers)
            for area in ([outline.fixed[spot]] if spot in outline.fixed else outline.areas)
            for rect in grid.rects_over(spot, area)
            if rect & numbers == 1 << spot
        ]
        self.table = table_of(masks, numbers)
        self.index_of = {rect: index for index, rect in enumerate(masks)}
        self.weights = [
            _weight(rect, grid.width) * outline.areas.get(rect.bit_count(), 1) for rect in masks
        ]
        self.overlapping = cache(self.table.overlapping)

    def left(self, placed: list[int]) -> CandidateSet:
        return self.table.everything & ~union(map(self.overlapping, placed))

    def pushed_in(self, index: int, placed: list[int], free: Cells) -> tuple[list[int], Cells]:
        """Return what is placed and what is free, once this candidate has pushed others aside."""
        masks, kept = self.table.masks, [index]
        for other in placed:
            if masks[other] & masks[index]:
                free |= masks[other]
            else:
                kept.append(other)
        return kept, free & ~masks[index]


@lru_cache(maxsize=8192)
def _weight(rect: Cells, width: int) -> int:
    return weight(*rect_of(rect, width)[2:])
