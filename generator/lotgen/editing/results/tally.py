"""Counts games by the stored day that they were played on.

Only a stored day gets a count, and a game adds four bytes at most. So neither a long log nor
made-up requests can fill the memory.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from math import ceil
from pathlib import Path

from lotgen.base.dates import weekday_of
from lotgen.base.text import counted
from lotgen.editing import stats
from lotgen.editing.results.game import MOST_SECONDS, Game, Unread
from lotgen.editing.results.sources import read_games
from lotgen.files.day import Day
from lotgen.series.archive import Archive

# With fewer games than this, a day or a weekday is shown but not judged.
LEAST_GAMES = 10


@dataclass
class PlayedDay:
    date: date
    series: str
    id: str
    size: tuple[int, int]
    level: int
    work: int
    effort: int
    starts: int = 0
    # These hold the seconds of the games that were solved, and of those that were given up.
    solved: "array[float]" = field(default_factory=lambda: array("f"))
    ended: "array[float]" = field(default_factory=lambda: array("f"))
    # This counts the solved games that tell their hints, by whether they took any.
    hinted: Counter[bool] = field(default_factory=Counter)

    @property
    def started(self) -> int:
        """A game that ended was begun, even if its start is in no file."""
        return max(self.starts, len(self.solved) + len(self.ended))

    def add(self, game: Game) -> None:
        if game.event == "start":
            self.starts += 1
        elif game.event == "ended":
            self.ended.append(MOST_SECONDS if game.seconds is None else game.seconds)
        else:
            self.solved.append(game.seconds or 0)
            if game.hints is not None:
                self.hinted[game.hints > 0] += 1


class Play:
    """Sums up how one day, or several, were played."""

    def __init__(self, days: Sequence[PlayedDay]) -> None:
        self.days = days
        self.started = sum(day.started for day in days)
        self.solved = sum(len(day.solved) for day in days)

    @property
    def solved_percent(self) -> float:
        return 100 * self.solved / self.started

    @property
    def hinted_percent(self) -> float | None:
        told = sum(day.hinted.total() for day in self.days)
        return 100 * sum(day.hinted[True] for day in self.days) / told if told else None

    def solved_times(self) -> list[float]:
        return stats.thinned([day.solved for day in self.days], self.solved)

    @cached_property
    def time(self) -> stats.Median | None:
        """Return the median time of all who began, so that slow players cannot drop out of it.

        A game that was given up would have taken longer than it lasted. One that never ended tells
        no time, and counts as slower than any that was solved.
        """
        if not self.solved:
            return None
        solved = stats.thinned([day.solved for day in self.days], self.started)
        ended = stats.thinned([day.ended for day in self.days], self.started)
        if not solved:
            return stats.Median(self.solved_times()[-1], is_least=True)
        left = self.started - self.solved - sum(len(day.ended) for day in self.days)
        thinned_left = ceil(left * len(solved) / self.solved)
        return stats.median_time(solved, ended + [MOST_SECONDS + 1] * thinned_left)

    @property
    def seconds(self) -> float:
        assert self.time, "only a day that was solved has a time"
        return self.time.seconds


def by_weekday(days: Iterable[PlayedDay]) -> Mapping[str, Play]:
    found: dict[str, list[PlayedDay]] = {}
    for day in sorted(days, key=lambda day: day.date.weekday()):
        found.setdefault(weekday_of(day.date), []).append(day)
    return {weekday: Play(alike) for weekday, alike in found.items()}


def tallied(paths: Sequence[Path], archive: Archive) -> tuple[list[PlayedDay], list[str]]:
    """Return each day that was played, oldest first, and notes on what was left out."""
    tally, notes = _Tally(archive), []
    for path in paths:
        read, unread, example = 0, 0, ""
        for game in read_games(path):
            if isinstance(game, Unread):
                unread += 1
                example = example or game.example
            else:
                read += 1
                tally.add(game)
        if unread:
            notes.append(f"{counted(unread, 'record')} in {path} made no sense, as {example}.")
        elif not read:
            notes.append(f"{path} holds no game.")
    notes += [f"Left out {counted(count, 'record')} {why}." for why, count in tally.left.items()]
    return tally.played(), notes


class _Tally:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._trusted = archive, archive.trusted()
        self._unopened = set(archive.dates())
        self._days: dict[date, PlayedDay] = {}
        self.left: Counter[str] = Counter()

    def add(self, game: Game) -> None:
        if game.date in self._unopened:
            self._unopened.remove(game.date)
            for stored in self._archive.good_days([game.date], self._trusted):
                self._days[game.date] = _unplayed(stored)
        day = self._days.get(game.date)
        if day is None:
            self.left[f"on dates that {self._archive.path} does not hold"] += 1
        elif game.series not in ("", day.series):
            self.left["of another series"] += 1
        elif game.id not in ("", day.id):
            self.left["on a board that has been replaced since"] += 1
        else:
            day.add(game)

    def played(self) -> list[PlayedDay]:
        return [day for _, day in sorted(self._days.items()) if day.started]


def _unplayed(day: Day) -> PlayedDay:
    level, work = day.rating()
    size = day.width, day.height
    return PlayedDay(day.date, day.series, day.id, size, level, work, work // day.par)
