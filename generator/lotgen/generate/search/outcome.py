"""What any search gives back."""

from collections.abc import Callable
from dataclasses import dataclass

from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError

# Told the steps taken so far, and the budget. It only looks on.
Watch = Callable[[int, int], None]


def unwatched(_steps: int, _budget: int) -> None:
    pass


@dataclass(frozen=True)
class Found:
    puzzle: Puzzle
    steps: int
    graded: int
    # The limits that turned some board away.
    binding: tuple[str, ...] = ()


class SearchError(DayError):
    """The budget ran out. The message names the limit missed and the nearest board."""
