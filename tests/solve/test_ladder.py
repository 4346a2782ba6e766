from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lotgen import count, grade, read_puzzle
from lotgen.board.candidates import candidates
from lotgen.board.masks import rect_of
from lotgen.board.turns import TURNS, likeness, turned
from lotgen.solve.feel import Feel, feel_of
from lotgen.solve.ladder import NO_CEILING, run_waves, solve
from lotgen.solve.position import bare_position
from lotgen.solve.techniques import PLACING, Ceiling
from tests.kit import boards, reference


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


def test_forced_rectangles_that_overlap_are_no_solution():
    assert solve(boards.puzzle([[2, 0, 2], [0, 3, 0]])) is None


def test_the_coast_begins_at_the_last_harder_wave():
    solved = solve(read_puzzle("5x5:c5c5d6b3g6a"))
    assert feel_of(solved.waves, 1) == Feel(23, opening=2, coast_percent=40, hint_steps=1, work=119)


def test_no_trial_goes_deeper_than_the_ceiling():
    position = bare_position(read_puzzle(boards.DEEP_TRIAL))
    left = [run_waves(*position, Ceiling("trial", depth))[1] for depth in (1, 2)]
    assert list(map(bool, left)) == [True, False]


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


def test_the_ladder_finishes_only_boards_with_one_solution():
    met = Counter()

    @settings(max_examples=200)
    @given(st.one_of(boards.scrambled(), boards.planted(5)))
    def check(grid):
        solved, solutions = solve(boards.puzzle(grid)), list(islice(reference.tilings(grid), 2))
        assert solved is None or solutions == [frozenset(solved.solution)]
        met[len(solutions), solved is not None] += 1

    check()
    assert min(met[0, False], met[1, True], met[2, False]) >= 10


@given(boards.solvable)
def test_turning_or_mirroring_keeps_the_grade_and_the_effort(grid):
    def measured(puzzle):
        solved = solve(puzzle)
        return likeness(puzzle), solved and (solved.grade, feel_of(solved.waves, 0).effort)

    assert len({measured(turned(boards.puzzle(grid), turn)) for turn in range(TURNS)}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "12x10:e6b2a4a6b2c4a3b8d5e6f6a4f3_6q8c6d4d4b6d2a6f6c4b4d5f",
        "12x10:c5f5b4_4b6a2k2b4e6c6c6a4d4c5c12d5i6b2_2f4d2d5c3a3b2b4d3a2_2",
        "12x10:b8f6_4f6g6e2a6b6c5a2d2e3b2d9c2e6h8f6c6i3c3a4_4a4c3a4c",
        "12x10:a2_4b2_3b2h6c4b6f4a3a4g6b6d6g6a3_3d2a2f4_6a4m8e3b3d6a6f6b",
    ],
)
def test_deep_trials_on_larger_boards_follow_the_definitions(text):
    puzzle = read_puzzle(text)
    assert solve(puzzle).grade.trial_depth >= 1
    assert waves_of(puzzle) == reference.waves(puzzle.grid())
