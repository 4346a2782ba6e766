"""Finds how time follows a day's work.

Times are skewed and multiply: a slow player takes twice as long, not a minute more. So each day is
reduced to its median, and everything else is worked out on logarithms.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, hypot, log, sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from lotgen.editing import stats
from lotgen.editing.results.tally import LEAST_GAMES, Play
from lotgen.profile.limits import Span

# A line through the days needs two weeks of them.
LEAST_DAYS = 14
# A band holds the work whose time is within this ratio of the wanted one.
BAND = 1.15


class Match(NamedTuple):
    """Holds the work that goes with a wanted time."""

    work: int
    # The work lies in this range, with 95% confidence.
    between: Span
    band: Span
    # This says whether such days were played.
    seen: bool


@dataclass(frozen=True)
class Fit:
    """Holds the line log(median seconds) = intercept + slope * log(work + 1)."""

    days: int
    line: stats.Line
    # These are the residuals' deviation, and the mean of the logarithms of work.
    scatter: float
    centre: float
    seen: Span

    @property
    def predicts(self) -> bool:
        """Return whether the slope is surely above 0, without which no work goes with a time."""
        return self.line.slope > max(0.01, 1.5 * self._errors * self.line.slope_error)

    @property
    def _errors(self) -> float:
        return stats.errors_for_95_percent(self.days - 2)

    def seconds(self, work: int) -> float:
        return exp(self.line.intercept + self.line.slope * log(work + 1))

    def match(self, seconds: float) -> Match:
        intercept, slope, slope_error, _ = self.line
        at = (log(seconds) - intercept) / slope
        # The slope turns the line's own error at that point from a time into work.
        error = hypot(self.scatter / sqrt(self.days), slope_error * (at - self.centre))
        doubt, half = self._errors * error / slope, log(BAND) / slope
        return Match(
            _work(at),
            (_work(at - doubt), _work(at + doubt)),
            (_work(at - half), _work(at + half)),
            self.seen[0] <= _work(at) <= self.seen[1],
        )


def _work(logarithm: float) -> int:
    """Undo log(work + 1). The cap keeps a far guess from overflowing."""
    return max(round(exp(min(logarithm, 14)) - 1), 0)


def well_played(days: Sequence[Play]) -> list[Play]:
    return [day for day in days if day.solved >= LEAST_GAMES]


def fitted(days: Sequence[Play]) -> Fit | None:
    """Fit time against work. Return None if the days are too few, or all alike."""
    days = well_played(days)
    works = [day.days[0].work for day in days]
    if len(days) < LEAST_DAYS or min(works) == max(works):
        return None
    xs = [log(each + 1) for each in works]
    line = stats.line_through(xs, [log(day.seconds) for day in days])
    scatter = line.slope_error * sqrt(len(xs) * pvariance(xs))
    return Fit(len(days), line, scatter, fmean(xs), (min(works), max(works)))
