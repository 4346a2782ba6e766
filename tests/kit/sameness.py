"""What a regular player would notice about many boards: symmetry, and parts that come back."""

from itertools import product

from lotgen.board.masks import union
from lotgen.solve.ladder import run_waves
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import Ceiling

# A smaller crux is a pattern that players learn.
LARGE_CRUX = 20


def turns(marks):
    """The eight ways to turn and mirror marks of a row, a column and a value."""
    for down, across, swap in product((1, -1), (1, -1), (False, True)):
        moved = [(row * down, col * across, value) for row, col, value in marks]
        yield sorted((col, row, value) if swap else (row, col, value) for row, col, value in moved)


def centred(puzzle):
    last_row, last_col = puzzle.height - 1, puzzle.width - 1
    return [(2 * clue.row - last_row, 2 * clue.col - last_col, 0) for clue in puzzle.clues]


def is_symmetric(puzzle):
    itself, *others = turns(centred(puzzle))
    return itself in others


def layout(puzzle):
    """Where the numbers stand, however the board is turned."""
    return puzzle.size, tuple(min(turns(centred(puzzle))))


def crux(puzzle):
    """The cells and numbers that are open at the first trial, wherever and however they lie."""
    _, left = run_waves(*bare_position(puzzle), Ceiling("only_owner"))
    values, cells = {clue.cell: clue.area for clue in puzzle.clues}, union(left)
    places = [divmod(spot, puzzle.width) for spot in range(cells.bit_length()) if cells >> spot & 1]
    marks = [(*place, values.get(place, 0)) for place in places]
    return min(
        tuple((row - each[0][0], col - each[0][1], value) for row, col, value in each)
        for each in turns(marks)
    )


def large_cruxes(puzzles):
    return [each for each in map(crux, puzzles) if len(each) >= LARGE_CRUX]


def repeats(items):
    items = list(items)
    return len(items) - len(set(items))
