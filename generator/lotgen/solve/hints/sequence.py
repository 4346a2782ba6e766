"""Puts a puzzle's hints in order, and finds the argument for each.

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
from lotgen.solve.table import CandidateSet, Table, table_of
from lotgen.solve.techniques import Ceiling


class Deduction(NamedTuple):
    rect: Candidate
    # These cases must come first, in order. Most rectangles need none.
    cases: list[Case]
    # These candidates are live before it.
    live: Live


def arguments(table: Table, grade: Grade) -> Iterator[Argument]:
    """Yield an argument for each rectangle. The ladder must finish the board with this grade."""
    ceiling = Ceiling(grade.hardest, grade.trial_depth)
    homes = dict.fromkeys(table.homes)
    covers = [table.on[spot] for spot in (*homes, *range(len(table.on)))]

    @cache  # A placement changes one region; the others keep their arguments.
    def argued(region: CandidateSet) -> Argument | None:
        return argue(table, region, ceiling)

    live = table.everything
    while live:
        alone = next((on & live for on in covers if (on & live).bit_count() == 1), 0)
        if alone:
            best = Argument(0, 0, alone.bit_length() - 1, ())
        else:
            covers = [on for on in covers if on & live]
            best = min(filter(None, map(argued, _regions(live, covers))))
        yield best
        live &= ~table.overlapping(best.bit)


def _regions(live: CandidateSet, covers: list[CandidateSet]) -> Iterator[CandidateSet]:
    """Split the candidates into groups that share no cell, and so cannot affect each other."""
    while live:
        before, region = 0, live & -live
        while region != before:
            before = region
            for covering in covers:
                if covering & region:
                    region |= covering & live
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
        yield Deduction(table.masks[argument.bit], list(argument.cases), live)
        live = place(live, table.masks[argument.bit])


def measured_feel(puzzle: Puzzle, solved: Solve) -> Feel:
    _, found = _argued(puzzle, solved.grade)
    return feel_of(solved.waves, max(argument.steps for argument in found))
