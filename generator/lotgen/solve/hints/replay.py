"""Checks stored hints by replaying them, as a front end's player would follow them."""

from collections.abc import Mapping, Sequence

from lotgen.board.masks import Cells, Live, OneCell, cell_mask, rect_mask, union
from lotgen.board.puzzle import Cell, Puzzle, Rect
from lotgen.solve.hints.cases import Case, holds, targets
from lotgen.solve.hints.grounds import Grounds, step_ways
from lotgen.solve.hints.hint import Hint, Step
from lotgen.solve.ladder import Grade
from lotgen.solve.position import kill, lone_cells, place
from lotgen.solve.techniques import PLACING, RANK


def first_fault(puzzle: Puzzle, grade: Grade, hints: Sequence[Hint]) -> str | None:
    """Say what is wrong with the first hint that does not follow, or return None."""
    if len(hints) != len(puzzle.clues):
        return f"there are {len(hints)} hints for {len(puzzle.clues)} rectangles"
    grounds, board = Grounds(puzzle), _Board(puzzle)
    live, numbers = grounds.start, grounds.numbers
    for index, hint in enumerate(hints, 1):
        used = [hint.forced_by, *(step.technique for step in hint.because)]
        if max(RANK[technique] for technique in used) > RANK[grade.hardest]:
            return f"hint {index} uses a technique above the puzzle's hardest"
        position = live
        for at, step in enumerate(hint.because, 1):
            dead = [board.rect(rect) for rect in step.rules_out]
            case = _case_of(step, dead, position, numbers, board, grade) if dead else None
            if case is None:
                return f"step {at} of hint {index} does not follow"
            field = _untrue(_step_facts(step, case, position, grounds)) if hint.reason else None
            if field:
                return f"step {at} of hint {index} is wrong about its {field}"
            position = kill(position, dead)
        rect, cell = board.rect(hint.rect), board.cell(hint.cell)
        on_cell = [candidate for candidate in position if candidate & cell]
        if on_cell != [rect] or (hint.forced_by == "one_fit" and not cell & numbers):
            return f"the rectangle of hint {index} is not forced"
        if field := _untrue(_hint_facts(hint, rect, cell, grounds)):
            return f"hint {index} is wrong about its {field}"
        live = place(live, rect)
        grounds.draw(rect)
    return None


class _Board:
    """Turns stored cells and rectangles into masks. One that is off the board becomes 0."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._width, self._height = puzzle.width, puzzle.height

    def rect(self, rect: Rect) -> Cells:
        inside = rect.row + rect.height <= self._height and rect.col + rect.width <= self._width
        return rect_mask(rect, self._width) if inside else 0

    def cell(self, cell: Cell) -> Cells:
        inside = cell.row < self._height and cell.col < self._width
        return cell_mask(cell, self._width) if inside else 0


def _case_of(
    step: Step, dead: Live, live: Live, numbers: Cells, board: _Board, grade: Grade
) -> Case | None:
    """Return the deduction by which the step kills what it says, if there is one."""
    cell = board.cell(step.cell)
    if step.technique in PLACING:
        return None
    if step.technique == "trial":
        forces = [board.rect(rect) for rect in step.forces]
        cases = [Case("trial", tried, tried & numbers) for tried in dead]
        fail = all(
            case.subject in live
            and holds(case, live, grade.trial_depth or 0)
            and _leads_to_failure([case.subject, *forces], cell, live)
            for case in cases
        )
        return cases[0] if fail else None
    for owner in dict.fromkeys(candidate & numbers for candidate in live if candidate & cell):
        case = Case(step.technique, cell, owner)
        if holds(case, live, 0) and set(dead) <= set(targets(case, live)):
            return case
    return None


def _leads_to_failure(chain: Live, cell: OneCell, live: Live) -> bool:
    uncovered = union(live) & ~union(chain)
    live = place(live, chain[0])
    for forced in chain[1:]:
        if forced not in live or not forced & lone_cells(live):
            return False
        live = place(live, forced)
    return bool(cell & uncovered & ~union(live))


def _untrue(facts: dict[str, bool]) -> str | None:
    return next((field for field, is_true in facts.items() if not is_true), None)


def _hint_facts(hint: Hint, rect: Cells, cell: OneCell, grounds: Grounds) -> dict[str, bool]:
    """Say for each field of the hint whether it is true of the board."""
    if hint.reason is None:
        # Release 1.0 wrote no reason, and none of the fields that are checked below.
        details: list[object] = [hint.rivals, hint.blockers, hint.hemmed_by, hint.wrong_shape]
        details += [step.reason for step in hint.because]
        return {"reason": hint.clue is None and not any(details)}
    if not _block(hint.blockers, grounds.drawn, grounds.blocked(cell)):
        return {"blockers": False}
    others = {clue: owner for clue, owner in enumerate(grounds.owners) if owner != cell}
    return {
        "reason": hint.reason == grounds.hint_reason(rect, cell, argued=bool(hint.because)),
        "clue": hint.clue == grounds.clue(rect),
        "rivals": hint.rivals == grounds.rivals(cell, rect & grounds.numbers),
        "hemmed_by": _block(hint.hemmed_by, others, grounds.misfits(cell, hint.blockers)),
        "wrong_shape": hint.wrong_shape
        == grounds.wrong_shape(cell, [grounds.clue(rect), *hint.rivals]),
    }


def _step_facts(step: Step, case: Case, live: Live, grounds: Grounds) -> dict[str, bool]:
    board = _Board(grounds.puzzle)
    cell = board.cell(step.cell)
    chain = [*step.rules_out, *step.forces] if step.technique == "trial" else []
    return {
        "reason": step.reason == grounds.step_reason(case, cell),
        "clue": step.clue == grounds.clue(case.owner),
        "ways": sorted(map(board.rect, step.ways)) == sorted(step_ways(case, cell, live)),
        "rivals": step.rivals == grounds.step_rivals(case, cell, live),
        "blockers": _block(step.blockers, grounds.drawn, grounds.step_blocked(case, cell)),
        "wrong_shape": step.wrong_shape == grounds.step_wrong_shape(case, cell, step.rivals),
        "moves": [move.rect for move in step.moves] == chain and _are_forced(step, live, grounds),
    }


def _block(named: Sequence[int], obstacles: Mapping[int, Cells], candidates: Live) -> bool:
    """Check that the named obstacles block all the candidates, and that each blocks some."""
    reach = union(candidates)
    if not all(obstacles.get(each, 0) & reach for each in named):
        return False
    cells = union([obstacles[each] for each in named])
    return all(each & cells for each in candidates)


def _are_forced(step: Step, live: Live, grounds: Grounds) -> bool:
    board = _Board(grounds.puzzle)
    for at, move in enumerate(step.moves):
        rect, cell = board.rect(move.rect), board.cell(move.cell)
        forced = cell & rect & (lone_cells(live) if at else grounds.numbers)
        if not forced or move.clue != grounds.clue(rect):
            return False
        live = place(live, rect)
    return True
