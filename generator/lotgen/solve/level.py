"""A level, from 1 to 9, says how deep a board is, whatever its size.

A board takes the lowest level whose hardest idea it needs, and a higher one for that idea if its
effort reaches that level's bound. Days and packs record their level, so the bounds must not change.
"""

from math import isqrt

from lotgen.solve.ladder import Grade

LABELS = {
    1: "Beginner",
    2: "Easy",
    3: "Easy",
    4: "Medium",
    5: "Medium",
    6: "Hard",
    7: "Hard",
    8: "Expert",
    9: "Expert",
}
# This is the least effort of each level that shares its idea with the one below, on a 10x10.
BOUNDS = {3: 45, 4: 85, 8: 510, 9: 880}


def scaled(effort: int, cells: int) -> int:
    """Return the effort that is to a board of this many cells what `effort` is to a 10x10.

    A larger board takes more waves with the same ideas. In hand-made puzzles and in ours, effort
    grows about as the cells to the power of three quarters.
    """
    return isqrt(isqrt(effort**4 * cells**3 // 100**3))


def bound(level: int, cells: int) -> int:
    return scaled(BOUNDS[level], cells)


def level_of(grade: Grade, effort: int, cells: int) -> int:
    return max(
        level
        for at, level in enumerate(_levels_of_idea(grade))
        if at == 0 or effort >= bound(level, cells)
    )


def _levels_of_idea(grade: Grade) -> tuple[int, ...]:
    """Return the levels that a board with this hardest idea can have, lowest first."""
    if grade.trial_depth is not None:
        return {0: (6,), 1: (7, 8), 2: (8, 9)}.get(grade.trial_depth, (9,))
    return {"one_fit": (1,), "only_cover": (2, 3, 4)}.get(grade.hardest, (5,))
