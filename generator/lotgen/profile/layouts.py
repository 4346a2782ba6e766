"""Finds the reason why a layout cannot work, before any search."""

from lotgen.base.text import counted
from lotgen.board.candidates import candidates
from lotgen.board.masks import cell_of, rect_mask, union
from lotgen.board.puzzle import Puzzle
from lotgen.board.symmetry import has_symmetry, image
from lotgen.errors import InputError
from lotgen.profile.clash import Contradiction, barring, clash, widest
from lotgen.profile.limits import Limits

_TOO_FEW, _TOO_MANY = "the {} has too few numbers for {}", "the {} has too many numbers for {}"


def in_layout(limits: Limits) -> Contradiction | None:
    if limits.layout is None:
        return None
    board = Puzzle.from_grid(limits.layout)
    return _beside(limits, board) or _in_count(limits, board) or _in_reach(limits, board)


def _beside(limits: Limits, board: Puzzle) -> Contradiction | None:
    """Check the layout against the other keys that say where the numbers stand."""
    if (board.width, board.height) != (limits.width, limits.height):
        return clash(limits, f"the {{}} is {board.size}, which clashes with {{}}", "layout", "size")
    if limits.style == "crafted":
        return clash(
            limits, "the {} leaves {} nothing to draw: give one of them", "layout", "style"
        )
    cells, size = [clue.cell for clue in board.clues], (board.width, board.height)
    if not any(has_symmetry(cells, each, *size) for each in limits.symmetries):
        partners = {cell: image(cell, limits.symmetries[0], *size) for cell in cells}
        cell = next(cell for cell in cells if partners[cell] not in partners)
        cause = f"the {{}} clashes with {{}}: {cell} has a number, but {partners[cell]} has none"
        return clash(limits, cause, "layout", "symmetry")
    return None


def _in_count(limits: Limits, board: Puzzle) -> Contradiction | None:
    for area, clue in {clue.area: clue for clue in board.clues if clue.area}.items():
        if key := barring(limits, area):
            return clash(limits, f"the {{}} has {clue}, which {{}} rules out", "layout", key)
    areas, hidden = limits.areas(), len(board.clues) - len(board.areas)
    least, most = (sum(board.areas) + hidden * area for area in (areas[0], areas[-1]))
    count = counted(len(board.clues), "number")
    if most < limits.cells:
        cause = f"{_TOO_FEW}: its {count} can cover {most} of {limits.cells} cells"
        return clash(limits, cause, "layout", widest(limits))
    if least > limits.cells:
        cause = f"{_TOO_MANY}: its {count} need {least} cells of {limits.cells}"
        return clash(limits, cause, "layout", "min_area")
    absent = set(limits.include or ()).difference(board.areas)
    if len(absent) > hidden:
        return clash(
            limits, f"the {{}} has no ? left for the {max(absent)} of {{}}", "layout", "include"
        )
    return None


def _in_reach(limits: Limits, board: Puzzle) -> Contradiction | None:
    try:
        listed = candidates(board)
    except InputError:
        return None  # There are too many candidates to list, so the search is left to judge.
    permitted = [[rect for rect in own if limits.permits(rect.area)] for own in listed]
    for clue, own in zip(board.clues, permitted, strict=True):
        if not own:
            cause = f"in the {{}}, {clue} has no room for " + (
                "its area" if clue.area else "any area from {} to {}"
            )
            return clash(limits, cause, "layout", "min_area", widest(limits))
    reached = union(rect_mask(rect, board.width) for own in permitted for rect in own)
    if lost := ((1 << limits.cells) - 1) ^ reached:
        cause = f"in the {{}}, no number can reach {cell_of(lost, board.width)} with {{}}"
        return clash(limits, cause, "layout", widest(limits))
    most = sum(max(rect.area for rect in own) for own in permitted)
    if most < limits.cells:
        cause = f"{_TOO_FEW}: where they stand, they can cover {most} of {limits.cells} cells"
        return clash(limits, cause, "layout", widest(limits))
    return None
