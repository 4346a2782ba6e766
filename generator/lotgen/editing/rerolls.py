"""Finds the boards that a date's rerolls give, and says what an editor needs to choose one."""

from collections.abc import Iterator, Sequence
from datetime import date

from lotgen.editing.solving import Finding, examine
from lotgen.errors import DayError, InputError
from lotgen.files.day import Day
from lotgen.generate.salt import VARIABLE
from lotgen.series.review import preview_rerolls
from lotgen.series.run import Request

NO_SALT_NOTE = f"These boards are made without a salt. If the series has one, set {VARIABLE}."


def rerolls(
    request: Request, day: date, numbers: Sequence[int]
) -> Iterator[tuple[int, Finding | DayError]]:
    """Yield each reroll's number, with the board that `swap` would store or why there is none."""
    if request.profile.plan(day).puzzle:
        raise InputError(f"{day} has a pinned puzzle, which no reroll changes: remove it first")
    for number, built in zip(numbers, preview_rerolls(request, day, numbers), strict=True):
        if built.content:
            yield number, examine(Day.read(built.content).puzzle())
        else:
            yield number, DayError(f"reroll {number} cannot be made: {built.note}")


def figures(finding: Finding) -> list[str]:
    """Describe a graded board in lines that are short enough to stand in columns."""
    solved, feel = finding.solve, finding.feel
    assert solved and feel, "a day's board needs no guessing"
    depth = "" if solved.grade.trial_depth is None else f" of depth {solved.grade.trial_depth}"
    return [
        f"level {finding.level}, work {feel.work}",
        f"needs {solved.grade.hardest}{depth}",
        f"effort {feel.effort}, chain {solved.grade.chain}",
        f"opening {feel.opening}, coast {feel.coast_percent}%",
        f"par {len(finding.puzzle.clues)}, hint steps {feel.hint_steps}",
    ]
