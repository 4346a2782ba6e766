"""Mends a board that has a solution, one ambiguous place after another.

A place is a patch of the board on which the ladder is stuck. Every edit here keeps the solution: a
number moves inside its own rectangle, or a clue tells more about it. So an edit cannot break the
board, and the knot of that solution shows quickly how much doubt is left.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from lotgen.board.candidates import candidates
from lotgen.board.masks import Cells, Live, cell_mask, rect_mask, union
from lotgen.board.puzzle import Clue, Puzzle, Rect, Solution
from lotgen.editing.repair.edits import distance, moved, told_more
from lotgen.errors import InputError
from lotgen.generate.search.knots import candidates_of, knot_of, rivals_of
from lotgen.solve.ladder import run_waves
from lotgen.solve.techniques import Ceiling

# Deeper trials are slow on a board that is ambiguous, and make a poor day.
CEILING = Ceiling("trial", 6)
# Trials are also slow in a knot of more candidates than this, so they wait until it has shrunk.
_MOST_FOR_TRIALS = 400
_MOST_EDITS = 120


class _Board(NamedTuple):
    puzzle: Puzzle
    # This maps each rectangle of the solution to its clue.
    clues: dict[Rect, Clue]
    # The ladder leaves these candidates live.
    stuck: Live

    @property
    def doubt(self) -> tuple[int, int]:
        """Count the cells, and then the candidates, that the ladder leaves unsettled."""
        return union(self.stuck).bit_count(), len(self.stuck)


class _Edit(NamedTuple):
    """Gives a rectangle of the solution a new clue, this far from its old one."""

    rect: Rect
    clue: Clue
    distance: int


def places_in(stuck: Live) -> list[Cells]:
    """Join the candidates that overlap into places, and return the smallest place first."""
    places: list[Cells] = []
    for rect in stuck:
        joined = union(place for place in places if place & rect) | rect
        places = [*(place for place in places if not place & rect), joined]
    return sorted(places, key=int.bit_count)


def mended(
    puzzle: Puzzle, solution: Solution, stale: set[Clue], may_try: Callable[[], bool]
) -> Puzzle | None:
    """Return a sound board with this solution, or None if `may_try` calls a halt first.

    The `stale` clues are tried last, so that a second call gives another repair.
    """
    board = _examined(puzzle, dict(zip(solution, puzzle.clues, strict=True)))
    seen: set[Puzzle] = set()
    while board and board.stuck:
        seen.add(board.puzzle)
        board = _best_edit(board, stale, seen, may_try)
    return board.puzzle if board else None


def _best_edit(
    board: _Board, stale: set[Clue], seen: set[Puzzle], may_try: Callable[[], bool]
) -> _Board | None:
    """Return the board after the edit that helps its smallest place most.

    That may leave more doubt than before, since some places take two edits to clear.
    """
    place, best = places_in(board.stuck)[0], None
    # No edit does better than to clear the whole place, which leaves this many cells in doubt.
    cleared = board.doubt[0] - place.bit_count()
    edits = sorted(_edits(board, place), key=lambda edit: (edit.clue in stale, edit.distance))
    for rect, clue, _ in edits[:_MOST_EDITS]:
        if not may_try():
            return None
        tried = _examined(board.puzzle, board.clues | {rect: clue})
        if tried and tried.puzzle not in seen and (not best or tried.doubt < best.doubt):
            best = tried
            if best.doubt[0] <= cleared:
                break
    return best


def _edits(board: _Board, place: Cells) -> Iterator[_Edit]:
    """Yield each other clue that a rectangle of the place could have."""
    for rect, clue in board.clues.items():
        if cell_mask(clue.cell, board.puzzle.width) & place:
            for cell in rect.cells():
                if cell != clue.cell:
                    yield _Edit(rect, moved(clue, cell), distance(cell, clue.cell))
            for other in told_more(board.puzzle, clue, rect):
                yield _Edit(rect, other, 0)


def _examined(puzzle: Puzzle, clues: dict[Rect, Clue]) -> _Board | None:
    """Find where the board with these clues is stuck. Return None past the solver's limits."""
    width, rects = puzzle.width, sorted(clues, key=clues.__getitem__)
    puzzle = Puzzle(width, puzzle.height, tuple(clues[rect] for rect in rects))
    try:
        listed = [[rect_mask(rect, width) for rect in own] for own in candidates(puzzle)]
    except InputError:
        return None
    rivals = (
        rivals_of(rect_mask(rect, width), own) for rect, own in zip(rects, listed, strict=True)
    )
    knot = knot_of(list(chain.from_iterable(rivals)))
    stuck = candidates_of(knot.rects, knot.rivals)
    if len(stuck) <= _MOST_FOR_TRIALS:
        numbers = union(cell_mask(clue.cell, width) for clue in puzzle.clues)
        _, stuck = run_waves(stuck, numbers, CEILING)
    return _Board(puzzle, clues, stuck)
