"""Works out how many puzzles, answers and nudges fit on a page of a book. Lengths are in points."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple, TypeVar
from unicodedata import east_asian_width

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.render.board import smallest_cell
from lotgen.render.book import Entry, Section
from lotgen.render.paper import ARRANGEMENTS, INCH, Size, share

T = TypeVar("T")

# A cell of 8.5 mm is comfortable under a pencil. An answer is only looked at.
PENCIL_CELL, LARGEST_CELL, ANSWER_CELL, NARROWEST_ANSWER = 24, 50, 20, 95
# These match `book.typ`: a board's border, a heading, and a nudge's type, line and indent.
_BORDER, _HEADING = 2, 48
_NUDGE_TYPE, _NUDGE_LINE, _NUDGE_INDENT = 9, 10.5, 24


class Grid(NamedTuple):
    """Says how boards share a page. The width and height are one board's room, with its caption."""

    columns: int
    rows: int
    width: float
    height: float
    caption: float
    gap: float
    largest_cell: float

    def cell(self, puzzle: Puzzle) -> float:
        across, down = self.width - _BORDER, self.height - self.caption - _BORDER
        largest = max(self.largest_cell, smallest_cell(puzzle))
        return min(across / puzzle.width, down / puzzle.height, largest)


class Row(NamedTuple):
    grid: Grid
    entries: Sequence[Entry]


def puzzle_pages(section: Section, room: Size, per_page: int | None) -> list[Row]:
    """Share a section out over pages. By default, each takes as many as leave room for a pencil."""

    def grid_for(count: int) -> Grid:
        width, height = share(room, count, 18)
        # On a narrow page, the pointers under a board take two lines.
        caption = 30 if width > 230 else 42
        return Grid(*ARRANGEMENTS[count], width, height, caption, 18, LARGEST_CELL)

    def is_roomy(count: int) -> bool:
        return all(grid_for(count).cell(each.puzzle) >= PENCIL_CELL for each in section.entries)

    # Two stand abreast only on a wide page.
    counts = (4, 2) if room.width > 6 * INCH else (2,)
    grid = grid_for(per_page or next(filter(is_roomy, counts), 1))
    return _rows(grid, section.entries, grid.columns * grid.rows)


def answer_pages(sections: Sequence[Section], room: Size) -> list[list[Row]]:
    """Return the rows of each page. A row runs on into the next section, if that has its width."""
    rows = []
    for columns, alike in groupby(sections, lambda section: _answers_abreast(section, room)):
        entries = [entry for section in alike for entry in section.entries]
        rows += _rows(_answer_grid(entries, columns, room), entries, columns)
    heights = [
        max(each.puzzle.height * grid.cell(each.puzzle) for each in entries)
        + (_BORDER + grid.caption + grid.gap)
        for grid, entries in rows
    ]
    return _filled(rows, heights, room.height + rows[0].grid.gap, [_HEADING])


def nudge_pages(entries: Sequence[Entry], room: Size) -> list[Sequence[list[Entry]]]:
    """Return the columns of each page. The first page also holds a heading and a paragraph."""
    columns = 2 if room.width > 300 else 1
    width = (room.width + 18) / columns - 18 - _NUDGE_INDENT
    heights = [_nudge_height(each.nudge, width) for each in entries]
    paragraph = 15 * (2 + ceil(800 / room.width))
    filled = _filled(entries, heights, room.height, [_HEADING + paragraph] * columns)
    return _chunks(filled, columns)


def _nudge_height(nudge: str, width: float) -> float:
    """Estimate a nudge's height. Its ragged last line and the gap after it come to about a line."""
    ems = sum(1.1 if east_asian_width(each) in "WF" else 0.46 for each in nudge)
    return _NUDGE_LINE * (ems * _NUDGE_TYPE / width + 1.1)


def _answers_abreast(section: Section, room: Size) -> int:
    """Fit as many as keep the numbers of the widest board at 7 pt."""
    widest = max(each.puzzle.width * smallest_cell(each.puzzle) for each in section.entries)
    return max(1, int((room.width + 12) / (max(widest + _BORDER, NARROWEST_ANSWER) + 12)))


def _answer_grid(entries: Sequence[Entry], columns: int, room: Size) -> Grid:
    """Make a row a little lower than its boards would like, if that leaves room for one more."""
    caption, gap, puzzles = 11, 12, [entry.puzzle for entry in entries]
    width = (room.width + gap) / columns - gap
    natural = max(each.height * min(ANSWER_CELL, width / each.width) for each in puzzles)
    least = max(each.height * smallest_cell(each) for each in puzzles) + _BORDER
    rows = max(1, int((room.height + gap) / (max(least, 0.88 * natural) + caption + gap + 1)))
    height = (room.height + gap) / rows - gap - 0.5
    return Grid(columns, rows, width, height, caption, gap, ANSWER_CELL)


def _rows(grid: Grid, entries: Sequence[Entry], length: int) -> list[Row]:
    for number, puzzle, _, _ in entries:
        if grid.cell(puzzle) < smallest_cell(puzzle):
            raise InputError(
                f"the numbers of puzzle {number} ({puzzle.size}) would be under 7 pt, which "
                "printers refuse: give a larger --paper, or a smaller --per-page"
            )
    return [Row(grid, chunk) for chunk in _chunks(entries, length)]


def _chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _filled(
    items: Sequence[T], heights: Sequence[float], room: float, taken: Sequence[float]
) -> list[list[T]]:
    """Fill columns with items of these heights. The first columns have some room taken already."""
    starts = iter(taken)
    columns: list[list[T]] = [[]]
    used = next(starts, 0)
    for item, height in zip(items, heights, strict=True):
        if used + height > room:
            columns.append([])
            used = next(starts, 0)
        columns[-1].append(item)
        used += height
    return columns
