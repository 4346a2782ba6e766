"""Makes and changes sketches whose numbers stand on a layout.

An answer is a pick of the layout's candidates that covers each cell once. To find one, always cover
the cell with the fewest candidates left. When a cell has none, take one of its candidates by force
and lift whatever that overlaps; the hole wanders until it closes. A recut is the same thing, begun
on purpose.

One layout has few sound fillings, and under narrow limits often none. So a layout that was drawn,
and not given, has some leeway: a nudge moves a number and its images inside their rectangles.
"""

from collections.abc import Iterator

from lotgen.board.masks import Cells, union
from lotgen.generate.search.candidates import LayoutCandidates
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Meter, Outline, Sketch
from lotgen.generate.search.stream import Stream
from lotgen.solve.table import CandidateSet, members

# A hole may wander this often in a recut, and for each number of a new sketch.
RECUT_LIFTS, FRESH_LIFTS = 4, 3
# Of this many candidates on a dead cell, the one that lifts least is taken.
GENTLEST_OF = 2
# This many recuts for each number take the symmetry out of a planted answer.
STIRS = 2
# Nudges are few, as the candidates must be listed anew after each one that is kept.
NUDGE_PERCENT = 20
CELLS_PER_STEP = 150


class Filling:
    def __init__(
        self, grid: Grid, layouts: Iterator[Outline | None], stream: Stream, meter: Meter
    ) -> None:
        self._grid, self._layouts, self._stream, self._meter = grid, layouts, stream, meter
        self._outline = Outline(0, {})
        self._candidates: LayoutCandidates | None = None

    def fresh(self) -> Sketch | None:
        self._meter.steps += 1 + self._grid.cells // 8
        if (outline := next(self._layouts)) is None:
            return None
        if outline is not self._outline:
            self._outline, self._candidates = outline, None
        if not outline.answer:
            return self._cut(outline.numbers)
        sketch = Sketch(list(outline.answer), outline.numbers)
        for _ in range(STIRS * len(outline.answer)):
            sketch = self._recut(sketch, self._grid.board)
        return sketch

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        if self._outline.leeway and self._stream.below(100) < NUDGE_PERCENT:
            return self._nudged(sketch, focus)
        return self._recut(sketch, focus)

    def _nudged(self, sketch: Sketch, focus: Cells) -> Sketch:
        self._meter.steps += 1
        rects, numbers = sketch.rects, sketch.numbers
        outline, orbit = self._outline, self._grid.orbit
        rect = self._stream.pick([rect for rect in rects if rect & focus])
        rest = numbers ^ union(orbit(rect & numbers, outline.look))
        layouts = [
            rest | union(orbit(1 << spot, outline.look)) for spot in members(rect & ~numbers)
        ]
        fitting = [
            layout
            for layout in layouts
            if (layout & ~outline.numbers).bit_count() <= outline.leeway
            if all((each & layout).bit_count() == 1 for each in rects)
        ]
        return Sketch(rects, self._stream.pick(fitting)) if fitting else sketch

    def _cut(self, numbers: Cells) -> Sketch | None:
        candidates, par = self._candidates_for(numbers), numbers.bit_count()
        table = candidates.table
        if union(table.masks) != self._grid.board or len(set(table.homes)) < par:
            return None
        placed = self._filled(candidates, [], self._grid.board, FRESH_LIFTS * par)
        return Sketch([table.masks[index] for index in placed], numbers) if placed else None

    def _recut(self, sketch: Sketch, focus: Cells) -> Sketch:
        self._meter.steps += 1
        candidates = self._candidates_for(sketch.numbers)
        rect = self._stream.pick([rect for rect in sketch.rects if rect & focus])
        own = (
            candidates.table.on[(rect & sketch.numbers).bit_length() - 1]
            ^ 1 << candidates.index_of[rect]
        )
        if not own:
            return sketch
        placed = [candidates.index_of[rect] for rect in sketch.rects]
        kept, free = candidates.pushed_in(self._gentlest(candidates, own, placed), placed, 0)
        moved = self._filled(candidates, kept, free, RECUT_LIFTS)
        if moved is None or sorted(moved) == sorted(placed):
            return sketch
        return Sketch([candidates.table.masks[index] for index in moved], sketch.numbers)

    def _candidates_for(self, numbers: Cells) -> LayoutCandidates:
        if self._candidates is None or self._candidates.numbers != numbers:
            self._candidates = LayoutCandidates(self._grid, self._outline, numbers)
            self._meter.steps += len(self._candidates.table.masks) // 12
        return self._candidates

    def _filled(
        self, candidates: LayoutCandidates, placed: list[int], free: Cells, lifts: int
    ) -> list[int] | None:
        on, masks = candidates.table.on, candidates.table.masks
        live = candidates.left(placed)
        while free:
            spots = members(free)
            self._meter.steps += 1 + len(spots) * (1 + len(masks) // 2000) // CELLS_PER_STEP
            counts = [(on[spot] & live).bit_count() for spot in spots]
            spot = spots[counts.index(min(counts))]
            if on[spot] & live:
                index = self._drawn(candidates, members(on[spot] & live))
                placed.append(index)
                free ^= masks[index]
                live &= ~candidates.overlapping(index)
                continue
            if not lifts:
                return None
            lifts -= 1
            index = self._gentlest(candidates, on[spot], placed)
            placed, free = candidates.pushed_in(index, placed, free)
            live = candidates.left(placed)
        return placed

    def _gentlest(
        self, candidates: LayoutCandidates, among: CandidateSet, placed: list[int]
    ) -> int:
        options, taken = members(among), sum([1 << index for index in placed])
        drawn = [self._drawn(candidates, options) for _ in range(GENTLEST_OF)]
        return min(drawn, key=lambda index: (candidates.overlapping(index) & taken).bit_count())

    def _drawn(self, candidates: LayoutCandidates, options: list[int]) -> int:
        return self._stream.weighted(options, [candidates.weights[index] for index in options])
