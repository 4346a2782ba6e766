"""Finds the rows of cells in text: splits lines, and sets titles and rulings aside."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lotgen.board.puzzle import EMPTY, UNKNOWN
from lotgen.errors import InputError
from lotgen.formats.bounds import MAX_SIDE, number
from lotgen.text import quoted

# A line's number in the file, and its text.
Line = tuple[int, str]

_CELL = re.compile(r"(\d+)(?:[.,]0+)?|[-._·•・*x□]|--|__|none|null|nan|\?|")
_SIZE = re.compile(r"(?:size[\s:=]*)?(\d+)(?:\s*[x×*]\s*|[\s,;|]+)(\d+)|(?:size[\s:=]*)?(\d+)")
_RULING = re.compile(r"[-=+|:\s]*")
_BOX = re.compile("[\u2500-\u257f]")
_ANSWER = re.compile(r"\W*(solution|answer|moves|end)\W*")
# Room for margins, titles and an answer around the largest board.
_MOST_LINES = 20_000
_LONGEST_LINE = 5_000


@dataclass(frozen=True)
class Row:
    line: int
    # None for a field that holds nothing at all, which may be margin and not board.
    cells: tuple[int | None, ...]


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    # The lines that may give the size, with their numbers.
    above: tuple[tuple[int, ...], ...]
    titled: bool
    blank_lines: tuple[int, ...]


def find_table(lines: Sequence[Line]) -> Table:
    """The lines must be in lower case, without comments."""
    filled = _before_answer([line for line in lines if line[1].strip(" ")])
    if len(filled) > _MOST_LINES or any(len(text) > _LONGEST_LINE for _, text in filled):
        raise InputError(f"this is too large for a grid; the limit is {MAX_SIDE}x{MAX_SIDE}")
    filled = [(at, _BOX.sub(" ", text)) for at, text in filled if not _is_ruling(text)]
    for split in _SPLITS:
        fields = [(at, text, split(text)) for at, text in filled]
        pure = [index for index, (_, _, row) in enumerate(fields) if _is_row(row)]
        if len(pure) >= 2 and any(any(fields[index][2]) for index in pure):
            break
    else:
        raise InputError("no puzzle was recognised: expected a link, a game ID or a grid")
    width = len(fields[pure[len(pure) // 2]][2])
    rows: list[Row] = []
    above, titled = [], False
    for index, (at, text, row) in enumerate(fields):
        size = _size(text) if not rows and (len(row) != width or not _is_row(row)) else None
        if size and not (_is_row(row) and len(row) > 2):
            above.append(size)
        elif _is_row(row):
            rows.append(Row(at, tuple(map(_value, row))))
        elif (rows and _size(text) and len(row) == 1) or (
            index > pure[-1] and _is_prose(row, width)
        ):
            break  # A footer, or PencilBox's count of answer rectangles.
        elif any(any(each.cells) for each in rows) or not _is_prose(row, width):
            bad = next((field for field in row if not _CELL.fullmatch(field)), text)
            raise InputError(f"line {at}: {quoted(bad)} is not a number, an empty cell or ?")
        else:
            rows, titled = [], True
    blank = tuple(at for at, text in lines if not text.strip(" "))
    return Table(tuple(rows), tuple(above), titled, blank)


def _before_answer(lines: list[Line]) -> list[Line]:
    ends = (index for index, (_, text) in enumerate(lines) if index and _ANSWER.fullmatch(text))
    return lines[: next(ends, None)]


def _is_ruling(text: str) -> bool:
    if _BOX.search(text):
        return not _BOX.sub("", text).strip()
    ruled = "---" in text or "==" in text or "+-" in text
    return ruled and bool(_RULING.fullmatch(text)) and bool(text.strip("- \t"))


def _is_row(fields: list[str]) -> bool:
    return len(fields) >= 2 and all(_CELL.fullmatch(field) for field in fields)


def _is_prose(fields: list[str], width: int) -> bool:
    """Whether this is a title, and not a row with a slip of the finger in it."""
    bad = [field for field in fields if not _CELL.fullmatch(field)]
    return len(fields) != width or 2 * len(bad) > width or max(map(len, bad), default=0) > 2


def _size(text: str) -> tuple[int, ...] | None:
    match = _SIZE.fullmatch(text.strip(' \t,;|"'))
    return tuple(number(digits) for digits in match.groups() if digits) if match else None


def _value(field: str) -> int | None:
    if not field:
        return None
    if field == "?":
        return UNKNOWN
    digits = re.match(r"\d+", field)
    return number(digits[0]) if digits else EMPTY


def _delimited(delimiter: str) -> Callable[[str], list[str]]:
    def split(text: str) -> list[str]:
        text = text.strip(" ")
        if bracketed := re.fullmatch(r"[-\s]*[\[({][\s\[({]*+(.*?)[\])},;]*", text):
            text = bracketed[1].rstrip(" ])},;")
        if delimiter == "|" and text.startswith("|") and text.endswith("|"):
            text = text[1:-1]
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        return [field.strip(" \t'") for field in fields]

    return split


def _by_spaces(text: str) -> list[str]:
    return re.sub(r"[|\[\]\"]", " ", text).split()


def _by_characters(text: str) -> list[str]:
    return list(text.strip())


_SPLITS = (*map(_delimited, "\t;,|:"), _by_spaces, _by_characters)
