"""Sizes one board or its answer, with its caption, for a place on somebody else's page."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from lotgen.board.puzzle import Puzzle, Solution
from lotgen.errors import InputError
from lotgen.language.catalogue import Catalogue
from lotgen.render.board import SMALLEST_TYPE, board_data, border_weight, smallest_cell
from lotgen.render.paper import LONGEST, POINTS
from lotgen.render.phrases import date_with_weekday, set_apart

# This is in points. Newspapers print results tables at about 5.
SMALLEST_NUMBER = 4
# These apply where no width is given.
_USUAL_CELL, _USUAL_MARGIN, _USUAL_TYPE, _LONGEST_LINE = 30, 9, 12, 420


class Heading(NamedTuple):
    """Holds all that a caption can say of a board."""

    title: str | None
    day: date | None
    number: int | None
    author: str | None
    solved: bool


@dataclass(frozen=True)
class Drawing:
    """Holds a board under its captions, of which the first is bold. Lengths are in points."""

    puzzle: Puzzle
    answer: Solution
    captions: Sequence[str]
    # The width is that of the board and captions, inside the margin.
    width: float
    margin: float
    cell: float
    type: float

    def data(self, title: str) -> dict[str, Any]:
        """Return what the layout `drawing.typ` is given."""
        sizes = {name: getattr(self, name) for name in ("width", "margin", "cell", "type")}
        board = board_data(self.puzzle, self.answer)
        return {"title": title, "captions": self.captions, "puzzle": board, **sizes}


def captions(heading: Heading, language: Catalogue) -> list[str]:
    name = heading.title and set_apart(heading.title)
    if name and heading.day:
        when = date_with_weekday(heading.day, language)
        name = language.gettext("{title}, {date}", title=name, date=when)
    elif name and heading.number:
        name = language.gettext("{title}, puzzle {number}", title=name, number=heading.number)
    if heading.solved and name:
        name = language.gettext("Solution: {name}", name=name)
    elif heading.solved:
        name = language.gettext("Solution")
    credit = heading.author and language.gettext("by {author}", author=set_apart(heading.author))
    return [line for line in (name, credit) if line]


def usual(puzzle: Puzzle, answer: Solution, lines: Sequence[str]) -> Drawing:
    """Return a drawing with cells of the usual size, and a margin."""
    board = _USUAL_CELL * puzzle.width + border_weight(_USUAL_CELL)
    # Without the spare point, rounding could wrap the very line that sets the width.
    widest = max(map(ems, lines), default=0) * _USUAL_TYPE + 1
    width = max(board, min(widest, _LONGEST_LINE))
    return Drawing(puzzle, answer, lines, width, _USUAL_MARGIN, _USUAL_CELL, _USUAL_TYPE)


def of_width(puzzle: Puzzle, answer: Solution, lines: Sequence[str], width: float) -> Drawing:
    """Return a drawing whose board's border touches both sides."""
    least = smallest_cell(puzzle, SMALLEST_NUMBER)
    needed = least * puzzle.width + border_weight(least)
    if width < needed:
        raise InputError(
            f"at that width the numbers would be under {SMALLEST_NUMBER} pt: a {puzzle.size} "
            f"board needs --width {int(needed / POINTS['mm']) + 1}mm or more"
        )
    # The border's weight follows the cell, so the two are settled together.
    cell = width / puzzle.width
    for _ in range(6):
        cell = (width - border_weight(cell)) / puzzle.width
    size = max(SMALLEST_TYPE, min(width / 25, 10 + width / 200))
    if cell * puzzle.height + 2 * size * len(lines) > LONGEST:
        raise InputError(f"at that width it would be over {LONGEST // POINTS['in']}in high")
    return Drawing(puzzle, answer, lines, width, 0, cell, size)


def ems(text: str) -> float:
    """Estimate the width of bold text, for a font that is not known. It errs on the wide side."""
    return 1.13 * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character in "MWmw@%—…ЖШЩЮжшщюÆŒæœ" or unicodedata.east_asian_width(character) in "WF":
        return 1
    if character in " .,:;!'()-Iijlfrt":
        return 0.38
    return 0.76 if character.isupper() else 0.63
