"""Feel: four integers for how hard a puzzle is to play. They choose puzzles, so they never change.

Pelánek ("Difficulty Rating of Sudoku Puzzles: An Overview and Evaluation", 2014) found two sources
of difficulty: how hard each step is, and how few steps are open at a time. So in effort each wave
costs its technique's weight times the live candidates that lead nowhere, which a player looks past.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lotgen.base.records import Whole
from lotgen.solve.techniques import PLACING, Technique, Wave

# A number that fits one way is nearly free: players see it without looking at anything else.
WEIGHTS: Mapping[Technique, int] = {
    "one_fit": 1,
    "only_cover": 10,
    "shared_cells": 20,
    "only_owner": 20,
    "trial": 40,
}


@dataclass(frozen=True)
class Feel:
    """How hard the puzzle is to play."""

    effort: Whole
    # Rectangles that can be drawn before anything harder than one_fit is needed.
    opening: Whole
    # The share of numbers that fall by themselves, from the last harder wave on.
    coast_percent: Whole
    # The most steps in any hint's argument.
    hint_steps: Whole


def feel_of(waves: Sequence[Wave], hint_steps: int) -> Feel:
    """Of a finished solve."""
    placed, before_harder = 0, []
    for wave in waves:
        if wave.technique != "one_fit":
            before_harder.append(placed)
        if wave.technique in PLACING:
            placed += len(wave.candidates)
    if not before_harder:
        return Feel(effort(waves), placed, 100, hint_steps)
    coast = 100 * (placed - before_harder[-1]) // placed
    return Feel(effort(waves), before_harder[0], coast, hint_steps)


def effort(waves: Sequence[Wave], weights: Mapping[Technique, int] = WEIGHTS) -> int:
    """For each number, so that a large easy board does not pass for a hard one."""
    cost = sum([weights[wave.technique] * (wave.among - len(wave.candidates)) for wave in waves])
    return cost // sum([len(wave.candidates) for wave in waves if wave.technique in PLACING])
