"""Reads dates as people type them, and finds today's date in a time zone."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from lotgen.base.text import quoted
from lotgen.errors import InputError

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
FIRST_YEAR = 1900

_OFFSETS = {"today": 0, "tomorrow": 1, "yesterday": -1}
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}")


def parse_date(text: str) -> date:
    """Read a date with the year first. People disagree on what any other order means."""
    text = text.strip()
    if _YEAR_LAST.fullmatch(text):
        raise InputError(f"{text!r} is ambiguous: write the date as YYYY-MM-DD")
    match = _YEAR_FIRST.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not a date: write it as YYYY-MM-DD")
    try:
        day = date(*map(int, match.groups()))
    except ValueError:
        raise InputError(f"{text!r} is an impossible date: the calendar has no such day") from None
    if day.year < FIRST_YEAR:
        raise InputError(f"{text!r} is before {FIRST_YEAR}, the earliest year allowed")
    return day


def parse_month_day(text: str) -> str:
    """Read a day that recurs every year, and return it as MM-DD."""
    # A dash is required, as 03/04 and 03.04 mean different days to different people.
    if match := re.fullmatch(r"(\d\d?)-(\d\d?)", text.strip()):
        with suppress(ValueError):
            return month_day(date(2000, int(match[1]), int(match[2])))  # 2000 has a 02-29.
    raise InputError(f"{quoted(text)} is not a day of the year: write the month first, as MM-DD")


def month_day(day: date) -> str:
    return f"{day.month:02}-{day.day:02}"


def looks_like_date(text: str) -> bool:
    text = text.strip().lower()
    return text in _OFFSETS or any(each.fullmatch(text) for each in (_YEAR_FIRST, _YEAR_LAST))


def resolve_date(text: str, today: date) -> date:
    """Read a date, or one of the words today, tomorrow and yesterday."""
    offset = _OFFSETS.get(text.strip().lower())
    return parse_date(text) if offset is None else later(today, offset)


def later(day: date, days: int) -> date:
    if day.toordinal() + days > date.max.toordinal():
        raise InputError(f"the dates would run past {date.max}")
    return date.fromordinal(day.toordinal() + days)


def between(first: date, last: date) -> list[date]:
    """List the dates from first to last, both included."""
    return [date.fromordinal(day) for day in range(first.toordinal(), last.toordinal() + 1)]


def ranges_text(days: Iterable[date]) -> str:
    """List sorted dates in words, with each unbroken run as "first to last"."""
    runs: list[tuple[date, date]] = []
    for day in days:
        if runs and (day - runs[-1][1]).days == 1:
            runs[-1] = runs[-1][0], day
        else:
            runs.append((day, day))
    return ", ".join(str(first) if first == last else f"{first} to {last}" for first, last in runs)


def weekday_named(text: str) -> str | None:
    """Return the weekday that a full or shortened name stands for."""
    start = text.strip().lower().removesuffix(".")
    names = [name for name in WEEKDAYS if len(start) >= 3 and name.startswith(start)]
    return names[0] if names else {"weds": "wednesday"}.get(start)


def weekday_of(day: date) -> str:
    return WEEKDAYS[day.weekday()]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text().split()}


def zone_named(text: str) -> str:
    """Return a zone's proper spelling, or refuse it and suggest the nearest."""
    key = text.strip().lower().replace(" ", "_")
    if key in _zones():
        return _zones()[key]
    # Only places are suggested: MST is no guess for BST, and Etc/GMT+1 is an hour behind GMT.
    places = [name for name in _zones() if "/" in name and not name.startswith("etc/")]
    close = [name for name in places if name.endswith(f"/{key}")]
    close = close or get_close_matches(key[:60], places, 1)
    advice = f"did you mean {_zones()[close[0]]}?" if close else "use one like America/New_York"
    raise InputError(f"unknown time zone {quoted(text, 60)}: {advice}")


def zone_rules(name: str) -> ZoneInfo:
    """Read a zone from the tzdata package, as the machine's own copy may be old or absent."""
    with files("tzdata").joinpath("zoneinfo", *name.split("/")).open("rb") as rules:
        return ZoneInfo.from_file(rules)


def today_in(zone: str, now: datetime | None = None) -> date:
    return (now or datetime.now(UTC)).astimezone(zone_rules(zone)).date()
