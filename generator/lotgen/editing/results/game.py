"""Holds what one line or row says of a game."""

import datetime
import re
from typing import Literal, NamedTuple

# A longer time is a tab that was left open.
MOST_SECONDS = 24 * 3600
# An export may have its own word for a game that the player ended unsolved.
GIVEN_UP = ("ended", "abandoned", "gave up", "gave_up", "quit")
PUZZLE_ID = re.compile("[0-9a-f]{16}")

Event = Literal["start", "solved", "ended"]


class Game(NamedTuple):
    event: Event
    date: datetime.date
    # These two are empty if they were not given.
    series: str
    id: str
    # A game that was solved always has its seconds.
    seconds: float | None = None
    hints: int | None = None


class Unread(NamedTuple):
    """Stands for a row or a record that makes no sense."""

    example: str


def puzzle_id_in(text: str) -> str:
    """Return the text if it is a puzzle's id, since a field called id may only number the rows."""
    return text if PUZZLE_ID.fullmatch(text) and not text.isdigit() else ""
