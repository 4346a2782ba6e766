"""A sketch is a board under construction. A workshop makes sketches and changes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from lotgen.board.masks import Cells, cell_of, rect_of
from lotgen.board.puzzle import Clue, Puzzle
from lotgen.board.symmetry import Symmetry
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.table import Spot


class Sketch(NamedTuple):
    # These rectangles are the planted answer, and `numbers` has one cell of each.
    rects: list[Cells]
    numbers: Cells
    # A clue on one of these cells shows its shape, or hides its number.
    shaped: Cells = 0
    hidden: Cells = 0

    def puzzle(self, width: int, height: int) -> Puzzle:
        clues = []
        for rect in self.rects:
            number = rect & self.numbers
            area = None if number & self.hidden else rect.bit_count()
            shape = rect_of(rect, width).shape if number & self.shaped else None
            clues.append(Clue(*cell_of(number, width), area, shape))
        return Puzzle(width, height, tuple(sorted(clues)))


@dataclass(frozen=True)
class Outline:
    """An outline is a layout to fill, with the values that it may be filled with."""

    numbers: Cells
    # This maps each value on offer to its weight in a draw.
    areas: Mapping[int, int]
    # These numbers have their values given.
    fixed: Mapping[Spot, int] = field(default_factory=dict)
    # The search starts from this answer, if one is known.
    answer: tuple[Cells, ...] = ()
    # This many numbers may leave their places, but they must keep the symmetries in `look`.
    leeway: int = 0
    look: tuple[Symmetry, ...] = ()


class Workshop(Protocol):
    def fresh(self) -> Sketch | None:
        """Return a random sketch, or None if this try came to nothing."""

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        """Return a small change among the cells in focus, or the same sketch if none was found."""


@dataclass
class Meter:
    """Counts the work done so far, in steps of about equal cost, and notes what caused it."""

    steps: int = 0
    graded: int = 0
    # These limits have turned a board away. A large number is planted, so its limit always counts.
    binding: dict[str, None] = field(default_factory=lambda: {"largest_at_least": None})


def needed_areas(limits: Limits, areas: list[int], stream: Stream) -> list[int]:
    """Return values that satisfy `include` and `largest_at_least`, largest first.

    They are planted on purpose, because a random cut seldom holds them.
    """
    needed, least = set(limits.include or ()), limits.largest_at_least or 0
    large = [area for area in areas if area >= least]
    if large and max(needed, default=0) < least:
        needed.add(stream.pick(large))
    return sorted(needed, reverse=True)
