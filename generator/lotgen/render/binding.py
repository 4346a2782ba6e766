"""Puts a book's parts on numbered pages, to the rules of print-on-demand services.

Those are: the exact trim size, an even count of pages, no type under 7 pt, no line under 0.75 pt,
no grey under 10%, a quarter inch free at the outer edges, and a margin at the spine that grows
with the book's thickness.

Typst needs about half a megabyte for each puzzle, so a thick book is set in batches, which are then
joined. Every page number must therefore be known beforehand. Pages of boards and nudges are counted
by `grids` from the heights of their words, and each part of words is set once by itself, to see how
long it is.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render import grids
from lotgen.render.book import Book, Entry, Part, about, figure, front_parts, opening
from lotgen.render.paper import INCH, Size

# Each number of pages has a least margin at the spine, in inches.
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
FEWEST_PAGES, MOST_PAGES, MOST_WIDE_PAGES = 24, 828, 590
# These are in points.
SMALLEST_PAPER, WIDE_PAPER, LEAST_MARGIN, _RUNNING_HEAD = 3 * INCH, 8 * INCH, 0.25 * INCH, 22
# A batch ends once it holds about this many clues. A nudge costs as much as ten.
BATCH, _CLUES_PER_NUDGE = 1_800, 10
_NUDGES_AT_ONCE = BATCH // _CLUES_PER_NUDGE

# This is all that the layout is given at one time.
Batch = dict[str, Any]


class Typesetter(NamedTuple):
    """Holds the two questions that a layout answers before the book is set."""

    count_pages: Callable[[Batch], int]
    measure: Callable[[Batch], Any]


class _Counted(NamedTuple):
    """Holds the pages of puzzles, nudges and answers, which are counted without being set."""

    puzzles: list[list[grids.Row]]
    nudges: list[Sequence[list[Entry]]]
    answers: list[list[grids.Row]]

    @property
    def pages(self) -> int:
        return sum(map(len, self.puzzles)) + len(self.nudges) + len(self.answers)


def batches(
    book: Book, paper: Size, per_page: int | None, typesetter: Typesetter
) -> Iterator[Batch]:
    """Return the book's batches in order.

    A wider margin at the spine may make more pages, so each is tried until one is wide enough.
    """
    if min(paper) < SMALLEST_PAPER:
        raise InputError(f"a book's page must be at least {SMALLEST_PAPER // INCH}in each way")
    limit = MOST_WIDE_PAGES if paper.width > WIDE_PAPER else MOST_PAGES
    outside = min(max(min(paper) / 12, 1.25 * LEAST_MARGIN), 0.7 * INCH)
    for most, gutter in GUTTERS.items():
        # The binding swallows the gutter, and about the outer margin should still show.
        inside, edge = gutter * INCH + outside - LEAST_MARGIN, outside + _RUNNING_HEAD
        room = Size(paper.width - inside - outside, paper.height - 2 * edge)
        margins = {"inside": inside, "outside": outside, "edge": edge}
        shared = {**about(book), "page": {**paper._asdict(), **margins}}
        counted = _counted(book, room, per_page, partial(_measured, typesetter, shared), most)
        pages = counted.pages
        if pages <= most:
            pager = _Pager(book, shared, typesetter.count_pages)
            pager.add_all(counted)
            pages = pager.pages
            if pages <= min(most, limit):
                return ({**shared, "parts": parts} for parts in _split(pager.parts))
        if pages > limit:
            break
    raise InputError(
        f"the book would have {pages:,} pages or more, and at this size at most {limit} can be "
        "bound: give another --paper or a larger --per-page, or make a smaller pack"
    )


def _measured(typesetter: Typesetter, shared: Batch, samples: Sequence[Part]) -> list[float]:
    heights: list[float] = typesetter.measure({**shared, "parts": [], "samples": samples})
    return heights


def _counted(
    book: Book,
    room: Size,
    per_page: int | None,
    measure: Callable[[Sequence[Part]], list[float]],
    most: int,
) -> _Counted:
    """Count the pages. The nudges are slow to measure, and are left out if the rest is too long."""
    heights = _heights(book, room, measure)
    boards = _Counted(
        [grids.puzzle_pages(section, room, per_page, heights) for section in book.sections],
        [],
        grids.answer_pages(book.sections, room, heights),
    )
    if boards.pages > most:
        return boards
    width = grids.column_width(room, grids.nudge_columns(room))
    nudges = [{"kind": "nudge", "width": width, "nudge": each.nudge} for each in book.entries]
    chunks = (nudges[at : at + _NUDGES_AT_ONCE] for at in range(0, len(nudges), _NUDGES_AT_ONCE))
    own = [height for chunk in chunks for height in measure(chunk)]
    return boards._replace(nudges=grids.nudge_pages(book.entries, room, heights, own))


def _heights(
    book: Book, room: Size, measure: Callable[[Sequence[Part]], list[float]]
) -> grids.Heights:
    """Measure the words around a board at their longest: the last number, and each credit."""
    language, last = book.language, book.entries[-1]

    def captions(kind: str, width: float, pointers: list[str]) -> list[Part]:
        authors = dict.fromkeys(entry.author for entry in book.entries)
        figures = [figure(last._replace(author=each), 0, pointers, language) for each in authors]
        return [{"kind": kind, "width": width, "puzzle": each} for each in figures]

    back = _to_back(MOST_PAGES, MOST_PAGES, language)
    groups = [
        captions("puzzle", grids.column_width(room, 1), back),
        captions("puzzle", grids.column_width(room, 2), back),
        captions("answer", grids.NARROWEST_ANSWER, _to_puzzle(MOST_PAGES, language)),
        [{"kind": "heading", "width": room.width, "part": _nudge_pages(1, language)[0]}],
        [{"kind": "heading", "width": room.width, "part": _answer_pages(1, language)[0]}],
    ]
    measured = iter(measure([sample for group in groups for sample in group]))
    alone, abreast, *others = (max(islice(measured, len(group))) for group in groups)
    return grids.Heights({1: alone, 2: abreast}, *others)


def _to_back(nudge_page: int, answer_page: int, language: Catalogue) -> list[str]:
    return [
        language.gettext("Nudge on page {page}", page=nudge_page),
        language.gettext("Answer on page {page}", page=answer_page),
    ]


def _to_puzzle(page: int, language: Catalogue) -> list[str]:
    return [language.gettext("page {page}", page=page)]


class _Pager:
    """Gives each part its first page, and then fills in all that points to a page."""

    def __init__(self, book: Book, shared: Batch, count_pages: Callable[[Batch], int]) -> None:
        self._book, self._shared, self._count_pages = book, shared, count_pages
        self.parts: list[Part] = []
        self.pages = 0

    def add_all(self, counted: _Counted) -> None:
        book, language = self._book, self._book.language
        title, contents, *front = front_parts(book)
        openings = [opening(book, rank) for rank, _ in enumerate(book.sections, 1)]
        nudges = _nudge_pages(len(counted.nudges), language)
        for part, columns in zip(nudges, counted.nudges, strict=True):
            part["columns"] = [[(each.number, each.nudge) for each in own] for own in columns]
        answers = _answer_pages(len(counted.answers), language)
        listed = [*front, *openings, nudges[0], answers[0]]
        contents["entries"] = _entries(listed)
        for part in (title, contents, *front):
            self._add_words(part)
        puzzles: list[tuple[Part, grids.Row]] = []
        for part, rows in zip(openings, counted.puzzles, strict=True):
            self._add_words(part)
            own = [{"kind": "puzzles", "head": part["heading"]} for _ in rows]
            self._add_pages(own)
            puzzles += zip(own, rows, strict=True)
        for run in (nudges, answers):
            self._turn_to_the_right()
            self._add_pages(run)
        self._turn_to_the_right()
        contents["entries"] = _entries(listed)
        _add_boards(book, puzzles, nudges, list(zip(answers, counted.answers, strict=True)))

    def _add_words(self, part: Part) -> None:
        self._turn_to_the_right()
        part["page"] = self.pages + 1
        self.parts.append(part)
        self.pages += self._count_pages({**self._shared, "parts": [part]})

    def _add_pages(self, parts: Sequence[Part]) -> None:
        for part in parts:
            self.pages += 1
            part["page"] = self.pages
            self.parts.append(part)

    def _turn_to_the_right(self) -> None:
        """Add a blank page if the next would be a left-hand one."""
        if self.pages % 2:
            self._add_pages([{"kind": "blank"}])


def _entries(parts: Sequence[Part]) -> list[Part]:
    return [{key: part.get(key) for key in ("heading", "note", "page")} for part in parts]


def _headed_pages(kind: str, heading: str, pages: int) -> list[Part]:
    """Return pages of one kind. The first has the heading, and the others a running head."""
    first: Part = {"kind": kind, "heading": heading}
    return [first, *({"kind": kind, "head": heading} for _ in range(pages - 1))]


def _answer_pages(pages: int, language: Catalogue) -> list[Part]:
    return _headed_pages("answers", language.gettext("Answers"), pages)


def _nudge_pages(pages: int, language: Catalogue) -> list[Part]:
    parts = _headed_pages("nudges", language.gettext("Nudges"), pages)
    parts[0]["paragraphs"] = [
        language.gettext(
            "A nudge says where a puzzle's first hard step is, without giving the answer. Rows "
            "count from the top, and columns from the left."
        )
    ]
    return parts


def _add_boards(
    book: Book,
    puzzles: Sequence[tuple[Part, grids.Row]],
    nudges: Sequence[Part],
    answers: Sequence[tuple[Part, list[grids.Row]]],
) -> None:
    """Put the boards on their pages. A puzzle names its nudge's page and its answer's."""
    language = book.language
    nudge_page = {n: part["page"] for part in nudges for own in part["columns"] for n, _ in own}
    puzzle_page = {each.number: part["page"] for part, row in puzzles for each in row.entries}
    answer_page = {
        each.number: part["page"] for part, rows in answers for row in rows for each in row.entries
    }

    def to_back(number: int) -> list[str]:
        return _to_back(nudge_page[number], answer_page[number], language)

    def to_puzzle(number: int) -> list[str]:
        return _to_puzzle(puzzle_page[number], language)

    def boards(row: grids.Row, pointers: Callable[[int], list[str]]) -> Part:
        figures = [
            figure(each, row.grid.cell(each.puzzle), pointers(each.number), language)
            for each in row.entries
        ]
        return {"grid": row.grid._asdict(), "puzzles": figures}

    for part, row in puzzles:
        part |= boards(row, to_back)
    for part, rows in answers:
        part["rows"] = [boards(row, to_puzzle) for row in rows]


def _split(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """Split the parts into batches. Each starts on the right, to keep the margins' sides."""
    batch: list[Part] = []
    load = 0
    for part in parts:
        if load >= BATCH and part["page"] % 2:
            yield batch
            batch, load = [], 0
        batch.append(part)
        boards = [board for row in part.get("rows", [part]) for board in row.get("puzzles", ())]
        load += sum(len(board["clues"]) for board in boards)
        load += _CLUES_PER_NUDGE * sum(map(len, part.get("columns", ())))
    yield batch
