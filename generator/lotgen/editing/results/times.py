"""Joins players' times to their days, and finds how time follows a day's work.

Times are skewed and multiply: a slow player takes twice as long, not a minute more. So each day is
reduced to its median, and everything else is worked out on logarithms.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import exp, log, prod, sqrt
from statistics import correlation, fmean, linear_regression, median, pvariance, quantiles
from typing import NamedTuple

from lotgen.base.dates import weekday_of
from lotgen.base.text import counted
from lotgen.editing.results.games import Games
from lotgen.files.day import Day
from lotgen.profile.levels import LEVELS, is_sure, limits_of
from lotgen.profile.limits import Span
from lotgen.series.store import Archive

# A day's median needs this many games, and a line through the days this many of those.
LEAST_GAMES, LEAST_DAYS = 10, 14
# A day is out of line at this ratio to its weekday's median, if chance cannot explain it.
OUT_OF_LINE, STANDARD_ERRORS = 1.4, 3.5
# A band holds the work whose time is within this ratio of the wanted one.
BAND = 1.15
# This is Student's t for 95% at the fewest days. With more, it errs a little on the wide side.
_T = 2.18


@dataclass(frozen=True)
class DayTimes:
    date: date
    size: tuple[int, int]
    level: int
    work: int
    effort: int
    seconds: Sequence[float] = ()
    median: float = 0


class Outlier(NamedTuple):
    day: DayTimes
    # This is the median of its weekday's days.
    usual: float


class Match(NamedTuple):
    """Holds the work, or the effort, that goes with a wanted time."""

    amount: int
    # The amount lies in this range, with 95% confidence.
    between: Span
    band: Span
    # This says whether such days were played.
    seen: bool


@dataclass(frozen=True)
class Fit:
    """Holds the line log(median seconds) = intercept + slope * log(amount + 1)."""

    days: int
    intercept: float
    slope: float
    # This is the share of the differences between days that the line accounts for.
    explained: float
    # These are the residuals' deviation, and the mean and sum of squares of the log amounts.
    scatter: float
    centre: float
    squares: float
    seen: Span

    @property
    def predicts(self) -> bool:
        """Return whether the slope is surely above 0, without which no amount goes with a time."""
        return self.slope > 0.01 and self.slope * sqrt(self.squares) > 1.5 * _T * self.scatter

    def seconds(self, amount: int) -> float:
        return exp(self.intercept + self.slope * log(amount + 1))

    def match(self, seconds: float) -> Match:
        at = (log(seconds) - self.intercept) / self.slope
        # The slope turns the line's own error at that point from a time into an amount.
        error = self.scatter * sqrt(1 / self.days + (at - self.centre) ** 2 / self.squares)
        doubt, half = _T * error / self.slope, log(BAND) / self.slope
        return Match(
            _amount(at),
            (_amount(at - doubt), _amount(at + doubt)),
            (_amount(at - half), _amount(at + half)),
            self.seen[0] <= _amount(at) <= self.seen[1],
        )


def _amount(logarithm: float) -> int:
    """Undo log(amount + 1). The cap keeps a far guess from overflowing."""
    return max(round(exp(min(logarithm, 14)) - 1), 0)


def dial_for(work: int, days: Sequence[DayTimes]) -> tuple[int, tuple[int, int]]:
    """Return the level and size that give about this work, near the size of such days so far."""
    played = min(days, key=lambda day: abs(log((day.work + 1) / (work + 1)))).size
    sizes = [played, *((side, side) for side in range(4, 31))]

    def misfit(pair: tuple[int, tuple[int, int]]) -> float:
        level, size = pair
        low, high = limits_of(size, {"level": level}).work or (0, 0)
        return abs(log((low + high + 2) / 2 / (work + 1))) + abs(log(prod(size) / prod(played)))

    return min(((at, size) for size in sizes for at in LEVELS if is_sure(at, *size)), key=misfit)


def joined(games: Games, archive: Archive) -> tuple[list[DayTimes], list[str]]:
    """Return the times of each stored day, oldest first, and notes on the games that fit none."""
    played = sorted({each.date for each in games.seconds}.intersection(archive.dates()))
    stored = {
        day.date: (day.series, day.id, _rated(day))
        for day in archive.good_days(played, archive.trusted())
    }
    seconds: dict[date, list[float]] = {}
    left: Counter[str] = Counter()
    for (day, series, id), times in games.seconds.items():
        if day not in stored:
            left[f"on dates that {archive.path} does not hold"] += len(times)
        elif series not in ("", stored[day][0]):
            left["of another series"] += len(times)
        elif _is_puzzle_id(id) and id != stored[day][1]:
            left["on a board that has been replaced since"] += len(times)
        else:
            seconds.setdefault(day, []).extend(times)
    days = [
        replace(stored[day][2], seconds=each, median=median(each))
        for day, each in sorted(seconds.items())
    ]
    return days, [f"Left out {counted(count, 'game')} {why}." for why, count in left.items()]


def _is_puzzle_id(text: str) -> bool:
    """Return whether this is a puzzle's id, since a column called id may only number the rows."""
    return bool(re.fullmatch("[0-9a-f]{16}", text)) and not text.isdigit()


def _rated(day: Day) -> DayTimes:
    level, work = day.rating()
    return DayTimes(day.date, (day.width, day.height), level, work, work // day.par)


def by_weekday(days: Sequence[DayTimes]) -> Mapping[str, list[DayTimes]]:
    found: dict[str, list[DayTimes]] = {}
    for day in sorted(days, key=lambda day: day.date.weekday()):
        found.setdefault(weekday_of(day.date), []).append(day)
    return found


def well_played(days: Sequence[DayTimes]) -> list[DayTimes]:
    return [day for day in days if len(day.seconds) >= LEAST_GAMES]


def outliers(days: Sequence[DayTimes]) -> list[Outlier]:
    """Return the days whose time is out of line with their weekday, the furthest out first."""
    found = []
    for alike in by_weekday(well_played(days)).values():
        if len(alike) < 3:
            continue
        # This is how much players differ. A normal's middle half is 1.35 deviations wide.
        spreads = (quantiles(day.seconds) for day in alike)
        deviation = median(log(high / low) for low, _, high in spreads) / 1.35
        usual = median(day.median for day in alike)
        for day in alike:
            # A median's standard error is 1.25 times a mean's.
            chance = STANDARD_ERRORS * 1.25 * deviation / sqrt(len(day.seconds))
            if abs(log(day.median / usual)) > max(log(OUT_OF_LINE), chance):
                found.append(Outlier(day, usual))
    return sorted(found, key=lambda each: -abs(log(each.day.median / each.usual)))


def fitted(days: Sequence[DayTimes], measure: Callable[[DayTimes], int]) -> Fit | None:
    """Fit time against a measure. Return None if the days are too few, or all alike."""
    days = well_played(days)
    amounts = list(map(measure, days))
    if len(days) < LEAST_DAYS or min(amounts) == max(amounts):
        return None
    xs, ys = [log(each + 1) for each in amounts], [log(day.median) for day in days]
    slope, intercept = linear_regression(xs, ys)
    missed = sum((y - intercept - slope * x) ** 2 for x, y in zip(xs, ys, strict=True))
    return Fit(
        days=len(days),
        intercept=intercept,
        slope=slope,
        explained=correlation(xs, ys) ** 2 if min(ys) < max(ys) else 0,
        scatter=sqrt(missed / (len(days) - 2)),
        centre=fmean(xs),
        squares=len(xs) * pvariance(xs),
        seen=(min(amounts), max(amounts)),
    )
