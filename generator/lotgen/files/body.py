"""Declares a puzzle's body, which is all that a file says of it, whichever date carries it."""

import json
from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from lotgen.base.records import Field, Omissible, Positive, Record, Whole, fields_of
from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.board.stored import Side, StoredClue, StoredRect
from lotgen.errors import InvalidFileError
from lotgen.files.content import Id
from lotgen.files.envelope import digest
from lotgen.generate.pipeline import Made
from lotgen.language.catalogue import Catalogue
from lotgen.language.labels import translated_label
from lotgen.profile.limits import LevelNumber
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.hints.hint import Hint
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.ladder import Grade, solve
from lotgen.solve.level import level_of
from lotgen.solve.techniques import Technique


class Rating(NamedTuple):
    level: int
    work: int


class StoredGrade(Record):
    label: str
    hardest: Technique
    chain: Positive
    trial_depth: Whole | None
    waves: tuple[Technique, ...]


class StoredFeel(Record):
    """How hard the puzzle is to play."""

    effort: Whole
    opening: Whole
    coast_percent: Whole
    hint_steps: Whole
    work: Annotated[Omissible[Whole], Field(description="Absent before release 2.0.")] = None

    def agrees_with(self, feel: Feel) -> bool:
        return all(value in (None, getattr(feel, name)) for name, value in vars(self).items())


class Body(Record):
    id: Id
    width: Side
    height: Side
    clues: Annotated[tuple[StoredClue, ...], Field(min_length=1, description="In reading order.")]
    solution: Annotated[tuple[StoredRect, ...], Field(description="One rectangle for each clue.")]
    par: Positive
    grade: StoredGrade
    level: Annotated[Omissible[LevelNumber], Field(description="Absent before release 2.0.")] = None
    feel: Annotated[StoredFeel | None, Field(description="Absent before release 1.1.")] = None
    hints: Annotated[tuple[Hint, ...], Field(description="One per rectangle, in solving order.")]

    def puzzle(self) -> Puzzle:
        return Puzzle(self.width, self.height, self.clues)

    def rating(self) -> Rating:
        """Return the level and the work. Files of earlier releases lack them, and are solved."""
        if self.level and self.feel and self.feel.work is not None:
            return Rating(self.level, self.feel.work)
        solved = solve(self.puzzle())
        if solved is None:
            raise InvalidFileError("it needs guessing")
        feel = feel_of(solved.waves, hint_steps=0)
        return Rating(level_of(solved.grade, feel.effort, self.width * self.height), feel.work)


def body_of(made: Made, language: Catalogue) -> Body:
    puzzle, grade = made.puzzle, made.solve.grade
    return Body(
        id=puzzle_id(puzzle),
        width=puzzle.width,
        height=puzzle.height,
        clues=puzzle.clues,
        solution=made.solve.solution,
        par=len(puzzle.clues),
        grade=stored_grade(grade, translated_label(made.label, language)),
        level=made.level,
        feel=StoredFeel(**vars(made.feel)),
        hints=hints_for(puzzle, grade, language),
    )


def stored_grade(grade: Grade, label: str = "") -> StoredGrade:
    return StoredGrade(
        label=label,
        hardest=grade.hardest,
        chain=grade.chain,
        trial_depth=grade.trial_depth,
        waves=grade.waves,
    )


def puzzle_id(puzzle: Puzzle) -> str:
    """Return the start of the digest of a board's RFC 8785 form.

    A board is only small integers and ASCII words, for which `json` writes the same bytes five
    times as fast. Each new day takes the ids of all eight of its turns.
    """
    text = json.dumps(board_json(puzzle), separators=(",", ":"), sort_keys=True)
    return digest(text.encode())[:16]


def board_json(puzzle: Puzzle) -> dict[str, Any]:
    """Return a bare board as JSON. Body would not do, as `solve` takes boards larger than a day."""
    return {"width": puzzle.width, "height": puzzle.height, "clues": listed(puzzle.clues)}


def listed(parts: Iterable[Rect | Clue]) -> list[dict[str, Any]]:
    return [fields_of(part) for part in parts]
