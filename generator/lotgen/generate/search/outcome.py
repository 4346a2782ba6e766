"""Defines what a search gives back, and how a caller watches its progress."""

from collections.abc import Callable
from dataclasses import dataclass

from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError

# A watch is told the steps taken so far and the budget. It cannot affect the search.
Watch = Callable[[int, int], None]


def unwatched(_steps: int, _budget: int) -> None:
    pass


@dataclass(frozen=True)
class Found:
    puzzle: Puzzle
    steps: int
    graded: int
    # These limits turned some board away.
    binding: tuple[str, ...] = ()


class SearchError(DayError):
    """The budget ran out. The message names the limit missed and the nearest board."""
