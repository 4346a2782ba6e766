"""Feel is five integers that say how hard a puzzle is to play.

Pelánek ("Difficulty Rating of Sudoku Puzzles: An Overview and Evaluation", 2014) found two sources
of difficulty: how hard each step is, and how few steps are open at a time. So each wave costs its
technique's weight times the live candidates that lead nowhere, which a player has to look past.

Stored files and profiles hold these figures, so their definitions must not change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
    """Says how hard a puzzle is to play."""

    # Effort is the work for each number, so that a large easy board does not pass for a deep one.
    effort: int
    # This many rectangles can be drawn before anything harder than one_fit is needed.
    opening: int
    # This share of the numbers falls by itself, from the last harder wave on.
    coast_percent: int
    # This is the most steps in any hint's argument.
    hint_steps: int
    # Work is what the whole board asks of a player.
    work: int


def feel_of(waves: Sequence[Wave], hint_steps: int) -> Feel:
    """Return the feel of a finished solve."""
    par, placed_before_harder = 0, []
    for wave in waves:
        if wave.technique != "one_fit":
            placed_before_harder.append(par)
        if wave.technique in PLACING:
            par += len(wave.candidates)
    work = work_of(waves)
    if not placed_before_harder:
        return Feel(work // par, par, 100, hint_steps, work)
    coast = 100 * (par - placed_before_harder[-1]) // par
    return Feel(work // par, placed_before_harder[0], coast, hint_steps, work)


def work_of(waves: Sequence[Wave], weights: Mapping[Technique, int] = WEIGHTS) -> int:
    return sum([weights[wave.technique] * (wave.among - len(wave.candidates)) for wave in waves])
