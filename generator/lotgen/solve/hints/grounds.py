"""Reads off the board what a deduction rests on, both to make a hint and to check one."""

from collections.abc import Iterable

from lotgen.board.candidates import rects_around
from lotgen.board.masks import (
    Candidate,
    Cells,
    Live,
    OneCell,
    Owner,
    cell_mask,
    cell_of,
    rect_mask,
    union,
)
from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.solve.hints.cases import Case
from lotgen.solve.hints.hint import HintReason, StepReason
from lotgen.solve.position import bare_position


class Grounds:
    """Holds a board, and the rectangles that earlier hints have drawn on it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.start, self.numbers = bare_position(puzzle)
        # These are the numbers' own cells, in the clues' order.
        self.owners = [cell_mask(clue.cell, puzzle.width) for clue in puzzle.clues]
        self.drawn: dict[int, Candidate] = {}
        self._covered: Cells = 0
        self._clue_at = {owner: clue for clue, owner in enumerate(self.owners)}
        self._shaped = {index for index, clue in enumerate(puzzle.clues) if clue.shape}
        self._own: dict[Owner, Live] = {}
        for candidate in self.start:
            self._own.setdefault(candidate & self.numbers, []).append(candidate)

    def draw(self, rect: Candidate) -> None:
        self.drawn[self.clue(rect)] = rect
        self._covered |= rect

    def clue(self, candidate: Candidate) -> int:
        return self._clue_at[candidate & self.numbers]

    def clues(self, candidates: Iterable[Candidate]) -> tuple[int, ...]:
        return tuple(sorted({self.clue(each) for each in candidates}))

    def hint_reason(self, rect: Candidate, cell: OneCell, argued: bool) -> HintReason:
        if not cell & self.numbers:
            return "last_cover" if argued else "sole_cover"
        if argued:
            return "last_way"
        area = self.puzzle.clues[self.clue(rect)].area
        if area == 1:
            return "single"
        if len(self._own[cell]) > 1:
            return "blocked"
        is_prime = area and area > 2 and all(area % factor for factor in range(2, area))
        return "prime" if is_prime else "hemmed_in"

    def step_reason(self, case: Case, cell: OneCell) -> StepReason:
        if case.technique == "trial":
            return "no_room" if cell & self.numbers else "unreachable"
        return "always_covers" if case.technique == "shared_cells" else "sole_reach"

    def rivals(self, cell: OneCell, owner: Owner) -> tuple[int, ...]:
        """Return the other undrawn numbers that could reach the cell on the bare board."""
        return self.clues(each for each in self._undrawn_on(cell) if not each & owner)

    def step_rivals(self, case: Case, cell: OneCell, live: Live) -> tuple[int, ...]:
        if case.technique == "only_owner":
            return self.rivals(cell, case.owner)
        kept = case.owner if case.technique == "shared_cells" else 0
        return self.clues(each for each in live if each & cell and not each & kept)

    def blocked(self, cell: OneCell) -> Live:
        """Return the candidates on the cell that drawn rectangles block."""
        return [each for each in self._undrawn_on(cell) if each & self._covered]

    def step_blocked(self, case: Case, cell: OneCell) -> Live:
        """Return the candidates that would spoil the step but for drawn rectangles."""
        if case.technique == "shared_cells":
            return [each for each in self.blocked(case.owner) if not each & cell]
        spared = case.owner if case.technique == "only_owner" else 0
        return [each for each in self.blocked(cell) if not each & spared]

    def misfits(self, cell: OneCell, blockers: Iterable[int]) -> list[Cells]:
        """Return the rectangles of the cell's number that miss the blockers but hold another."""
        if not cell & self.numbers:
            return []
        clue, others = self.puzzle.clues[self._clue_at[cell]], self.numbers ^ cell
        taken = cell | union([self.drawn[each] for each in blockers])
        rects = self._rects_around(clue, taken) if clue.area else ()
        masks = (rect_mask(rect, self.puzzle.width) for rect in rects)
        return [mask for mask in masks if mask & others]

    def wrong_shape(self, cell: OneCell, involved: Iterable[int]) -> tuple[int, ...]:
        """Return the numbers that could cover the cell now if they were allowed another shape.

        On a number's own cell that can only be the number itself. Elsewhere the numbers that are
        already `involved` in the deduction are left out.
        """
        if not self._shaped:
            return ()
        if cell & self.numbers:
            suspects = self._shaped & {self._clue_at[cell]}
        else:
            suspects = self._shaped.difference(self.drawn, involved)
        place, clues = cell_of(cell, self.puzzle.width), self.puzzle.clues
        taken = self.numbers | self._covered
        return tuple(
            index
            for index in sorted(suspects)
            if any(
                rect.shape != clues[index].shape and rect.holds(place)
                for rect in self._rects_around(clues[index]._replace(shape=None), taken)
            )
        )

    def step_wrong_shape(self, case: Case, cell: OneCell, rivals: Iterable[int]) -> tuple[int, ...]:
        """Apply `wrong_shape` to a step, if it asks which numbers can reach an empty cell."""
        if case.technique == "shared_cells" or cell & self.numbers:
            return ()
        return self.wrong_shape(cell, [self.clue(case.owner), *rivals])

    def _rects_around(self, clue: Clue, taken: Cells) -> Iterable[Rect]:
        width = self.puzzle.width
        rows = [taken >> row * width & (1 << width) - 1 for row in range(self.puzzle.height)]
        return rects_around(clue, rows, width)

    def _undrawn_on(self, cell: OneCell) -> Live:
        if cell & self.numbers:
            return self._own[cell]
        settled = self._covered & self.numbers
        return [each for each in self.start if each & cell and not each & settled]


def step_ways(case: Case, cell: OneCell, live: Live) -> Live:
    on_cell = [each for each in live if each & cell]
    return on_cell if case.technique == "trial" else [each for each in on_cell if each & case.owner]
