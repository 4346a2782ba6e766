"""Makes and changes sketches whose numbers may stand anywhere."""

from collections.abc import Iterator

from lotgen.board.masks import Cells, union
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Meter, Sketch, needed_areas
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.tiling import Tiler
from lotgen.profile.limits import Limits
from lotgen.profile.misses import mix_misses
from lotgen.solve.table import members

# A recut takes a rectangle and up to so many neighbours. The other moves shift one number.
RECUT_PERCENT, MOST_NEIGHBOURS, RECUT_LIFTS = 55, 2, 2
# The board around a knot is cut up to this many times, until its numbers are the right mix.
CUTS = 20
# This share of the moves that have no particular focus may touch the planted knot.
THAW_PERCENT = 35


class Scatter:
    def __init__(
        self, grid: Grid, limits: Limits, stream: Stream, meter: Meter, knots: Iterator[Sketch]
    ) -> None:
        self._grid, self._limits, self._stream, self._meter = grid, limits, stream, meter
        self._areas, self._knots = limits.areas(), knots
        self._tiler = Tiler(grid, self._areas, stream)
        self._knot_cells = 0

    def fresh(self) -> Sketch | None:
        knot = next(self._knots)
        self._knot_cells = union(knot.rects)
        if not knot.rects:
            return self._around(knot)
        for sketch in filter(None, (self._around(knot) for _ in range(CUTS))):
            if not any(mix_misses(self._limits, list(map(int.bit_count, sketch.rects)))):
                return sketch
        return None

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        rects, numbers, stream = sketch.rects, sketch.numbers, self._stream
        allowed = self._grid.board
        if self._knot_cells and (focus != allowed or stream.below(100) >= THAW_PERCENT):
            allowed ^= self._knot_cells
        focus = focus & allowed or focus
        patch = stream.pick([rect for rect in rects if rect & focus])
        if stream.below(100) >= RECUT_PERCENT:
            others = members(patch & ~numbers)
            return Sketch(rects, numbers & ~patch | 1 << stream.pick(others)) if others else sketch
        for _ in range(1 + stream.below(MOST_NEIGHBOURS)):
            border = self._grid.border(patch) & allowed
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

    def _around(self, knot: Sketch) -> Sketch | None:
        """Plant the values that the limits need beside the knot, and cut the rest at random."""
        grid, stream = self._grid, self._stream
        self._meter.steps += 1 + grid.cells // 16
        planted, free = list(knot.rects), grid.board ^ self._knot_cells
        for area in needed_areas(self._limits, self._areas, stream):
            places = grid.rects_over(stream.pick(members(free)), area) if free else ()
            if fitting := [rect for rect in places if rect & free == rect]:
                planted.append(stream.pick(fitting))
                free ^= planted[-1]
        rects = self._tiler.tile(free, 2 + grid.cells // 8)
        return None if rects is None else self._numbered(planted + rects, knot.numbers)

    def _numbered(self, rects: list[Cells], numbers: Cells) -> Sketch:
        for rect in rects:
            if not rect & numbers:
                numbers |= 1 << self._stream.pick(members(rect))
        return Sketch(rects, numbers)
