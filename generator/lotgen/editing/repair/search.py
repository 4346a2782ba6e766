"""The nearest sound boards, sought one change at a time.

The ladder shows where a board goes wrong: the cells that it leaves unsettled or cannot cover. Round
1 tries single edits, nearest to that trouble first. Each later round edits the few boards with the
least trouble left, so a board that is wrong in several places is mended place by place. Beyond one
change the search is not exhaustive. The budget counts boards, never seconds.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lotgen.board.masks import Cells, cell_of, each_cell, union
from lotgen.board.puzzle import Puzzle
from lotgen.editing.repair.edits import Change, Edits, changes, filled
from lotgen.editing.solving import Finding, examine
from lotgen.errors import AuditError, InputError
from lotgen.generate.search.outcome import Watch
from lotgen.profile.limits import Limits
from lotgen.profile.misses import Miss, misses
from lotgen.solve.count import count, wrong_sum
from lotgen.solve.feel import feel_of
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.ladder import run_waves, solve
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import PLACING, Ceiling

MOST_CHANGES = 12
# The most sound boards that are held against a day's limits.
MOST_WEIGHED = 150
# The boards that a round builds on, and the edits tried on each.
BEAM, EDITS = 4, 70
# Deeper trials are slow on a board that is ambiguous, and make a poor day.
_CEILING = Ceiling("trial", 6)
# An exact count costs about as much as this many boards.
_COUNT_COST = 4


@dataclass(frozen=True)
class Repair:
    finding: Finding
    changes: list[Change]
    # The day's limits that it is outside, if a day was given.
    misses: list[Miss]


class _Offer(NamedTuple):
    puzzle: Puzzle
    changes: list[Change]
    misses: list[Miss]


class _Tried(NamedTuple):
    puzzle: Puzzle
    # Cells that the ladder leaves unsettled, and cells that it shows cannot be covered just once.
    unsettled: Cells
    broken: Cells


def budget_for(puzzle: Puzzle) -> int:
    """The most boards tried."""
    return min(max(600_000 // (puzzle.width * puzzle.height), 600), 4_000)


def repairs(original: Finding, wanted: int, limits: Limits | None, watch: Watch) -> list[Repair]:
    """Inside the limits first, if any are given; then fewest changes first."""
    assert original.puzzle
    if original.solve:
        return [Repair(original, [], _misses(original.puzzle, limits))]
    offers = _offers(original, wanted, limits, watch)
    offers.sort(key=lambda each: (bool(each.misses), len(each.changes), len(each.misses)))
    return [
        Repair(_confirmed(each.puzzle, original), each.changes, each.misses)
        for each in offers[:wanted]
    ]


def _offers(original: Finding, wanted: int, limits: Limits | None, watch: Watch) -> list[_Offer]:
    assert original.puzzle
    found: list[_Offer] = []
    for depth, boards in enumerate(_Search(original, watch).rounds(), 1):
        for puzzle in boards:
            made = changes(original.puzzle, puzzle)
            # A repair with a needless change on top is no alternative.
            if not any(set(each.changes) < set(made) for each in found):
                found.append(_Offer(puzzle, made, _misses(puzzle, limits)))
            best = sum(len(each.changes) <= depth and not each.misses for each in found)
            if best >= wanted or len(found) >= MOST_WEIGHED:
                return found
        # Having found some, go one change further at most, for a fuller list or a better fit.
        if any(len(each.changes) < depth for each in found):
            break
    return found


def _confirmed(puzzle: Puzzle, original: Finding) -> Finding:
    finding = examine(puzzle, original.source, original.line, original.number)
    if not finding.solve:
        raise AuditError("CP-SAT did not confirm a board that the ladder solved")
    return finding


def _misses(puzzle: Puzzle, limits: Limits | None) -> list[Miss]:
    if limits is None or puzzle.has_unknowns or not (solved := solve(puzzle)):
        return []
    # Hints are dear, so they are made only where a limit asks about them.
    feel = (
        feel_of(solved.waves, 0) if limits.max_hint_steps is None else measured_feel(puzzle, solved)
    )
    return misses(limits, puzzle, solved.grade, feel)


class _Search:
    def __init__(self, original: Finding, watch: Watch) -> None:
        assert original.puzzle and original.count
        self._start, self._solutions = original.puzzle, original.count.solutions
        self._watch, self._budget, self._spent = watch, budget_for(original.puzzle), 0
        self._seen = {original.puzzle}
        self._unsound: list[_Tried] = []

    def rounds(self) -> Iterator[Iterator[Puzzle]]:
        """Each round's sound boards. A round must be used up before the next is taken."""
        if not (start := _tried(self._start)):
            return
        edits = _edits(start)
        if self._start.has_unknowns and self._solutions:
            yield self._sound(filled(self._start, each) for each in self._solutions)
        else:
            yield self._sound(islice(edits.single(), self._budget // 3))
        for depth in range(2, MOST_CHANGES + 1):
            self._unsound.sort(key=_trouble)
            beam, self._unsound = self._unsound[:BEAM], []
            boards = (each for tried in beam for each in islice(_edits(tried).single(), EDITS))
            yield self._sound(self._second_round(edits, boards) if depth == 2 else boards)

    def _second_round(self, edits: Edits, boards: Iterable[Puzzle]) -> Iterator[Puzzle]:
        """Two wrong values hide each other, as no single edit can leave the sum right."""
        if not self._solutions:
            for doubted in islice(edits.doubted(), self._budget // 3 // _COUNT_COST):
                self._spend(_COUNT_COST)
                try:
                    solutions = count(doubted, work_limit=0.1).solutions
                except InputError:
                    continue
                yield from (filled(doubted, each) for each in solutions)
        yield from boards

    def _sound(self, boards: Iterable[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in boards:
            if self._spent >= self._budget:
                return
            if puzzle in self._seen:
                continue
            self._seen.add(puzzle)
            self._spend(1)
            if tried := _tried(puzzle):
                if tried.unsettled or tried.broken:
                    self._unsound.append(tried)
                else:
                    yield puzzle

    def _spend(self, boards: int) -> None:
        self._spent += boards
        self._watch(self._spent, self._budget)


def _tried(puzzle: Puzzle) -> _Tried | None:
    """None if the board is past the solver's limits."""
    try:
        live, numbers = bare_position(puzzle)
    except InputError:
        return None
    board = (1 << puzzle.width * puzzle.height) - 1
    if unreached := board ^ union(live):
        return _Tried(puzzle, board, unreached)
    ceiling = Ceiling("only_owner") if wrong_sum(puzzle) else _CEILING
    waves, left = run_waves(live, numbers, ceiling)
    covered = twice = 0
    for rect in (each for wave in waves if wave.technique in PLACING for each in wave.candidates):
        twice |= covered & rect
        covered |= rect
    unsettled = union(left)
    return _Tried(puzzle, unsettled, twice | board & ~(covered | unsettled))


def _trouble(tried: _Tried) -> tuple[bool, int]:
    return bool(tried.broken), tried.unsettled.bit_count() + tried.broken.bit_count()


def _edits(tried: _Tried) -> Edits:
    cells = each_cell(tried.broken or tried.unsettled)
    return Edits(tried.puzzle, [cell_of(cell, tried.puzzle.width) for cell in cells])
