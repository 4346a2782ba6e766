"""Frees a grid's rows from the code that they were pasted with: remarks, bullets and brackets.

Nothing that may be a row is dropped here. What stands around the rows is handed on as lines of its
own, so that `table` can judge it as it does any title or footer.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lotgen.formats.table import Line

# Neither "#3" in a title nor a spreadsheet's #REF! begins a remark.
_REMARK = re.compile(
    r"(?<=[\s,;\])}])(?:#(?!\d|n/a|[a-z/0]+[!?])|//|/\*|%|<-|←).*|(?<=\s)\([a-z][a-z ]+\)\s*$"
)
_FENCE = re.compile(r"```|\"\"\"|'''")
_BULLET = re.compile(r"- ++(?P<quote>['\"]?)(?P<item>.*)(?P=quote)")
_FIRST_CELL = re.compile(r"\s*- - +(\S+)\s*")
_NEXT_CELL = re.compile(r"\s+- +(\S+)\s*")
_INNERMOST = re.compile(r"[\[({]([^][(){}]*)[\])}]")
_TWO_FIELDS = re.compile(r"[^\s,][\s,]+[^\s,]")
_CELL_SIGN = re.compile(r"[\d?._-]|none|null")
_BRACKET = re.compile(r"[][(){}]")
# This may stand between two rows: a comma, a bullet, a name for the row, or Java's `new int[]`.
_BETWEEN_ROWS = re.compile(r"[\s,;-]*+(?:['\"]?[a-z_ ]*+\d*+['\"]?\s*+(?:\[\]|[:=]))?\s*+")


def unwrapped(lines: Sequence[Line]) -> list[Line]:
    """Return the lines with one row to each, as a plain grid has them."""
    bare = [(at, _REMARK.sub("", _FENCE.sub(" ", text))) for at, text in lines]
    return _bracketed(bare) or _without_bullets(_joined(bare))


def _bracketed(lines: Sequence[Line]) -> list[Line]:
    """Take each innermost pair of brackets for a row, on however many lines. There may be none."""
    text = "\n".join(line for _, line in lines)
    lists = [each for each in _INNERMOST.finditer(text) if _TWO_FIELDS.search(each[1])]
    # Other brackets than the rows' own belong to the code, as in `shape=(5, 5)`.
    kinds = Counter(each[0][0] for each in lists if _CELL_SIGN.search(each[1]))
    if max(kinds.values(), default=0) < 2:
        return []
    ((kind, _),) = kinds.most_common(1)
    rows = [each for each in lists if each[0].startswith(kind)]
    ends = list(accumulate(len(line) + 1 for _, line in lines))

    def line_at(offset: int) -> int:
        return lines[bisect_right(ends, offset)][0]

    def around(start: int, end: int) -> Iterator[Line]:
        for piece in re.compile(".+").finditer(text, start, end):
            if words := _BRACKET.sub(" ", piece[0]).strip(" \t,;-"):
                yield line_at(piece.start()), words

    found, done = list(around(0, rows[0].start())), rows[0].start()
    for row in rows:
        if not _BETWEEN_ROWS.fullmatch(text, done, row.start()):
            # Even bare brackets are kept here, as they end one grid and begin another.
            bare = (line_at(done), text[done : row.start()].replace("\n", " "))
            found += list(around(done, row.start())) or [bare]
        # NumPy writes the number 5.0 as "5.".
        cells = re.sub(r"(?<=\d)\.(?!\d)", "", row[1])
        found.append((line_at(row.start()), " ".join(cells.split()).rstrip(",")))
        done = row.end()
    return [*found, *around(done, len(text))]


def _joined(lines: Sequence[Line]) -> list[Line]:
    """Join the cells of each row where YAML lists them one to a line, under `- - `."""
    rows: list[tuple[int, list[str]]] = []
    is_in_row = False
    for at, text in lines:
        cell = _NEXT_CELL.fullmatch(text)
        if is_in_row and cell:
            rows[-1][1].append(cell[1])
        else:
            is_in_row = bool(_FIRST_CELL.fullmatch(text))
            rows.append((at, [text]))

    def row_of(first: str, *others: str) -> str:
        return ",".join([first.split()[-1], *others]) if others else first

    return [(at, row_of(*cells)) for at, cells in rows]


def _without_bullets(lines: Sequence[Line]) -> list[Line]:
    """Drop the dash before each row of a list, unless dashes are this grid's empty cells."""
    found = [_BULLET.fullmatch(text.strip()) for _, text in lines]
    items = " ".join(each["item"] for each in found if each)
    if "-" in items or not re.search(r"\b0|[._,]", items):
        return list(lines)
    paired = zip(lines, found, strict=True)
    return [(at, each["item"] if each else text) for (at, text), each in paired]
