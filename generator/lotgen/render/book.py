"""Holds a book's content, and words its parts as the layout `book.typ` takes them.

`binding` decides which part goes on which page. docs/print.md describes this data for those who
write a layout of their own.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lotgen.board.puzzle import Cell, Clue, Puzzle, Rect, Solution
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import board_data
from lotgen.render.phrases import rules, set_apart

# A part is one page of boards or nudges, or a run of pages of words. Its `kind` says which.
Part = dict[str, Any]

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
    """Holds what a publisher says of a book. The last two may have several paragraphs."""

    author: str | None = None
    publisher: str | None = None
    isbn: str | None = None
    copyright: tuple[str, ...] = ()
    introduction: tuple[str, ...] = ()


class Picture(NamedTuple):
    """Holds one step of a worked example: its words, and what is marked on the board."""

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
    """Holds a puzzle, with its number in the book."""

    number: int
    puzzle: Puzzle
    solution: Solution
    nudge: str
    author: str | None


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

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]


def about(book: Book) -> dict[str, Any]:
    """Return the data that comes with every part."""
    front, language = book.front, book.language
    # What follows a colon is a subtitle.
    short, *subtitle = re.split(r"(?:(?<=.): +|(?<=.)：)(?=.)", book.title, maxsplit=1)
    count = len(book.entries)
    return {
        "title": set_apart(book.title),
        "short_title": set_apart(short),
        "subtitle": set_apart(subtitle[0]) if subtitle else None,
        "author": front.author and set_apart(front.author),
        "publisher": front.publisher and set_apart(front.publisher),
        "isbn": front.isbn,
        "count": language.ngettext("{count} Shikaku puzzle", "{count} Shikaku puzzles", count),
    }


def front_parts(book: Book) -> list[Part]:
    """Return the parts before the first section, in order. The contents are still empty."""
    front, language = book.front, book.language
    isbn = front.isbn and f"ISBN {front.isbn}"
    imprint = filter(None, [book.title, front.author, *front.copyright, front.publisher, isbn])
    introduction = {
        "kind": "introduction",
        "heading": language.gettext("Introduction"),
        "paragraphs": list(map(set_apart, front.introduction)),
    }
    return [
        {
            "kind": "title",
            "emblem": board_data(Puzzle(5, 5, tuple(_EMBLEM)), tuple(_EMBLEM.values())),
            "imprint": list(map(set_apart, imprint)),
        },
        {"kind": "contents", "heading": language.gettext("Contents"), "entries": []},
        *([introduction] if front.introduction else []),
        {
            "kind": "rules",
            "heading": language.gettext("How to play"),
            "paragraphs": rules([entry.puzzle for entry in book.entries], language),
            "lessons": [_lesson(book.first_lesson)],
        },
    ]


def opening(book: Book, rank: int) -> Part:
    """Return the first part of the section that has this place, counted from 1."""
    language, section = book.language, book.sections[rank - 1]
    first, last = section.entries[0].number, section.entries[-1].number
    span = language.gettext("Puzzles {first} to {last}", first=first, last=last)
    return {
        "kind": "opening",
        "heading": set_apart(section.label),
        "note": span if first < last else language.gettext("Puzzle {number}", number=first),
        "rank": rank,
        "sections": len(book.sections),
        "paragraphs": [
            language.gettext(
                "In the examples, a ring marks the cell to look at. Dashed rectangles are being "
                "considered, and a shaded one is certain."
            )
        ],
        "lessons": list(map(_lesson, section.lessons)),
    }


def figure(entry: Entry, cell: float, pointers: Sequence[str], language: Catalogue) -> Part:
    """Return a board under its name, with the words that point to other pages."""
    name = language.gettext("Puzzle {number}", number=entry.number)
    credit = entry.author and language.gettext("by {author}", author=set_apart(entry.author))
    return {
        "number": entry.number,
        "name": name,
        "credit": credit,
        "pointers": pointers,
        "cell": cell,
        **board_data(entry.puzzle, entry.solution),
    }


def _lesson(lesson: Lesson) -> Part:
    steps = [step._replace(text=set_apart(step.text))._asdict() for step in lesson.steps]
    return {**lesson._asdict(), "puzzle": board_data(lesson.puzzle), "steps": steps}
