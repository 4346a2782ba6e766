"""Boards for tests: named ones, and Hypothesis strategies."""

from functools import cache

from hypothesis import strategies as st

from lotgen.board.puzzle import Puzzle
from lotgen.generate.pipeline import choose
from lotgen.profile.limits import Limits
from lotgen.profile.plan import Plan
from tests.kit import reference

WORKED = "3x3:a2a3d4"
CORNERS = "4x4:4b4h4b4"
AMBIGUOUS = "2x2:2b2"
# It has one solution, which the ladder does not reach.
NEEDS_GUESSING = "10x10:h6b12c6c4c6d3g4e6d6a6d4j4g6b3a4a6a4c2d2b4c2a"
DEEP_TRIAL = "9x9:3e5d3a2b6_3c3f5e3e6_2e4f6d3a6_3a2_2a4b4_2_2a2f"
# A hidden square, a tall 6 and a plain 2.
SHAPES = "?:square . . .\n. . . 6:tall\n. 2 . ."


def search(limits, seed, budget=None):
    return choose(Plan(limits), seed, budget)


@st.composite
def planted(draw, most=6, unknowns=False, shapes=False):
    """A grid with at least one solution, and often several."""
    width, height = draw(st.integers(2, most)), draw(st.integers(2, most))
    random = draw(st.randoms(use_true_random=True))
    grid = [[0] * width for _ in range(height)]
    free = {(row, col) for row in range(height) for col in range(width)}
    while free:
        top, left = min(free)
        rects = (
            [(top + row, left + col) for row in range(rows) for col in range(cols)]
            for rows in range(1, 5)
            for cols in range(1, 5)
        )
        fitting = [cells for cells in rects if len(cells) <= 8 and free.issuperset(cells)]
        cells = random.choice(fitting[1:] or fitting)
        row, col = random.choice(cells)
        grid[row][col] = -1 if unknowns and random.randrange(6) == 0 else len(cells)
        if shapes and random.randrange(2):
            rect = top, left, cells[-1][0] - top + 1, cells[-1][1] - left + 1
            grid[row][col] = [random.choice([-1, len(cells)]), reference.shape(rect)]
        free.difference_update(cells)
    return grid


@st.composite
def scrambled(draw):
    """The right sum, but seldom a solution."""
    grid = draw(planted(5, unknowns=True))
    cells = draw(st.permutations([value for row in grid for value in row]))
    return [cells[start : start + len(grid[0])] for start in range(0, len(cells), len(grid[0]))]


@cache
def _searched(seed):
    limits = Limits(6 + seed % 2, 6, 9, required=("trial",), trial_depth=(seed % 3 // 2, 3))
    return search(limits, b"%d" % seed).puzzle.grid()


# Random boards almost never need a trial.
hard = st.integers(0, 10_000).map(_searched)
shaped = planted(unknowns=True, shapes=True)
solvable = st.one_of(planted(), planted(unknowns=True), shaped, hard)


def puzzle(grid):
    return Puzzle.from_grid(grid)


def layout_of(grid):
    """Limits that keep only where a puzzle's numbers stand, and its largest."""
    layout = tuple(tuple(-1 if value else 0 for value in row) for row in grid)
    return Limits(len(grid[0]), len(grid), max(map(max, grid)), layout=layout)
