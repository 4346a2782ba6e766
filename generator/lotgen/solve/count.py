"""Counts solutions exactly, with CP-SAT. It audits the ladder and never steers the search."""

from dataclasses import dataclass
from typing import Literal

from lotgen.board.candidates import candidates
from lotgen.board.puzzle import Cell, Puzzle, Rect, Solution

# This is in CP-SAT's deterministic time, so a slow machine gives the same verdict as a fast one.
WORK_LIMIT = 10

Uniqueness = Literal["unique", "multiple", "none", "undecided"]


@dataclass(frozen=True)
class Count:
    status: Uniqueness
    # The count stops at the second solution.
    solutions: tuple[Solution, ...] = ()
    # This says why the status is not "unique".
    reason: str | None = None


def count(puzzle: Puzzle, work_limit: float = WORK_LIMIT) -> Count:
    """Count a puzzle's solutions, stopping at two."""
    if reason := wrong_sum(puzzle):
        return Count("none", reason=reason)
    listed = candidates(puzzle)
    for clue, own in zip(puzzle.clues, listed, strict=True):
        if not own:
            return Count("none", reason=f"{clue} has no room")
    rects = [rect for own in listed for rect in own]
    covers = _covers(puzzle, rects)
    if () in covers:
        cell = Cell(*divmod(covers.index(()), puzzle.width))
        return Count("none", reason=f"no number can reach {cell}")
    found, complete = _exact_covers(len(rects), covers, work_limit)
    solutions = tuple(tuple(rects[index] for index in chosen) for chosen in found)
    if len(solutions) > 1:
        return Count("multiple", solutions, "it has more than one solution")
    if not complete:
        return Count("undecided", solutions, "the count reached its work limit")
    if solutions:
        return Count("unique", solutions)
    return Count("none", reason="the rectangles cannot all fit together")


def wrong_sum(puzzle: Puzzle) -> str | None:
    """Say why the numbers cannot add up to the board's cells, or return None if they can."""
    total, cells = sum(puzzle.areas), puzzle.width * puzzle.height
    hidden = len(puzzle.clues) - len(puzzle.areas)
    if total + hidden > cells or (total < cells and not hidden):
        rest = ", and each ? needs a cell too" if hidden else ""
        amount = "more" if total + hidden > cells else "less"
        return f"the numbers sum to {total} on {cells} cells{rest}: {amount} than the board holds"
    return None


def _covers(puzzle: Puzzle, rects: list[Rect]) -> list[tuple[int, ...]]:
    """List the candidates on each cell. Those on a number's cell are just that number's own."""
    width = puzzle.width
    covers: list[list[int]] = [[] for _ in range(width * puzzle.height)]
    for index, (row, col, rows, cols) in enumerate(rects):
        for start in range(row * width + col, (row + rows) * width, width):
            for cover in covers[start : start + cols]:
                cover.append(index)
    return [tuple(cover) for cover in covers]


def _exact_covers(
    size: int, covers: list[tuple[int, ...]], work_limit: float
) -> tuple[list[list[int]], bool]:
    """Find up to two ways to choose one candidate on each cell, and say if the search finished."""
    from ortools.sat.python import cp_model  # It costs half a second and 90 MB, so it is late.

    found: list[list[int]] = []

    class StopAtTwo(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            values = self.response_proto.solution
            found.append([index for index, value in enumerate(values) if value])
            if len(found) > 1:
                self.stop_search()

    class Model(cp_model.CpModel):
        def _add_pre_pep8_methods(self) -> None:
            """Skip the aliases of old method names, which cost as much as a small count does."""

    model = Model()
    chosen = [model.new_bool_var("") for _ in range(size)]
    for cover in dict.fromkeys(covers):
        model.add_exactly_one([chosen[index] for index in cover])
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # Several workers report one solution several times.
    solver.parameters.max_deterministic_time = work_limit
    solver.parameters.catch_sigint_signal = False  # Otherwise CP-SAT swallows Ctrl-C.
    # Propagation alone settles these models; the rest only doubles the time.
    solver.parameters.cp_model_presolve = False
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.cp_model_probing_level = 0
    status = solver.solve(model, StopAtTwo())
    # FEASIBLE with one solution is a time-out, not a proof.
    return found[:2], status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
