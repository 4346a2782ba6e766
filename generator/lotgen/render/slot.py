"""Gathers a newspaper's slots for the layout `slot.typ`: each day, with yesterday's answer."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from lotgen.board.puzzle import Puzzle, Solution
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import board_data
from lotgen.render.paper import POINTS, Size
from lotgen.render.phrases import clue_rules, date_with_weekday, set_apart

# A broadsheet's page is about this high. The limit also bounds a PNG's memory.
LONGEST_MM = 600


class Slot(NamedTuple):
    title: str
    date: date
    label: str
    author: str | None
    note: str | None
    puzzle: Puzzle
    # This is the board of the day before, with its solution, if that is known.
    yesterday: tuple[Puzzle, Solution] | None
    language: Catalogue


def check_size(size: Size) -> None:
    if round(max(size) / POINTS["mm"]) > LONGEST_MM:
        raise InputError(f"a slot may be at most {LONGEST_MM}mm each way")


def slots_data(slots: Sequence[Slot], size: Size) -> dict[str, Any]:
    """Return what the layout is given."""
    return {
        "title": set_apart(slots[0].title),
        "page": size._asdict(),
        "days": list(map(_day, slots)),
    }


def _day(slot: Slot) -> dict[str, Any]:
    language = slot.language
    rule = language.gettext(
        "Cut the grid into rectangles that each hold one number: their count of cells."
    )
    credit = slot.author and language.gettext("by {author}", author=set_apart(slot.author))
    yesterday = None
    if slot.yesterday:
        name = language.gettext("Yesterday's solution")
        yesterday = {"name": name, **board_data(*slot.yesterday)}
    return {
        "iso": slot.date.isoformat(),
        "title": set_apart(slot.title),
        "date": date_with_weekday(slot.date, language),
        "label": set_apart(slot.label),
        "credit": credit,
        "note": slot.note and set_apart(slot.note),
        "rules": [rule, *clue_rules([slot.puzzle], language)],
        "yesterday": yesterday,
        **board_data(slot.puzzle),
    }
