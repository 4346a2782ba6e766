"""Builds and changes positions. A position is the live candidates, each as a mask of cells.

Every candidate holds exactly one number's cell, so `candidate & numbers` names its owner, and a
number has one candidate exactly when its own cell lies in one.
"""

from lotgen.board.candidates import candidates
from lotgen.board.masks import Cells, Live, cell_mask, rect_mask, union
from lotgen.board.puzzle import Puzzle


def bare_position(puzzle: Puzzle) -> tuple[Live, Cells]:
    """Return all of a puzzle's candidates, and the cells that hold numbers."""
    live = [rect_mask(rect, puzzle.width) for rects in candidates(puzzle) for rect in rects]
    return live, union(cell_mask(clue.cell, puzzle.width) for clue in puzzle.clues)


def lone_cells(masks: list[Cells]) -> Cells:
    """Return the cells that lie in exactly one of the masks."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return once ^ twice


def place(live: Live, covered: Cells) -> Live:
    return [candidate for candidate in live if not candidate & covered]


def kill(live: Live, dead: Live) -> Live:
    gone = set(dead)
    return [candidate for candidate in live if candidate not in gone]
