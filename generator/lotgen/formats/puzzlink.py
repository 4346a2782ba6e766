"""Reads links of puzz.link, pzv.jp, their mirrors and Kanpen. A link is never fetched."""

import re
from itertools import groupby

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.errors import InputError
from lotgen.formats import pzprv3
from lotgen.formats.bounds import check_no_shapes, check_size, from_cells, number

_LINK = re.compile(
    r"(?<![a-z0-9_-])([a-z][a-z0-9_-]*+)/((?:[a-z][a-z:]*+/){0,3})(\d+)/(\d+)(?:/|$)"
)
_KANPEN = re.compile(r"\b([a-z]+)\.html\?(problem|pzpr)=/?")
_BODY = re.compile(r"[^/&#\s\"'<>()\[\],;|]*")
# For each prefix, this gives its count of hex digits and what is added to them.
_LONG_NUMBERS = {"-": (2, 0), "+": (3, 0), "=": (3, 4096)}
_LONGEST_GAP = 20


def find(line: str) -> Puzzle | None:
    """Return the puzzle of a link in this lower-case line, if it has one."""
    if kanpen := _KANPEN.search(line):
        pzprv3.check_genre(kanpen[1])
        rest = line[kanpen.end() :]
        if kanpen[2] == "problem":
            return pzprv3.read_body(rest.replace("_", " ").split("/"))
        line = f"shikaku/{rest}"
    if embedded := re.search(r"pzprv3(\.\d)?/", line):
        return pzprv3.read(line[embedded.start() :].split("/"))
    # A path such as /blog/2024/05/ also fits the pattern, so a query comes first.
    links = list(_LINK.finditer(line, line.find("?") + 1))
    if not links or not ("?" in line or links[0].start() == 0 or "kaku" in links[0][1]):
        return None
    genre, flags, width, height = links[0].groups()
    pzprv3.check_genre(genre.removesuffix("_edit").removesuffix("_play"))
    if flags:
        raise InputError(f"the link is marked as a rule variant ({flags[:-1]}), not plain Shikaku")
    return _decode(number(width), number(height), line[links[0].end() :])


def _decode(width: int, height: int, rest: str) -> Puzzle:
    check_size(width, height)
    match = _BODY.match(rest)
    body = match[0] if match else ""
    cells: list[int] = []
    at = 0
    # Real links end early, or in junk, so the board's size decides where the body ends.
    while at < len(body) and len(cells) < width * height:
        letter = body[at]
        length, offset = _LONG_NUMBERS.get(letter, (0, 0))
        digits = body[at + 1 : at + 1 + length] if length else letter
        if "g" <= letter <= "z":
            cells += [EMPTY] * (ord(letter) - ord("f"))
        elif letter == ".":
            cells.append(UNKNOWN)
        elif re.fullmatch(f"[0-9a-f]{{{length or 1}}}", digits) and int(digits, 16) + offset:
            cells.append(int(digits, 16) + offset)
        else:
            piece = quoted(body[at : at + 1 + length])
            raise InputError(f"{piece} in the link is neither a number from 1 up nor a gap")
        at += 1 + length
    return from_cells(width, height, cells + [EMPTY] * (width * height - len(cells)))


def write(puzzle: Puzzle) -> str:
    check_no_shapes(puzzle, "a puzz.link link")
    body = ""
    for value, run in groupby(value for row in puzzle.grid() for value in row):
        count = len(list(run))
        if value == EMPTY:
            full, rest = divmod(count, _LONGEST_GAP)
            body += "z" * full + (chr(ord("f") + rest) if rest else "")
        else:
            body += _encode(value) * count
    return f"https://puzz.link/p?shikaku/{puzzle.width}/{puzzle.height}/{body}"


def _encode(value: int) -> str:
    if value == UNKNOWN:
        return "."
    if value < 16:
        return f"{value:x}"
    for prefix, (length, offset) in _LONG_NUMBERS.items():
        if value - offset < 16**length:
            return f"{prefix}{value - offset:0{length}x}"
    raise InputError(f"a puzz.link link cannot hold a number as large as {value}")
