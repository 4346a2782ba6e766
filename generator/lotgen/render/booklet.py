"""Gathers a booklet of days for the layout `booklet.typ`."""

from collections.abc import Sequence
from datetime import date
from statistics import median_high
from typing import Any, NamedTuple

from lotgen.board.puzzle import Puzzle, Solution
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import board_data
from lotgen.render.paper import ARRANGEMENTS, Size, share
from lotgen.render.phrases import date_with_weekday, long_date, rules, set_apart

# These are in points. A pencil needs a cell of about 7 mm.
MARGIN, BETWEEN, CAPTION = 48, 26, 32
PENCIL_CELL, ANSWER_CELL, SMALLEST_BOARD = 20, 9, 75


class Sheet(NamedTuple):
    date: date
    label: str
    author: str | None
    puzzle: Puzzle
    solution: Solution


def booklet_data(
    title: str, sheets: Sequence[Sheet], paper: Size, per_page: int | None, language: Catalogue
) -> dict[str, Any]:
    """Return what the layout is given. If `per_page` is None, it suits the boards."""
    if min(paper) < 2 * MARGIN + CAPTION:
        raise InputError("there is no room for a board: give a larger --paper")
    per_page = per_page or min(_most_per_page(sheets, paper, PENCIL_CELL), 4 if sheets[1:] else 1)
    first, last = (long_date(sheets[at].date, language) for at in (0, -1))
    period = language.gettext("{first} to {last}", first=first, last=last)
    return {
        "title": set_apart(title),
        "period": first if first == last else period,
        "page": {**paper._asdict(), "margin": MARGIN},
        "rules": rules([sheet.puzzle for sheet in sheets], language),
        "answers_title": language.gettext("{title}: answers", title=set_apart(title)),
        "puzzle_grid": ARRANGEMENTS[per_page],
        "answer_grid": ARRANGEMENTS[_most_per_page(sheets, paper, ANSWER_CELL)],
        "days": [_day(sheet, language) for sheet in sheets],
    }


def _most_per_page(sheets: Sequence[Sheet], paper: Size, cell: float) -> int:
    """Return how many of the median board fit a page, so that one large pin does not decide."""
    side = median_high(max(sheet.puzzle.width, sheet.puzzle.height) for sheet in sheets)
    room = Size(paper.width - 2 * MARGIN, paper.height - 3 * MARGIN)
    shares = {count: share(room, count, BETWEEN) for count in ARRANGEMENTS}
    least = max(side * cell, SMALLEST_BOARD)
    fitting = (n for n, each in shares.items() if min(each.width, each.height - CAPTION) >= least)
    return max(fitting, default=1)


def _day(sheet: Sheet, language: Catalogue) -> dict[str, Any]:
    label = credit = set_apart(sheet.label)
    if sheet.author:
        author = set_apart(sheet.author)
        credit = language.gettext("{label} · by {author}", label=label, author=author)
    return {
        "iso": sheet.date.isoformat(),
        "date": date_with_weekday(sheet.date, language),
        "label": label,
        "credit": credit,
        **board_data(sheet.puzzle, sheet.solution),
    }
