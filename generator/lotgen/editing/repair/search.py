"""Searches for the sound boards that are nearest to a given one.

The ladder shows where a board goes wrong: in the cells that it leaves unsettled or cannot cover.
The search goes in rounds. The first tries single edits, starting nearest to that trouble. If the
board has a solution, the next mends it place by place. Otherwise it has typos, and each round edits
the few boards with the least trouble left. The budget counts boards, never seconds.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from lotgen.board.masks import Cells, Live, cell_of, each_cell, union
from lotgen.board.puzzle import MAX_DAY_SIDE, Clue, Puzzle, Solution
from lotgen.editing.repair.edits import Change, Edits, changes, edited, told_more
from lotgen.editing.repair.places import CEILING, mended, places_in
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

# A board past any of these is refused, as the search would spend its whole budget in vain. A number
# is in doubt if no technique below trial settles it.
MAX_CELLS, MAX_IN_DOUBT, MAX_IN_ONE_PLACE = MAX_DAY_SIDE**2, 300, 150
# At most this many sound boards are held against a day's limits.
MOST_WEIGHED = 150
# The search for typos has this many rounds. Each tries so many edits on each of so many boards.
ROUNDS, EDITS, BEAM = 12, 70, 4
# A board is mended place by place up to this many times, which share a budget of boards.
MENDINGS, MENDING_BUDGET = 6, 4_000
# An exact count costs about as much as this many boards.
_COUNT_COST = 4


@dataclass(frozen=True)
class Repair:
    finding: Finding
    changes: list[Change]
    # If a day was given, the board is outside these of its limits.
    misses: list[Miss]


class _Offer(NamedTuple):
    """Holds a repair that CP-SAT has not yet confirmed."""

    puzzle: Puzzle
    changes: list[Change]
    misses: list[Miss]


class _Tried(NamedTuple):
    """Holds a board on which the ladder has run. It is sound if neither stuck nor broken."""

    puzzle: Puzzle
    # The ladder leaves these candidates live.
    stuck: Live
    # It shows that these cells cannot be covered exactly once.
    broken: Cells


def repairs(original: Finding, wanted: int, limits: Limits | None, watch: Watch) -> list[Repair]:
    """Return the repairs that are inside the limits first, and then those with fewest changes."""
    if original.solve:
        return [Repair(original, [], _misses(original.puzzle, limits))]
    _check_size(original.puzzle)
    offers = _offers(original, wanted, limits, watch)
    offers.sort(key=lambda each: (bool(each.misses), len(each.changes), len(each.misses)))
    return [Repair(_confirmed(each.puzzle), each.changes, each.misses) for each in offers[:wanted]]


def _check_size(puzzle: Puzzle) -> None:
    if puzzle.width * puzzle.height > MAX_CELLS:
        raise InputError(f"the board is {puzzle.size}; the limit of repair is {MAX_CELLS:,} cells")
    live, numbers = bare_position(puzzle)
    _, stuck = run_waves(live, numbers, Ceiling("only_owner"))
    in_doubt = [(place & numbers).bit_count() for place in places_in(stuck)]
    total, most = sum(in_doubt), max(in_doubt, default=0)
    if total > MAX_IN_DOUBT:
        raise InputError(
            f"{total:,} of its numbers are in doubt; the limit of repair is {MAX_IN_DOUBT}"
        )
    if most > MAX_IN_ONE_PLACE:
        raise InputError(
            f"{most} numbers are in doubt in one place; the limit of repair is {MAX_IN_ONE_PLACE}"
        )


def _offers(original: Finding, wanted: int, limits: Limits | None, watch: Watch) -> list[_Offer]:
    found: list[_Offer] = []
    for depth, boards in enumerate(_Search(original, watch).rounds(), 1):
        for puzzle in boards:
            made = changes(original.puzzle, puzzle)
            # A repair with a needless change on top is no alternative.
            if not any(set(each.changes) < set(made) for each in found):
                found.append(_Offer(puzzle, made, _misses(puzzle, limits)))
            if sum(not each.misses for each in found) >= wanted or len(found) >= MOST_WEIGHED:
                return found
        # After single edits, one more round is worth its time for a fuller list or a better fit.
        if found and depth > 1:
            break
    return found


def _confirmed(puzzle: Puzzle) -> Finding:
    finding = examine(puzzle)
    if not finding.solve:
        raise AuditError("CP-SAT did not confirm a board that the ladder solved")
    return finding


def _misses(puzzle: Puzzle, limits: Limits | None) -> list[Miss]:
    solved = solve(puzzle) if limits else None
    if limits is None or solved is None:
        return []
    # Hints are slow to make, so they are made only where a limit asks about them.
    feel = (
        feel_of(solved.waves, 0) if limits.max_hint_steps is None else measured_feel(puzzle, solved)
    )
    return misses(limits, puzzle, solved.grade, feel)


class _Search:
    """Tries boards in rounds, and keeps count of the boards that it has seen and spent."""

    def __init__(self, original: Finding, watch: Watch) -> None:
        self._start, self._solutions = original.puzzle, original.count.solutions
        self._budget = min(max(600_000 // (self._start.width * self._start.height), 600), 4_000)
        self._watch, self._spent, self._spent_mending = watch, 0, 0
        self._seen = {original.puzzle}
        self._unsound: list[_Tried] = []

    def rounds(self) -> Iterator[Iterable[Puzzle]]:
        """Yield each round's sound boards. A round must be used up before the next is taken."""
        start = _tried(self._start)
        if not start:
            return
        edits = _edits(start)
        # One edit can mend two places that touch, but hardly more.
        needs_several = self._solutions and len(places_in(start.stuck)) > 2
        singles = () if needs_several else chain(self._told_more(), edits.single())
        yield self._sound(islice(singles, self._budget // 3))
        if self._solutions:
            yield self._by_places(self._start, self._solutions)
        if self._spent_mending > MENDING_BUDGET:
            return
        # The first of the rounds below uses this iterator up.
        retyped = () if self._solutions else self._retyped(edits)
        for _ in range(1, ROUNDS):
            self._unsound.sort(key=_trouble)
            beam, self._unsound = self._unsound[:BEAM], []
            boards = (each for tried in beam for each in islice(_edits(tried).single(), EDITS))
            yield chain(self._sound(chain(retyped, boards)), self._without_typos(beam))

    def _told_more(self) -> Iterator[Puzzle]:
        """Yield boards on which one clue shows its hidden number, or gains a shape."""
        for solution in self._solutions:
            for clue, rect in zip(self._start.clues, solution, strict=True):
                for other in told_more(self._start, clue, rect):
                    yield edited(self._start, [clue], [other])

    def _by_places(self, puzzle: Puzzle, solutions: tuple[Solution, ...]) -> list[Puzzle]:
        """Mend a board towards each of its solutions in turn, and put the fewest changes first."""
        found: list[Puzzle] = []
        stale: set[Clue] = set()
        for solution in (solutions * MENDINGS)[:MENDINGS]:
            if board := mended(puzzle, solution, stale, self._may_mend):
                stale.update(set(board.clues) - set(puzzle.clues))
                if board not in self._seen:
                    found.append(board)
                self._seen.add(board)
        return sorted(found, key=lambda board: len(changes(self._start, board)))

    def _without_typos(self, beam: list[_Tried]) -> Iterator[Puzzle]:
        """Mend the best board so far place by place, if all that it still lacks is uniqueness."""
        if beam and not beam[0].broken:
            yield from self._by_places(beam[0].puzzle, self._counted(beam[0].puzzle))

    def _retyped(self, edits: Edits) -> Iterator[Puzzle]:
        """Hide the numbers that may be mistyped, and let the exact count give them new values."""
        for suspects in islice(edits.suspects(), self._budget // 3 // _COUNT_COST):
            hidden = [clue._replace(area=None) for clue in suspects]
            doubted = edited(self._start, suspects, hidden)
            for solution in self._counted(doubted):
                rects = dict(zip(doubted.clues, solution, strict=True))
                yield edited(doubted, hidden, [c._replace(area=rects[c].area) for c in hidden])

    def _counted(self, puzzle: Puzzle) -> tuple[Solution, ...]:
        self._spend(_COUNT_COST)
        try:
            return count(puzzle, work_limit=0.1).solutions
        except InputError:
            return ()

    def _may_mend(self) -> bool:
        self._spent_mending += 1
        self._watch(self._spent_mending, MENDING_BUDGET)
        return self._spent_mending <= MENDING_BUDGET

    def _sound(self, boards: Iterable[Puzzle]) -> Iterator[Puzzle]:
        """Yield the new boards that are sound, and keep the others for a later round."""
        for puzzle in boards:
            if self._spent >= self._budget:
                return
            if puzzle in self._seen:
                continue
            self._seen.add(puzzle)
            self._spend(1)
            if tried := _tried(puzzle):
                if tried.stuck or tried.broken:
                    self._unsound.append(tried)
                else:
                    yield puzzle

    def _spend(self, boards: int) -> None:
        self._spent += boards
        self._watch(self._spent, self._budget)


def _tried(puzzle: Puzzle) -> _Tried | None:
    """Run the ladder on a board. Return None if the board is past the solver's limits."""
    try:
        live, numbers = bare_position(puzzle)
    except InputError:
        return None
    board = (1 << puzzle.width * puzzle.height) - 1
    if unreached := board ^ union(live):
        return _Tried(puzzle, live, unreached)
    ceiling = Ceiling("only_owner") if wrong_sum(puzzle) else CEILING
    waves, left = run_waves(live, numbers, ceiling)
    covered = twice = 0
    for rect in (each for wave in waves if wave.technique in PLACING for each in wave.candidates):
        twice |= covered & rect
        covered |= rect
    return _Tried(puzzle, left, twice | board & ~(covered | union(left)))


def _trouble(tried: _Tried) -> tuple[bool, int]:
    """Rank a board: unbroken ones come first, and then those with the fewest cells in trouble."""
    return bool(tried.broken), union(tried.stuck).bit_count() + tried.broken.bit_count()


def _edits(tried: _Tried) -> Edits:
    cells = each_cell(tried.broken or union(tried.stuck))
    return Edits(tried.puzzle, [cell_of(cell, tried.puzzle.width) for cell in cells])
