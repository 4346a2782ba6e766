"""Grows knots on a tiny board, to plant in a day that needs a trial.

A short trial is rare among varied numbers, but common where small ones crowd together, and a tiny
board is quick to judge. A knot's candidates all lie inside it, so it needs the same trial whatever
stands around it. That leaves the rest of the board free for large numbers and a way in.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

from lotgen.board.masks import Cells, rect_mask, rect_of
from lotgen.board.puzzle import Rect
from lotgen.generate.search.climb import climbs
from lotgen.generate.search.draft import Draft, Meter
from lotgen.generate.search.grid import grid_of
from lotgen.generate.search.judge import Judge
from lotgen.generate.search.knots import knot_of
from lotgen.generate.search.scatter import NO_KNOT, Scatter
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits

WIDTH, HEIGHT, MAX_AREA, MAX_TWOS_PERCENT = 5, 6, 6, 40
# The nursery has as many numbers as a day of this many cells, whose numbers are larger.
COAST_CELLS = 44
FLOOR = 30
# If no knot grows in this many steps, the next drafts start without one.
STEPS = 3_000
# Each knot is tried in this many places, as most leave no room for the right mix of numbers.
PLACES = 6
# Every so many turns, a draft starts without a knot, in case the limits do not suit one.
TURNS = 4


def knots_for(limits: Limits, stream: Stream, meter: Meter) -> Iterator[Draft]:
    """Yield a knot for each fresh draft of a search, already in its place on the board."""
    depth = limits.trial_depth[0] if limits.trial_depth else 0
    areas = tuple(area for area in limits.areas() if 1 < area <= MAX_AREA)
    has_room = min(limits.width, limits.height) > max(WIDTH, HEIGHT) and {3, 4, 6} <= set(areas)
    # Deeper trials do not fit the nursery, and shapes or hidden numbers would change the knot.
    is_suited = depth <= 1 and not limits.shapes_percent and not limits.hidden_percent
    if not (limits.needs_trial and has_room and is_suited):
        yield from repeat(NO_KNOT)
    nursery = Limits(
        WIDTH,
        HEIGHT,
        MAX_AREA,
        numbers=areas,
        max_twos_percent=MAX_TWOS_PERCENT,
        required=("trial",),
        trial_depth=(depth, depth),
        # The knot must leave room for the rest of the day's work, and not coast for too long.
        work=(limits.work[0] * FLOOR // 100, limits.work[1] // 2) if limits.work else None,
        max_coast_percent=(limits.max_coast_percent or 100) * limits.cells // COAST_CELLS,
    )
    while True:
        for _ in range(TURNS - 1):
            knot = _grown(nursery, stream, meter)
            yield from (_placed(knot, limits, stream) for _ in range(PLACES if knot.rects else 0))
        yield NO_KNOT


def _grown(nursery: Limits, stream: Stream, meter: Meter) -> Draft:
    """Return the knot of a board inside the nursery's limits, if one is found in time."""
    grid, deadline = grid_of(WIDTH, HEIGHT), meter.steps + STEPS
    scatter = Scatter(grid, nursery, stream, meter, repeat(NO_KNOT))
    judge = Judge(nursery, partial(Draft.puzzle, width=WIDTH, height=HEIGHT), meter)
    for kept in climbs(scatter, judge, stream, meter):
        if meter.steps > deadline:
            break
        if kept and not kept[1].misses:
            draft = kept[0]
            knot = knot_of(list(chain.from_iterable(grid.rivals(*draft))))
            return Draft(knot.rects, draft.numbers)
    return NO_KNOT


def _placed(knot: Draft, limits: Limits, stream: Stream) -> Draft:
    """Move a knot from the nursery to a random place on the day's board."""
    rects = [rect_of(rect, WIDTH) for rect in knot.rects]
    top, bottom = min(each.row for each in rects), max(each.row + each.height for each in rects)
    left, right = min(each.col for each in rects), max(each.col + each.width for each in rects)
    down = stream.below(limits.height - (bottom - top) + 1) - top
    across = stream.below(limits.width - (right - left) + 1) - left

    def moved(cells: Cells) -> Cells:
        row, col, height, width = rect_of(cells, WIDTH)
        return rect_mask(Rect(row + down, col + across, height, width), limits.width)

    numbers = sum([moved(rect & knot.numbers) for rect in knot.rects])
    return Draft(list(map(moved, knot.rects)), numbers)
