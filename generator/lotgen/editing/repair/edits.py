"""Lists the small edits that may mend a board, starting nearest to its trouble."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from lotgen.board.candidates import candidates
from lotgen.board.puzzle import SHAPES, Cell, Clue, Puzzle, Rect

_MOST_SUSPECTS = 40


class Change(NamedTuple):
    """A change moves or alters a clue. With no `before` it adds one; with no `after`, removes."""

    before: Clue | None
    after: Clue | None

    def __str__(self) -> str:
        before, after = self
        if not before or not after:
            return f"remove {before}" if before else f"add {after}"
        verbs = [f"move {before} to {after.cell}"] if before.cell != after.cell else []
        if before.spelling != after.spelling:
            verbs.append(f"change {'it' if verbs else before} to {after.spelling}")
        return " and ".join(verbs)


def changes(before: Puzzle, after: Puzzle) -> list[Change]:
    """Return the fewest changes between two boards. Clues pair up by cell, value and nearness."""
    gone = [clue for clue in before.clues if clue not in after.clues]
    new = [clue for clue in after.clues if clue not in before.clues]
    found = []
    while gone and new:
        old, own = min(
            ((old, own) for old in gone for own in new), key=lambda pair: _unlikeness(*pair)
        )
        found.append(Change(old, own))
        gone.remove(old)
        new.remove(own)
    return [*found, *(Change(old, None) for old in gone), *(Change(None, own) for own in new)]


def _unlikeness(one: Clue, other: Clue) -> tuple[int, int]:
    differences = [one.cell != other.cell, one.spelling != other.spelling]
    return differences.count(True), distance(one.cell, other.cell)


def distance(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.col - other.col)


def edited(puzzle: Puzzle, gone: Collection[Clue], new: Collection[Clue]) -> Puzzle:
    kept = [clue for clue in puzzle.clues if clue not in gone]
    return Puzzle(puzzle.width, puzzle.height, tuple(sorted([*kept, *new])))


def moved(clue: Clue, cell: Cell) -> Clue:
    return clue._replace(row=cell.row, col=cell.col)


def told_more(puzzle: Puzzle, clue: Clue, rect: Rect) -> Iterator[Clue]:
    """Yield the clue with its rectangle's area or shape. A board without shapes gets none."""
    if clue.area is None:
        yield clue._replace(area=rect.area)
    if clue.shape is None and puzzle.has_shapes:
        yield clue._replace(shape=rect.shape)


class Edits:
    """Lists the edits of one board, given the cells where it goes wrong."""

    def __init__(self, puzzle: Puzzle, trouble: Collection[Cell]) -> None:
        self._puzzle = puzzle
        cells = list(Rect(0, 0, puzzle.height, puzzle.width).cells())
        # A few cells of a wide trouble are enough to tell near from far.
        marks = sorted(trouble)[:: len(trouble) // 40 + 1]
        # This is each cell's distance from the trouble.
        self._far = {
            cell: min((distance(cell, each) for each in marks), default=0) for cell in cells
        }
        taken = {clue.cell for clue in puzzle.clues}
        self._empty = sorted(
            (cell for cell in cells if cell not in taken), key=self._far.__getitem__
        )
        self._suspects = sorted(puzzle.clues, key=lambda clue: self._far[clue.cell])

    def single(self) -> Iterator[Puzzle]:
        """Yield boards with one clue changed, whose numbers add up to the board."""
        puzzle = self._puzzle
        lacking = puzzle.width * puzzle.height - sum(puzzle.areas)
        if lacking and not puzzle.has_hidden:
            yield from self._sums(lacking)
            return
        for clue in self._suspects[:_MOST_SUSPECTS]:
            for shape in (*SHAPES, None) if clue.shape else ():
                yield edited(puzzle, [clue], [clue._replace(shape=shape)])
        yield from self._moves()

    def _sums(self, lacking: int) -> Iterator[Puzzle]:
        """Put the sum right by altering, removing or adding one number."""
        for clue in self._suspects:
            area = (clue.area or 0) + lacking
            if area >= 0:
                yield edited(self._puzzle, [clue], [clue._replace(area=area)] if area else [])
        for cell in self._empty if lacking > 0 else ():
            yield edited(self._puzzle, [], [Clue(*cell, lacking)])

    def _moves(self) -> Iterator[Puzzle]:
        """Move one clue. Cells that it reaches come first, as those moves may keep a solution."""
        puzzle, suspects = self._puzzle, self._suspects[:_MOST_SUSPECTS]
        listed = dict(zip(puzzle.clues, candidates(puzzle), strict=True))
        moves = []
        for clue in suspects:
            reach = {cell for rect in listed[clue] for cell in rect.cells()}
            for cell in self._empty:
                step = distance(clue.cell, cell)
                cost = 2 * self._far[clue.cell] + step + (0 if cell in reach else 2 + step)
                moves.append((cost, clue.cell, cell, clue))
        for _, _, cell, clue in sorted(moves):
            yield edited(puzzle, [clue], [moved(clue, cell)])

    def suspects(self) -> Iterator[tuple[Clue, ...]]:
        """Yield the numbers that may be mistyped together.

        They come in pairs, since the sum gives a single one away, unless some number is hidden.
        """
        shown = [clue for clue in self._suspects if clue.area][:_MOST_SUSPECTS]
        if self._puzzle.has_hidden:
            yield from combinations(shown, 1)
        yield from sorted(combinations(shown, 2), key=lambda pair: shown.index(pair[1]))
