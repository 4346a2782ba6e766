"""Makes a puzzle in two steps: it chooses a board from a plan and a seed, and then proves it."""

from dataclasses import dataclass

from lotgen.board.puzzle import Puzzle, Solution
from lotgen.errors import AuditError, DayError, InputError
from lotgen.generate.easing import advice
from lotgen.generate.search.outcome import Found, SearchError, Watch, unwatched
from lotgen.generate.search.search import search, step_budget
from lotgen.profile.misses import misses, outside_text
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Plan
from lotgen.solve.count import count
from lotgen.solve.feel import Feel
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.ladder import Solve, solve
from lotgen.solve.level import level_of


@dataclass(frozen=True)
class Made:
    """A puzzle that is proved and graded."""

    puzzle: Puzzle
    solve: Solve
    feel: Feel
    level: int
    label: str
    # This says how a pinned puzzle is outside its day's limits.
    warning: str | None = None


def make(plan: Plan, seed: bytes, watch: Watch = unwatched) -> Made:
    """Choose and prove a board. Raise DayError if there is none, and AuditError if proof fails."""
    return prove(choose(plan, seed, watch=watch).puzzle, plan)


def choose(plan: Plan, seed: bytes, budget: int | None = None, watch: Watch = unwatched) -> Found:
    """Return the plan's pinned puzzle, or else the board that the seed's search finds."""
    if plan.puzzle:
        return Found(readable(plan.puzzle), steps=0, graded=0)
    assert plan.limits, "a plan has limits or a puzzle"
    outcome = search(plan.limits, seed, budget or step_budget(plan.limits), watch)
    if isinstance(outcome, Found):
        return outcome
    raise SearchError(outcome.cause() + advice(plan, seed, outcome))


def budget_of(plan: Plan) -> int | None:
    """Return the most steps that the plan's search may take, or None for a pinned puzzle."""
    if plan.puzzle or plan.limits is None:
        return None
    return step_budget(plan.limits)


def prove(puzzle: Puzzle, plan: Plan) -> Made:
    """Grade and count the bare puzzle. Nothing that the search believed is taken on trust."""
    solved = graded_pin(puzzle) if plan.puzzle else solve(puzzle)
    if solved is None:
        raise AuditError("the search gave a board that the ladder does not finish")
    _audit(puzzle, solved.solution)
    feel = measured_feel(puzzle, solved)
    limits = plan.limits
    outside = outside_text(limits, misses(limits, puzzle, solved.grade, feel)) if limits else None
    if outside and not plan.puzzle:
        raise AuditError(f"the search gave a board that is {outside}")
    level = level_of(solved.grade, feel.effort, puzzle.width * puzzle.height)
    return Made(puzzle, solved, feel, level, plan.label_for(level), outside)


def readable(pin: Puzzle | UnreadPin) -> Puzzle:
    if isinstance(pin, UnreadPin):
        raise DayError(f"the {pin.what} cannot be read: {pin.cause}")
    return pin


def graded_pin(puzzle: Puzzle) -> Solve:
    """Solve a pinned puzzle, or raise DayError with the cause if it is not fit to be a day."""
    refusal = "the pinned puzzle is refused"
    try:
        if solved := solve(puzzle):
            return solved
        verdict = count(puzzle)
    except InputError as error:
        raise DayError(f"{refusal}: {error}") from None
    causes = {
        "unique": "it needs guessing",
        "multiple": f"it is ambiguous, as {verdict.reason}",
        "none": f"it has no solution, as {verdict.reason}",
    }
    cause = causes.get(verdict.status, verdict.reason)
    raise DayError(f"{refusal}: {cause}. `lotgen repair` may mend it")


def _audit(puzzle: Puzzle, solution: Solution) -> None:
    verdict = count(puzzle)
    if verdict.status != "unique":
        raise AuditError(f"CP-SAT did not confirm a board that the ladder solved: {verdict.reason}")
    if verdict.solutions[0] != solution:
        raise AuditError("CP-SAT and the ladder found different solutions")
