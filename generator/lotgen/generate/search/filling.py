"""Drafts on a layout.

An answer is a pick of the layout's choices that covers each cell once. To find one, always cover
the cell with the fewest ways left. When a cell has none, take one of its ways by force and lift
whatever that overlaps; the hole wanders until it closes. A recut is the same thing, begun on
purpose.

One layout has few sound fillings, and under narrow limits often none. So a layout that was drawn,
and not given, has some leeway: a nudge moves a number and its images inside their rectangles.
"""

from collections.abc import Iterator

from lotgen.board.masks import Cells, union
from lotgen.generate.search.choices import Choices
from lotgen.generate.search.draft import Draft, Meter, Outline
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.stream import Stream
from lotgen.solve.table import Ways, members

# How often a hole may wander: in a recut, and for each number of a new draft.
RECUT_LIFTS, FRESH_LIFTS = 4, 3
# Of this many ways to a dead cell, the one that lifts least is taken.
GENTLEST_OF = 2
# Recuts for each number that take the symmetry out of a planted answer.
STIRS = 3
# Few, as the choices must be listed anew after each nudge that is kept.
NUDGE_PERCENT = 20
CELLS_PER_STEP = 150


class Filling:
    def __init__(
        self, grid: Grid, layouts: Iterator[Outline | None], stream: Stream, meter: Meter
    ) -> None:
        self._grid, self._layouts, self._stream, self._meter = grid, layouts, stream, meter
        self._outline = Outline(0, {})
        self._choices: Choices | None = None

    def fresh(self) -> Draft | None:
        self._meter.steps += 1 + self._grid.cells // 8
        if (outline := next(self._layouts)) is None:
            return None
        if outline is not self._outline:
            self._outline, self._choices = outline, None
        if not outline.answer:
            return self._cut(outline.numbers)
        draft = Draft(list(outline.answer), outline.numbers)
        for _ in range(STIRS * len(outline.answer)):
            draft = self._recut(draft, self._grid.board)
        return draft

    def move(self, draft: Draft, aim: Cells) -> Draft:
        if self._outline.leeway and self._stream.below(100) < NUDGE_PERCENT:
            return self._nudged(draft, aim)
        return self._recut(draft, aim)

    def _nudged(self, draft: Draft, aim: Cells) -> Draft:
        self._meter.steps += 1
        rects, numbers = draft.rects, draft.numbers
        outline, orbit = self._outline, self._grid.orbit
        rect = self._stream.pick([rect for rect in rects if rect & aim])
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
        return Draft(rects, self._stream.pick(fitting)) if fitting else draft

    def _cut(self, numbers: Cells) -> Draft | None:
        choices, par = self._choices_for(numbers), numbers.bit_count()
        table = choices.table
        if union(table.masks) != self._grid.board or len(set(table.homes)) < par:
            return None
        placed = self._filled(choices, [], self._grid.board, FRESH_LIFTS * par)
        return Draft([table.masks[way] for way in placed], numbers) if placed else None

    def _recut(self, draft: Draft, aim: Cells) -> Draft:
        self._meter.steps += 1
        choices = self._choices_for(draft.numbers)
        rect = self._stream.pick([rect for rect in draft.rects if rect & aim])
        own = choices.table.on[(rect & draft.numbers).bit_length() - 1] ^ 1 << choices.way_of[rect]
        if not own:
            return draft
        placed = [choices.way_of[rect] for rect in draft.rects]
        kept, free = choices.pushed_in(self._gentlest(choices, own, placed), placed, 0)
        moved = self._filled(choices, kept, free, RECUT_LIFTS)
        if moved is None or sorted(moved) == sorted(placed):
            return draft
        return Draft([choices.table.masks[way] for way in moved], draft.numbers)

    def _choices_for(self, numbers: Cells) -> Choices:
        if self._choices is None or self._choices.numbers != numbers:
            self._choices = Choices(self._grid, self._outline, numbers)
            self._meter.steps += len(self._choices.table.masks) // 12
        return self._choices

    def _filled(
        self, choices: Choices, placed: list[int], free: Cells, lifts: int
    ) -> list[int] | None:
        on, masks = choices.table.on, choices.table.masks
        live = choices.left(placed)
        while free:
            spots = members(free)
            self._meter.steps += 1 + len(spots) * (1 + len(masks) // 2000) // CELLS_PER_STEP
            counts = [(on[spot] & live).bit_count() for spot in spots]
            spot = spots[counts.index(min(counts))]
            if on[spot] & live:
                way = self._drawn(choices, members(on[spot] & live))
                placed.append(way)
                free ^= masks[way]
                live &= ~choices.overlapping(way)
                continue
            if not lifts:
                return None
            lifts -= 1
            way = self._gentlest(choices, on[spot], placed)
            placed, free = choices.pushed_in(way, placed, free)
            live = choices.left(placed)
        return placed

    def _gentlest(self, choices: Choices, among: Ways, placed: list[int]) -> int:
        options, taken = members(among), sum([1 << way for way in placed])
        drawn = [self._drawn(choices, options) for _ in range(GENTLEST_OF)]
        return min(drawn, key=lambda way: (choices.overlapping(way) & taken).bit_count())

    def _drawn(self, choices: Choices, options: list[int]) -> int:
        return self._stream.weighted(options, [choices.weights[way] for way in options])
