"""Small twins of the tests on outside data. They use the project's own boards, and always run."""

from random import Random

import pytest

from lotgen import read_puzzle
from lotgen.profile.levels import limits_of
from lotgen.solve.ladder import solve
from tests.bench.effort import correlation
from tests.bench.people import Player
from tests.kit import boards, reference
from tests.kit.command import write


@pytest.mark.parametrize(
    ("text", "solutions", "is_graded"),
    [
        (boards.WORKED, 1, True),
        (boards.DEEP_TRIAL, 1, True),
        (boards.NEEDS_GUESSING, 1, False),
        (boards.AMBIGUOUS, 2, False),
        ("3x3:a2a3d3", 0, False),
    ],
)
def test_counts_and_waves_through_the_command(lotgen, text, solutions, is_graded):
    grid = read_puzzle(text).grid()
    path = write("grid.txt", "\n".join(" ".join(map(str, row)) for row in grid))
    (result,) = lotgen("solve --json", path, code=None).lines()
    assert (result["solutions"], bool(result["grade"])) == (solutions, is_graded)
    if is_graded:
        assert result["grade"]["waves"] == [technique for technique, _, _ in reference.waves(grid)]


def test_effort_follows_what_a_simulated_player_finds_hard():
    rated = []
    for level in range(1, 8):
        limits = limits_of((7, 7), {"level": level, "style": "scattered"})
        puzzle = boards.search(limits, b"seed").puzzle
        rated.append((puzzle, solve(puzzle), Player(puzzle, Random(1)).time()))
    assert correlation(rated) >= 0.85
