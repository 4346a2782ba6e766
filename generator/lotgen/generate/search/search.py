"""Runs a search, for long while it is near its limits, and briefly otherwise."""

from collections.abc import Callable
from dataclasses import replace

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
from lotgen.generate.search.stream import Stream
from lotgen.profile.contradictions import contradiction
from lotgen.profile.levels import aimed_limits, is_sure
from lotgen.profile.limits import Limits

# A day's file records this stamp. Raise it with any change that gives a seed another board.
ALGORITHM = 4
# A search gives up after this many steps in which it came no nearer, for each cell and at least.
# That is about a second on a small board, and three times what a whole Sunday usually takes.
WAIT, LEAST_WAIT = 300, 30_000
# It waits so many times as long if its layouts are drawn, as they leave fewer moves, and if some
# board has missed only narrowly. The benchmark's `tails` gives the odds of a failed day with these.
DRAWN_FACTOR, NEAR_FACTOR = 4, 40
# A level outside its sure sizes gets this budget, for each cell and at most, so that it is refused
# within seconds.
UNSURE_BUDGET, MOST_UNSURE_BUDGET = 3_000, 150_000
# A level's aims get this many waits, and at most this share of the budget, before the search does
# without them. Limits that no board meets pay for that in full before they are refused.
AIM_WAITS, AIM_PERCENT = 2, 25
# The crafted style, as an aim, gets this many waits, in which 99 Sundays of 100 are found. Until
# it comes near, it waits only this fraction as long, so that hopeless limits are refused soon.
STYLE_WAITS, STYLE_HASTE = 2, 4
# These levels ask so much work of a small board that the climb wears its large rectangles down: a
# year had no 12 on a Saturday, and no 14 on a Sunday. So one seed in this many first asks for the
# largest number, which costs two or three times a usual search.
WORN_LEVELS, WORN_CELLS, BOLD_ONE_IN = (7, 8), 81, 6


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
    for aimed in [*_bold_limits(limits, seed), *aimed_limits(limits)]:
        found = _search(aimed, seed, *_allowance(aimed, limits), watch)
        if isinstance(found, Found):
            return found
    return _search(limits, seed, _wait(limits), budget, watch)


def _bold_limits(limits: Limits, seed: bytes) -> list[Limits]:
    """Return the crafted aim with the largest number required, on the few days that try for it."""
    is_worn = limits.level in WORN_LEVELS and limits.cells <= WORN_CELLS
    if not (is_worn and limits.largest_at_least and "style" in (limits.aims or ())):
        return []
    if Stream(seed + b"/bold").below(BOLD_ONE_IN):
        return []
    return [replace(aimed_limits(limits)[0], largest_at_least=max(limits.areas()))]


def _allowance(aimed: Limits, limits: Limits) -> tuple[int, int]:
    """Return the wait and the budget of a search with some aims made firm."""
    wait = _wait(limits)
    most = AIM_PERCENT * step_budget(limits) // 100
    if aimed.style != limits.style:
        return wait // STYLE_HASTE, min(STYLE_WAITS * wait, most)
    return wait, min(AIM_WAITS * wait, most)


def _wait(limits: Limits) -> int:
    is_drawn = limits.layout is None and (limits.symmetry != "none" or limits.style == "crafted")
    return max(WAIT * limits.cells, LEAST_WAIT) * (DRAWN_FACTOR if is_drawn else 1)


def _search(limits: Limits, seed: bytes, wait: int, budget: int, watch: Watch) -> Found | Shortfall:
    shortfall = Shortfall(limits)
    if contradiction(limits):
        return shortfall
    stream, meter = Stream(seed), Meter()
    publish = _publisher(limits, stream)
    judge, deadline = Judge(limits, publish, meter), min(wait, budget)
    earned = deadline
    for kept in climbs(_workshop(limits, stream, meter), judge, stream, meter):
        if meter.steps > deadline:
            break
        if kept:
            sketch, verdict = kept
            if not verdict.misses:
                return Found(publish(sketch), meter.steps, meter.graded, tuple(meter.binding))
            if shortfall.note(verdict):
                longer = meter.steps + wait * (NEAR_FACTOR if shortfall.is_near else 1)
                earned = max(earned, longer)
                # Having been near the right idea counts for nothing if the amount is far off.
                deadline = min(meter.steps + wait // 2 if shortfall.is_far else earned, budget)
        watch(meter.steps, deadline)
    shortfall.steps = deadline
    return shortfall


def _workshop(limits: Limits, stream: Stream, meter: Meter) -> Workshop:
    grid, symmetry = grid_of(limits.width, limits.height), stream.pick(sorted(limits.symmetries))
    workshop: Workshop
    if limits.layout is not None:
        workshop = Filling(grid, limits, given(limits.layout, limits.areas()), stream, meter)
    elif limits.style == "crafted":
        workshop = Filling(grid, limits, crafted(grid, symmetry, limits, stream), stream, meter)
    elif symmetry != "none":
        outlines = symmetric(grid, symmetry, limits.areas(), stream, meter)
        workshop = Filling(grid, limits, outlines, stream, meter)
    else:
        workshop = Scatter(grid, limits, stream, meter)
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
