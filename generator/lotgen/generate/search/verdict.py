"""A verdict says how far a sketch is from its limits, as a stage and a distance within that stage.

A better stage beats any distance in a worse one.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from lotgen.board.masks import Cells
from lotgen.profile.limits import Limits
from lotgen.profile.misses import Miss


class Stage(IntEnum):
    # The board needs the right ideas, and only amounts are off.
    GRADED = 0
    # It does not need some technique that it should.
    LACKING = 1
    # It needs no trial, or too shallow a one.
    SHALLOW = 2
    # The allowed techniques do not finish it.
    STUCK = 3
    # It has a second solution, or needs a trial where none is allowed.
    TANGLED = 4
    WRONG_MIX = 5


Score = tuple[Stage, int]
ANY_SCORE: Score = Stage.WRONG_MIX, 10**9

# One unit of each miss adds this much to the distance. Any other adds 1. They are measured against
# DOUBLING: a wrong idea is as far off as twice the work, and so are eight waves, or a sixth of the
# board in the coast. A way in is seldom found again once lost, so it outweighs the climb's slack.
WEIGHTS = {
    "techniques.required": 33,
    "techniques.allowed": 33,
    "trial_depth": 33,
    "opening_at_least": 23,
    "chain": 4,
    "max_hint_steps": 2,
    "max_coast_percent": 2,
    "max_opening_percent": 2,
}
# Effort and work add this much for being off by a factor of two, so one unit is about 2% of them.
DOUBLING = 32


class Verdict(NamedTuple):
    score: Score
    misses: list[Miss]
    # A change among these cells would help.
    focus: Cells
    # A changed sketch with fewer candidates than this is not worth grading.
    floor: int = 0


def distance(limits: Limits, missed: Iterable[Miss]) -> int:
    """Add up misses of unlike kinds. Effort and work measure one thing, so only one counts."""
    total = amount = 0
    for miss in missed:
        if miss.limit in ("effort", "work") and isinstance(miss.reached, int):
            edge = miss.reached + (miss.distance if is_short(limits, miss) else -miss.distance)
            amount = max(amount, 1 + abs(log(edge) - log(miss.reached)))
        else:
            total += WEIGHTS.get(miss.limit, 1) * miss.distance
    return total + amount


def is_short(limits: Limits, miss: Miss) -> bool:
    """Return whether the board misses this limit by being too easy."""
    if miss.limit in ("work", "effort", "chain"):
        return bool(miss.reached < getattr(limits, miss.limit)[0])
    return miss.limit in ("max_coast_percent", "max_opening_percent")


def log(amount: int) -> int:
    """Rise by DOUBLING as the amount doubles, so that a far band pulls as hard as a near one."""
    return int((amount + 10) ** DOUBLING).bit_length()
