"""Reads an export that has a row for each game, with `date` and `seconds`.

It goes through the rows twice: first to learn how the dates and times are written, then to read.
"""

import csv
import re
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from operator import itemgetter

from lotgen.base.text import plain, quoted
from lotgen.editing.results.cells import DateColumn, TimeColumn
from lotgen.editing.results.game import GIVEN_UP, Game, Unread, puzzle_id_in
from lotgen.errors import InputError

# Exports put titles and comments above the header.
HEADER_WITHIN = 50
_NEEDED, _OPTIONAL = ("date", "seconds"), ("outcome", "series", "id", "hints", "lotgen")
# Any table has a user_id or an event_id, which is not the puzzle's, and `lotgen` may be a prefix.
_ONLY_BY_NAME = ("id", "lotgen")
# With more unreadable rows than one in this many, the file was probably misread.
_TOLERATED = 10
# Many cells are alike, so the first pass looks at the different ones among this many rows.
_BATCH = 20_000
_LIKE_A_DATE = re.compile(r"\d{5}|\d[-/. ]\w+[-/., ]+\d")

# A row holds the cells under the needed and the optional columns. An absent one is empty.
Row = tuple[str, ...]


class NoHeaderError(InputError):
    """The file is no table of games."""


def games_in_export(lines: Callable[[], Iterator[str]]) -> Iterator[Game | Unread]:
    """Yield each row's game. `lines` reads the file from its start."""
    read_date, read_time = _readers(_rows(lines()))
    total, unread, example = 0, 0, ""
    for row in _rows(lines()):
        game = _game(row, read_date(row[0]), read_time(row[1]))
        total += 1
        if isinstance(game, Unread):
            unread += 1
            example = example or game.example
        yield game
    if unread > 2 and unread * _TOLERATED > total:
        raise InputError(f"has {unread:,} of {total:,} rows that cannot be read, as {example}")


def _readers(
    rows: Iterator[Row],
) -> tuple[Callable[[str], date | None], Callable[[str], float | None]]:
    dates, times = DateColumn(), TimeColumn()
    while batch := list(islice(rows, _BATCH)):
        dates.look_at({row[0] for row in batch})
        times.look_at({row[1] for row in batch})
    return dates.reader(), times.reader()


def _game(row: Row, day: date | None, seconds: float | None) -> Game | Unread:
    outcome, series, id, hints, kind = map(str.strip, row[2:])
    id = puzzle_id_in(id)
    if day is None:
        return Unread(f"{quoted(row[0])} under date")
    if kind == "start":
        return Game("start", day, series, id)
    if outcome.lower() in GIVEN_UP:
        return Game("ended", day, series, id, seconds)
    if seconds is None:
        return Unread(f"{quoted(row[1])} under seconds")
    return Game("solved", day, series, id, seconds, _count(hints))


def _count(cell: str) -> int | None:
    """Read a count, which a spreadsheet may have given decimals."""
    match = re.fullmatch(r"(\d{1,4})([.,]0*)?", cell) if cell else None
    return int(match[1]) if match else None


def _rows(lines: Iterator[str]) -> Iterator[Row]:
    above, delimiter, places = _header(lines)
    # The padding fills short rows, and its last cell stands for every absent column.
    padding, cells = [""] * (max(places) + 1), itemgetter(*places)
    reader, last = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for row in reader:
            if reader.line_num > last + 1 and _holds_rows(row, delimiter, places):
                raise csv.Error("the rows below it read as one cell")
            last = reader.line_num
            wanted = cells(row + padding)
            if any(wanted):
                yield wanted
    except csv.Error as error:
        raise InputError(
            f'is not CSV from line {above + last + 1:,} on, where a stray quote (") should be '
            f"deleted: {error}"
        ) from None


def _holds_rows(row: list[str], delimiter: str, places: list[int]) -> bool:
    """Return whether a row of several lines has swallowed others. A comment may just be long."""
    for at, cell in enumerate(row):
        for line in cell.strip().split("\n")[1:]:
            day = "".join(line.split(delimiter)[places[0] :][:1])
            if at in places or (delimiter in line and _LIKE_A_DATE.search(day)):
                return True
    return False


def _header(lines: Iterator[str]) -> tuple[int, str, list[int]]:
    """Read past the header. Return its line, the delimiter, and each column's place or else -1."""
    widest: list[str] = []
    for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
        for delimiter in ",;\t|":
            names = next(csv.reader([line[:10_000].strip("\n")], delimiter=delimiter), [])
            places = [_place(column, names) for column in (*_NEEDED, *_OPTIONAL)]
            if -1 not in places[:2] and places[0] != places[1]:
                return number, delimiter, places
            widest = max(widest, names, key=len)
    found = f"; it has {quoted(', '.join(widest), 80)}" if widest else ""
    raise NoHeaderError(f"is no log, and has no header with the columns date and seconds{found}")


def _place(column: str, names: list[str]) -> int:
    """Find a column by its name, or by a word of its name, as tools add prefixes and units."""
    words = [re.findall("[a-z]+", plain(name).lower()) for name in names]
    if [column] in words:
        return words.index([column])
    if column in _ONLY_BY_NAME:
        return -1
    near = [at for at, each in enumerate(words) if column in each]
    if len(near) > 1 and column in _NEEDED:
        both = " or ".join(quoted(names[at]) for at in near[:2])
        raise InputError(f"could have its {column} in {both}: name the right column just {column}")
    return near[0] if len(near) == 1 else -1
