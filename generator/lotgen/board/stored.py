"""Declares how cells, clues and rectangles are written in a published file."""

from typing import Annotated

from lotgen.base.records import Field, as_object
from lotgen.board.puzzle import MAX_DAY_SIDE, Cell, Clue, Rect, Shape

Side = Annotated[int, Field(ge=1, le=MAX_DAY_SIDE)]
_Place = Annotated[int, Field(ge=0, lt=MAX_DAY_SIDE)]
_Area = Annotated[int, Field(ge=1, le=MAX_DAY_SIDE**2)]

StoredCell = Annotated[
    Cell, as_object(Cell, "Rows and columns count from 0 at the top left.", row=_Place, col=_Place)
]
StoredClue = Annotated[
    Clue,
    as_object(
        Clue,
        None,
        row=_Place,
        col=_Place,
        area=(_Area | None, Field(description="Null for a hidden number. Only in format 2.")),
        shape=(
            Shape | None,
            Field(None, description="Absent if any shape will do. Only in format 2."),
        ),
    ),
]
StoredRect = Annotated[
    Rect,
    as_object(
        Rect,
        "A rectangle, from its top left cell.",
        row=_Place,
        col=_Place,
        height=Side,
        width=Side,
    ),
]
