"""Plain grids, CSV and TSV, and the Janko and PencilBox forms that are built on them."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, product, takewhile

from lotgen.board.puzzle import EMPTY, UNKNOWN, Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import check_size
from lotgen.formats.pzprv3 import check_genre
from lotgen.formats.table import Line, Row, Table, find_table

Cells = list[tuple[int | None, ...]]

_PROBLEM = re.compile(r"\s*\[?problem\]?\s*")
_SECTION = re.compile(r"\s*\[?[a-z]{2,}\]?\s*")


def is_janko(lines: Sequence[Line]) -> bool:
    return any(_PROBLEM.fullmatch(text) for _, text in lines)


def read_janko(lines: Sequence[Line]) -> Puzzle:
    starts = [index for index, (_, text) in enumerate(lines) if _PROBLEM.fullmatch(text)]
    if len(starts) > 1:
        raise InputError(f"there are {len(starts)} problem sections: keep one grid to a file")
    for _, text in lines[: starts[0]]:
        if genre := re.match(r"\s*puzzle\s+([a-z]+)", text):
            check_genre(genre[1])
    return read(
        list(takewhile(lambda line: not _SECTION.fullmatch(line[1]), lines[starts[0] + 1 :]))
    )


def read(lines: Sequence[Line]) -> Puzzle:
    table = find_table(lines)
    if not table.rows:
        raise InputError("no puzzle was recognised: the grid has no rows")
    size = sorted(side for sides in table.above for side in sides)
    cells = _squared(table)
    if len(cells[0]) == 2 and not size:
        cells = _without_size_row(cells)
    cells = _without_margins(_without_labels(cells), table.titled or bool(size))
    width, height = len(cells[0]), len(cells)
    check_size(width, height)
    if not size:
        _check_single(table)
    # Sources disagree on which side comes first, so the body decides. One number may be a title.
    elif len(size) == 2 and size != sorted((width, height)):
        raise InputError(
            f"the size line gives {size[0]} and {size[1]}, but the grid is {width}x{height}"
        )
    return Puzzle.from_grid([[value or EMPTY for value in row] for row in cells])


def _total(cells: Cells) -> int | None:
    """The sum of the numbers. None with a `?`, when it says nothing about the size."""
    values = [value for row in cells for value in row if value]
    return None if UNKNOWN in values else sum(values)


def _adds_up(cells: Cells) -> bool:
    return bool(cells) and _total(cells) == sum(map(len, cells))


def _squared(table: Table) -> Cells:
    """Equal rows. Editors strip the separators that end a line, so short rows may be padded."""
    cells = [row.cells for row in table.rows]
    first, width = table.rows[0], max(map(len, cells))
    odd = next((row for row in table.rows if len(row.cells) != len(first.cells)), None)
    if odd is None:
        return cells
    padded = [row + (None,) * (width - len(row)) for row in cells]
    total = _total(cells)
    if any(None in row for row in cells) and total and any(_cuts(padded, total)):
        return padded
    raise InputError(
        f"line {odd.line} has {len(odd.cells)} cells, but line {first.line} has {len(first.cells)}"
    )


def _without_size_row(cells: Cells) -> Cells:
    """On a board two cells wide, a size line looks like a row."""
    if cells[0] not in ((2, len(cells) - 1), (len(cells) - 1, 2)) or _adds_up(cells):
        return cells
    if _adds_up(cells[1:]):
        return cells[1:]
    raise InputError("the first line may be the size or a row: write the size as WIDTHxHEIGHT")


def _without_labels(cells: Cells) -> Cells:
    """Drop a first row or column that only counts the others."""

    def counts(values: Sequence[int | None]) -> bool:
        return any(list(values) == list(range(one, one + len(values))) for one in (0, 1))

    if not _adds_up(cells):
        side = [row[1:] for row in cells]
        for rest, labels in (
            (side[1:], (side[0], [row[0] for row in cells[1:]])),
            (cells[1:], (cells[0],)),
            (side, ([row[0] for row in cells],)),
        ):
            if all(map(counts, labels)) and _adds_up(rest):
                return rest
    return cells


def _margin(lines: Sequence[Sequence[int | None]]) -> int:
    return len(list(takewhile(lambda line: all(value is None for value in line), lines)))


def _cuts(cells: Cells, total: int | None) -> list[tuple[slice, slice]]:
    """Up to two ways to cut off empty margins and leave `total` cells. None cuts them all off."""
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
    """A spreadsheet's empty edge may be board or margin. Only the numbers' sum can tell."""
    total = _total(cells)
    if any(EMPTY in row for row in cells):
        cuts = _cuts(cells, None)
    elif total is None and titled and _margin(cells):
        raise InputError(
            "the empty row under the title may be part of the board: put 0 in its empty cells"
        )
    elif not total or _adds_up(cells):
        return cells
    else:
        cuts = _cuts(cells, total)
    if len(cuts) > 1:
        raise InputError(
            "the numbers' sum shows that some empty rows or columns at the edge are not part of "
            "the board, but not which: delete those, or put 0 in the board's empty cells"
        )
    return [row[cuts[0][1]] for row in cells[cuts[0][0]]] if cuts else cells


def _check_single(table: Table) -> None:
    """Two whole grids with an empty line between them would also read as one tall board."""
    blocks: list[list[Row]] = [[table.rows[0]]]
    blank = set(table.blank_lines)
    for above, row in pairwise(table.rows):
        if row.line - above.line > 1 and blank.intersection(range(above.line, row.line)):
            blocks.append([])
        blocks[-1].append(row)
    if len(blocks) > 1 and all(
        len(block) > 1 and _adds_up([row.cells for row in block]) for block in blocks
    ):
        raise InputError(
            f"this may be {len(blocks)} grids or one: keep one grid to a file, with no "
            "empty line in it"
        )


def write(puzzle: Puzzle) -> str:
    rows = _written(puzzle, ".")
    pad = max(len(cell) for row in rows for cell in row)
    return _size_line(puzzle) + "\n".join(" ".join(cell.rjust(pad) for cell in row) for row in rows)


def write_csv(puzzle: Puzzle) -> str:
    # Empty fields look best in a spreadsheet, but only a right sum tells them from margin.
    whole = _total([tuple(row) for row in puzzle.grid()]) == puzzle.width * puzzle.height
    rows = _written(puzzle, "" if whole else "0")
    return _size_line(puzzle) + "\n".join(",".join(row) for row in rows)


def _written(puzzle: Puzzle, empty: str) -> list[list[str]]:
    if min(puzzle.width, puzzle.height) < 2:
        raise InputError("a grid cannot hold a board with a single row or column")
    symbols = {EMPTY: empty, UNKNOWN: "?"}
    return [[symbols.get(value, str(value)) for value in row] for row in puzzle.grid()]


def _size_line(puzzle: Puzzle) -> str:
    """Only where the first row could be taken for one."""
    sizes = [2, puzzle.height - 1], [puzzle.height - 1, 2]
    return f"{puzzle.size}\n" if puzzle.grid()[0] in sizes else ""
