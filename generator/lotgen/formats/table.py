"""Finds the rows of cells in text: splits lines, and sets titles and rulings aside."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, UNKNOWN
from lotgen.errors import InputError
from lotgen.formats.bounds import MAX_READ_SIDE, number

# A line's number in the file, and its text.
Line = tuple[int, str]

_CELL = re.compile(
    r"(0*[1-9]\d*|\?):(square|tall|wide)|"
    r"\d+([.,]0+)?|\d(\.\d+)?e\+0\d|[-._·•・*x□]|--|__|none|null|nan|\?|"
)
_SIZE = re.compile(r"(?:size[\s:=]*)?(\d+)(?:\s*[x×*]\s*|[\s,;|]+)(\d+)|(?:size[\s:=]*)?(\d+)")
_RULING = re.compile(r"[-=+|:\s]*")
_BOX = re.compile("[\u2500-\u257f]")
_ANSWER = re.compile(r"\W*(solution|answer|moves|end)\W*")
# Room for margins, titles and an answer around the largest board.
_MOST_CHARACTERS = 400_000
_LONGEST_LINE = 5_000


@dataclass(frozen=True)
class Row:
    line: int
    # None for a field that holds nothing at all, which may be margin and not board.
    cells: tuple[Any, ...]


@dataclass(frozen=True)
class TextTable:
    rows: tuple[Row, ...]
    # The numbers on any lines above that give a size and are not rows.
    size: tuple[int, ...]
    titled: bool
    # A line taken for a title or footer that has as many fields as a row.
    doubtful: Line | None


class _Split(NamedTuple):
    line: int
    text: str
    fields: list[str]


def check_length(lines: Sequence[Line]) -> None:
    lengths = [len(text) + 1 for _, text in lines]
    if sum(lengths) > _MOST_CHARACTERS or max(lengths, default=0) > _LONGEST_LINE:
        raise InputError(
            f"this is too large for a grid; the limit is {MAX_READ_SIDE}x{MAX_READ_SIDE}"
        )


def find_table(lines: Sequence[Line]) -> TextTable:
    """The lines must be in lower case, without comments or an answer."""
    split = _split(lines)
    whole = [each for each in split if _is_row(each.fields)]
    width = len(whole[len(whole) // 2].fields)
    # Editors strip the separators that end a line, and leave a row one field or none.
    lengths = {len(each.fields) for each in whole if "" in each.fields or each is not whole[0]}
    trimmed = len(lengths) > 1 and any("" in each.fields for each in whole)
    rows: list[Row] = []
    size: list[int] = []
    titled = False
    for line, text, fields in split:
        if _is_row(fields, 0 if trimmed else 2):
            rows.append(Row(line, tuple(map(_value, fields))))
        elif not text.strip():
            continue
        elif not rows and (sides := _size(text)):
            size += sides
        elif _size(text) or (line > whole[-1].line and _is_prose(fields, width)):
            _check_footer(line, text, whole)
            break
        elif _is_prose(fields, width) and all(each is None for row in rows for each in row.cells):
            rows, titled = [], True
        else:
            bad = next((field for field in fields if not _CELL.fullmatch(field)), text)
            raise InputError(f"line {line}: {quoted(bad)} is not a number, an empty cell or ?")
    used = {row.line for row in rows}
    aside = [
        (line, text)
        for line, text, fields in split
        if len(fields) == width and line not in used and not _is_row(fields)
    ]
    return TextTable(tuple(rows), tuple(size), titled, aside[-1] if aside else None)


def _check_footer(line: int, text: str, whole: Sequence[_Split]) -> None:
    """Only PencilBox has rows after the board: a count, then that many answer rectangles."""
    after = [len(each.fields) for each in whole if each.line > line]
    if after and (set(after) != {4} or text.strip() != str(len(after))):
        raise InputError(
            f"line {line}: {quoted(text)} is not a row of the grid around it; if these are "
            "several grids, keep one grid to a file"
        )


def before_answer(lines: Sequence[Line]) -> Sequence[Line]:
    ends = (index for index, (_, text) in enumerate(lines) if index and _ANSWER.fullmatch(text))
    return lines[: next(ends, None)]


def _split(lines: Sequence[Line]) -> list[_Split]:
    """By the first separator that gives rows."""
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
    return len(fields) >= fewest and all(_CELL.fullmatch(field) for field in fields)


def _is_prose(fields: list[str], width: int) -> bool:
    """Whether this is a title, and not a row with a slip of the finger in it."""
    bad = [field for field in fields if not _CELL.fullmatch(field)]
    words = len(bad) == sum(map(bool, fields)) and any(len(field) > 2 for field in bad)
    return len(fields) != width or 2 * len(bad) > width or words


def _size(text: str) -> list[int]:
    match = _SIZE.fullmatch(text.strip(' \t,;|"'))
    return [number(digits) for digits in match.groups() if digits] if match else []


def _value(field: str) -> Any:
    if ":" in field:
        digits_or_mark, shape = field.split(":")
        return _value(digits_or_mark), shape
    if not field:
        return None
    if field == "?":
        return UNKNOWN
    if "e+" in field:  # As numpy saves every number.
        return round(float(field))
    digits = re.match(r"\d+", field)
    return number(digits[0]) if digits else EMPTY


def _delimited(delimiter: str) -> Callable[[str], list[str]]:
    def split(text: str) -> list[str]:
        text = text.strip(" ")
        if opening := re.match(r"[-\s]*+[\[({][\s\[({]*", text):
            text = text[opening.end() :].rstrip(" ])},;")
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
