"""Effort: one integer for how hard a puzzle feels. It never chooses a puzzle and is never signed.

Pelánek ("Difficulty Rating of Sudoku Puzzles: An Overview and Evaluation", 2014) found two sources
of difficulty: how hard each step is, and how few steps are open at a time. So each wave costs its
technique's weight times the live candidates that lead nowhere, which the player looks past.
"""

from collections.abc import Mapping

from lotgen.board.puzzle import Puzzle
from lotgen.grading.ladder import Solve, after
from lotgen.grading.position import opening
from lotgen.grading.techniques import Technique

# A number that fits one way is nearly free: players see it without looking at anything else.
WEIGHTS: Mapping[Technique, int] = {
    "one_fit": 1,
    "only_cover": 10,
    "shared_cells": 20,
    "only_owner": 20,
    "trial": 40,
}


def effort(puzzle: Puzzle, solved: Solve, weights: Mapping[Technique, int] = WEIGHTS) -> int:
    """For each number, so that a large easy board does not pass for a hard one."""
    live, _ = opening(puzzle)
    cost = 0
    for wave in solved.waves:
        cost += weights[wave.technique] * (len(live) - len(wave.candidates))
        live = after(wave, live)
    return cost // len(puzzle.clues)
