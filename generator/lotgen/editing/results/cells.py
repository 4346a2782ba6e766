"""Reads dates and durations as spreadsheets and analytics tools write them.

How a cell reads can depend on the rest of its column, so a column first looks at all its texts,
a batch at a time, and then gives a reader. A text that cannot be read gives None.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from lotgen.base.text import plain, quoted
from lotgen.editing.results.game import MOST_SECONDS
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
_EXPONENT = re.compile(r"\d\.?\d*e[-+]?\d\d?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# A shorter time is not in seconds, as when a spreadsheet saves parts of a day.
_LEAST_SECONDS = 1
# The readings of this many texts are kept, which is enough for twenty years of dates.
_KEPT = 8192


class DateColumn:
    def __init__(self) -> None:
        # These say whether the first and the second part of some date are too large for a month.
        self._first_is_day = self._second_is_day = False
        self._doubtful = ""

    def look_at(self, texts: Iterable[str]) -> None:
        for match in filter(None, map(_YEAR_LAST.match, map(_without_tail, texts))):
            first, second = int(match[1]), int(match[3])
            self._first_is_day |= first > 12
            self._second_is_day |= second > 12
            # Only day-first countries write dates with dots.
            if match[2] != "." and first != second:
                self._doubtful = min(self._doubtful or match[0], match[0])

    def reader(self) -> Callable[[str], date | None]:
        day_first = self._is_day_first()
        return lambda text: _date(_without_tail(text), day_first)

    def _is_day_first(self) -> bool:
        """Return whether the column has the day before the month. Refuse it if nothing tells."""
        if self._first_is_day != self._second_is_day:
            return self._first_is_day
        if self._doubtful:
            raise InputError(
                f"has dates like {quoted(self._doubtful)}, where the day may come first or "
                "second: save them as YYYY-MM-DD"
            )
        return True


@lru_cache(maxsize=_KEPT)
def _without_tail(text: str) -> str:
    return _TAIL.sub(r"\1", plain(text).strip(" '"))


@lru_cache(maxsize=_KEPT)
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


class TimeColumn:
    def __init__(self) -> None:
        self._numbers = 0
        # This counts the numbers by their last dot or comma.
        self._last_marks: Counter[str] = Counter()
        # Some number has these as its last mark, and cannot be using them to group thousands.
        self._sure_marks: set[str] = set()

    def look_at(self, texts: Iterable[str]) -> None:
        for match in filter(None, map(_time_parts, texts)):
            self._numbers += 1
            mark = match[3].rstrip("0123456789' ")[-1:]
            self._last_marks[mark] += 1
            if not _GROUPED.fullmatch(match[3]):
                self._sure_marks.add(mark)

    def reader(self) -> Callable[[str], float | None]:
        marks = "".join(filter(self._is_decimal, ".,"))
        table = {ord(each): "." if each in marks else None for each in ".,' "}
        return lru_cache(maxsize=_KEPT)(lambda text: _seconds(text, table))

    def _is_decimal(self, mark: str) -> bool:
        return mark in self._sure_marks or 2 * self._last_marks[mark] > self._numbers


def read_seconds(texts: Collection[str]) -> dict[str, float | None]:
    """Read a few times, as one column."""
    column = TimeColumn()
    column.look_at(texts)
    read = column.reader()
    return {text: read(text) for text in texts}


def _time_parts(text: str) -> re.Match[str] | None:
    return _SECONDS.fullmatch(_spelt_out(plain(text).strip(" '").lower()))


def _spelt_out(text: str) -> str:
    """Write a number such as 7.5e+01 in plain digits."""
    return f"{float(text):f}" if _EXPONENT.fullmatch(text) else text


def _seconds(text: str, marks: Mapping[int, str | None]) -> float | None:
    """Read a time. `marks` turns its decimal mark into a dot, and drops all others."""
    match = _time_parts(text)
    if match is None:
        return None
    hours, minutes, number = match.groups()
    digits = number.translate(marks)
    if digits.count(".") > 1:
        return None
    seconds = 3600 * int(hours or 0) + 60 * int(minutes or 0) + float(digits)
    return seconds if _LEAST_SECONDS <= seconds <= MOST_SECONDS else None
