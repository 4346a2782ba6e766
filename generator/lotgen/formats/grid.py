"""Reads plain grids, CSV and TSV, on which Janko's and PencilBox's text is built."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, pairwise, product, takewhile
from typing import Any

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import MAX_READ_SIDE, check_size
from lotgen.formats.cells import CLUE_LIST, Cells, adds_up, doubt, is_clue_list, total_of
from lotgen.formats.pasted import unwrapped
from lotgen.formats.pzprv3 import check_genre
from lotgen.formats.table import Line, Row, find_table

JANKO_PROBLEM = re.compile(r"\s*\[?problem\]?\s*")
_JANKO_SECTION = re.compile(r"\s*\[?[a-z]{2,}\]?\s*")
_ANSWER = re.compile(r"\W*(solution|answer|moves|end)\W*")
_MINUS_ONE = re.compile(r"(?<![\w.])-1\b")
# This is a row without spaces: a word that is neither a size nor all letters.
_UNSPACED = re.compile(r"(?<![^\s,;|])(?!\d+x\d+\b|[a-wyz]+\b(?![.?*-]))[^\s,;|]{2,}")
# These leave room for margins, titles and an answer around the largest board.
_MOST_CHARACTERS, _LONGEST_LINE = 400_000, 5_000


def read_janko(lines: Sequence[Line]) -> Puzzle:
    start, *others = [at for at, (_, text) in enumerate(lines) if JANKO_PROBLEM.fullmatch(text)]
    if others:
        raise InputError(f"there are {len(others) + 1} problem sections: keep one grid to a file")
    for _, text in lines[:start]:
        if genre := re.match(r"\s*puzzle\s+([a-z]+)", text):
            check_genre(genre[1])
    return read(
        list(takewhile(lambda line: not _JANKO_SECTION.fullmatch(line[1]), lines[start + 1 :]))
    )


def read(lines: Sequence[Line]) -> Puzzle:
    """Read a grid. Letters stand for numbers, and -1 for empty, only if the sum bears that out."""
    pasted = _before_answer(lines)
    _check_length(sum(len(text) + 1 for _, text in pasted), _MOST_CHARACTERS)
    lines = _before_answer(unwrapped(pasted))
    _check_length(max((len(text) for _, text in lines), default=0), _LONGEST_LINE)
    respelt = _respelt(lines)
    if respelt != lines:
        for spelling in (lines, respelt):
            with suppress(InputError):
                puzzle = _as_written(spelling)
                if adds_up(puzzle.grid()):
                    return puzzle
    try:
        return _as_written(lines)
    except InputError:
        if _is_clue_list([text for _, text in pasted]):
            raise InputError(CLUE_LIST) from None
        raise


def _before_answer(lines: Sequence[Line]) -> list[Line]:
    return [*lines[:1], *takewhile(lambda line: not _ANSWER.fullmatch(line[1]), lines[1:])]


def _check_length(characters: int, limit: int) -> None:
    if characters > limit:
        raise InputError(
            f"this is too large for a grid; the limit is {MAX_READ_SIDE}x{MAX_READ_SIDE}"
        )


def _is_clue_list(lines: Sequence[str]) -> bool:
    """Check text that is no grid for triples of numbers, one to a line or a board to a line."""
    if any(re.fullmatch(r"\W*+(\d++,\d++,\d++[^\w,]*+){2,}", line) for line in lines):
        return True
    numbers = [re.findall(r"\d{1,9}", line) for line in lines]
    triples = [[int(each) for each in found] for found in numbers if len(found) == 3]
    has_gaps = any(re.search(r"(?<!\S)[-._](?!\S)|\.\.|,,|;;|\t\t|\?", line) for line in lines)
    return not has_gaps and sum(len(found) > 3 for found in numbers) <= 1 and is_clue_list(triples)


def _respelt(lines: Sequence[Line]) -> list[Line]:
    """Spell -1 as 0, A as 10, B as 11 and so on. Rows with no spaces in them are spaced out."""
    texts = [_MINUS_ONE.sub("0", text) for _, text in lines]
    if sum(bool(_UNSPACED.fullmatch(text.strip())) for text in texts) >= 2:
        texts = [_UNSPACED.sub(lambda word: " ".join(word[0]), text) for text in texts]
    return [(at, _letters_as_numbers(text)) for (at, _), text in zip(lines, texts, strict=True)]


def _letters_as_numbers(text: str) -> str:
    """Spell a row's letters as numbers. An x is an empty cell, and a line of letters a title."""
    cells = re.sub(r"[\s,;|]", "", text)
    if 2 * len(re.findall("[a-wyz]", cells)) > len(cells):
        return text
    return re.sub(r"(?<![^\s,;|\"'\[])[a-wyz]\b", lambda found: str(int(found[0], 36)), text)


def _as_written(lines: Sequence[Line]) -> Puzzle:
    """Find the board in a table, without its size line, labels and margins."""
    table = find_table(lines)
    if len(table.rows) < 2:
        raise InputError("no puzzle was recognised: a grid needs two rows or more")
    size, rows = table.size, table.rows
    sides = _size_row(rows) if len(size) < 2 else []
    if sides:
        size, rows = sides, rows[1:]
    # One number alone may be a title. Sources disagree on the order of two, so the body decides.
    sized = sorted(size) == sorted((len(rows[0].cells), len(rows)))
    if not sized:
        _check_not_apart(rows)
    cells = _squared(rows)
    cells = _without_margins(cells if sized else _without_labels(cells), table.titled and not size)
    width, height = len(cells[0]), len(cells)
    check_size(width, height)
    total = total_of(cells)
    if table.doubtful and total not in (None, width * height):
        line, text = table.doubtful
        raise InputError(
            f"line {line}: {quoted(text)} may be a title or a spoilt row, as without it the "
            f"numbers sum to {total} on {width * height} cells"
        )
    cause = doubt(cells)
    if cause and len(size) != 2:
        raise InputError(f"{cause}. If it is one board, write {width}x{height} on a line above it")
    if len(size) == 2 and sorted(size) != sorted((width, height)):
        raise InputError(
            f"the size line gives {size[0]} and {size[1]}, but the grid is {width}x{height}"
        )
    return Puzzle.from_grid([[value or EMPTY for value in row] for row in cells])


def _check_not_apart(rows: Sequence[Row]) -> None:
    """Refuse grids with a gap between them, which would otherwise be read as one tall board."""
    blocks = [[rows[0].cells]]
    for above, row in pairwise(rows):
        if row.line - above.line > 1:
            blocks.append([])
        blocks[-1].append(row.cells)
    if len(blocks) < 2 or min(map(len, blocks)) < 2:
        return
    whole = [row.cells for row in rows]
    if total_of(whole) is None:
        several = any(adds_up(block) or len(block) == len(block[0]) for block in blocks)
    else:
        several = not adds_up(whole) or all(map(adds_up, blocks))
    if several:
        raise InputError(
            f"this may be {len(blocks)} grids or one: keep one grid to a file, with no "
            "empty line in it"
        )


def _size_row(rows: Sequence[Row]) -> list[int]:
    """Return the first row's two numbers if they give the size, and are no row of the board."""
    first, *rest = [row.cells for row in rows]
    sides = [side for side in first[:2] if isinstance(side, int) and side > 0]
    if len(sides) < 2 or any(each is not None for each in first[2:]):
        return []
    widths = {len(row) for row in rest}
    if len(first) == 2 and len(widths) == 1 and widths != {2}:
        return sides
    if total_of(rest) == sides[0] * sides[1] and len(rest) in sides:
        return sides
    if sorted(sides) == sorted((len(first), len(rest))) and not adds_up([first, *rest]):
        raise InputError("the first line may be the size or a row: write the size as WIDTHxHEIGHT")
    return []


def _squared(rows: Sequence[Row]) -> Cells:
    """Return rows of equal length. Short ones are padded only if the sum bears that out."""
    cells = [row.cells for row in rows]
    odd = next((row for row in rows if len(row.cells) != len(cells[0])), None)
    if odd is None:
        return cells
    width = max(map(len, cells))
    padded = [row + (None,) * (width - len(row)) for row in cells]
    total = total_of(cells)
    if any(None in row for row in cells) and total and _cuts(padded, total):
        return padded
    raise InputError(
        f"line {odd.line} has {len(odd.cells)} cells, but line {rows[0].line} has {len(cells[0])}"
    )


def _without_labels(cells: Cells) -> Cells:
    """Drop a first row or column that only counts the others."""

    def counts(values: Sequence[Any]) -> bool:
        return any(list(values) == list(range(one, one + len(values))) for one in (0, 1))

    if not adds_up(cells):
        side = [row[1:] for row in cells]
        for rest, labels in (
            (side[1:], (side[0], [row[0] for row in cells[1:]])),
            (cells[1:], (cells[0],)),
            (side, ([row[0] for row in cells],)),
        ):
            # A long count is no row of a board, even if a slip or a ? keeps the sum from saying so.
            if all(map(counts, labels)) and (adds_up(rest) or min(map(len, labels)) > 3):
                return rest
    return cells


def _margin(lines: Cells) -> int:
    """Count the blank rows, or columns, that these begin with."""
    return len(list(takewhile(lambda line: all(value is None for value in line), lines)))


def _cuts(cells: Cells, total: int | None) -> list[tuple[slice, slice]]:
    """Find up to two ways to cut off margins and leave `total` cells, or to cut them all off."""
    height, width = len(cells), len(cells[0])
    columns = list(zip(*cells, strict=True))
    top, bottom, left, right = map(_margin, (cells, cells[::-1], columns, columns[::-1]))
    if total is None:
        return [(slice(top, height - bottom), slice(left, width - right))]
    cuts = (
        (slice(row, row + rows), slice(col, col + total // rows))
        for rows in range(height - top - bottom, height + 1)
        if rows > 0 and total % rows == 0
        for row, col in product(
            range(max(0, height - bottom - rows), min(top, height - rows) + 1),
            range(max(0, width - right - total // rows), min(left, width - total // rows) + 1),
        )
    )
    return list(islice(cuts, 2))


def _without_margins(cells: Cells, titled: bool) -> Cells:
    """Cut off a spreadsheet's empty edges where the numbers' sum shows that they are margin."""
    total = total_of(cells)
    if any(EMPTY in row for row in cells):
        cuts = _cuts(cells, None)
    elif total is None and titled and _margin(cells):
        raise InputError(
            "the empty row under the title may be part of the board: put 0 in its empty cells"
        )
    elif not total or adds_up(cells):
        return cells
    else:
        cuts = _cuts(cells, total)
        if cuts and len(cells) == len(cells[0]) == len(cells) ** 2 - total:
            raise InputError(
                f"the numbers sum to {total} on {len(cells) ** 2} cells: either one is "
                "missing, or an empty row or column at the edge is not part of the board"
            )
    if len(cuts) > 1:
        raise InputError(
            "the numbers' sum shows that some empty rows or columns at the edge are not part of "
            "the board, but not which: delete those, or put 0 in the board's empty cells"
        )
    return [row[cuts[0][1]] for row in cells[cuts[0][0]]] if cuts else cells
