"""Makes a puzzle's hints in solving order. Each assumes only the rectangles of those before it."""

from collections.abc import Iterable

from lotgen.board.masks import Candidate, Cells, Live, cell_of, first, rect_of, union
from lotgen.board.puzzle import Puzzle
from lotgen.language.catalogue import ENGLISH, Catalogue
from lotgen.solve.hints.cases import Case, refute, targets
from lotgen.solve.hints.grounds import Grounds, step_ways
from lotgen.solve.hints.hint import Hint, Move, Step
from lotgen.solve.hints.sequence import Deduction, deductions
from lotgen.solve.hints.wording import Wording
from lotgen.solve.ladder import Grade
from lotgen.solve.position import kill, lone_cells


def hints_for(puzzle: Puzzle, grade: Grade, language: Catalogue = ENGLISH) -> tuple[Hint, ...]:
    """Return the hints of a puzzle that the ladder finishes with this grade."""
    grounds, wording = Grounds(puzzle), Wording(puzzle.clues, language)
    hints = []
    for deduction in deductions(puzzle, grade):
        hints.append(wording.worded(_hint(deduction, grounds)))
        grounds.draw(deduction.rect)
    return tuple(hints)


def _hint(deduction: Deduction, grounds: Grounds) -> Hint:
    rect, cases, live = deduction
    numbers, width = grounds.numbers, grounds.puzzle.width
    steps = []
    for case in cases:
        steps.append(_step(case, live, grounds))
        live = kill(live, targets(case, live))
    lone = lone_cells([each for each in live if each & rect]) & rect
    cell = first(lone & numbers or lone)
    blockers = _fewest(grounds.drawn.items(), grounds.blocked(cell))
    others = (each for each in enumerate(grounds.owners) if each[1] != cell)
    clue, rivals = grounds.clue(rect), grounds.rivals(cell, rect & numbers)
    return Hint(
        rect=rect_of(rect, width),
        forced_by="one_fit" if cell & numbers else "only_cover",
        cell=cell_of(cell, width),
        text="",
        because=tuple(steps),
        reason=grounds.hint_reason(rect, cell, argued=bool(steps)),
        clue=clue,
        rivals=rivals,
        blockers=blockers,
        hemmed_by=_fewest(others, grounds.misfits(cell, blockers)),
        wrong_shape=grounds.wrong_shape(cell, [clue, *rivals]),
    )


def _step(case: Case, live: Live, grounds: Grounds) -> Step:
    width = grounds.puzzle.width
    cell = case.subject
    moves: tuple[Move, ...] = ()
    if case.technique == "trial":
        forces, (*forcing, cell) = refute(case.subject, live)
        moves = tuple(
            Move(
                clue=grounds.clue(rect), rect=rect_of(rect, width), cell=cell_of(at, width), text=""
            )
            for rect, at in zip([case.subject, *forces], [case.owner, *forcing], strict=True)
        )
    rivals = grounds.step_rivals(case, cell, live)
    return Step(
        technique=case.technique,
        cell=cell_of(cell, width),
        rules_out=tuple(rect_of(each, width) for each in targets(case, live)),
        forces=tuple(move.rect for move in moves[1:]),
        text="",
        reason=grounds.step_reason(case, cell),
        clue=grounds.clue(case.owner),
        ways=tuple(rect_of(each, width) for each in step_ways(case, cell, live)),
        rivals=rivals,
        blockers=_fewest(grounds.drawn.items(), grounds.step_blocked(case, cell)),
        wrong_shape=grounds.step_wrong_shape(case, cell, rivals),
        moves=moves,
    )


def _fewest(obstacles: Iterable[tuple[int, Cells]], candidates: list[Candidate]) -> tuple[int, ...]:
    """Choose a few obstacles that together block all the candidates, and return their clues."""
    if not candidates:
        return ()
    reach = union(candidates)
    # Each obstacle in reach gets a bit for every candidate that it blocks.
    blocks = {
        clue: sum([1 << at for at, each in enumerate(candidates) if each & cells])
        for clue, cells in obstacles
        if cells & reach
    }
    chosen, unblocked = [], (1 << len(candidates)) - 1
    while unblocked:
        _, clue = max([((each & unblocked).bit_count(), clue) for clue, each in blocks.items()])
        chosen.append(clue)
        unblocked &= ~blocks.pop(clue)
    return tuple(sorted(chosen))
