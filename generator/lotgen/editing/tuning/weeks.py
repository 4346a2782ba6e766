"""Works out whether the week's work rises, and the bands of work with which it always would.

No day depends on another, so any sample of one weekday could follow any of the day before. Counting
all those pairs says far more than the few whole weeks that were sampled.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import isqrt, prod
from typing import NamedTuple

from lotgen.editing.tuning.figures import middle, values
from lotgen.editing.tuning.sampling import DaySamples, Tuning, Week
from lotgen.profile.limits import Span


class Weeks(NamedTuple):
    """Says how often work rises. A figure is None where a day that it needs has no samples."""

    rising_percent: float | None
    # This has every weekday but the first.
    not_harder_percent: dict[str, float | None]


def weeks_of(week: Week) -> Weeks:
    works = {weekday: sorted(values(day, "work")) for weekday, day in week.items()}
    rising = {
        weekday: _rising([before, own]) for (_, before), (weekday, own) in pairwise(works.items())
    }
    whole = _rising(list(works.values())) if rising else None
    return Weeks(
        None if whole is None else round(whole, 1),
        {day: None if share is None else round(100 - share, 1) for day, share in rising.items()},
    )


def _rising(days: Sequence[Sequence[float]]) -> float | None:
    """Return the percentage of the ways to take one value from each sorted day that rise."""
    if not all(days):
        return None
    # For each value of the latest day, this counts the rising runs that end on it.
    runs = [1] * len(days[0])
    for before, own in pairwise(days):
        below = [0, *accumulate(runs)]
        runs = [below[bisect_left(before, work)] for work in own]
    return 100 * sum(runs) / prod(map(len, days))


def is_flat(tuning: Tuning) -> bool:
    """Return whether the week is not meant to rise, as its days are alike or options set them."""
    kinds = {(day.plan.limits, day.plan.puzzle) for day in tuning.week.values()}
    return len(kinds) == 1 or "level" in tuning.profile.options


def bands(tuning: Tuning) -> dict[str, Span]:
    """Return a band of work for each day that has no level or band, above the day before's."""
    days = {name: day for name, day in tuning.week.items() if day.samples and not day.plan.puzzle}
    medians = [int(middle(day, "work")) for day in days.values()]
    held = [_held(day) for day in days.values()]
    if is_flat(tuning):
        centre = sum(medians) // max(len(medians), 1)
        return {name: _around(centre) for name, day in days.items() if not _held(day)}
    # Each centre is a third above the last, if it is not already, to leave room for two bands.
    centres = list(accumulate(medians, lambda last, own: max(own, 4 * last // 3 + 4)))
    found, floor = {}, 0
    for at, (name, centre) in enumerate(zip(days, centres, strict=True)):
        if band := held[at]:
            floor = band[1] + 1
            continue
        low, high = _around(centre)
        if at + 1 < len(centres):
            # It ends below the next day's own band, or halfway (by ratio) to the next centre.
            above = held[at + 1]
            high = min(high, above[0] - 1 if above else isqrt(centre * centres[at + 1]))
        if max(low, floor) <= high:
            found[name], floor = (max(low, floor), high), high + 1 + high // 20
    return found


def _around(centre: int) -> Span:
    """Return a band from a quarter below this centre to a third above it."""
    return 3 * centre // 4, 4 * centre // 3 + 1


def _held(day: DaySamples) -> Span | None:
    """Return the range to which a level or a written band already holds a day, if any does."""
    limits, found = day.plan.limits, values(day, "work")
    if not limits or not (limits.level or limits.work or limits.effort):
        return None
    return limits.work or (int(min(found)), int(max(found)))
