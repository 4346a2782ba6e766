"""Writes a puzzle as text. Each form refuses what it cannot hold."""

from collections.abc import Callable

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.formats import puzzlink, pzprv3, tatham
from lotgen.formats.cells import adds_up, doubt


def _write_grid(puzzle: Puzzle) -> str:
    rows = _written(puzzle, ".")
    pad = max(len(cell) for row in rows for cell in row)
    return _size_line(puzzle) + "\n".join(" ".join(cell.rjust(pad) for cell in row) for row in rows)


def _write_csv(puzzle: Puzzle) -> str:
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
    """Give the size if the first row could be taken for it, or if the grid would be doubted."""
    first = puzzle.grid()[0]
    like_a_size = puzzle.height - 1 in first[:2] and all(first[:2]) and not any(first[2:])
    return f"{puzzle.size}\n" if like_a_size or doubt(puzzle.grid()) else ""


WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "puzzlink": puzzlink.write,
    "tatham": tatham.write,
    "pzprv3": pzprv3.write,
    "grid": _write_grid,
    "csv": _write_csv,
}
ONE_LINE = ("puzzlink", "tatham")
