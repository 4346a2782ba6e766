"""Runs trials. A trial places one candidate on a copy of the board, and follows what it forces.

All of a wave's trials run at once. Each has a lane: the bit of the candidate that it tries. For
every candidate, `alive` holds the lanes in which it is still possible, so one `&` or `|` does a
step of every trial. What a trial has placed simply stays alive, alone on its cells.
"""

from collections.abc import Iterator

from lotgen.board.masks import Candidate, Cells, Live
from lotgen.solve.table import CandidateSet, Spot, Table, members

Lanes = int


def shallowest_failures(
    table: Table, live: CandidateSet, deepest: int | None
) -> tuple[CandidateSet, int]:
    """Return the candidates that fail at the smallest depth, and that depth.

    No candidate may be forced yet in the position that is given.
    """
    indexes, on = members(live), table.on
    spots = [table.spots[index] for index in indexes]
    placed = [1 << index for index in indexes]
    alive = _survivors(spots, placed, [live] * len(spots), on)
    board = [spot for spot, covering in enumerate(on) if covering & live]
    depth = 0
    while True:
        reached = [0] * len(on)
        for own, lanes in zip(spots, alive, strict=True):
            for spot in own:
                reached[spot] |= lanes
        sound = live
        for spot in board:
            sound &= reached[spot]
        if sound != live or depth == deepest:
            return live ^ sound, depth
        before, placed = placed, _alone(spots, alive, len(on))
        if placed == before:
            return 0, depth
        depth += 1
        taken, clashing = [0] * len(on), 0
        for own, lanes in zip(spots, placed, strict=True):
            for spot in own:
                clashing |= taken[spot] & lanes
                taken[spot] |= lanes
        # Where two forced rectangles overlap, nothing is left alive, so the trial fails.
        alive = [lanes & ~clashing for lanes in _survivors(spots, placed, alive, taken)]


def _survivors(
    spots: list[tuple[Spot, ...]], placed: list[Lanes], alive: list[Lanes], taken: list[Lanes]
) -> list[Lanes]:
    """Return each candidate's lanes, less those in which another has taken one of its cells."""
    left = []
    for own, kept, lanes in zip(spots, placed, alive, strict=True):
        hit = 0
        for spot in own:
            hit |= taken[spot]
        left.append(lanes & ~hit | kept)
    return left


def _alone(spots: list[tuple[Spot, ...]], alive: list[Lanes], cells: int) -> list[Lanes]:
    """Return, for each candidate, the lanes in which it is alone on one of its cells."""
    once, twice = [0] * cells, [0] * cells
    for own, lanes in zip(spots, alive, strict=True):
        for spot in own:
            twice[spot] |= once[spot] & lanes
            once[spot] |= lanes
    found = []
    for own, lanes in zip(spots, alive, strict=True):
        contested = lanes
        for spot in own:
            contested &= twice[spot]
        found.append(lanes ^ contested)
    return found


# A round is what it placed, the cells that force the next, and the cells that fail: those that
# nothing reaches, or that two forced rectangles both take.
Round = tuple[Live, Cells, Cells]


def rounds(candidate: Candidate, live: Live, cells: Cells) -> Iterator[Round]:
    """Yield one trial round by round, for a hint. Round 0 places the candidate."""
    placed, covered = [candidate], candidate
    while True:
        once = twice = 0
        left = []
        for other in live:
            if not other & covered:
                left.append(other)
                twice |= once & other
                once |= other
        lone = (once ^ twice) & cells
        unreached = cells & ~(once | covered)
        yield placed, lone, unreached
        if unreached or not lone:
            return
        live, placed, clash = left, [], 0
        for other in left:
            if other & lone:
                placed.append(other)
                clash |= covered & other
                covered |= other
        if clash:
            yield placed, 0, clash
            return
