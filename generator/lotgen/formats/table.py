"""Finds the rows of cells in text: splits lines, and sets titles and rulings aside."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from lotgen.base.text import quoted
from lotgen.board.puzzle import SHAPES
from lotgen.errors import InputError
from lotgen.formats.bounds import number
from lotgen.formats.cells import CELL, NO_CELL, value_of

# A line is its number in the file, and its text.
Line = tuple[int, str]

_SIZE = re.compile(r"(?:size[\s:=]*)?(\d+)(?:\s*[x×*]\s*|[\s,;|]+)(\d+)|(?:size[\s:=]*)?(\d+)")
_RULING = re.compile(r"[-=+|:\s]*")
# With hidden numbers no sum would show that a row with such a clue had been taken for a title.
_MISSPELT_SHAPE = re.compile(rf"[\d?]*\s?:\s?[a-z]*|[\d?]*\W?(?:{'|'.join(SHAPES)})\W?")
# A word of a title may be a cell, whatever letters or punctuation touch it.
_WORD = re.compile(rf"[\d?]+:(?:{'|'.join(SHAPES)})|[^\W\d_]+|\d+(?:[.-]\d+)*|\?|[._·•*□-]+")
# Two numbers in a row are common in a title, such as "Week 3, 2027". This many are not.
_RUN = 3
_BOX = re.compile("[\u2500-\u257f]")


class Row(NamedTuple):
    line: int
    cells: tuple[Any, ...]


class TextTable(NamedTuple):
    rows: list[Row]
    # These numbers stand on lines above the rows, and give a size.
    size: list[int]
    titled: bool
    # This line was taken for a title or footer, but has as many fields as a row.
    doubtful: Line | None


class _Split(NamedTuple):
    line: int
    text: str
    fields: list[str]


def find_table(lines: Sequence[Line]) -> TextTable:
    """Find the rows among lines that are in lower case, without comments or an answer."""
    split = _split(lines)
    whole = [each for each in split if _is_row(each.fields)]
    width = len(whole[len(whole) // 2].fields)
    # Editors strip the separators that end a line, and leave a row one field or none.
    lengths = {len(each.fields) for each in whole if "" in each.fields or each is not whole[0]}
    trimmed = len(lengths) > 1 and any("" in each.fields for each in whole)
    fewest = 0 if trimmed else 2
    rows: list[Row] = []
    size: list[int] = []
    titled = False
    last = max(at for at, each in enumerate(split) if _is_row(each.fields))
    for at, (line, text, fields) in enumerate(split):
        if _is_row(fields, fewest):
            rows.append(Row(line, tuple(map(value_of, fields))))
        elif not text.strip():
            continue
        elif not rows and _size(text):
            size += _size(text)
        elif _size(text) or (at > last and _is_prose(fields, width)):
            _check_footer(line, text, split[at:])
            break
        elif _is_prose(fields, width) and all(each is None for row in rows for each in row.cells):
            rows, titled = [], True
        elif _is_prose(fields, width) and not any(map(CELL.fullmatch, fields)):
            raise _between_rows(line, text)
        else:
            bad = next((field for field in fields if not CELL.fullmatch(field)), text)
            raise InputError(f"line {line}: {quoted(bad)} {NO_CELL}")
    aside = [each for each in split if not _is_row(each.fields, fewest)]
    _check_no_cells(aside, whole, width)
    doubtful = [(line, text) for line, text, fields in aside if len(fields) == width]
    return TextTable(rows, size, titled, doubtful[-1] if doubtful else None)


def _check_no_cells(aside: Sequence[_Split], whole: Sequence[_Split], width: int) -> None:
    """Refuse a title or footer that holds a run of cells, as a row may be hiding in it.

    A sign such as a dash counts as a cell only if this grid uses it for one.
    """
    signs = {field for each in whole for field in each.fields}

    def is_cell(word: str) -> bool:
        return word in signs or bool(CELL.fullmatch(word) and re.match(r"[\d?]", word))

    def longest_run(words: Sequence[str]) -> int:
        return max((len(list(run)) for found, run in groupby(words, is_cell) if found), default=0)

    for line, text, fields in aside:
        # On a board that is two cells wide, a size looks like a row.
        if _size(text) and width > 2:
            continue
        if longest_run(_WORD.findall(text)) >= min(_RUN, width) or longest_run(fields) >= width:
            raise InputError(
                f"line {line}: {quoted(text.strip())} may hold a row of the grid: put the row on a "
                "line of its own, or put # before what is only a remark"
            )


def _check_footer(line: int, text: str, rest: Sequence[_Split]) -> None:
    """Refuse rows after a footer, unless they are PencilBox's counted list of answer rectangles."""
    after = [len(each.fields) for each in rest if _is_row(each.fields)]
    if after and (set(after) != {4} or text.strip() != str(len(after))):
        raise _between_rows(line, text)


def _between_rows(line: int, text: str) -> InputError:
    return InputError(
        f"line {line}: {quoted(text)} is not a row of the grid around it; if these are several "
        "grids, keep one grid to a file"
    )


def _split(lines: Sequence[Line]) -> list[_Split]:
    """Split the lines by the first separator that gives at least two rows."""
    lines = [(at, _BOX.sub(" ", text)) for at, text in lines if not _is_ruling(text)]
    for split in _SPLITS:
        found = [_Split(at, text, split(text)) for at, text in lines]
        rows = [each.fields for each in found if _is_row(each.fields)]
        if len(rows) >= 2 and any(map(any, rows)):
            return found if found[-1].text else found[:-1]
    raise InputError("no puzzle was recognised: expected a link, a game ID or a grid")


def _is_ruling(text: str) -> bool:
    if _BOX.search(text):
        return not _BOX.sub("", text).strip()
    ruled = "---" in text or "==" in text or "+-" in text
    return ruled and bool(_RULING.fullmatch(text)) and bool(text.strip("- \t"))


def _is_row(fields: list[str], fewest: int = 2) -> bool:
    return len(fields) >= fewest and all(CELL.fullmatch(field) for field in fields)


def _is_prose(fields: list[str], width: int) -> bool:
    """Tell a title from a row with a slip of the finger in it."""
    bad = [field for field in fields if not CELL.fullmatch(field)]
    if len(fields) > 1 and bad and all(map(_MISSPELT_SHAPE.fullmatch, bad)):
        return False
    words = len(bad) == sum(map(bool, fields)) and any(len(field) > 2 for field in bad)
    return len(fields) != width or 2 * len(bad) > width or words


def _size(text: str) -> list[int]:
    match = _SIZE.fullmatch(text.strip(' \t,;|"'))
    return [number(digits) for digits in match.groups() if digits] if match else []


def _delimited(delimiter: str) -> Callable[[str], list[str]]:
    def split(text: str) -> list[str]:
        text = text.strip(" ")
        if delimiter == "|" and text.startswith("|") and text.endswith("|"):
            text = text[1:-1]
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        return [field.strip(" \t'") for field in fields]

    return split


def _by_spaces(text: str) -> list[str]:
    return re.sub(r"[|\[\]\"]", " ", text).split()


_SPLITS: tuple[Callable[[str], list[str]], ...] = (
    *map(_delimited, "\t;,|:"),
    _by_spaces,
    lambda text: list(text.strip()),
)
