"""Puzzles in JSON: day files, packs, and whatever else plainly holds a grid or its clues."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lotgen.base import strict_json
from lotgen.base.text import plain
from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.errors import InputError
from lotgen.formats import misreads
from lotgen.formats.bounds import check_size, from_clues, number

ReadString = Callable[[str], Puzzle]
Fields = dict[str, Any]

_WIDTH = ("width", "w", "cols", "columns", "numcols", "ncols", "gridwidth")
_HEIGHT = ("height", "h", "rows", "numrows", "nrows", "gridheight")
_SIZE = ("size", "gridsize", "boardsize", "dimensions")
_ROW, _COL = ("row", "r", "y"), ("col", "column", "c", "x")
_AREA = ("area", "value", "number", "num", "val", "clue", "n", "v", "size")
_BOARD = re.compile("grid|board|puzzle|problem|clues|cells|numbers|matrix|^rows$")
_ANSWER = re.compile("solution|solved|answer|rect|region|room")
# A comment or a Markdown fence. No line of JSON starts like one.
_ASIDE = re.compile(r"(?m)^ *+(?:#|//|```|~~~).*")
_MOST_PLACES = 20
_EMPTY_CELLS = (None, "", " ", ".", "-", "_")


def parse(text: str) -> object:
    """None if the text is not meant as JSON. A list may yet be rows as Python prints them."""
    text = _ASIDE.sub("", text.lstrip("\ufeff")).lstrip()
    if not re.match(r'\[|\{\s*("|\}|$)', text):
        return None
    # Text as it stands comes first, as a title may hold a full-width quote.
    for spelling in dict.fromkeys((text, plain(text))):
        try:
            return strict_json.parse(spelling)
        except ValueError as error:
            cause = error
    if _is_json_lines(text):
        raise InputError(
            "is JSON Lines, a record to a line: make the records one JSON list (`jq -s .` does), "
            "or keep one to a file"
        )
    if text.startswith("[") and not re.match(r"\[\s*\{", text):
        return None
    raise InputError(f"is {cause}")


def _is_json_lines(text: str) -> bool:
    first, _, rest = text.partition("\n")
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(first), dict) and rest.lstrip().startswith("{")
    return False


def members(document: Any) -> list[Any]:
    """The puzzles of a pack or another list of them. None at all for a single puzzle."""
    if isinstance(document, dict):
        fields = _fields(document)
        content = fields.get("signed", fields)
        if not isinstance(content, dict) or _later_format(content):
            return []
        document = content.get("puzzles", content.get("levels"))
    several = isinstance(document, list) and all(map(_is_whole_puzzle, document))
    return list(document) if several else []


def _is_whole_puzzle(value: Any) -> bool:
    """And not a row or a clue of one."""
    if isinstance(value, dict):
        return not _is_clue(value)
    if isinstance(value, str):
        return bool(re.search("[:/\n]", value))
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def read(document: Any, read_string: ReadString) -> Puzzle:
    """A day file's signature is not checked here: any copy of a puzzle can be solved."""
    if isinstance(document, str):
        return read_string(document)
    signed = document.get("signed", document) if isinstance(document, dict) else None
    if isinstance(signed, dict) and _later_format(signed):
        raise InputError(f"is in format {signed['format']!r:.20}; this lotgen reads format 1")
    found, refusals = [], []
    for value, around in islice(_places(document if signed is None else signed, {}), _MOST_PLACES):
        try:
            found.append(_puzzle(value, around, read_string))
        except InputError as error:
            refusals.append(error)
    sound = [puzzle for puzzle in found if misreads.adds_up(puzzle.grid())]
    puzzles = set(sound or ([] if refusals else found))
    if len(puzzles) > 1:
        raise InputError(f"holds {len(puzzles)} grids: keep one, or list them under puzzles")
    if puzzles:
        return puzzles.pop()
    raise next(iter(refusals), None) or InputError(
        "is JSON, but not a day file or a puzzle: it needs a list of rows, or width, height and "
        "clues"
    )


def _later_format(content: Fields) -> bool:
    return type(content.get("format")) is int and content["format"] not in (1, 2)


def _fields(record: Fields) -> Fields:
    return {re.sub("[-_ ]", "", key.lower()): value for key, value in record.items()}


def _first(fields: Fields, names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if name in fields), None)


def _places(value: Any, around: Fields, key: str = "grid") -> Iterator[tuple[Any, Fields]]:
    """Each value that has the shape of a board, with any size that is given around it."""
    if isinstance(value, dict):
        fields = _fields(value)
        sizes = around | {key: fields[key] for key in (*_WIDTH, *_HEIGHT, *_SIZE) if key in fields}
        # A day's hints are full of cells and rectangles, so its clues are all that is looked at.
        for name in ["clues"] if "clues" in fields and "hints" in fields else fields:
            if not _ANSWER.search(name):
                yield from _places(fields[name], sizes, name)
    elif _may_be_board(value, key):
        yield value, around


def _may_be_board(value: Any, key: str) -> bool:
    named = bool(_BOARD.search(key))
    if isinstance(value, str):
        return bool(re.search(r"kaku/\d|^\d+x\d+:|rect\.html#", value)) or (named and "\n" in value)
    if not (isinstance(value, list) and value):
        return value == [] and key == "clues"
    tabular = len(value) > 1 and all(isinstance(row, list) for row in value)
    return named or tabular or all(map(_is_clue, value))


def _puzzle(value: Any, around: Fields, read_string: ReadString) -> Puzzle:
    if isinstance(value, str):
        return read_string(value)
    size = _size(around)
    if all(map(_is_clue, value)):
        return _from_clues([_clue_fields(clue) for clue in value], size)
    if all(isinstance(row, list) for row in value):
        return _from_rows(value, size)
    if size and len(value) == size[0] * size[1]:
        return _from_rows([value[at : at + size[0]] for at in range(0, len(value), size[0])], size)
    if all(isinstance(row, str) for row in value):
        check_size(1, len(value))
        return read_string("\n".join(value))
    raise InputError("holds a list that is neither rows, clues, nor width × height cells")


def _size(fields: Fields) -> tuple[int, int] | None:
    """Width, then height."""
    size = _first(fields, _SIZE)
    if isinstance(size, dict):
        fields = _fields(size)
    width, height = _first(fields, _WIDTH), _first(fields, _HEIGHT)
    if width is None and height is None:
        width = height = size
    width, height = _whole(width), _whole(height)
    if width is None or height is None:
        return None
    check_size(width, height)
    return width, height


def _whole(value: Any) -> int | None:
    """Programs write 5 as 5.0 or "5" too."""
    scalar = isinstance(value, int | float | str)
    digits = re.fullmatch(r"([0-9]+)(\.0+)?", str(value).strip()) if scalar else None
    return number(digits[1]) if digits else None


def _clue_fields(clue: Fields) -> Fields:
    fields = _fields(clue)
    place = _first(fields, ("position", "pos", "cell"))
    return fields | _fields(place) if isinstance(place, dict) else fields


def _is_clue(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    keys = _clue_fields(value).keys()
    return all(keys & set(names) for names in (_ROW, _COL, _AREA))


def _from_clues(clues: list[Fields], size: tuple[int, int] | None) -> Puzzle:
    if size is None:
        raise InputError("holds a list of clues, but no size: add width and height, as numbers")
    rows, cols = ([_place(clue, names) for clue in clues] for names in (_ROW, _COL))
    as_in_a_day = all({"row", "col", "area"} <= clue.keys() for clue in clues)
    if 0 not in rows + cols and (size[0] in cols or size[1] in rows):
        first = 1
    elif 0 in rows + cols or as_in_a_day:
        first = 0
    else:
        raise InputError(
            "its clues may count rows and columns from 0 or from 1: count from 0, and name their "
            "fields row, col and area"
        )
    # A day file's null is a ?. Some programs list the empty cells too.
    areas = [UNKNOWN if as_in_a_day and clue["area"] is None else _area(clue) for clue in clues]
    placed = zip(rows, cols, areas, strict=True)
    return from_clues(
        *size, [(row - first, col - first, area) for row, col, area in placed if area]
    )


def _place(clue: Fields, names: tuple[str, ...]) -> int:
    if (place := _whole(_first(clue, names))) is None:
        raise InputError("a clue's row and column must be whole numbers, from 0 up")
    return place


def _area(clue: Fields) -> int:
    return _cell(_first(clue, _AREA))


def _from_rows(rows: list[list[Any]], size: tuple[int, int] | None) -> Puzzle:
    check_size(max(map(len, rows)), len(rows))
    cells = [[_cell(value) for value in row] for row in rows]
    # Some programs write -1 for an empty cell, and others for a ?. The sum tells which.
    emptied = [[max(value, EMPTY) for value in row] for row in cells]
    puzzle = Puzzle.from_grid(emptied if misreads.adds_up(emptied) else cells)
    if size and sorted(size) == sorted((puzzle.width, puzzle.height)):
        return puzzle
    if doubt := misreads.doubt(puzzle.grid()):
        raise InputError(doubt)
    if size and not misreads.adds_up(puzzle.grid()):
        raise InputError(f"its size is {size[0]}x{size[1]}, but its grid is {puzzle.size}")
    return puzzle


def _cell(value: Any) -> int:
    if value in _EMPTY_CELLS:
        return EMPTY
    if value in ("?", UNKNOWN):
        return UNKNOWN
    if isinstance(value, dict) and _fields(value).keys() & set(_AREA):
        return _area(_fields(value))
    if (whole := _whole(value)) is not None:
        return whole
    raise InputError(f"{json.dumps(value):.40} is not a number, an empty cell or ?")
