"""Turns and mirrors a puzzle, so that a repeat is found in any orientation."""

from lotgen.board.puzzle import Clue, Puzzle, Shape

TURNS = 8
_MIRROR_ROWS, _MIRROR_COLS, _TRANSPOSE = 1, 2, 4
_TRANSPOSED: dict[Shape | None, Shape] = {"square": "square", "tall": "wide", "wide": "tall"}


def turned(puzzle: Puzzle, turn: int) -> Puzzle:
    """Return one of the eight orientations. The last four swap the sides, and tall with wide."""
    width, height = puzzle.width, puzzle.height
    clues = [
        Clue(
            height - 1 - row if turn & _MIRROR_ROWS else row,
            width - 1 - col if turn & _MIRROR_COLS else col,
            area,
            shape,
        )
        for row, col, area, shape in puzzle.clues
    ]
    if turn & _TRANSPOSE:
        width, height = height, width
        clues = [Clue(col, row, area, _TRANSPOSED.get(shape)) for row, col, area, shape in clues]
    return Puzzle(width, height, tuple(sorted(clues)))


def likeness(puzzle: Puzzle) -> str:
    """Return a text that two puzzles share exactly when one is the other turned or mirrored."""
    return min(str(turned(puzzle, turn).grid()) for turn in range(TURNS))
