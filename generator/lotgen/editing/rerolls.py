"""Finds the boards that a date's rerolls give, and says what an editor needs to choose one."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from lotgen.editing.solving import Finding, examine
from lotgen.generate.salt import VARIABLE
from lotgen.render.exhibit import Exhibit
from lotgen.series import looking
from lotgen.series.intent import Intent
from lotgen.series.states import states

NO_SALT_NOTE = (
    "These boards are made without a salt, and a published series gets others. If it has one, set "
    f"{VARIABLE}."
)


class Reroll(NamedTuple):
    """Holds the board that `swap` would take for a number, or else why there is none."""

    number: int
    id: str = ""
    finding: Finding | None = None
    exhibit: Exhibit | None = None
    error: str | None = None


def rerolls(intent: Intent, day: date, numbers: Sequence[int]) -> Iterator[Reroll]:
    (state,) = states(intent, [day])
    for number, built in zip(numbers, looking.rerolls(intent, day, numbers), strict=True):
        if not built.content:
            yield Reroll(number, error=f"reroll {number} cannot be made: {built.note}")
            continue
        board, marks = built.day(), []
        if number == intent.profile.plan(day).reroll:
            marks.append("in the profile")
        if state.stored and state.stored.id == board.id:
            marks.append("stored")
        if state.pick and state.pick.id == board.id:
            marks.append(state.pick.state)
        heading = f"Reroll {number} ({', '.join(marks)})" if marks else f"Reroll {number}"
        finding = examine(board.puzzle())
        exhibit = Exhibit(heading, finding.puzzle, facts=figures(finding), story=finding.story)
        yield Reroll(number, board.id, finding, exhibit)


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
