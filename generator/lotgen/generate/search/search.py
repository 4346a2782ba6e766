"""Runs a search, for long while it is near its limits, and briefly otherwise."""

from collections.abc import Callable

from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import TURNS, turned
from lotgen.generate.search.climb import climbs
from lotgen.generate.search.disguise import Disguise
from lotgen.generate.search.filling import Filling
from lotgen.generate.search.grid import grid_of
from lotgen.generate.search.judge import Judge
from lotgen.generate.search.layouts import given, symmetric
from lotgen.generate.search.motifs import crafted
from lotgen.generate.search.outcome import Found, Watch
from lotgen.generate.search.scatter import Scatter
from lotgen.generate.search.shortfall import Shortfall
from lotgen.generate.search.sketch import Meter, Sketch, Workshop
from lotgen.generate.search.stock import knots_for
from lotgen.generate.search.stream import Stream
from lotgen.profile.contradictions import contradiction
from lotgen.profile.levels import is_sure, with_aims
from lotgen.profile.limits import Limits

# A day's file records this stamp. Raise it with any change that gives a seed another board.
ALGORITHM = 3
# A search gives up after this many steps in which it came no nearer, for each cell and at least.
WAIT, LEAST_WAIT = 300, 30_000
# It waits so many times as long if its layouts are drawn, as they leave fewer moves, and if some
# board has missed only narrowly.
DRAWN_FACTOR, NEAR_FACTOR = 4, 40
# A level outside its sure sizes gets this budget, for each cell and at most, so that it is refused
# within seconds.
UNSURE_BUDGET, MOST_UNSURE_BUDGET = 3_000, 150_000
# A level's aims get this many waits, and at most this share of the budget, before the search does
# without them.
AIM_WAITS, AIM_PERCENT = 2, 25


def step_budget(limits: Limits) -> int:
    """Return the most steps that a search may take, however near it comes."""
    if limits.level and not is_sure(limits.level, limits.width, limits.height):
        return min(UNSURE_BUDGET * limits.cells, MOST_UNSURE_BUDGET)
    return 2 * near_wait(limits)


def near_wait(limits: Limits) -> int:
    """Return how long a search that has come near goes on without coming nearer."""
    return NEAR_FACTOR * _wait(limits)


def search(limits: Limits, seed: bytes, budget: int, watch: Watch) -> Found | Shortfall:
    """Return the seed's board inside all the limits, or else what was reached.

    The budget only says when to stop: a larger one finds the same board.
    """
    if limits.aims:
        steps = min(AIM_WAITS * _wait(limits), AIM_PERCENT * step_budget(limits) // 100)
        aimed = _search(with_aims(limits), seed, steps, watch)
        if isinstance(aimed, Found):
            return aimed
    return _search(limits, seed, budget, watch)


def _wait(limits: Limits) -> int:
    is_drawn = limits.layout is None and (limits.symmetry != "none" or limits.style == "crafted")
    return max(WAIT * limits.cells, LEAST_WAIT) * (DRAWN_FACTOR if is_drawn else 1)


def _search(limits: Limits, seed: bytes, budget: int, watch: Watch) -> Found | Shortfall:
    shortfall = Shortfall(limits)
    if contradiction(limits):
        return shortfall
    stream, meter, wait = Stream(seed), Meter(), _wait(limits)
    publish = _publisher(limits, stream)
    judge, deadline = Judge(limits, publish, meter), min(wait, budget)
    for kept in climbs(_workshop(limits, stream, meter), judge, stream, meter):
        if meter.steps > deadline:
            break
        if kept:
            sketch, verdict = kept
            if not verdict.misses:
                return Found(publish(sketch), meter.steps, meter.graded, tuple(judge.binding))
            if shortfall.note(verdict):
                longer = meter.steps + (near_wait(limits) if shortfall.is_near else wait)
                deadline = min(max(deadline, longer), budget)
        watch(meter.steps, deadline)
    shortfall.steps = deadline
    return shortfall


def _workshop(limits: Limits, stream: Stream, meter: Meter) -> Workshop:
    grid, symmetry = grid_of(limits.width, limits.height), stream.pick(sorted(limits.symmetries))
    workshop: Workshop
    if limits.layout is not None:
        workshop = Filling(grid, given(limits.layout, limits.areas()), stream, meter)
    elif limits.style == "crafted":
        workshop = Filling(grid, crafted(grid, symmetry, limits, stream), stream, meter)
    elif symmetry != "none":
        outlines = symmetric(grid, symmetry, limits.areas(), stream, meter)
        workshop = Filling(grid, outlines, stream, meter)
    else:
        workshop = Scatter(grid, limits, stream, meter, knots_for(limits, stream))
    if limits.shapes_percent or limits.hidden_percent:
        return Disguise(workshop, limits, stream)
    return workshop


def _publisher(limits: Limits, stream: Stream) -> Callable[[Sketch], Puzzle]:
    """Return what turns a sketch into the day's puzzle.

    Tiling runs in reading order, and so favours one corner. Where the numbers may stand anywhere,
    a random turn evens that out.
    """
    turn = 0
    if limits.layout is None and limits.symmetry == "none":
        turn = stream.below(TURNS if limits.width == limits.height else TURNS // 2)
    return lambda sketch: turned(sketch.puzzle(limits.width, limits.height), turn)
