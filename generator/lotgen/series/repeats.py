"""Notices a new day whose board has been used before, however it is turned or mirrored."""

from collections.abc import Mapping
from datetime import date

from lotgen.board.turns import TURNS, turned
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day


class Boards:
    """The boards used so far. Their ids are enough, so a site's index can give them."""

    def __init__(self, ids: Mapping[date, str]) -> None:
        self._dates = {each: day for day, each in ids.items()}

    def add(self, day: Day) -> str | None:
        """A warning if it is a repeat. A pinned puzzle repeats on purpose."""
        puzzle = day.puzzle()
        alike = (self._dates.get(puzzle_id(turned(puzzle, turn))) for turn in range(TURNS))
        other = next((each for each in alike if each not in (None, day.date)), None)
        self._dates.setdefault(day.id, day.date)
        if other is None or day.made_with.pinned:
            return None
        advice = reroll_text(day.date, day.made_with.reroll + 1)
        return f"Warning: {day.date} repeats the board of {other}. For another, {advice}"


def reroll_text(day: date, reroll: int) -> str:
    return f"put `{day}: {{reroll: {reroll}}}` under `dates:` in the profile"
