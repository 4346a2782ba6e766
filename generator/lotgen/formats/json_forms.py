"""Reads puzzles in JSON: as rows, as a flat list of cells, as a list of clues, or as text."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from lotgen.base import strict_json
from lotgen.base.text import plain, quoted
from lotgen.board.puzzle import EMPTY, SHAPES, UNKNOWN, Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import NEWEST_FORMAT, check_size, from_clues, number
from lotgen.formats.cells import CELL, NO_CELL, adds_up, doubt, value_of
from lotgen.formats.json_fields import (
    ANSWER_WORDS,
    BOARD_FIELDS,
    BOARD_WORDS,
    Fields,
    clue_fields,
    is_clue,
    name_of,
    shape_named,
    size_fields,
)

ReadString = Callable[[str], Puzzle]
Size = tuple[int, int]

# This matches a comment or a Markdown fence. No line of JSON starts like one.
_ASIDE = re.compile(r"(?m)^ *+(?:#|//|```|~~~).*")
_LINK = re.compile(r"kaku/\d|^\d+x\d+:|rect\.html#")
_MOST_BOARDS = 20


class _Field(NamedTuple):
    name: str
    value: Any
    # This holds the width, height and size that the objects around it give.
    around: Fields


def parse(text: str) -> object:
    """Return the document, or None if the text is not meant as JSON."""
    text = _ASIDE.sub("", text.lstrip("\ufeff")).lstrip()
    if not re.match(r'\[|\{\s*("|\}|$)', text):
        return None
    # The text as it stands comes first, as a title may hold a full-width quote.
    for spelling in dict.fromkeys((text, plain(text))):
        try:
            return strict_json.parse(spelling)
        except ValueError as error:
            cause = error
    if re.match(r"\{.*\}\s*\n\s*\{", text):
        raise InputError(
            "is JSON Lines, a record to a line: make the records one JSON list (`jq -s .` does), "
            "or keep one to a file"
        )
    if text.startswith("[") and not re.match(r"\[\s*\{", text):
        return None  # It may be rows as Python prints them.
    raise InputError(f"is {cause}")


def members(document: Any) -> list[Any]:
    """Return the puzzles of a pack or another list of them, or nothing for a single puzzle."""
    content = _content(document)
    if isinstance(content, dict):
        fields = {name_of(key): value for key, value in content.items()}
        content = fields.get("puzzles", fields.get("levels"))
    return content if isinstance(content, list) and all(map(_is_whole_puzzle, content)) else []


def _content(document: Any) -> Any:
    """Unwrap a signed file. Its signature is not checked, as any copy of a puzzle can be solved."""
    content = document.get("signed", document) if isinstance(document, dict) else document
    version = content.get("format") if isinstance(content, dict) else None
    if type(version) is int and version > NEWEST_FORMAT:
        raise InputError(f"is in format {version!r:.20}; this lotgen reads up to {NEWEST_FORMAT}")
    return content


def _is_whole_puzzle(value: Any) -> bool:
    """Tell a puzzle from a row or a clue of one."""
    if isinstance(value, str):
        return bool(re.search(r"[/\n]|^\w+:\w*\d\w*$|\dx\d", value))
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], list) and not _is_shaped(value[0])
    return isinstance(value, dict) and not is_clue(value)


def read(document: Any, read_string: ReadString) -> Puzzle:
    """Return the one puzzle that a document holds, under whatever name."""
    if isinstance(document, str):
        return read_string(document)
    fields = list(_fields(_Field("grid", _content(document), {})))
    if any(map(_holds_shapes, fields)):
        raise InputError("lists shapes apart from their clues: give each clue its own shape")
    boards = [each for each in fields if not ANSWER_WORDS.search(each.name) and _is_board(each)]
    boards = boards or [each for each in fields if _is_clue_list(each)]
    found, refusals = [], []
    for board in islice(boards, _MOST_BOARDS):
        if _is_clue_list(board):
            found.append(_read_clues(board.value, _sizes(board.around)))
            continue
        try:
            found.append(_of_stated_size(_read_table(board, read_string), board.around))
        except InputError as error:
            refusals.append(error)  # It may be some other table, such as a list of colours.
    sound = [puzzle for puzzle in found if adds_up(puzzle.grid()) or not puzzle.is_plain]
    puzzles = set(sound or ([] if refusals else found))
    if len(puzzles) > 1:
        raise InputError(f"holds {len(puzzles)} grids: keep one, or list them under puzzles")
    if puzzles:
        return puzzles.pop()
    raise next(iter(refusals), None) or InputError(
        "is JSON, but not a day file or a puzzle: it needs a list of rows, or width, height and "
        "clues"
    )


def _fields(field: _Field) -> Iterator[_Field]:
    """Yield every value that is not an object, at any depth. An answer's parts are left out."""
    record = field.value
    if not isinstance(record, dict) or "shapes" in field.name:
        yield field
    elif not ANSWER_WORDS.search(field.name):
        around = field.around | size_fields(record)
        # A day's hints are full of cells and rectangles, so only its clues are looked at.
        for key in ["clues"] if "clues" in record and "hints" in record else record:
            yield from _fields(_Field(name_of(key), record[key], around))


def _holds_shapes(field: _Field) -> bool:
    listed = "shape" in field.name and isinstance(field.value, list | dict)
    return listed and not _is_clue_list(field) and any(each in str(field.value) for each in SHAPES)


def _is_clue_list(field: _Field) -> bool:
    name, value, _ = field
    return isinstance(value, list) and all(map(is_clue, value)) and bool(value or name == "clues")


def _is_board(field: _Field) -> bool:
    name, value, _ = field
    named = bool(BOARD_WORDS.search(name)) and BOARD_FIELDS.get(name) != "size"
    if isinstance(value, str):
        return bool(_LINK.search(value)) or (named and "\n" in value)
    if not (isinstance(value, list) and value):
        return _is_clue_list(field)
    tabular = len(value) > 1 and all(isinstance(row, list) for row in value)
    return named or tabular or _is_clue_list(field)


def _sizes(fields: Fields) -> list[Size]:
    """Return the width and height. A bare pair of numbers may have either first, so gives two."""
    size = fields.get("size")
    if isinstance(size, dict):
        fields = size_fields(size)
    pairs = [(fields.get("width"), fields.get("height"))]
    if pairs == [(None, None)]:
        one, other = size if isinstance(size, list) and len(size) == 2 else (size, size)
        pairs = [(one, other), (other, one)]
    sides = [(_whole(width), _whole(height)) for width, height in pairs]
    sizes = [(width, height) for width, height in sides if width is not None and height is not None]
    for each in sizes:
        check_size(*each)
    return list(dict.fromkeys(sizes))


def _whole(value: Any) -> int | None:
    """Read a whole number, which some programs write as 5.0 or "5"."""
    scalar = isinstance(value, int | float | str)
    digits = re.fullmatch(r"([0-9]+)(\.0+)?", str(value).strip()) if scalar else None
    return number(digits[1]) if digits else None


def _read_clues(listed: list[Fields], sizes: list[Size]) -> Puzzle:
    if not sizes:
        raise InputError("holds a list of clues, but no size: add width and height, as numbers")
    clues = list(map(clue_fields, listed))
    places = [(_place(clue["row"]), _place(clue["col"])) for clue in clues]
    # Our own names always count from 0. Otherwise the clues must fit the board in only one way.
    readings = [
        (width, height, first)
        for (width, height), first in product(sizes, (0, 1))
        if all(0 <= row - first < height and 0 <= col - first < width for row, col in places)
    ] or [(*sizes[0], 0)]
    if len({reading[:2] for reading in readings}) > 1:
        raise InputError("its size may give the width or the height first: name them both")
    if len(readings) > 1 and not all({"row", "col", "area"} <= clue.keys() for clue in listed):
        raise InputError(
            "its clues may count rows and columns from 0 or from 1: count from 0, and name their "
            "fields row, col and area"
        )
    width, height, first = readings[0]
    cells = list(map(_cell, listed))
    if len(clues) < width * height:
        # Only some programs list the empty cells too. Otherwise a missing number is a hidden one.
        cells = [cell or _blank(clue) for cell, clue in zip(cells, clues, strict=True)]
    placed = zip(places, cells, strict=True)
    return from_clues(
        width, height, [(r - first, c - first, cell) for (r, c), cell in placed if cell]
    )


def _place(value: Any) -> int:
    place = _whole(value)
    if place is None:
        raise InputError("a clue's row and column must be whole numbers, from 0 up")
    return place


def _blank(clue: Fields) -> int:
    """Tell whether a listed clue with no number hides it, or stands for an empty cell."""
    return UNKNOWN if clue.get("area") is None or clue.get("shape") else EMPTY


def _read_table(board: _Field, read_string: ReadString) -> Puzzle:
    value, sizes = board.value, _sizes(board.around)
    if isinstance(value, str):
        return read_string(value)
    if all(isinstance(row, list) and not _is_shaped(row) for row in value):
        return _read_rows(value, sizes)
    if len(sizes) == 1 and len(value) == prod(sizes[0]):
        width = sizes[0][0]
        return _read_rows([value[at : at + width] for at in range(0, len(value), width)], sizes)
    if all(isinstance(row, str) for row in value):
        check_size(1, len(value))
        return read_string("\n".join(value))
    raise InputError("holds a list that is neither rows, clues, nor width × height cells")


def _of_stated_size(puzzle: Puzzle, around: Fields) -> Puzzle:
    """Refuse a board that is not as wide and high as the fields around it say."""
    sizes = _sizes(around)
    if sizes:
        agrees = (puzzle.width, puzzle.height) in sizes
        stated = f"width {sizes[0][0]} and height {sizes[0][1]}"
    else:
        sides = {name: _whole(around.get(name)) for name in ("width", "height")}
        wrong = [name for name, side in sides.items() if side not in (None, getattr(puzzle, name))]
        agrees = not wrong
        stated = " and ".join(f"{name} {sides[name]}" for name in wrong)
    if not agrees:
        raise InputError(
            f"it gives {stated}, but its grid has width {puzzle.width} and height {puzzle.height}"
        )
    return puzzle


def _read_rows(rows: list[list[Any]], sizes: list[Size]) -> Puzzle:
    check_size(max(map(len, rows)), len(rows))
    cells = [[_cell(value) for value in row] for row in rows]
    # Some programs write -1 for an empty cell, and others for a ?. The sum tells which.
    emptied = [[EMPTY if cell == UNKNOWN else cell for cell in row] for row in cells]
    puzzle = Puzzle.from_grid(emptied if adds_up(emptied) else cells)
    if (puzzle.width, puzzle.height) in sizes:
        return puzzle
    if cause := doubt(puzzle.grid()):
        raise InputError(cause)
    return puzzle


def _is_shaped(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and value[1] in SHAPES


def _cell(value: Any) -> Any:
    """Read a cell that is a number, a text as in a grid, `[number, shape]`, or an object."""
    fields = clue_fields(value) if isinstance(value, dict) else {}
    if fields.keys() & {"area", "shape"}:
        area, shape = _cell(fields.get("area")), shape_named(fields.get("shape"))
        return (area or UNKNOWN, shape) if shape else area
    if _is_shaped(value):
        return _cell({"area": value[0], "shape": value[1]})
    if value == UNKNOWN:
        return UNKNOWN
    text = "" if value is None else plain(str(value)).strip().lower()
    if not CELL.fullmatch(text):
        raise InputError(f"{quoted(str(value))} {NO_CELL}")
    return value_of(text) or EMPTY
