"""Finds a bad pin long before the night that would make it, wherever it stands in the profile."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError
from lotgen.generate.pipeline import graded_pin, readable
from lotgen.profile.loader import Profile
from lotgen.profile.pins import UnreadPin

# Enough for a weekday to come up between other entries, and for 02-29 to come at all.
_DAYS, _YEARS = 70, 9


def refused_pins(profile: Profile, today: date, made: Collection[date]) -> dict[date, str]:
    """Say why each pin will be refused. One that recurs is given for its first date only."""
    refusal = cache(_refusal)
    if not any(plan.puzzle and refusal(plan.puzzle) for plan in profile.every_plan()):
        return {}
    one_offs, seen, refused = set(profile.one_offs()), set(), {}
    starts = {today, max([today, *made]), *(max(today, each) for each in profile.retunings())}
    for day in sorted(one_offs.union(*(_dates_from(start, profile) for start in starts))):
        pin = profile.plan(day).puzzle if day >= today and day not in made else None
        if pin and (cause := refusal(pin)) and (day in one_offs or pin not in seen):
            refused[day] = cause
            seen |= set() if day in one_offs else {pin}
    return refused


def _dates_from(start: date, profile: Profile) -> Iterator[date]:
    """Yield dates among which each entry that is in force from the start on comes up."""
    end = min(start.toordinal() + _DAYS, date.max.toordinal())
    yield from map(date.fromordinal, range(start.toordinal(), end + 1))
    for yearly in profile.yearlies():
        for year in range(start.year, start.year + _YEARS):
            with suppress(ValueError):
                yield date.fromisoformat(f"{year}-{yearly}")


def _refusal(pin: Puzzle | UnreadPin) -> str | None:
    try:
        graded_pin(readable(pin))
    except DayError as error:
        return str(error)
    return None
