"""The order of a puzzle's hints, and the argument for each. `hint_steps` fixes both for good.

Each rectangle is forced given only those before it. What is forced at once comes first, a number's
own cell before any other, in reading order.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lotgen.board.masks import Candidate, Live
from lotgen.board.puzzle import Puzzle
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.hints.argument import Argument, argue
from lotgen.solve.hints.cases import Case
from lotgen.solve.ladder import Grade, Solve
from lotgen.solve.position import bare_position, place
from lotgen.solve.table import Table, Ways, members, table_of
from lotgen.solve.techniques import Ceiling


class Deduction(NamedTuple):
    rect: Candidate
    # What must be ruled out first, in order. Often nothing.
    cases: list[Case]
    # The live candidates before it.
    live: Live


def arguments(table: Table, grade: Grade) -> Iterator[Argument]:
    """One for each rectangle. The board must be one that the ladder finishes, with this grade."""
    ceiling = Ceiling(grade.hardest, grade.trial_depth)
    overlapping = list(map(table.overlapping, range(len(table.masks))))
    homes = dict.fromkeys(table.homes)
    covers = [table.on[spot] for spot in (*homes, *range(len(table.on)))]

    @cache  # A placement changes one region; the others keep their arguments.
    def argued(region: Ways) -> Argument | None:
        return argue(table, region, ceiling)

    live = table.everything
    while live:
        if alone := next((ways for on in covers if (ways := on & live).bit_count() == 1), 0):
            best = Argument(0, 0, alone.bit_length() - 1, ())
        else:
            covers = [on for on in covers if on & live]
            best = min(filter(None, map(argued, _regions(live, overlapping))))
        yield best
        live &= ~overlapping[best.way]


def _regions(live: Ways, overlapping: list[Ways]) -> Iterator[Ways]:
    """Groups of candidates that share no cell. Nothing done in one can affect another."""
    while live:
        region, edge = 0, live & -live
        while edge:
            region |= edge
            reached = 0
            for way in members(edge):
                reached |= overlapping[way]
            edge = reached & live & ~region
        yield region
        live ^= region


@lru_cache(maxsize=1)  # The proof and the wording ask for the same board in turn.
def _argued(puzzle: Puzzle, grade: Grade) -> tuple[Table, tuple[Argument, ...]]:
    table = table_of(*bare_position(puzzle))
    return table, tuple(arguments(table, grade))


def deductions(puzzle: Puzzle, grade: Grade) -> Iterator[Deduction]:
    table, found = _argued(puzzle, grade)
    live = table.masks
    for argument in found:
        yield Deduction(table.masks[argument.way], list(argument.cases), live)
        live = place(live, table.masks[argument.way])


def measured_feel(puzzle: Puzzle, solved: Solve) -> Feel:
    _, found = _argued(puzzle, solved.grade)
    return feel_of(solved.waves, max(argument.steps for argument in found))
