"""A board under construction, and what it takes to make and change one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, Protocol

from lotgen.board.masks import Cells
from lotgen.board.symmetry import Symmetry
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.table import Spot


class Draft(NamedTuple):
    # The planted answer.
    rects: list[Cells]
    # One cell of each rectangle.
    numbers: Cells


@dataclass(frozen=True)
class Marks:
    """A layout to fill."""

    numbers: Cells
    # The values on offer, and how much each is liked.
    areas: Mapping[int, int]
    # The numbers whose values are given.
    fixed: Mapping[Spot, int] = field(default_factory=dict)
    # An answer to start from, if one is known.
    answer: tuple[Cells, ...] = ()
    # How many numbers may leave their places, and the symmetries that they must keep.
    leeway: int = 0
    look: tuple[Symmetry, ...] = ()


class Workshop(Protocol):
    def fresh(self) -> Draft | None:
        """A random draft. None if this try came to nothing."""

    def move(self, draft: Draft, aim: Cells) -> Draft:
        """A small change among the aimed cells. The very same draft if it came to nothing."""


@dataclass
class Meter:
    """The work done so far, in steps of about equal cost. It never steers the search."""

    steps: int = 0
    graded: int = 0


def areas_of(limits: Limits) -> list[int]:
    """Every value that a number may have, smallest first."""
    banned = {1: limits.max_ones == 0, 2: limits.max_twos_percent == 0}
    sides = product(range(1, limits.height + 1), range(1, limits.width + 1))
    return [
        area
        for area in sorted({rows * cols for rows, cols in sides})
        if limits.min_area <= area <= limits.max_area and not banned.get(area)
        if limits.numbers is None or area in limits.numbers
    ]


def needed_areas(limits: Limits, areas: list[int], stream: Stream) -> list[int]:
    """Values that satisfy `include` and `largest_at_least`, largest first. Luck is slow to."""
    needed, least = set(limits.include or ()), limits.largest_at_least or 0
    if max(needed, default=0) < least and (large := [area for area in areas if area >= least]):
        needed.add(stream.pick(large))
    return sorted(needed, reverse=True)
