"""Solves a board in waves, never guessing, and grades it by the waves that it took."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from lotgen.board.masks import Cells, Live, rect_of, union
from lotgen.board.puzzle import Puzzle, Solution
from lotgen.solve.position import bare_position
from lotgen.solve.table import CandidateSet, Spot, Table, members, table_of
from lotgen.solve.techniques import (
    PLACING,
    RANK,
    Ceiling,
    Technique,
    Wave,
    forced,
    only_owner,
    shared_cells,
)
from lotgen.solve.trial import shallowest_failures

NO_CEILING = Ceiling()
# On up to this many cells, looking everywhere is quicker than finding out where to look.
_SMALL = 150
# These are the techniques below trial. The flag is set for those that look only at numbers.
_STEPS: tuple[
    tuple[Technique, Callable[[Table, CandidateSet, Iterable[Spot]], CandidateSet], bool], ...
] = (
    ("one_fit", forced, True),
    ("only_cover", forced, False),
    ("shared_cells", shared_cells, True),
    ("only_owner", only_owner, False),
)


@dataclass(frozen=True)
class Grade:
    waves: tuple[Technique, ...]
    trial_depth: int | None

    @property
    def chain(self) -> int:
        return len(self.waves)

    @property
    def hardest(self) -> Technique:
        return max(self.waves, key=RANK.__getitem__)


@dataclass(frozen=True)
class Solve:
    """Holds the result of a ladder that finished its board."""

    waves: tuple[Wave, ...]
    solution: Solution
    grade: Grade


class Ladder:
    """Holds a solve in progress.

    A wave applies all its technique's cases, so a new case can only arise where a candidate has
    died since. On a large board each technique therefore looks only at the numbers or cells of
    those candidates, and a wave costs the same whatever the board's size.
    """

    def __init__(self, table: Table, live: CandidateSet) -> None:
        self.table, self.live = table, live
        # This holds what was live when each technique last looked.
        self._seen: dict[Technique, CandidateSet] = {}

    def waves(self, ceiling: Ceiling) -> Iterator[Wave]:
        """Apply and yield waves until no technique under the ceiling does anything."""
        masks, _, _, on = table = self.table
        steps = _STEPS[: RANK[ceiling.technique] + 1]
        # Unless it knows what has changed, a technique looks at all uncovered cells or numbers.
        cells, homes = set(range(len(table.on))), set(table.homes)
        large = len(table.on) > _SMALL
        while live := self.live:
            depth = None
            for technique, find, by_number in steps:
                spots = self._changed(technique, by_number) if large else None
                if spots is None:
                    spots = homes if by_number else cells
                if found := find(table, live, spots):
                    break
            else:
                technique = ceiling.technique
                if technique == "trial":
                    found, depth = shallowest_failures(table, live, ceiling.depth)
                if not found:
                    return
            acted, places = [], technique in PLACING
            for index in members(found):
                acted.append(masks[index])
                if places:
                    homes.discard(table.homes[index])
                    cells.difference_update(table.spots[index])
                    for spot in table.spots[index]:
                        found |= on[spot]
            self.live = live & ~found
            yield Wave(technique, acted, live.bit_count(), depth)

    def _changed(self, technique: Technique, by_number: bool) -> set[Spot] | None:
        """Return the spots that lost a candidate since the technique last looked, if it has."""
        table, before = self.table, self._seen.get(technique)
        self._seen[technique] = self.live
        if before is None:
            return None
        dead = members(before ^ self.live)
        if by_number:
            return {table.homes[index] for index in dead}
        return set().union(*[table.spots[index] for index in dead])


def run_waves(live: Live, numbers: Cells, ceiling: Ceiling) -> tuple[list[Wave], Live]:
    """Return the waves until nothing applies, and the candidates that are left then."""
    table = table_of(live, numbers)
    ladder = Ladder(table, table.everything)
    return list(ladder.waves(ceiling)), table.listed(ladder.live)


def grade_of(waves: Sequence[Wave]) -> Grade:
    depths = [wave.depth for wave in waves if wave.depth is not None]
    return Grade(tuple([wave.technique for wave in waves]), max(depths, default=None))


def solve(puzzle: Puzzle) -> Solve | None:
    """Solve a puzzle, or return None if it needs guessing, is ambiguous or has no solution."""
    live, numbers = bare_position(puzzle)
    waves, _ = run_waves(live, numbers, NO_CEILING)
    placed = [rect for wave in waves if wave.technique in PLACING for rect in wave.candidates]
    # On a board with no solution, waves may leave gaps or place rectangles that overlap.
    board = (1 << puzzle.width * puzzle.height) - 1
    if len(placed) != len(puzzle.clues) or not union(placed) == sum(placed) == board:
        return None
    placed.sort(key=numbers.__and__)
    solution = tuple(rect_of(mask, puzzle.width) for mask in placed)
    return Solve(tuple(waves), solution, grade_of(waves))
