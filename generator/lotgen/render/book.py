"""Gathers a book's interior for the layout `book.typ`, to the rules of print-on-demand services.

Those are: the exact trim size, an even count of pages, no type under 7 pt, no line under 0.75 pt,
no grey under 10%, a quarter inch free at the outer edges, and a margin at the spine that grows
with the book's thickness. This module works out the margins and how many boards fit on a page.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from lotgen.board.puzzle import Cell, Clue, Puzzle, Rect, Solution
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import board_data, smallest_cell
from lotgen.render.paper import ARRANGEMENTS, INCH, Size, share
from lotgen.render.phrases import rules, set_apart

# Each number of pages has a least margin at the spine, in inches.
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
FEWEST_PAGES, MOST_PAGES, MOST_WIDE_PAGES = 24, 828, 590
# The lengths below are in points.
SMALLEST_PAPER, WIDE_PAPER, LEAST_MARGIN = 3 * INCH, 8 * INCH, 0.25 * INCH
# A cell of 8.5 mm is comfortable under a pencil. An answer is only looked at.
PENCIL_CELL, NARROWEST_ANSWER = 24, 95
# The layout leaves this much for the running head or page number, and for a board's border.
_HEAD, _BORDER = 22, 2

# The title page shows this solved board, as it must give away none of the book's.
_EMBLEM = {
    Clue(0, 1, 6): Rect(0, 0, 2, 3),
    Clue(0, 4, 2): Rect(0, 3, 1, 2),
    Clue(2, 2, 2): Rect(2, 1, 1, 2),
    Clue(2, 4, 6): Rect(1, 3, 3, 2),
    Clue(3, 1, 4): Rect(3, 1, 2, 2),
    Clue(4, 0, 3): Rect(2, 0, 3, 1),
    Clue(4, 3, 2): Rect(4, 3, 1, 2),
}


class FrontMatter(NamedTuple):
    """What a publisher says of a book. The last two may have several paragraphs."""

    author: str | None = None
    publisher: str | None = None
    isbn: str | None = None
    copyright: tuple[str, ...] = ()
    introduction: tuple[str, ...] = ()


class Picture(NamedTuple):
    """One step of a worked example: its words, and what is marked on the board."""

    text: str
    drawn: Solution = ()
    shaded: Solution = ()
    tried: Solution = ()
    cell: Cell | None = None


class Lesson(NamedTuple):
    title: str
    about: str
    puzzle: Puzzle
    steps: Sequence[Picture]


class Entry(NamedTuple):
    """A puzzle, with its number in the book."""

    number: int
    puzzle: Puzzle
    solution: Solution
    nudge: str


class Section(NamedTuple):
    label: str
    lessons: Sequence[Lesson]
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Book:
    title: str
    front: FrontMatter
    first_lesson: Lesson
    sections: Sequence[Section]
    language: Catalogue


class _Grid(NamedTuple):
    """How boards share a page. The sizes are those of one board's room, with its caption."""

    columns: int
    rows: int
    width: float
    height: float
    caption: float
    gap: float

    def cell(self, puzzle: Puzzle) -> float:
        across, down = self.width - _BORDER, self.height - self.caption - _BORDER
        return min(across / puzzle.width, down / puzzle.height)


class _Plan(NamedTuple):
    page: dict[str, float]
    # Each section has one grid for its puzzles, and one for their answers.
    grids: list[tuple[_Grid, _Grid]]
    # This many pages are filled by boards alone.
    pages: int


def bound(
    book: Book,
    paper: Size,
    per_page: int | None,
    typeset: Callable[[dict[str, Any]], tuple[bytes, int]],
) -> tuple[bytes, int]:
    """Return the PDF and its number of pages. `typeset` makes both from the layout's data.

    The margin at the spine depends on the number of pages, and the pages on the margin. So the
    book is set with the margin for a generous guess, and set again if it comes out thicker.
    """
    if min(paper) < SMALLEST_PAPER:
        raise InputError(f"a book's page must be at least {SMALLEST_PAPER // INCH}in each way")
    limit = MOST_WIDE_PAGES if paper.width > WIDE_PAPER else MOST_PAGES
    pages = 0
    for most, gutter in GUTTERS.items():
        plan = _plan(book, paper, per_page, gutter * INCH)
        if max(pages, plan.pages) > limit:
            pages = max(pages, plan.pages)
            break
        if most < limit and max(pages, _guess(book, plan)) > most:
            continue
        pdf, pages = typeset(_data(book, plan))
        if pages <= min(most, limit):
            return pdf, pages
    raise InputError(
        f"the book would have {pages:,} pages or more, and at this size at most {limit} can be "
        "bound: give another --paper or a larger --per-page, or make a smaller pack"
    )


def _guess(book: Book, plan: _Plan) -> float:
    """Guess the number of pages, by adding to the boards' pages those that words fill."""
    area = plan.page["width"] * plan.page["height"] / (6 * 9 * INCH**2)
    words = sum(len(each.entries) / 25 + 3 * len(each.lessons) for each in book.sections)
    return plan.pages + 8 + words / area


def _plan(book: Book, paper: Size, per_page: int | None, gutter: float) -> _Plan:
    outside = min(max(min(paper) / 12, 1.25 * LEAST_MARGIN), 0.7 * INCH)
    # The binding swallows the gutter, and about the outer margin should still show.
    inside, edge = gutter + outside - LEAST_MARGIN, outside + _HEAD
    room = Size(paper.width - inside - outside, paper.height - 2 * edge)
    grids, pages = [], 0.0
    for section in book.sections:
        puzzles = [entry.puzzle for entry in section.entries]
        own = _puzzle_grid(puzzles, room, per_page), _answer_grid(puzzles, room)
        for entry in section.entries:
            if min(grid.cell(entry.puzzle) for grid in own) < smallest_cell(entry.puzzle):
                raise InputError(
                    f"the numbers of puzzle {entry.number} ({entry.puzzle.size}) would be under "
                    "7 pt, which printers refuse: give a larger --paper, or a smaller --per-page"
                )
        grids.append(own)
        pages += sum(len(puzzles) / (grid.columns * grid.rows) for grid in own)
    margins = {"inside": inside, "outside": outside, "above": edge, "below": edge}
    return _Plan({**paper._asdict(), **margins}, grids, ceil(pages))


def _puzzle_grid(puzzles: Sequence[Puzzle], room: Size, per_page: int | None) -> _Grid:
    """Fit as many as leave room for a pencil. Only a wide page takes two abreast."""

    def grid(count: int) -> _Grid:
        width, height = share(room, count, 18)
        # On a narrow page, the pointers under a board take two lines.
        return _Grid(*ARRANGEMENTS[count], width, height, 30 if width > 200 else 42, 18)

    if per_page:
        return grid(per_page)
    counts = (4, 2) if room.width > 6 * INCH else (2,)
    roomy = (each for each in map(grid, counts) if min(map(each.cell, puzzles)) >= PENCIL_CELL)
    return next(roomy, grid(1))


def _answer_grid(puzzles: Sequence[Puzzle], room: Size) -> _Grid:
    """Fit as many as keep the numbers of the largest board at 7 pt."""
    caption, gap = 11, 12
    widest = max(each.width * smallest_cell(each) for each in puzzles) + _BORDER
    columns = max(1, int((room.width + gap) / (max(widest, NARROWEST_ANSWER) + gap)))
    width = (room.width + gap) / columns - gap
    # A row may be a little lower than its boards would like, if that makes room for one more.
    natural = max(each.height * min(20, width / each.width) for each in puzzles)
    least = max(each.height * smallest_cell(each) for each in puzzles) + _BORDER
    rows = max(1, int((room.height + gap) / (max(least, 0.88 * natural) + caption + gap + 1)))
    return _Grid(columns, rows, width, (room.height + gap) / rows - gap - 0.5, caption, gap)


def _data(book: Book, plan: _Plan) -> dict[str, Any]:
    """Return what the layout is given. docs/packs.md describes it for those who write their own."""
    front = book.front
    # What follows a colon is a subtitle.
    short, *subtitle = re.split(r"(?:(?<=.): +|(?<=.)：)(?=.)", book.title, maxsplit=1)
    isbn = front.isbn and f"ISBN {front.isbn}"
    imprint = [book.title, front.author, *front.copyright, front.publisher, isbn]
    return {
        "title": set_apart(book.title),
        "short_title": set_apart(short),
        "subtitle": set_apart(subtitle[0]) if subtitle else None,
        "author": front.author and set_apart(front.author),
        "publisher": front.publisher and set_apart(front.publisher),
        "isbn": front.isbn,
        "imprint": [set_apart(each) for each in imprint if each],
        "introduction": list(map(set_apart, front.introduction)),
        "page": plan.page,
        "words": _words(book),
        "emblem": board_data(Puzzle(5, 5, tuple(_EMBLEM)), tuple(_EMBLEM.values())),
        "first_lesson": _lesson(book.first_lesson),
        "sections": [
            _section(section, *grids, book.language)
            for section, grids in zip(book.sections, plan.grids, strict=True)
        ],
    }


def _words(book: Book) -> dict[str, Any]:
    language = book.language
    puzzles = [entry.puzzle for section in book.sections for entry in section.entries]
    count = language.ngettext("{count} Shikaku puzzle", "{count} Shikaku puzzles", len(puzzles))
    return {
        "count": count,
        "contents": language.gettext("Contents"),
        "introduction": language.gettext("Introduction"),
        "how_to_play": language.gettext("How to play"),
        "rules": rules(puzzles, language),
        "key": language.gettext(
            "In the examples, a ring marks the cell to look at. Dashed rectangles are being "
            "considered, and a shaded one is certain."
        ),
        "nudges": language.gettext("Nudges"),
        "about_nudges": language.gettext(
            "A nudge says where a puzzle's first hard step is, without giving the answer. Rows "
            "count from the top, and columns from the left."
        ),
        "answers": language.gettext("Answers"),
        # Only the layout knows the page numbers, so it fills them in.
        "nudge_page": language.gettext("Nudge on page {page}", page="{page}"),
        "answer_page": language.gettext("Answer on page {page}", page="{page}"),
        "page": language.gettext("page {page}", page="{page}"),
    }


def _section(
    section: Section, puzzle_grid: _Grid, answer_grid: _Grid, language: Catalogue
) -> dict[str, Any]:
    puzzles = [
        {
            "number": number,
            "name": language.gettext("Puzzle {number}", number=number),
            "nudge": nudge,
            **board_data(puzzle, solution),
        }
        for number, puzzle, solution, nudge in section.entries
    ]
    first, last = section.entries[0].number, section.entries[-1].number
    span = language.gettext("Puzzles {first} to {last}", first=first, last=last)
    return {
        "label": set_apart(section.label),
        "span": puzzles[0]["name"] if first == last else span,
        "lessons": list(map(_lesson, section.lessons)),
        "puzzle_grid": puzzle_grid._asdict(),
        "answer_grid": answer_grid._asdict(),
        "puzzles": puzzles,
    }


def _lesson(lesson: Lesson) -> dict[str, Any]:
    steps = [step._replace(text=set_apart(step.text))._asdict() for step in lesson.steps]
    return {**lesson._asdict(), "puzzle": board_data(lesson.puzzle), "steps": steps}
