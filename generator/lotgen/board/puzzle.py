"""Defines a puzzle and its parts. Rows and columns count from 0 at the top left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, NamedTuple, Self, get_args

from lotgen.errors import InputError

EMPTY = 0
UNKNOWN = -1
# The minimum applies only to a profile's `size`. A larger board can be solved, but not published.
MIN_DAY_SIDE, MAX_DAY_SIDE = 2, 50

Shape = Literal["square", "tall", "wide"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
# A cell of a grid is a number, EMPTY, UNKNOWN, or `[number, shape]` for a clue with a shape.
Rows = list[list[Any]]


def shape_of(height: int, width: int) -> Shape:
    """Return the shape of a rectangle that has this many rows and columns."""
    if height == width:
        return "square"
    return "tall" if height > width else "wide"


class Cell(NamedTuple):
    row: int
    col: int

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.col + 1}"


class Rect(NamedTuple):
    row: int
    col: int
    height: int
    width: int

    @property
    def area(self) -> int:
        return self.height * self.width

    @property
    def shape(self) -> Shape:
        return shape_of(self.height, self.width)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row - self.row < self.height and 0 <= cell.col - self.col < self.width

    def cells(self) -> Iterator[Cell]:
        for row in range(self.row, self.row + self.height):
            for col in range(self.col, self.col + self.width):
                yield Cell(row, col)


class Clue(NamedTuple):
    """A number on the board, and the shape that its rectangle must have.

    An area of None is a hidden number, `?`, which takes any area. A shape of None allows any shape.
    """

    row: int
    col: int
    area: int | None
    shape: Shape | None = None

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.col)

    @property
    def text(self) -> str:
        """The number as the board shows it, without the shape."""
        return "?" if self.area is None else str(self.area)

    @property
    def spelling(self) -> str:
        """The clue as it is typed in a grid, such as `6`, `6:tall` or `?:square`."""
        return f"{self.text}:{self.shape}" if self.shape else self.text

    def __str__(self) -> str:
        name = f"{self.shape} {self.text}" if self.shape else self.text
        return f"the {name} in {self.cell}"


# A solution has one rectangle for each clue, in the clues' order.
Solution = tuple[Rect, ...]


@dataclass(frozen=True)
class Puzzle:
    """A puzzle is a bare board, with its clues in reading order."""

    width: int
    height: int
    clues: tuple[Clue, ...]

    @classmethod
    def from_grid(cls, grid: Sequence[Sequence[Any]]) -> Self:
        """Build a puzzle from rows of equal length.

        A cell is a number, 0 if it is empty, -1 for `?`, or `[number, shape]`.
        """
        _check_rows(grid)
        clues = (
            _clue_of(Cell(row, col), value)
            for row, values in enumerate(grid)
            for col, value in enumerate(values)
        )
        return cls(len(grid[0]), len(grid), tuple(filter(None, clues)))

    def grid(self) -> Rows:
        """Return the rows that `from_grid` takes."""
        grid: Rows = [[EMPTY] * self.width for _ in range(self.height)]
        for row, col, area, shape in self.clues:
            number = UNKNOWN if area is None else area
            grid[row][col] = [number, shape] if shape else number
        return grid

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def areas(self) -> list[int]:
        """The numbers that are not hidden."""
        return [clue.area for clue in self.clues if clue.area is not None]

    @property
    def has_hidden(self) -> bool:
        return any(clue.area is None for clue in self.clues)

    @property
    def has_shapes(self) -> bool:
        return any(clue.shape for clue in self.clues)

    @property
    def is_plain(self) -> bool:
        """Whether this is plain Shikaku, with no shape and no hidden number."""
        return not (self.has_shapes or self.has_hidden)


def _check_rows(grid: Sequence[Sequence[object]]) -> None:
    try:
        widths = [len(row) for row in grid]
    except TypeError:
        raise InputError("a grid is a list of rows, and each row a list of numbers") from None
    if not any(widths):
        raise InputError("the grid has no cells")
    for row, width in enumerate(widths, 1):
        if width != widths[0]:
            raise InputError(f"row {row} has {width} cells, but row 1 has {widths[0]}")


def _is_whole(value: object) -> bool:
    return isinstance(value, int | Real) and value % 1 == 0


def _clue_of(cell: Cell, value: Any) -> Clue | None:
    """Return the clue that a cell of a grid holds, or None if the cell is empty."""
    number, shape = value, None
    if isinstance(value, list | tuple) and len(value) == 2 and value[0] and value[1] in SHAPES:
        number, shape = value
    if not _is_whole(number) or number < UNKNOWN:
        raise InputError(
            f"{cell} holds {value!r:.40}: a cell is a whole number, 0 if it is empty, -1 for ?, "
            'or a number and a shape, as in [6, "tall"]'
        )
    area = int(number)
    if area == EMPTY:
        return None
    return Clue(*cell, None if area == UNKNOWN else area, shape)
