"""A puzzle's body: all that a file says of a puzzle, whichever date carries it."""

from collections.abc import Iterable
from typing import Annotated, Any

from lotgen.base.records import Field, Positive, Record, Whole, fields_of
from lotgen.board.puzzle import Clue, Puzzle, Rect
from lotgen.board.stored import Side, StoredClue, StoredRect
from lotgen.files.content import Id
from lotgen.files.envelope import digest, plain_canonical
from lotgen.generate.pipeline import Made
from lotgen.language.catalogue import ENGLISH, Catalogue
from lotgen.language.labels import translated_label
from lotgen.solve.feel import Feel
from lotgen.solve.hints.hint import Hint
from lotgen.solve.hints.walkthrough import hints_for
from lotgen.solve.ladder import Grade
from lotgen.solve.techniques import Technique

_LABELS: dict[Technique, str] = {
    "one_fit": "Easy",
    "only_cover": "Easy",
    "shared_cells": "Medium",
    "only_owner": "Medium",
    "trial": "Hard",
}


class StoredGrade(Record):
    label: str
    hardest: Technique
    chain: Positive
    trial_depth: Whole | None
    waves: tuple[Technique, ...]


class Body(Record):
    id: Id
    width: Side
    height: Side
    clues: Annotated[tuple[StoredClue, ...], Field(min_length=1, description="In reading order.")]
    solution: Annotated[tuple[StoredRect, ...], Field(description="One rectangle for each clue.")]
    par: Positive
    grade: StoredGrade
    feel: Annotated[Feel | None, Field(description="Absent from files of release 1.0.")] = None
    hints: Annotated[tuple[Hint, ...], Field(description="One per rectangle, in solving order.")]

    def puzzle(self) -> Puzzle:
        return Puzzle(self.width, self.height, self.clues)


def body_of(made: Made, label: str | None, language: Catalogue = ENGLISH) -> Body:
    puzzle, grade = made.puzzle, made.solve.grade
    return Body(
        id=puzzle_id(puzzle),
        width=puzzle.width,
        height=puzzle.height,
        clues=puzzle.clues,
        solution=made.solve.solution,
        par=len(puzzle.clues),
        grade=stored_grade(grade, label_or_default(label, grade.hardest, language)),
        feel=made.feel,
        hints=hints_for(puzzle, grade, language),
    )


def label_or_default(label: str | None, hardest: Technique, language: Catalogue = ENGLISH) -> str:
    return translated_label(label or _LABELS[hardest], language)


def stored_grade(grade: Grade, label: str = "") -> StoredGrade:
    return StoredGrade(
        label=label,
        hardest=grade.hardest,
        chain=grade.chain,
        trial_depth=grade.trial_depth,
        waves=grade.waves,
    )


def puzzle_id(puzzle: Puzzle) -> str:
    return digest(plain_canonical(board_json(puzzle)))[:16]


def board_json(puzzle: Puzzle) -> dict[str, Any]:
    """Not through Body, as a puzzle that is only solved may be larger than a day, or hold a ?."""
    return {"width": puzzle.width, "height": puzzle.height, "clues": listed(puzzle.clues)}


def listed(parts: Iterable[Rect | Clue]) -> list[dict[str, Any]]:
    return [fields_of(part) for part in parts]
