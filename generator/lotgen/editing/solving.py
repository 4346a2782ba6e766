"""Counts and grades any puzzle, and gives its JSON line for `solve`, `rerolls` and `repair`."""

from dataclasses import asdict, dataclass
from typing import Any

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.files.body import board_json, listed, stored_grade
from lotgen.render.frame import Story
from lotgen.solve.count import Count, count
from lotgen.solve.feel import Feel
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.hints.story import story_of
from lotgen.solve.ladder import Solve, solve
from lotgen.solve.level import level_of


@dataclass(frozen=True)
class Finding:
    """What is known of one puzzle of an input, or why it could not be read."""

    source: str
    line: int | None
    puzzle: Puzzle | None = None
    count: Count | None = None
    # These two are None unless the ladder finishes the puzzle.
    solve: Solve | None = None
    feel: Feel | None = None
    error: str | None = None
    # This is the puzzle's place among the puzzles of a pack or another JSON list.
    number: int | None = None

    @property
    def status(self) -> str:
        return self.count.status if self.count else "error"

    @property
    def level(self) -> int | None:
        if not (self.puzzle and self.solve and self.feel):
            return None
        return level_of(self.solve.grade, self.feel.effort, self.puzzle.width * self.puzzle.height)

    def story(self) -> Story | None:
        """Tell the solve in frames, if the ladder finishes the puzzle."""
        return story_of(self.puzzle, self.solve.grade) if self.puzzle and self.solve else None


def examine(
    puzzle: Puzzle, source: str, line: int | None = None, number: int | None = None
) -> Finding:
    """Count a puzzle's solutions, and grade it if it has just one."""
    try:
        verdict = count(puzzle)
    except InputError as error:
        return Finding(source, line, error=str(error), number=number)
    solved = solve(puzzle) if verdict.status == "unique" else None
    feel = measured_feel(puzzle, solved) if solved else None
    return Finding(source, line, puzzle, verdict, solved, feel, number=number)


def finding_json(finding: Finding) -> dict[str, Any]:
    puzzle, verdict, solved, feel = finding.puzzle, finding.count, finding.solve, finding.feel
    solutions = verdict.solutions if verdict and verdict.status != "undecided" else None
    several = solutions if solutions and len(solutions) > 1 else None
    return {
        "source": finding.source,
        "line": finding.line,
        **({} if finding.number is None else {"number": finding.number}),
        "status": finding.status,
        "reason": verdict.reason if verdict else finding.error,
        **(board_json(puzzle) if puzzle else dict.fromkeys(("width", "height", "clues"))),
        "solutions": None if solutions is None else len(solutions),
        "solution": listed(solutions[0]) if solutions and not several else None,
        "two_solutions": [listed(each) for each in several] if several else None,
        "grade": stored_grade(solved.grade).model_dump(exclude={"label"}) if solved else None,
        "level": finding.level,
        "effort": feel.effort if feel else None,
        "feel": asdict(feel) if feel else None,
    }
