"""Counts and grades any puzzle, and gives its JSON line for `solve`, `rerolls` and `repair`."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from lotgen.board.puzzle import Puzzle
from lotgen.errors import LotgenError
from lotgen.files.body import board_json, listed, stored_grade
from lotgen.render.frame import Story
from lotgen.solve.count import Count, count
from lotgen.solve.feel import Feel
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.hints.story import story_of
from lotgen.solve.ladder import Solve, solve
from lotgen.solve.level import level_of

_LONGEST_NAME = 100


class Origin(NamedTuple):
    """Says where a puzzle was found: in which input, and where in it."""

    source: str
    line: int | None = None
    # This counts from 1 among the puzzles of a pack or another JSON list.
    number: int | None = None

    def __str__(self) -> str:
        name = "standard input" if self.source == "-" else " ".join(self.source.split())
        if len(name) > _LONGEST_NAME:
            name = f"{name[:_LONGEST_NAME]}…"
        if self.number:
            return f"{name}, puzzle {self.number}"
        return f"{name}, line {self.line}" if self.line and self.line > 1 else name


@dataclass(frozen=True)
class Finding:
    """Holds what the exact count and the ladder say of a puzzle."""

    puzzle: Puzzle
    count: Count
    # These three are None unless the puzzle is sound.
    solve: Solve | None = None
    feel: Feel | None = None
    level: int | None = None

    def story(self) -> Story | None:
        """Tell the solve in frames, if the puzzle is sound."""
        return story_of(self.puzzle, self.solve.grade) if self.solve else None


def examine(puzzle: Puzzle) -> Finding:
    """Count a puzzle's solutions, and grade it if it is sound."""
    verdict = count(puzzle)
    solved = solve(puzzle) if verdict.status == "unique" else None
    if solved is None:
        return Finding(puzzle, verdict)
    feel = measured_feel(puzzle, solved)
    level = level_of(solved.grade, feel.effort, puzzle.width * puzzle.height)
    return Finding(puzzle, verdict, solved, feel, level)


def finding_json(origin: Origin, finding: Finding) -> dict[str, Any]:
    verdict, solved, feel = finding.count, finding.solve, finding.feel
    solutions = list(map(listed, verdict.solutions))
    return {
        **_outcome_json(origin, verdict.status, verdict.reason),
        **board_json(finding.puzzle),
        "solutions": None if verdict.status == "undecided" else len(solutions),
        "solution": solutions[0] if verdict.status == "unique" else None,
        "two_solutions": solutions if verdict.status == "multiple" else None,
        "grade": stored_grade(solved.grade).model_dump(exclude={"label"}) if solved else None,
        "level": finding.level,
        "effort": feel.effort if feel else None,
        "feel": asdict(feel) if feel else None,
    }


def error_json(origin: Origin, error: LotgenError) -> dict[str, Any]:
    """Return a line with the same fields as `finding_json`, where there is no puzzle."""
    absent = "width height clues solutions solution two_solutions grade level effort feel"
    return _outcome_json(origin, "error", str(error)) | dict.fromkeys(absent.split())


def _outcome_json(origin: Origin, status: str, reason: str | None) -> dict[str, Any]:
    number = {"number": origin.number} if origin.number else {}
    return {
        "source": origin.source,
        "line": origin.line,
        **number,
        "status": status,
        "reason": reason,
    }
