"""A vector PDF booklet: the rules once, the puzzles, and the answers at the back."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from lotgen.board.puzzle import Puzzle, Solution
from lotgen.errors import InputError

PAPERS = {"a4": A4, "letter": LETTER}
# Boards to a page, as columns and rows.
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}
MARGIN, GUTTER, CAPTION, FOOTER = 48, 26, 32, 14
# In points. A pencil needs about 7 mm.
LARGEST_CELL, SMALLEST_CELL, SMALLEST_ANSWER_CELL = 50, 20, 9
RULES = (
    "Cut the grid along its lines into rectangles. Each rectangle must hold exactly one number, "
    "and cover exactly that many cells. Every cell belongs to one rectangle. Each puzzle has one "
    "solution, which you can reach without guessing. The answers are at the back."
)
BODY, BOLD = "Body", "Bold"


@dataclass(frozen=True)
class Sheet:
    date: date
    label: str
    author: str | None
    puzzle: Puzzle
    solution: Solution


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def booklet(
    title: str, sheets: Sequence[Sheet], per_page: int | None, paper: str, font: Path | None
) -> bytes:
    _load_fonts(
        font, [title, *(text for sheet in sheets for text in (sheet.label, sheet.author or ""))]
    )
    output = io.BytesIO()
    # Invariant: no creation time, so the same days give the same file.
    # The first font is named, or the file would list one that it does not embed.
    canvas = Canvas(output, PAPERS[paper], invariant=True, initialFontName=BODY)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator("lotgen")
    canvas.setAuthor("")
    canvas.setSubject(_period(sheets))
    per_page = per_page or min(_most_per_page(sheets, paper, SMALLEST_CELL), 4 if sheets[1:] else 1)
    answers_per_page = _most_per_page(sheets, paper, SMALLEST_ANSWER_CELL)
    for answers, count in ((False, per_page), (True, answers_per_page)):
        for start in range(0, len(sheets), count):
            box = _frame(canvas, paper, f"{title}: answers" if answers else title, _period(sheets))
            if start == 0 and not answers:
                box = _rules(canvas, box)
            for sheet, slot in zip(sheets[start : start + count], _slots(box, count), strict=False):
                _sheet(canvas, sheet, slot, answers)
            canvas.showPage()
    canvas.save()
    return output.getvalue()


def _load_fonts(font: Path | None, texts: Sequence[str]) -> None:
    """DejaVu comes with matplotlib, and covers Latin, Greek and Cyrillic."""
    spec = find_spec("matplotlib")
    bundled = Path(spec.origin if spec and spec.origin else "").parent / "mpl-data/fonts/ttf"
    for name, file in ((BODY, "DejaVuSans.ttf"), (BOLD, "DejaVuSans-Bold.ttf")):
        try:
            face = TTFont(name, str(font or bundled / file))
        except Exception as error:  # A damaged font fails in whatever way the parser happens to.
            raise InputError(f"{font or file} is not a usable TrueType font: {error}") from None
        for text in texts:
            if lacking := [each for each in text if ord(each) not in face.face.charToGlyph]:
                raise InputError(
                    f"the font has no {lacking[0]}, as in {text!r}: give a TrueType font that "
                    "does with --font FILE"
                )
        pdfmetrics.registerFont(face)


def _most_per_page(sheets: Sequence[Sheet], paper: str, smallest_cell: int) -> int:
    """For the usual board: one large pin should not give every day a page of its own."""
    side = median_high(max(sheet.puzzle.width, sheet.puzzle.height) for sheet in sheets)
    width, height = PAPERS[paper]
    page = Box(0, 0, width - 2 * MARGIN, height - 3 * MARGIN)
    for count in sorted(LAYOUTS, reverse=True):
        slot = next(_slots(page, count))
        if min(slot.width, slot.height - CAPTION) / side >= smallest_cell:
            break
    return count


def _slots(box: Box, count: int) -> Iterator[Box]:
    columns, rows = LAYOUTS[count]
    width, height = (box.width + GUTTER) / columns, (box.height + GUTTER) / rows
    for index in range(count):
        row, column = divmod(index, columns)
        yield Box(
            box.left + column * width, box.top - row * height, width - GUTTER, height - GUTTER
        )


def _long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _period(sheets: Sequence[Sheet]) -> str:
    return " to ".join(dict.fromkeys(_long_date(sheet.date) for sheet in (sheets[0], sheets[-1])))


def _fit(canvas: Canvas, text: str, font: str, size: float, room: float) -> None:
    """Choose the font, smaller if the text would not fit."""
    canvas.setFont(font, min(size, size * room / max(pdfmetrics.stringWidth(text, font, size), 1)))


def _frame(canvas: Canvas, paper: str, heading: str, period: str) -> Box:
    """Draw a page's heading and footer, and give the room between them."""
    width, height = PAPERS[paper]
    room, top = width - 2 * MARGIN, height - MARGIN
    _fit(canvas, heading, BOLD, 18, room)
    canvas.drawString(MARGIN, top - 14, heading)
    canvas.setLineWidth(0.75)
    canvas.line(MARGIN, top - 24, width - MARGIN, top - 24)
    canvas.setFont(BODY, 8)
    canvas.drawString(MARGIN, MARGIN - FOOTER, period)
    canvas.drawRightString(width - MARGIN, MARGIN - FOOTER, str(canvas.getPageNumber()))
    return Box(MARGIN, top - 38, room, top - 38 - MARGIN - FOOTER / 2)


def _rules(canvas: Canvas, box: Box) -> Box:
    size, leading = 9.5, 13
    lines = simpleSplit(RULES, BODY, size, box.width)
    canvas.setFont(BODY, size)
    for index, line in enumerate(lines):
        canvas.drawString(box.left, box.top - 5 - index * leading, line)
    used = leading * len(lines) + 12
    return box._replace(top=box.top - used, height=box.height - used)


def _sheet(canvas: Canvas, sheet: Sheet, slot: Box, answer: bool) -> None:
    puzzle = sheet.puzzle
    cell = min(slot.width / puzzle.width, (slot.height - CAPTION) / puzzle.height, LARGEST_CELL)
    width = cell * puzzle.width
    left = slot.left + (slot.width - width) / 2
    room = slot.left + slot.width - left
    when = f"{sheet.date:%A} {_long_date(sheet.date)}"
    _fit(canvas, when, BOLD, 8 if answer else 10.5, room)
    canvas.drawString(left, slot.top - 11, when)
    about = sheet.label + (f" · by {sheet.author}" if sheet.author and not answer else "")
    _fit(canvas, about, BODY, 8 if answer else 9.5, room)
    canvas.drawString(left, slot.top - 24, about)
    canvas.saveState()
    canvas.translate(left, slot.top - CAPTION)
    _board(canvas, puzzle, sheet.solution if answer else (), cell)
    canvas.restoreState()


def _board(canvas: Canvas, puzzle: Puzzle, solution: Solution, cell: float) -> None:
    """The origin is the board's top left corner."""
    heavy = min(2, max(0.9, cell / 14))
    canvas.setLineWidth(heavy / 4)
    canvas.setStrokeGray(0.78 if solution else 0.55)
    canvas.grid(
        [col * cell for col in range(puzzle.width + 1)],
        [-row * cell for row in range(puzzle.height + 1)],
    )
    canvas.setLineWidth(heavy)
    canvas.setStrokeGray(0)
    for row, col, height, width in (*solution, (0, 0, puzzle.height, puzzle.width)):
        canvas.rect(col * cell, -(row + height) * cell, width * cell, height * cell)
    for clue in puzzle.clues:
        size = cell * min(0.55, 1.3 / len(clue.text))
        canvas.setFont(BODY, size)
        canvas.drawCentredString(
            (clue.col + 0.5) * cell, -(clue.row + 0.5) * cell - 0.36 * size, clue.text
        )
