"""Declares a hint as a day file holds it. Its fields hold all that its texts say.

A number is given by its index in the puzzle's clues. Files of release 1.0 have no `reason`, and
none of the fields that came with it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from lotgen.base.records import Field, Omissible, Whole
from lotgen.board.stored import StoredCell, StoredRect
from lotgen.solve.techniques import Technique

T = TypeVar("T")
# An empty list is left out of the file.
_Some = Annotated[tuple[T, ...], Field(exclude_if=lambda items: not items)]

_WrongShape = Annotated[
    _Some[Whole],
    Field(description="Numbers that could cover the cell, but for their shape. Only in format 2."),
]

HintReason = Literal[
    "single", "prime", "hemmed_in", "blocked", "sole_cover", "last_way", "last_cover"
]
StepReason = Literal["always_covers", "sole_reach", "no_room", "unreachable"]


@dataclass(frozen=True, kw_only=True)
class Move:
    """A rectangle of a trial: the one tried, or one that alone can now cover the cell."""

    clue: Whole
    rect: StoredRect
    cell: StoredCell
    text: str


@dataclass(frozen=True, kw_only=True)
class Step:
    """Kills the rules_out candidates. A trial lists in forces what leads to its failure."""

    technique: Technique
    cell: StoredCell
    rules_out: tuple[StoredRect, ...]
    forces: tuple[StoredRect, ...] = ()
    text: str
    reason: Omissible[StepReason] = None
    clue: Annotated[
        Omissible[Whole], Field(description="The number that takes the cell, or that is tried.")
    ] = None
    ways: Annotated[
        _Some[StoredRect],
        Field(description="The clue's ways to cover the cell. In a trial, every number's."),
    ] = ()
    rivals: Annotated[
        _Some[Whole], Field(description="The numbers that are kept from the cell.")
    ] = ()
    blockers: Annotated[
        _Some[Whole], Field(description="Numbers whose drawn rectangles the step rests on.")
    ] = ()
    wrong_shape: _WrongShape = ()
    moves: Annotated[_Some[Move], Field(description="The rectangle tried, then forces.")] = ()
    dead_end: Annotated[Omissible[str], Field(description="The text after the last move.")] = None


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Stands alone, given the rectangles of the hints before it."""

    rect: StoredRect
    forced_by: Literal["one_fit", "only_cover"]
    cell: StoredCell
    text: str
    because: tuple[Step, ...]
    reason: Omissible[HintReason] = None
    clue: Annotated[Omissible[Whole], Field(description="The number in the rectangle.")] = None
    rivals: Annotated[
        _Some[Whole], Field(description="Other numbers that could once reach the cell.")
    ] = ()
    blockers: Annotated[
        _Some[Whole], Field(description="Numbers whose drawn rectangles block other ways.")
    ] = ()
    hemmed_by: Annotated[
        _Some[Whole], Field(description="Numbers that the clue's other rectangles would take in.")
    ] = ()
    wrong_shape: _WrongShape = ()
    conclusion: Annotated[Omissible[str], Field(description="The text after the last step.")] = None
