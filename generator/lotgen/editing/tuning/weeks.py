"""Whether the week rises, and the effort bands with which it always would.

No day depends on another, so any sample of one weekday could follow any of the day before. Counting
all those pairs says far more than the few whole weeks that were sampled.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import isqrt, prod
from typing import NamedTuple

from lotgen.editing.tuning.figures import middle, values
from lotgen.editing.tuning.sampling import Week
from lotgen.profile.limits import Span


class Weeks(NamedTuple):
    """A figure is None where a day that it needs has no samples."""

    rising_percent: float | None
    # By weekday, from the second on.
    not_harder_percent: dict[str, float | None]


def weeks_of(week: Week) -> Weeks:
    efforts = {weekday: sorted(values(day, "effort")) for weekday, day in week.items()}
    rising = {
        weekday: _rising([before, own]) for (_, before), (weekday, own) in pairwise(efforts.items())
    }
    whole = _rising(list(efforts.values())) if rising else None
    return Weeks(
        None if whole is None else round(whole, 1),
        {day: None if share is None else round(100 - share, 1) for day, share in rising.items()},
    )


def _rising(days: Sequence[Sequence[float]]) -> float | None:
    """The percentage of the ways to take one effort from each sorted day that rise all through."""
    if not all(days):
        return None
    # For each effort of the day in hand, the rising runs that end on it.
    runs = [1] * len(days[0])
    for before, own in pairwise(days):
        below = [0, *accumulate(runs)]
        runs = [below[bisect_left(before, effort)] for effort in own]
    return 100 * sum(runs) / prod(map(len, days))


def is_level(week: Week) -> bool:
    """Such a week is meant to be level."""
    return len({(day.plan.limits, day.plan.puzzle) for day in week.values()}) == 1


def bands(week: Week) -> dict[str, Span]:
    """A band for each searched day that has none: near its samples, but above the day before's."""
    days = {name: day for name, day in week.items() if day.samples and not day.plan.puzzle}
    medians = [int(middle(day, "effort")) for day in days.values()]
    if is_level(week):
        centre = sum(medians) // max(len(medians), 1)
        return {
            name: (3 * centre // 4, 4 * centre // 3 + 1)
            for name, day in days.items()
            if day.plan.limits and not day.plan.limits.effort
        }
    # Each centre is a third above the last, if it is not already, to leave room for two bands.
    centres = list(accumulate(medians, lambda last, own: max(own, 4 * last // 3 + 4)))
    given = [day.plan.limits.effort if day.plan.limits else None for day in days.values()]
    found, floor = {}, 0
    for at, (name, centre) in enumerate(zip(days, centres, strict=True)):
        if band := given[at]:
            floor = band[1] + 1
            continue
        low, high = max(3 * centre // 4, floor), 4 * centre // 3 + 1
        if at + 1 < len(centres):
            above = given[at + 1]
            high = min(high, above[0] - 1 if above else isqrt(centre * centres[at + 1]))
        if low <= high:
            found[name], floor = (low, high), high + 1 + high // 20
    return found
