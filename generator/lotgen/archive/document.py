"""Format 1: the content of a day file and of a site's index, and their published JSON Schemas."""

import datetime
import json
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from lotgen.board import puzzle as board
from lotgen.errors import InvalidFileError
from lotgen.grading.techniques import Technique
from lotgen.hints import hint as hints
from lotgen.profile.values import SERIES, Input
from lotgen.search.limits import MAX_SIDE, Symmetry

FORMAT = 1
DAY_TYPE, INDEX_TYPE = "lotgen/day", "lotgen/index"

Count = Annotated[int, Field(ge=0, lt=2**53)]
Positive = Annotated[int, Field(ge=1, lt=2**53)]
Place = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Series = Annotated[str, Field(pattern=f"^{SERIES}$")]
Id = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


class Part(BaseModel):
    # Unknown fields are ignored, so that a later release may add some.
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)


class Cell(Part):
    """Rows and columns count from 0 at the top left."""

    row: Place
    col: Place

    def cell(self) -> board.Cell:
        return board.Cell(self.row, self.col)


class Clue(Cell):
    area: Annotated[int, Field(ge=1, le=MAX_SIDE**2)]


class Rect(Cell):
    """A rectangle, from its top left cell."""

    height: Side
    width: Side

    def rect(self) -> board.Rect:
        return board.Rect(self.row, self.col, self.height, self.width)


def rects(stored: tuple[Rect, ...]) -> tuple[board.Rect, ...]:
    return tuple(each.rect() for each in stored)


class Medal(Part):
    """The most hints and placements that still earn it."""

    hints: Count
    placements: Count


class Rules(Part):
    id: str
    input: Input
    hints: Count
    gold: Medal
    silver: Medal


class Grade(Part):
    label: str
    hardest: Technique
    chain: Positive
    trial_depth: Count | None
    waves: tuple[Technique, ...]


class Step(Part):
    """Kills the rules_out candidates. A trial lists in forces what leads to its failure."""

    technique: Technique
    cell: Cell
    rules_out: tuple[Rect, ...]
    forces: tuple[Rect, ...] = ()
    text: str

    def step(self) -> hints.Step:
        dead, forces = rects(self.rules_out), rects(self.forces)
        return hints.Step(self.technique, self.cell.cell(), dead, forces, self.text)


class Hint(Part):
    """Stands alone, given the rectangles of the hints before it."""

    rect: Rect
    forced_by: Literal["one_fit", "only_cover"]
    cell: Cell
    text: str
    because: tuple[Step, ...]

    def hint(self) -> hints.Hint:
        steps = tuple(step.step() for step in self.because)
        return hints.Hint(self.rect.rect(), self.forced_by, self.cell.cell(), self.text, steps)


class Limits(Part):
    """The day's resolved limits. One that is absent does not apply."""

    width: Side
    height: Side
    min_area: Positive
    max_area: Positive
    largest_at_least: Positive | None = None
    max_ones: Count | None = None
    max_twos_percent: Count | None = None
    max_same_percent: Count | None = None
    symmetry: Symmetry
    allowed: Annotated[tuple[Technique, ...], Field(min_length=1)]
    required: tuple[Technique, ...]
    trial_depth: tuple[Count, Count] | None = None
    chain: tuple[Count, Count] | None = None


class MadeWith(Part):
    """What `verify --rebuild` needs. Front ends have no use for it."""

    algorithm: Positive | None = None
    reroll: Count = 0
    limits: Limits | None = None
    pinned: bool = False
    salt: Annotated[Id | None, Field(description="Tells salts apart; never the salt.")] = None


class Content(Part):
    @classmethod
    def read(cls, content: bytes) -> Self:
        """From canonical bytes whose signature has been checked."""
        try:
            return cls.model_validate_json(content)
        except ValidationError as error:
            fault = error.errors()[0]
        document = json.loads(content)
        version = document.get("format") if isinstance(document, dict) else None
        if type(version) is int and version > FORMAT:
            raise InvalidFileError(
                f"it is in format {version}, and this lotgen reads format {FORMAT}: upgrade lotgen"
            )
        place = ".".join(map(str, ("signed", *fault["loc"])))
        raise InvalidFileError(f"it does not fit the schema at {place}: {fault['msg']}")


class Day(Content):
    type: Literal["lotgen/day"]
    format: Literal[1]
    series: Series
    title: str
    date: datetime.date
    timezone: str
    revision: Positive
    id: Id
    width: Side
    height: Side
    clues: Annotated[tuple[Clue, ...], Field(min_length=1, description="In reading order.")]
    solution: Annotated[tuple[Rect, ...], Field(description="One rectangle for each clue.")]
    par: Positive
    rules: Rules
    grade: Grade
    hints: Annotated[tuple[Hint, ...], Field(description="One per rectangle, in solving order.")]
    author: str | None = None
    candidates: Annotated[
        tuple[tuple[Rect, ...], ...] | None,
        Field(description="With input choose: the rectangles to offer for each clue."),
    ] = None
    made_with: MadeWith

    def puzzle(self) -> board.Puzzle:
        clues = tuple(board.Clue(clue.row, clue.col, clue.area) for clue in self.clues)
        return board.Puzzle(self.width, self.height, clues)


class Listing(Part):
    date: datetime.date
    revision: Positive
    id: Id
    label: str
    width: Side
    height: Side
    sha256: Annotated[
        str,
        Field(pattern="^[0-9a-f]{64}$", description="Of the RFC 8785 form of the day's signed."),
    ]


class Index(Content):
    type: Literal["lotgen/index"]
    format: Literal[1]
    series: Series
    title: str
    timezone: str
    days: Annotated[tuple[Listing, ...], Field(description="Oldest first.")]


class Signature(Part):
    kid: Annotated[str, Field(description="The key's RFC 7638 thumbprint.")]
    sig: Annotated[
        str, Field(description="Ed25519 over the RFC 8785 form of signed, in base64url.")
    ]


def schema(content: type[Content]) -> dict[str, Any]:
    signatures = Annotated[list[Signature], Field(min_length=1)]
    file = create_model(
        f"{content.__name__}File", signed=(content, ...), signatures=(signatures, ...)
    )
    return file.model_json_schema()
