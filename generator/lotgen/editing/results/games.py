"""Reads players' times from an export that has a row for each game, with `date` and `seconds`."""

import csv
import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from lotgen.base.text import counted, decode, plain, quoted, read_limited
from lotgen.editing.results.cells import read_dates, read_seconds
from lotgen.errors import InputError

MAX_MEGABYTES = 200
# Exports put titles and comments above the header.
_HEADER_WITHIN = 50
_NEEDED, _OPTIONAL = ("date", "seconds"), ("outcome", "series", "id")
_GIVEN_UP = ("ended", "abandoned", "gave up", "gave_up", "quit")
# With more unreadable rows than one in this many, the file was probably misread.
_TOLERATED = 10
_LIKE_A_DATE = re.compile(r"\d{5}|\d[-/. ]\w+[-/., ]+\d")


class Played(NamedTuple):
    """Says which puzzle a game was played on. The series and id are empty if not given."""

    date: datetime.date
    series: str
    id: str


@dataclass(frozen=True)
class Games:
    seconds: Mapping[Played, list[float]]
    # These say why rows were left out.
    notes: list[str]


def read_games(path: Path) -> Games:
    try:
        return games_in(decode(read_limited(path, MAX_MEGABYTES)))
    except InputError as error:
        raise InputError(f"{path} {error}") from None


def games_in(text: str) -> Games:
    # Many rows are alike, so each different one is read once.
    rows = Counter(filter(any, _rows(text)))
    dates = read_dates({row[0] for row in rows})
    times = read_seconds({row[1] for row in rows})
    seconds: dict[tuple[datetime.date, str, str], list[float]] = defaultdict(list)
    unread, given_up, example = 0, 0, ""
    for (day, time, outcome, series, id), count in rows.items():
        date, taken = dates[day], times[time]
        if outcome.strip().lower() in _GIVEN_UP:
            given_up += count
        elif date is None or taken is None:
            unread += count
            column, cell = ("date", day) if date is None else ("seconds", time)
            example = example or f"{quoted(cell)} under {column}"
        else:
            seconds[date, series.strip(), id.strip()] += [taken] * count
    if unread > 2 and unread * _TOLERATED > rows.total():
        raise InputError(
            f"has {unread:,} of {rows.total():,} rows that cannot be read, as {example}"
        )
    notes = [f"{counted(unread, 'row')} could not be read, as {example}."] if unread else []
    if given_up:
        notes.append(f"Left out {counted(given_up, 'game')} that the player ended unsolved.")
    return Games({Played(*key): each for key, each in seconds.items()}, notes)


def _rows(text: str) -> Iterator[tuple[str, ...]]:
    """Yield each row's cells under the needed and the optional columns. An absent one is empty."""
    lines = StringIO(text)
    delimiter, places = _header(lines)
    above, last = text.count("\n", 0, lines.tell()), 0
    # The padding fills short rows, and its last cell stands for every absent column.
    padding, cells = [""] * (max(places) + 1), itemgetter(*places)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if reader.line_num > last + 1 and _holds_rows(row, delimiter, places):
                raise csv.Error("the rows below it read as one cell")
            last = reader.line_num
            yield cells(row + padding)
    except csv.Error as error:
        raise InputError(
            f'is not CSV from line {above + last + 1:,} on, where a stray quote (") should be '
            f"deleted: {error}"
        ) from None


def _holds_rows(row: list[str], delimiter: str, places: list[int]) -> bool:
    """Return whether a row of several lines has swallowed others. A comment may just be long."""
    for at, cell in enumerate(row):
        for line in cell.strip().split("\n")[1:]:
            date = line.split(delimiter)[places[0] :][:1]
            if at in places or (delimiter in line and date and _LIKE_A_DATE.search(date[0])):
                return True
    return False


def _header(lines: StringIO) -> tuple[str, list[int]]:
    """Read past the header. Return the delimiter and each column's place, -1 if it is absent."""
    widest: list[str] = []
    for line in islice(iter(lines.readline, ""), _HEADER_WITHIN):
        for delimiter in ",;\t|":
            names = next(csv.reader([line[:10_000].strip("\n")], delimiter=delimiter), [])
            places = [_place(column, names) for column in (*_NEEDED, *_OPTIONAL)]
            if -1 not in places[:2] and places[0] != places[1]:
                return delimiter, places
            widest = max(widest, names, key=len)
    found = f"; it has {quoted(', '.join(widest), 80)}" if widest else ""
    raise InputError(f"has no header with the columns date and seconds{found}")


def _place(column: str, names: list[str]) -> int:
    """Find a column by its name, or by a word of its name, as tools add prefixes and units."""
    words = [re.findall("[a-z]+", plain(name).lower()) for name in names]
    if [column] in words:
        return words.index([column])
    # Any table has a user_id or an event_id, which is not the puzzle's.
    near = [at for at, each in enumerate(words) if column in each and column != "id"]
    if len(near) > 1 and column in _NEEDED:
        both = " or ".join(quoted(names[at]) for at in near[:2])
        raise InputError(f"could have its {column} in {both}: name the right column just {column}")
    return near[0] if len(near) == 1 else -1
