"""Finds the days that took far more or less time than their weekday, or that few solved."""

from collections.abc import Sequence
from math import log
from statistics import median
from typing import Literal, NamedTuple

from lotgen.editing import stats
from lotgen.editing.results.tally import LEAST_GAMES, Play

# A day's time is out of line at this ratio to its weekday's, which is about half a level.
TIME_RATIO = 1.4
# So is a share of solvers below this part of its weekday's. Against the whole week it has to be
# lower still, as fewer solve a Sunday than a Monday. That catches a weekday that is always bad.
PART_OF_WEEKDAY, PART_OF_WEEK = 0.75, 0.55
# Chance must explain it this seldom, so that a year of good days gives a false alarm at most about
# one time in ten.
CHANCE = 0.0003
# It takes this many days to say what is usual.
LEAST_DAYS = 3


class Outlier(NamedTuple):
    play: Play
    cause: Literal["few_solve", "time"]
    # These are the medians of the days that it was held against. Those may all be unsolved.
    usual_seconds: float | None
    usual_percent: float


def outliers(days: Sequence[Play]) -> list[Outlier]:
    """Return the days that are out of line: first those that few solve, and the furthest first."""
    judged = [day for day in days if day.started >= LEAST_GAMES]
    week = _Usual(judged)
    few, slow_or_quick = [], []
    for weekday in range(7):
        alike = _Usual([day for day in judged if day.days[0].date.weekday() == weekday])
        for day in alike.plays:
            if alike.has_more_solvers(day, PART_OF_WEEKDAY):
                few.append(Outlier(day, "few_solve", alike.seconds, alike.percent))
            elif week.has_more_solvers(day, PART_OF_WEEK):
                few.append(Outlier(day, "few_solve", alike.seconds, week.percent))
            elif alike.has_another_time(day):
                slow_or_quick.append(Outlier(day, "time", alike.seconds, alike.percent))
    few.sort(key=lambda each: each.play.solved_percent / each.usual_percent)
    slow_or_quick.sort(key=lambda each: -abs(log(each.play.seconds / (each.usual_seconds or 1))))
    return few + slow_or_quick


class _Usual:
    """Holds what is usual among some days."""

    def __init__(self, plays: Sequence[Play]) -> None:
        self.plays = plays
        self._timed = [each for each in plays if each.solved >= LEAST_GAMES]
        self.percent = median([each.solved_percent for each in plays] or [0])
        self.seconds = median(each.seconds for each in self._timed) if self._timed else None

    def has_more_solvers(self, day: Play, part: float) -> bool:
        if len(self.plays) < LEAST_DAYS or day.solved_percent >= part * self.percent:
            return False
        others = _others(self.plays, day)
        shares = (day.solved, day.started), (others.solved, others.started)
        return stats.chance_of_fewer(*shares) < CHANCE

    def has_another_time(self, day: Play) -> bool:
        if self.seconds is None or len(self._timed) < LEAST_DAYS or day.solved < LEAST_GAMES:
            return False
        if abs(log(day.seconds / self.seconds)) <= log(TIME_RATIO):
            return False
        others = _others(self._timed, day)
        return stats.chance_of_shift(day.solved_times(), others.solved_times()) < CHANCE


def _others(plays: Sequence[Play], day: Play) -> Play:
    return Play([each.days[0] for each in plays if each is not day])
