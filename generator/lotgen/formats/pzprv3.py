"""Reads and writes pzpr's files: the genre, the size, the numbers, then any borders."""

from collections.abc import Sequence

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import check_no_shapes, check_size, number

_SYMBOLS = {".": EMPTY, "-": UNKNOWN}


def check_genre(genre: str) -> None:
    if genre not in ("shikaku", "sikaku"):
        raise InputError(f"this is another kind of puzzle ({quoted(genre)}), not Shikaku")


def read(lines: Sequence[str]) -> Puzzle:
    """Read a file, in lower case, from the line that says pzprv3."""
    genre, *body = [line.strip() for line in lines[1:] if line.strip()] or [""]
    check_genre(genre)
    return read_body(body)


def read_body(lines: Sequence[str]) -> Puzzle:
    if len(lines) < 2 or not (lines[0].isdecimal() and lines[1].isdecimal()):
        raise InputError("the counts of rows and columns are missing")
    height, width = number(lines[0]), number(lines[1])
    check_size(width, height)
    rows = [line.split() for line in lines[2 : 2 + height]]
    for index, row in enumerate([*rows, []][:height], 1):
        if len(row) != width:
            raise InputError(f"row {index} has {len(row)} cells, but the board is {width}x{height}")
    return Puzzle.from_grid([[_value(token) for token in row] for row in rows])


def _value(token: str) -> int:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if not token.isdecimal() or not number(token):
        raise InputError(f"{quoted(token)} is neither a number from 1 up, '.' nor '-'")
    return number(token)


def write(puzzle: Puzzle) -> str:
    check_no_shapes(puzzle, "a pzprv3 file")
    width, height = puzzle.width, puzzle.height
    symbols = {value: symbol for symbol, value in _SYMBOLS.items()}
    rows = ["".join(f"{symbols.get(value, value)} " for value in row) for row in puzzle.grid()]
    borders = ["0 " * (width - 1)] * height + ["0 " * width] * (height - 1)
    return "\n".join(["pzprv3", "shikaku", str(height), str(width), *rows, *borders])
