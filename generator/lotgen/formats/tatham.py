"""Reads game IDs and save files of Rectangles, from Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Sequence
from itertools import groupby

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import check_no_shapes, check_size, from_cells, number

_PARAMS = r"(\d+)(?:\s?[x×]\s?(\d+))?(?:e[\d.]*)?a?"
_ID = re.compile(rf"(?:^|(?<=[\s#\"'<(,;=])){_PARAMS}([:#])([^\s\"'>),;|]+)")
_PAGE = re.compile(r"/(\w+)\.html#")
_LONGEST_GAP = 26


def find(line: str) -> Puzzle | None:
    """Return the puzzle of an ID in this lower-case line, if it has one."""
    match = _ID.search(line)
    # In a title, "10:30" is a time and "5x5:" a size.
    if not match or (match.start() and not re.search(r"\d[a-z_]|[a-z]\d", match[4])):
        return None
    if match[2] is None and match[4].isalpha():
        return None  # It is a clue of a grid, such as 12:wide.
    page = _PAGE.search(line)
    if page and page[1] != "rect":
        raise InputError(f"this is another kind of puzzle ({quoted(page[1])}), not Rectangles")
    if match[3] == "#":
        raise InputError("this is a random seed, not a puzzle: copy the game ID, which has a ':'")
    return _decode(number(match[1]), number(match[2] or match[1]), match[4])


def _decode(width: int, height: int, body: str) -> Puzzle:
    check_size(width, height)
    cells: list[int] = []
    for match in re.finditer(r"\d+|[^_]", body):
        token = match[0]
        if "a" <= token <= "z":
            cells += [EMPTY] * (ord(token) - ord("a") + 1)
        elif token.isdecimal() and number(token):
            cells.append(number(token))
        else:
            raise InputError(f"{quoted(token)} in the ID is neither a number from 1 up nor a gap")
        if len(cells) > width * height:
            raise InputError(f"the ID has too many cells for {width}x{height}")
    if len(cells) < width * height:
        raise InputError(f"the ID has too few cells for {width}x{height}: it may be cut short")
    return from_cells(width, height, cells)


def read_save(lines: Sequence[str]) -> Puzzle:
    """Read a save file, in lower case. Each line is `name:length:value`."""
    records = [line.split(":", 2) for line in lines]
    fields = {record[0].strip(): record[2].strip() for record in records if len(record) == 3}
    if fields.get("game", "rectangles") != "rectangles":
        raise InputError(f"this is another kind of puzzle ({quoted(fields['game'])})")
    params = fields.get("cparams") or fields.get("params")
    puzzle = find(f"{params}:{fields['desc']}") if params and "desc" in fields else None
    if puzzle is None:
        raise InputError("the save file has no size or no DESC line: it may be cut short")
    return puzzle


def write(puzzle: Puzzle) -> str:
    check_no_shapes(puzzle, "a Tatham ID")
    if puzzle.has_hidden:
        raise InputError("a Tatham ID cannot hold a ? number")
    body = ""
    cells = (value for row in puzzle.grid() for value in row)
    for empty, run in groupby(cells, lambda value: value == EMPTY):
        values = list(run)
        if empty:
            full, rest = divmod(len(values), _LONGEST_GAP)
            body += "z" * full + (chr(ord("a") + rest - 1) if rest else "")
        else:
            body += "_".join(map(str, values))
    return f"{puzzle.size}:{body}"
