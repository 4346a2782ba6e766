"""Makes and changes sketches whose numbers stand on a layout.

A recut cuts a few neighbouring rectangles in another way, around the same numbers. But one layout
has few sound answers, and under narrow limits often none. So a layout that was drawn, and not
given, has some leeway: a nudge moves a number together with its images. One of them may leave its
rectangle, and that patch is then recut. The others stay inside theirs, so nothing else changes.
"""

from collections.abc import Iterator

from lotgen.board.masks import Cells
from lotgen.generate.search.covering import Covering
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.mix import Mix
from lotgen.generate.search.patches import Cut, Cutter
from lotgen.generate.search.sketch import Meter, Outline, Sketch, needed_areas
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.table import members

# A patch grows through these counts of rectangles until it has another cut. Pairs alone take a
# third more steps, and with six a Friday took over twice as long. A layout that cannot be nudged
# has no other moves, and needs larger ones.
PATCHES, FIRM_PATCHES = (3,), (2, 4, 5)
# This many recuts for each number take the symmetry out of a planted answer, as most of its
# rectangles are then cut anew.
STIRS = 2
# This share of the moves are nudges, and this share of those may leave their rectangle. Shares
# from a half to three quarters are equally quick.
NUDGE_PERCENT, STRAY_PERCENT = 65, 50
# One step is the time that it takes to work out so many patches.
PATCHES_PER_STEP = 16


class Filling:
    def __init__(
        self,
        grid: Grid,
        limits: Limits,
        layouts: Iterator[Outline | None],
        stream: Stream,
        meter: Meter,
    ) -> None:
        self._grid, self._limits, self._layouts = grid, limits, layouts
        self._stream, self._meter = stream, meter
        self._areas, self._mix = limits.areas(), Mix(limits, meter)
        self._outline = Outline(0, {})
        self._cutter = Cutter(grid, self._outline)
        self._covering: Covering | None = None

    def fresh(self) -> Sketch | None:
        grid, stream = self._grid, self._stream
        self._meter.steps += 1 + grid.cells // 8
        outline = next(self._layouts)
        if outline is None:
            return None
        if outline is not self._outline:
            if outline.areas != self._outline.areas:
                self._cutter = Cutter(grid, outline)
            self._outline, self._covering = outline, None
        if outline.answer:
            sketch = Sketch(list(outline.answer), outline.numbers)
            for _ in range(STIRS * len(outline.answer)):
                sketch = self._recut(sketch, stream.pick(sketch.rects), sketch.numbers)
            return sketch
        self._covering = self._covering or Covering(grid, outline, stream, self._meter)
        rects = self._covering.answer(needed_areas(self._limits, self._areas, stream))
        return Sketch(rects, outline.numbers) if rects else None

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        is_anywhere = focus == self._grid.board
        rects = sketch.rects if is_anywhere else [rect for rect in sketch.rects if rect & focus]
        rect = self._stream.pick(rects)
        if self._outline.leeway and self._stream.below(100) < NUDGE_PERCENT:
            return self._nudged(sketch, rect)
        return self._recut(sketch, rect, sketch.numbers)

    def _nudged(self, sketch: Sketch, rect: Cells) -> Sketch:
        rects, numbers, outline = sketch.rects, sketch.numbers, self._outline
        orbits = self._grid.orbits(outline.look)
        own = orbits[(rect & numbers).bit_length() - 1]
        rest = numbers ^ own
        # The images stay inside these rectangles, which leaves the number these cells.
        homes = [each for each in rects if each & own and each != rect]
        near = self._grid.halo(rect) if self._stream.below(100) < STRAY_PERCENT else rect
        for home in homes:
            near &= self._grid.with_images(home, outline.look)
        near &= ~numbers
        if not near:
            return sketch
        options = [orbits[spot] for spot in members(near)]
        options = [orbit for orbit in options if orbit.bit_count() == len(homes) + 1]
        for home in homes:
            options = [orbit for orbit in options if (orbit & home).bit_count() == 1]
        if not options:
            return sketch
        numbers = rest | self._stream.pick(options)
        if (numbers & ~outline.numbers).bit_count() > outline.leeway:
            return sketch
        broken = sum([each for each in rects if (each & numbers).bit_count() != 1])
        return self._recut(sketch, broken, numbers) if broken else Sketch(rects, numbers)

    def _recut(self, sketch: Sketch, start: Cells, numbers: Cells) -> Sketch:
        """Cut the cells of `start` in another way, with as few neighbours as that takes."""
        patch, before = start, self._cutter.work
        for count in PATCHES if self._outline.leeway else FIRM_PATCHES:
            patch = self._grown(patch, sketch.rects, count - (patch & numbers).bit_count())
            cuts = self._cutter.cuts(patch, numbers)
            if numbers == sketch.numbers:
                cuts = [cut for cut in cuts if start not in cut[1]]
            cuts = self._as_well_mixed(cuts, sketch.rects, patch)
            if cuts:
                break
        self._meter.steps += (self._cutter.work - before) // PATCHES_PER_STEP
        if not cuts:
            return sketch
        _, cut = self._stream.weighted(cuts, [chance for chance, _ in cuts])
        return Sketch([each for each in sketch.rects if not each & patch] + list(cut), numbers)

    def _as_well_mixed(self, cuts: list[Cut], rects: list[Cells], patch: Cells) -> list[Cut]:
        """Drop the cuts that spoil the mix of values. Half of them do, and would waste a move."""
        if not cuts:
            return cuts
        rest, now = [each for each in rects if not each & patch], self._mix.distance(rects)
        return [cut for cut in cuts if self._mix.distance([*rest, *cut[1]]) <= now]

    def _grown(self, patch: Cells, rects: list[Cells], more: int) -> Cells:
        """Add neighbours to a patch. A long common side is likelier, as it leaves more cuts."""
        for _ in range(more):
            border = self._grid.border(patch)
            if not border:
                break
            for _ in range(self._stream.below(border.bit_count())):
                border &= border - 1
            cell = border & -border
            for rect in rects:
                if rect & cell:
                    patch |= rect
                    break
        return patch
