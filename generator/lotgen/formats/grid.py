"""Plain grids, CSV and TSV, and the Janko and PencilBox forms that are built on them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product, takewhile

from lotgen.base.text import quoted
from lotgen.board.puzzle import EMPTY, Puzzle
from lotgen.errors import InputError
from lotgen.formats import misreads
from lotgen.formats.bounds import check_size
from lotgen.formats.misreads import adds_up, total_of
from lotgen.formats.pzprv3 import check_genre
from lotgen.formats.table import Line, Row, before_answer, check_length, find_table

Rows = list[tuple[int | None, ...]]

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
    """The plain reading, unless its numbers do not fit and those of another reading do."""
    lines = before_answer(lines)
    check_length(lines)
    try:
        puzzle = _as_written(lines)
    except InputError as error:
        if other := _respelt(lines):
            return other
        misreads.check_not_a_list([text for _, text in lines])
        raise error from None
    return puzzle if adds_up(puzzle.grid()) else _respelt(lines) or puzzle


def _respelt(lines: Sequence[Line]) -> Puzzle | None:
    for respell in (_letters_as_numbers, _minus_one_as_empty):
        changed = [(at, respell(text)) for at, text in lines]
        with suppress(InputError):
            if changed != lines and adds_up((puzzle := _as_written(changed)).grid()):
                return puzzle
    return None


def _letters_as_numbers(text: str) -> str:
    """A is 10, B is 11 and so on; x stays an empty cell. A line of mostly letters is a title."""
    cells = re.sub(r"[\s,;|]", "", text)
    if 2 * len(re.findall("[a-wyz]", cells)) > len(cells):
        return text
    spaced = " ".join(cells) if cells == text.strip() else text
    return re.sub(r"(?<![^\s,;|\"'\[])[a-wyz]\b", lambda found: str(int(found[0], 36)), spaced)


def _minus_one_as_empty(text: str) -> str:
    return re.sub(r"(?<![\w.])-1\b", "0", text)


def _as_written(lines: Sequence[Line]) -> Puzzle:
    table = find_table(lines)
    if len(table.rows) < 2:
        raise InputError("no puzzle was recognised: a grid needs two rows or more")
    size, rows = table.size, table.rows
    if len(size) < 2 and (sides := _size_row(rows)):
        size, rows = sides, rows[1:]
    # One number alone may be a title. Sources disagree on the order of two, so the body decides.
    if not (sized := sorted(size) == sorted((len(rows[0].cells), len(rows)))):
        misreads.check_not_apart(rows)
    cells = _squared(rows)
    cells = _without_margins(cells if sized else _without_labels(cells), table.titled and not size)
    width, height = len(cells[0]), len(cells)
    check_size(width, height)
    if table.doubtful and (total := total_of(cells)) not in (None, width * height):
        line, text = table.doubtful
        raise InputError(
            f"line {line}: {quoted(text)} may be a title or a spoilt row, as without it the "
            f"numbers sum to {total} on {width * height} cells"
        )
    if len(size) != 2 and (doubt := misreads.doubt(cells)):
        raise InputError(f"{doubt}. If it is one board, write {width}x{height} on a line above it")
    if len(size) == 2 and sorted(size) != sorted((width, height)):
        raise InputError(
            f"the size line gives {size[0]} and {size[1]}, but the grid is {width}x{height}"
        )
    return Puzzle.from_grid([[value or EMPTY for value in row] for row in cells])


def _size_row(rows: Sequence[Row]) -> tuple[int, ...]:
    """The first row's two numbers, if they give the size. A row of the board can look the same."""
    first, *rest = [row.cells for row in rows]
    sides = tuple(side for side in first[:2] if isinstance(side, int) and side > 0)
    if len(sides) < 2 or any(each is not None for each in first[2:]):
        return ()
    if len(first) == 2 and len(widths := {len(row) for row in rest}) == 1 and widths != {2}:
        return sides
    if total_of(rest) == sides[0] * sides[1] and len(rest) in sides:
        return sides
    if sorted(sides) == sorted((len(first), len(rest))) and not adds_up([first, *rest]):
        raise InputError("the first line may be the size or a row: write the size as WIDTHxHEIGHT")
    return ()


def _squared(rows: Sequence[Row]) -> Rows:
    """Equal rows. Short ones are padded only if the numbers' sum bears that out."""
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


def _without_labels(cells: Rows) -> Rows:
    """Drop a first row or column that only counts the others."""

    def counts(values: Sequence[int | None]) -> bool:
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


def _margin(lines: Sequence[Sequence[int | None]]) -> int:
    return len(list(takewhile(lambda line: all(value is None for value in line), lines)))


def _cuts(cells: Rows, total: int | None) -> list[tuple[slice, slice]]:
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


def _without_margins(cells: Rows, titled: bool) -> Rows:
    """A spreadsheet's empty edge may be board or margin. Only the numbers' sum can tell."""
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


def write(puzzle: Puzzle) -> str:
    rows = _written(puzzle, ".")
    pad = max(len(cell) for row in rows for cell in row)
    return _size_line(puzzle) + "\n".join(" ".join(cell.rjust(pad) for cell in row) for row in rows)


def write_csv(puzzle: Puzzle) -> str:
    # Empty fields look best in a spreadsheet, but only a right sum tells them from margin.
    whole = adds_up(puzzle.grid())
    rows = _written(puzzle, "" if whole else "0")
    return _size_line(puzzle) + "\n".join(",".join(row) for row in rows)


def _written(puzzle: Puzzle, empty: str) -> list[list[str]]:
    if min(puzzle.width, puzzle.height) < 2:
        raise InputError("a grid cannot hold a board with a single row or column")
    rows = [[empty] * puzzle.width for _ in range(puzzle.height)]
    for clue in puzzle.clues:
        rows[clue.row][clue.col] = clue.spelling
    return rows


def _size_line(puzzle: Puzzle) -> str:
    """Only where the first row could be taken for one, or the sum would cast doubt on the form."""
    first = puzzle.grid()[0]
    like_a_size = puzzle.height - 1 in first[:2] and all(first[:2]) and not any(first[2:])
    return f"{puzzle.size}\n" if like_a_size or misreads.doubt(puzzle.grid()) else ""
