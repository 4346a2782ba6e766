"""Change a draft at random, and keep each change that is about as near to the limits.

A climb that stops getting nearer is given up for a fresh draft. All climbs are alike, so the odds
of needing many fall off exponentially. The budget only says when to stop: a larger one finds the
same board.
"""

from collections.abc import Iterator
from functools import partial

from lotgen.board.masks import cell_of
from lotgen.board.puzzle import Clue, Puzzle
from lotgen.board.symmetry import Symmetry, fits, image
from lotgen.generate.search.draft import Draft, Meter, Workshop, areas_of
from lotgen.generate.search.filling import Filling
from lotgen.generate.search.grid import Grid, grid_of
from lotgen.generate.search.judge import GRADED, LACKING, STUCK, WORST, Judge, Verdict
from lotgen.generate.search.layouts import given, symmetric
from lotgen.generate.search.motifs import crafted
from lotgen.generate.search.outcome import Found, Watch
from lotgen.generate.search.scatter import Scatter
from lotgen.generate.search.shortfall import Shortfall
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits

# Moves without a new best before a climb is given up: for each cell, and at least.
PATIENCE, LEAST_PATIENCE = 3, 300
# By stage, how much further away a draft may step, to get out of a hollow.
SLACK = {GRADED: 5, LACKING: 11}
# A large board is stuck in many places at once: one more move for each so many unsettled numbers.
STUCK_PER_MOVE = 30


def climb(limits: Limits, seed: bytes, budget: int, watch: Watch) -> Found | Shortfall:
    stream, meter, shortfall = Stream(seed), Meter(), Shortfall()
    grid = grid_of(limits.width, limits.height)
    publish = partial(_puzzle, grid, _turns(limits, stream))
    judge = Judge(grid, limits, publish, meter)
    patience = max(PATIENCE * limits.cells, LEAST_PATIENCE)
    for step in _steps(_workshop(grid, limits, stream, meter), judge, patience, stream):
        if meter.steps > budget:
            break
        if step:
            draft, verdict = step
            if not verdict.gaps:
                return Found(publish(draft), meter.steps, meter.graded, tuple(judge.binding))
            shortfall.note(verdict)
        watch(meter.steps, budget)
    return shortfall


def _workshop(grid: Grid, limits: Limits, stream: Stream, meter: Meter) -> Workshop:
    areas = areas_of(limits)
    if limits.layout is not None:
        return Filling(grid, given(limits.layout, areas), stream, meter)
    symmetry = stream.pick(sorted(limits.symmetries))
    if limits.style == "crafted":
        return Filling(grid, crafted(grid, symmetry, limits, stream), stream, meter)
    if symmetry != "none":
        return Filling(grid, symmetric(grid, symmetry, areas, stream, meter), stream, meter)
    return Scatter(grid, limits, stream, meter)


def _steps(
    workshop: Workshop, judge: Judge, patience: int, stream: Stream
) -> Iterator[tuple[Draft, Verdict] | None]:
    """Climb after climb, for ever: each draft that is kept, and None for any other move."""
    while True:
        draft = workshop.fresh()
        if draft is None or (verdict := judge.judge(draft, WORST)) is None:
            yield None
            continue
        yield draft, verdict
        best, idle, seen = verdict.score, 0, set()
        while idle < patience:
            idle += 1
            stage, distance = verdict.score
            moved = draft
            extra = distance // STUCK_PER_MOVE if stage == STUCK else 0
            for _ in range(1 + extra):
                moved = workshop.move(moved, verdict.aim)
            bar = stage, distance + stream.below(SLACK.get(stage, 0) + 1)
            key = moved.numbers, frozenset(moved.rects)
            judged = None if moved is draft or key in seen else judge.judge(moved, bar)
            seen.add(key)
            if judged:
                draft, verdict = moved, judged
                if verdict.score < best:
                    best, idle, seen = verdict.score, 0, {key}
            yield (draft, verdict) if judged else None


def _turns(limits: Limits, stream: Stream) -> list[Symmetry]:
    """Tiling runs in reading order. Where nothing forbids, a random turn favours no corner."""
    if limits.layout is not None or limits.symmetry != "none":
        return []
    turns: list[Symmetry] = ["mirror", "rotate180", "diagonal"]
    return [turn for turn in turns if stream.below(2) and fits(turn, limits.width, limits.height)]


def _puzzle(grid: Grid, turns: list[Symmetry], draft: Draft) -> Puzzle:
    clues = []
    for rect in draft.rects:
        cell = cell_of(rect & draft.numbers, grid.width)
        for turn in turns:
            cell = image(cell, turn, grid.width, grid.height)
        clues.append(Clue(*cell, rect.bit_count()))
    return Puzzle(grid.width, grid.height, tuple(sorted(clues)))
