"""Reads dates and durations as spreadsheets and analytics tools write them.

How a cell reads can depend on the rest of its column, so each reader takes the whole column's
different texts. A text that cannot be read gives None.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser

from lotgen.base.text import plain, quoted
from lotgen.errors import InputError

_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)(?!\d)", re.ASCII)
# What follows a date, such as a time, is cut off first. That leaves few different dates to parse.
_TAIL = re.compile(r"^(\d+[-/.]\d\d?[-/.]\d+).*|[T ,]+\d\d?:\d\d.*")
# The parser takes a missing part from a default, so a whole date reads the same with either.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)
# A spreadsheet counts days from here.
_SERIAL_START = date(1899, 12, 30)
_SECONDS = re.compile(
    r"(?:(?:(\d{1,2}):)?(\d{1,4}):)?(\d[\d.,' ]{0,24}?) ?(?:s|secs?|seconds?)?", re.ASCII
)
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# A shorter time is not in seconds, as when a spreadsheet saves parts of a day. A longer one is a
# tab that was left open.
_LEAST_SECONDS, _MOST_SECONDS = 1, 24 * 3600


def read_dates(texts: Collection[str]) -> dict[str, date | None]:
    days = {text: _TAIL.sub(r"\1", plain(text).strip(" '")) for text in texts}
    distinct = sorted(set(days.values()))
    day_first = _is_day_first(list(filter(None, map(_YEAR_LAST.match, distinct))))
    read = {text: _date(text, day_first) for text in distinct}
    return {text: read[day] for text, day in days.items()}


def _is_day_first(found: list[re.Match[str]]) -> bool:
    """Return whether the column has the day before the month. Refuse it if nothing tells."""
    over = [any(int(match[part]) > 12 for match in found) for part in (1, 3)]
    if over[0] != over[1]:
        return over[0]
    # Only day-first countries write dates with dots.
    doubtful = [match for match in found if match[2] != "." and int(match[1]) != int(match[3])]
    if doubtful:
        raise InputError(
            f"has dates like {quoted(doubtful[0][0])}, where the day may come first or second: "
            "save them as YYYY-MM-DD"
        )
    return True


def _date(text: str, day_first: bool) -> date | None:
    if re.fullmatch(r"[4-7]\d{4}(\.\d+)?", text, re.ASCII):
        return _SERIAL_START + timedelta(int(text[:5]))
    day_first = day_first and bool(_YEAR_LAST.match(text))
    with suppress(ValueError, ArithmeticError):
        read: set[date] = {
            parser.parse(text, dayfirst=day_first, default=each).date() for each in _DEFAULTS
        }
        return read.pop() if len(read) == 1 else None
    return None


def read_seconds(texts: Collection[str]) -> dict[str, float | None]:
    matches = {
        text: _SECONDS.fullmatch(_spelt_out(plain(text).strip(" '").lower())) for text in texts
    }
    numbers = [match[3] for match in matches.values() if match]
    marks = "".join(mark for mark in ".," if _is_decimal(mark, numbers))
    return {text: _seconds(match, marks) if match else None for text, match in matches.items()}


def _spelt_out(text: str) -> str:
    """Write a number such as 7.5e+01 in plain digits."""
    return f"{float(text):f}" if re.fullmatch(r"\d\.?\d*e[-+]?\d\d?", text, re.ASCII) else text


def _is_decimal(mark: str, numbers: list[str]) -> bool:
    """Return whether a dot or a comma is the column's decimal mark.

    It is if some number cannot be using it to group thousands, or if most numbers have it.
    """
    marked = [number for number in numbers if mark in number]
    last = [number for number in marked if number.rstrip("0123456789' ").endswith(mark)]
    return any(not _GROUPED.fullmatch(number) for number in last) or 2 * len(last) > len(numbers)


def _seconds(match: re.Match[str], marks: str) -> float | None:
    hours, minutes, number = match.groups()
    digits = "".join(
        "." if each in marks else each for each in number if each.isdigit() or each in marks
    )
    if digits.count(".") > 1:
        return None
    seconds = 3600 * int(hours or 0) + 60 * int(minutes or 0) + float(digits)
    return seconds if _LEAST_SECONDS <= seconds <= _MOST_SECONDS else None
