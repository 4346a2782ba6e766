"""Reads lengths and paper sizes as people write them, and shares a page out among boards."""

import re
from typing import NamedTuple

from lotgen.base.text import plain, quoted
from lotgen.errors import InputError

INCH = 72
POINTS = {"mm": INCH / 25.4, "cm": INCH / 2.54, "in": INCH, "pt": 1, "pc": 12, "px": 0.75}
# A PDF's page can be no larger.
LONGEST = 200 * INCH
# These are the columns and rows for each number of boards to a page.
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}

_PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_LENGTH = rf"(\d{{1,6}}(?:[.,]\d{{1,6}})?)\s*({'|'.join(POINTS)})?"


class Length(NamedTuple):
    amount: float
    unit: str

    @property
    def points(self) -> float:
        return self.amount * POINTS[self.unit]


class Size(NamedTuple):
    """Holds a width and a height, in points."""

    width: float
    height: float


def length(text: str) -> Length:
    found = re.fullmatch(_LENGTH, _tidied(text))
    if not found or not found[2]:
        raise InputError(
            f"{quoted(text)} is not a length with its unit, such as 80mm; the units are "
            f"{', '.join(POINTS)}"
        )
    return _within_limits(found[1], found[2])


def paper(text: str) -> Size:
    name = _tidied(text)
    found = re.fullmatch(rf"{_LENGTH}\s*[x×*]\s*{_LENGTH}", _PAPERS.get(name, name))
    if not found or not found[4]:
        raise InputError(
            f"{quoted(text)} is not a paper: give a width and height with their unit, such as "
            f"6x9in or 148x210mm, or one of {', '.join(_PAPERS)}"
        )
    width, height = (
        _within_limits(found[1], found[2] or found[4]),
        _within_limits(*found.group(3, 4)),
    )
    return Size(width.points, height.points)


def _tidied(text: str) -> str:
    return re.sub(r'inch(es)?|["”″]', "in", plain(text).strip().lower())


def _within_limits(amount: str, unit: str) -> Length:
    found = Length(float(amount.replace(",", ".")), unit)
    if not 0 < found.points <= LONGEST:
        raise InputError(f"{amount}{unit} must be over 0, and at most {LONGEST // INCH}in")
    return found


def share(room: Size, per_page: int, between: float) -> Size:
    """Return the room that each board gets, if a page holds this many."""
    columns, rows = ARRANGEMENTS[per_page]
    return Size(
        (room.width + between) / columns - between, (room.height + between) / rows - between
    )
