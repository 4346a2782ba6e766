"""Finds the pins of coming days, and a bad one long before the night that would make it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError
from lotgen.generate.pipeline import graded_pin, readable
from lotgen.profile.layers import is_shipped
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
    for day, pin in _coming_pins(profile, today, made):
        cause = refusal(pin)
        if cause and day in one_offs:
            refused[day] = cause
        elif cause and pin not in seen:
            refused[day] = cause
            seen.add(pin)
    return refused


def exposed_pins(profile: Profile, today: date, released: Collection[date]) -> list[date]:
    """Return coming dates whose boards show in a profile of one's own, for as far as is checked."""
    if not any(plan.puzzle for plan in profile.every_plan()):
        return []
    pinned = [day for day, pin in _coming_pins(profile, today, released) if isinstance(pin, Puzzle)]
    return [day for day in pinned if not is_shipped(profile.plan(day).settings["puzzle"].mark.file)]


def _coming_pins(
    profile: Profile, today: date, made: Collection[date]
) -> Iterator[tuple[date, Puzzle | UnreadPin]]:
    starts = {today, max([today, *made]), *(max(today, each) for each in profile.retunings())}
    dates = set(profile.one_offs()).union(*(_dates_from(start, profile) for start in starts))
    for day in sorted(dates.difference(made)):
        pin = profile.plan(day).puzzle
        if pin and day >= today:
            yield day, pin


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
