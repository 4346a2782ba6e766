"""Holds the words that several kinds of print share, and makes users' text safe to set."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from lotgen.board.puzzle import Puzzle
from lotgen.language.catalogue import ENGLISH, Catalogue

# Neither XML nor a PDF can hold these characters.
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def rules(puzzles: Sequence[Puzzle], language: Catalogue) -> list[str]:
    """Return the rules' paragraphs. They cover only the kinds of clue that are used."""
    first = language.gettext(
        "Cut the grid along its lines into rectangles. Each rectangle must hold exactly one "
        "number, and cover exactly that many cells. Every cell belongs to one rectangle. Each "
        "puzzle has one solution, which you can reach without guessing. The answers are at the "
        "back."
    )
    return [first, *clue_rules(puzzles, language)]


def clue_rules(puzzles: Sequence[Puzzle], language: Catalogue) -> list[str]:
    """Return the rules for shapes and for hidden numbers, if these puzzles have any."""
    paragraphs = []
    if any(puzzle.has_shapes for puzzle in puzzles):
        paragraphs.append(
            language.gettext(
                "An outline around a number gives the shape of its rectangle: a square, taller "
                "than it is wide, or wider than it is tall. Without an outline, any shape will do."
            )
        )
    if any(puzzle.has_hidden for puzzle in puzzles):
        paragraphs.append(
            language.gettext("A ? is a hidden number: its rectangle may be of any size.")
        )
    return paragraphs


def nameless(puzzle: Puzzle, language: Catalogue) -> str:
    """Return what a screen reader calls a board that has no caption."""
    return language.gettext("Shikaku, {width}×{height}", width=puzzle.width, height=puzzle.height)


def long_date(day: date, language: Catalogue) -> str:
    """Word a date. Plain English has the day first, and a catalogue for en-US the month first."""
    return language.date(day, "d MMMM y" if language.tag == ENGLISH.tag else "long")


def date_with_weekday(day: date, language: Catalogue) -> str:
    return language.date(day, "EEEE d MMMM y" if language.tag == ENGLISH.tag else "full")


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def set_apart(text: str) -> str:
    """Isolate a user's text, so that its direction cannot reorder the sentence around it.

    Its own overrides and isolates are dropped, as one that is left open or closed too early would
    reach past its end.
    """
    text = writable(text).translate(_DIRECTION_CONTROLS)
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    if set(kinds) <= {"L"}:
        return text
    # The first letter decides the direction of the whole.
    opening = "\u2066" if kinds[0] == "L" else "\u2067"
    return f"{opening}{text}\u2069"
