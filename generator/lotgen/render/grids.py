"""Works out how many puzzles, answers and nudges fit on a page of a book. Lengths are in points.

No text is estimated here: Typst has measured it, in the book's own layout, language and fonts.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.render.board import smallest_cell
from lotgen.render.book import Entry, Section
from lotgen.render.paper import ARRANGEMENTS, INCH, Size, share

T = TypeVar("T")

# A cell of 8.5 mm is comfortable under a pencil. An answer is only looked at.
PENCIL_CELL, LARGEST_CELL, ANSWER_CELL, NARROWEST_ANSWER = 24, 50, 20, 95
# This is the room for a board's border, as in `board.typ`.
_BORDER = 2
# These lie between puzzles or columns of nudges, and between answers.
_GAP, _ANSWER_GAP = 18, 12


class Heights(NamedTuple):
    """Holds the heights of the words that share a page with boards or nudges."""

    # These are all the words around a puzzle, by the number of columns on its page.
    puzzle_caption: Mapping[int, float]
    answer_caption: float
    # These are the heading and the paragraphs on the first page of each kind.
    over_nudges: float
    over_answers: float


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


def column_width(room: Size, columns: int) -> float:
    return (room.width + _GAP) / columns - _GAP


def nudge_columns(room: Size) -> int:
    return 2 if room.width > 300 else 1


def puzzle_pages(section: Section, room: Size, per_page: int | None, heights: Heights) -> list[Row]:
    """Share a section out over pages. By default, each takes as many as leave room for a pencil."""

    def grid_for(count: int) -> Grid:
        columns, rows = ARRANGEMENTS[count]
        caption = heights.puzzle_caption[columns]
        return Grid(columns, rows, *share(room, count, _GAP), caption, _GAP, LARGEST_CELL)

    def is_roomy(count: int) -> bool:
        return all(grid_for(count).cell(each.puzzle) >= PENCIL_CELL for each in section.entries)

    # Two stand abreast only on a wide page.
    counts = (4, 2) if room.width > 6 * INCH else (2,)
    grid = grid_for(per_page or next(filter(is_roomy, counts), 1))
    return _rows(grid, section.entries, grid.columns * grid.rows)


def answer_pages(sections: Sequence[Section], room: Size, heights: Heights) -> list[list[Row]]:
    """Return the rows of each page. A row runs on into the next section, if that has its width."""
    rows = []
    for columns, alike in groupby(sections, lambda section: _answers_abreast(section, room)):
        entries = [entry for section in alike for entry in section.entries]
        grid = _answer_grid(entries, columns, room, heights.answer_caption)
        rows += _rows(grid, entries, columns)
    row_heights = [
        max(each.puzzle.height * grid.cell(each.puzzle) for each in entries)
        + (_BORDER + grid.caption + grid.gap)
        for grid, entries in rows
    ]
    return _filled(rows, row_heights, room.height + _ANSWER_GAP, [heights.over_answers])


def nudge_pages(
    entries: Sequence[Entry], room: Size, heights: Heights, nudge_heights: Sequence[float]
) -> list[Sequence[list[Entry]]]:
    """Return the columns of each page. The first page also holds a heading and a paragraph."""
    columns = nudge_columns(room)
    filled = _filled(entries, nudge_heights, room.height, [heights.over_nudges] * columns)
    return _chunks(filled, columns)


def _answers_abreast(section: Section, room: Size) -> int:
    """Fit as many as keep the numbers of the widest board at 7 pt."""
    widest = max(each.puzzle.width * smallest_cell(each.puzzle) for each in section.entries)
    width = max(widest + _BORDER, NARROWEST_ANSWER)
    return max(1, int((room.width + _ANSWER_GAP) / (width + _ANSWER_GAP)))


def _answer_grid(entries: Sequence[Entry], columns: int, room: Size, caption: float) -> Grid:
    """Make a row a little lower than its boards would like, if that leaves room for one more."""
    gap, puzzles = _ANSWER_GAP, [entry.puzzle for entry in entries]
    width = (room.width + gap) / columns - gap
    natural = max(each.height * min(ANSWER_CELL, width / each.width) for each in puzzles)
    least = max(each.height * smallest_cell(each) for each in puzzles) + _BORDER
    rows = max(1, int((room.height + gap) / (max(least, 0.88 * natural) + caption + gap + 1)))
    height = (room.height + gap) / rows - gap - 0.5
    return Grid(columns, rows, width, height, caption, gap, ANSWER_CELL)


def _rows(grid: Grid, entries: Sequence[Entry], length: int) -> list[Row]:
    for number, puzzle, *_ in entries:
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
        while used and used + height > room:
            columns.append([])
            used = next(starts, 0)
        columns[-1].append(item)
        used += height
    return columns
