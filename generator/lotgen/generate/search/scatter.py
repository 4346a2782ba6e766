"""Makes and changes sketches whose numbers may stand anywhere."""

from lotgen.board.masks import Cells
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Meter, Sketch, needed_areas
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.tiling import Tiler
from lotgen.profile.limits import Limits
from lotgen.solve.table import members

# A recut takes a rectangle and up to so many neighbours. The other moves shift one number.
# Both kinds are needed about equally: a shift changes the candidates, and only a recut the values.
# A larger patch, or more lifts, would change too much of a board that is nearly right.
RECUT_PERCENT, MOST_NEIGHBOURS, RECUT_LIFTS = 55, 2, 2


class Scatter:
    def __init__(self, grid: Grid, limits: Limits, stream: Stream, meter: Meter) -> None:
        self._grid, self._limits, self._stream, self._meter = grid, limits, stream, meter
        self._areas = limits.areas()
        self._tiler = Tiler(grid, self._areas, stream)

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        rects, numbers, stream = sketch.rects, sketch.numbers, self._stream
        patch = stream.pick([rect for rect in rects if rect & focus])
        if stream.below(100) >= RECUT_PERCENT:
            others = members(patch & ~numbers)
            return Sketch(rects, numbers & ~patch | 1 << stream.pick(others)) if others else sketch
        for _ in range(1 + stream.below(MOST_NEIGHBOURS)):
            border = self._grid.border(patch)
            if beside := [rect for rect in rects if rect & border]:
                patch |= stream.pick(beside)
        recut = self._tiler.tile(patch, RECUT_LIFTS)
        if recut is None or all(each in rects for each in recut):
            return sketch
        # A number stays where it stood if it is still alone, so that the board changes little.
        for each in recut:
            if (each & numbers).bit_count() > 1:
                numbers &= ~each
        return self._numbered([each for each in rects if not each & patch] + recut, numbers)

    def fresh(self) -> Sketch | None:
        """Plant the values that the limits need, and cut the rest at random."""
        grid, stream = self._grid, self._stream
        self._meter.steps += 1 + grid.cells // 16
        planted, free = [], grid.board
        for area in needed_areas(self._limits, self._areas, stream):
            places = grid.rects_over(stream.pick(members(free)), area) if free else ()
            if fitting := [rect for rect in places if rect & free == rect]:
                planted.append(stream.pick(fitting))
                free ^= planted[-1]
        rects = self._tiler.tile(free, 2 + grid.cells // 8)
        return None if rects is None else self._numbered(planted + rects, 0)

    def _numbered(self, rects: list[Cells], numbers: Cells) -> Sketch:
        for rect in rects:
            if not rect & numbers:
                numbers |= 1 << self._stream.pick(members(rect))
        return Sketch(rects, numbers)
