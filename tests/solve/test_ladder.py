from itertools import islice

import pytest
from hypothesis import given, settings

from lotgen import count, grade, read_puzzle
from lotgen.board.candidates import candidates
from lotgen.board.masks import rect_of
from lotgen.board.turns import TURNS, likeness, turned
from lotgen.profile.limits import Limits
from lotgen.solve.feel import effort
from lotgen.solve.ladder import NO_CEILING, run_waves, solve
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import PLACING
from tests.kit import boards, reference
from tests.kit.boards import search


def waves_of(puzzle):
    waves, _ = run_waves(*bare_position(puzzle), NO_CEILING)
    return [
        (wave.technique, wave.depth, {rect_of(mask, puzzle.width) for mask in wave.candidates})
        for wave in waves
    ]


def test_the_worked_example():
    assert waves_of(read_puzzle(boards.WORKED)) == [
        ("one_fit", None, {(1, 1, 2, 2)}),
        ("one_fit", None, {(0, 0, 3, 1)}),
        ("one_fit", None, {(0, 1, 1, 2)}),
    ]


def test_rectangle_division_has_only_its_four_squares():
    puzzle = read_puzzle(boards.CORNERS)
    squares = ((0, 0, 2, 2), (0, 2, 2, 2), (2, 0, 2, 2), (2, 2, 2, 2))
    assert candidates(puzzle) == tuple((square,) for square in squares)
    assert count(puzzle).solutions == (squares,)


@pytest.mark.parametrize(
    ("technique", "text", "at"),
    [
        ("one_fit", boards.WORKED, 0),
        ("only_cover", "4x3:4e6_2d", 0),
        ("shared_cells", "4x3:a6h6a", 0),
        ("only_owner", "4x4:b4a3d4b2b3", 0),
        ("trial", "4x4:a2a4_3e3b4b", 1),
    ],
)
def test_a_technique_must_fire(technique, text, at):
    puzzle = read_puzzle(text)
    assert waves_of(puzzle)[at][0] == technique
    assert waves_of(puzzle) == reference.waves(puzzle.grid())


@pytest.mark.parametrize(
    ("technique", "text", "at"),
    [
        ("one_fit", "4x3:4e6_2d", 0),
        ("only_cover", "4x3:a6h6a", 0),
        ("shared_cells", "4x4:b4a3d4b2b3", 0),
        ("only_owner", "4x4:a2a4_3e3b4b", 1),
    ],
)
def test_a_technique_must_not_fire(technique, text, at):
    """Each board is one where only a harder technique helps."""
    harder = reference.LADDER[reference.LADDER.index(technique) + 1]
    assert waves_of(read_puzzle(text))[at][0] == harder


def test_a_trial_that_completes_the_board_proves_nothing():
    assert waves_of(read_puzzle(boards.AMBIGUOUS)) == []


def test_a_puzzle_that_needs_guessing_has_no_grade():
    puzzle = read_puzzle(boards.NEEDS_GUESSING)
    assert (count(puzzle).status, grade(puzzle)) == ("unique", None)


def test_the_grade_has_the_deepest_trial():
    found = grade(read_puzzle(boards.DEEP_TRIAL))
    assert (found.hardest, found.trial_depth, found.chain) == ("trial", 2, 24)


@settings(max_examples=200)
@given(boards.solvable)
def test_waves_follow_the_definitions(grid):
    assert waves_of(boards.puzzle(grid)) == reference.waves(grid)


@settings(max_examples=200)
@given(boards.solvable)
def test_no_technique_kills_a_rectangle_of_any_solution(grid):
    waves = waves_of(boards.puzzle(grid))
    for solution in islice(reference.tilings(grid), 200):
        for technique, _, rects in waves:
            assert rects <= solution if technique in PLACING else not rects & solution


@given(boards.scrambled())
def test_the_ladder_finishes_only_boards_with_one_solution(grid):
    solved = solve(boards.puzzle(grid))
    assert solved is None or list(reference.tilings(grid)) == [frozenset(solved.solution)]


@given(boards.solvable)
def test_turning_or_mirroring_keeps_the_grade_and_the_effort(grid):
    def measured(puzzle):
        solved = solve(puzzle)
        return likeness(puzzle), solved and (solved.grade, effort(solved.waves))

    assert len({measured(turned(boards.puzzle(grid), turn)) for turn in range(TURNS)}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_deep_trials_on_larger_boards_follow_the_definitions(seed):
    limits = Limits(12, 10, 12, required=("trial",), trial_depth=(1, 3))
    puzzle = search(limits, b"%d" % seed).puzzle
    assert waves_of(puzzle) == reference.waves(puzzle.grid())
