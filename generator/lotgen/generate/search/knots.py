"""Finds a sketch's knot: what is left of it once every technique below trial is used up.

The ladder would find the same, but this is ten times as quick, because it may look at the planted
answer. Call every other candidate a rival. A rival gives up some cells of its number's rectangle,
and takes as many from other numbers. The four techniques then come down to two rules:

- It dies if it takes a cell that no live rival gives up, as that cell's number needs it.
- It dies if it gives up a cell that no live rival takes, as nothing else could cover that cell.

A board with no knot has one solution and needs no trial. A board with a knot has a second solution,
or else it needs a trial.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lotgen.board.masks import Cells, first
from lotgen.solve.techniques import RANK, Technique, Wave

# A rival is the cells that it changes, those that it gives up, those that it takes, and its
# number's planted rectangle.
Rival = tuple[Cells, Cells, Cells, Cells]
# A second solution that takes longer to find is left for the ladder to get stuck on. A sound knot
# uses up all the tries, so twice as many make a Saturday slower.
TRIES_PER_RIVAL = 1


class Knot(NamedTuple):
    # These planted rectangles still have rivals.
    rects: list[Cells]
    rivals: list[Rival]
    # This sums the live rivals over the rounds, and says how near a board is to having a knot.
    toil: int


def rivals_of(rect: Cells, candidates: Iterable[Cells]) -> list[Rival]:
    return [(rect ^ each, rect & ~each, each & ~rect, rect) for each in candidates if each != rect]


def candidates_of(rects: list[Cells], rivals: Iterable[Rival]) -> list[Cells]:
    return rects + [rect ^ changes for changes, _, _, rect in rivals]


def planted_of(rivals: Iterable[Rival]) -> list[Cells]:
    return list(dict.fromkeys([each[3] for each in rivals]))


def knot_of(rivals: list[Rival]) -> Knot:
    toil = 0
    while True:
        toil += len(rivals)
        given = taken = 0
        for _, gives, takes, _ in rivals:
            given |= gives
            taken |= takes
        # A cell that is only given up, or only taken, kills the rivals that do so.
        fatal = given ^ taken
        if not fatal:
            return Knot(planted_of(rivals), rivals, toil)
        rivals = [each for each in rivals if not each[0] & fatal]


def waves_before_knot(
    rects: list[Cells], rivals: list[Rival], hardest: Technique
) -> tuple[list[Wave], list[Cells]]:
    """Return the ladder's waves below trial, and the planted rectangles that they leave.

    Only a planted rectangle is ever placed, so each technique is one pass over the rivals.
    """
    waves, rank = [], RANK[hardest]
    while rects:
        among = len(rects) + len(rivals)
        given = taken = contested = kept = 0
        for _, gives, takes, rect in rivals:
            given |= gives
            taken |= takes
            contested |= rect
            kept |= rect ^ gives
        technique: Technique = "one_fit"
        acted = [rect for rect in rects if not rect & contested]
        if not acted and rank >= RANK["only_cover"]:
            technique, free = "only_cover", ~(kept | taken)
            acted = [rect for rect in rects if rect & free]
        placed = sum(acted)
        if placed:
            rects = [rect for rect in rects if not rect & placed]
            rivals = [each for each in rivals if not (each[2] | each[3]) & placed]
        else:
            technique = "shared_cells" if taken & ~given else "only_owner"
            fatal = taken & ~given or given & ~taken
            if not fatal or rank < RANK[technique]:
                break
            acted = candidates_of([], [each for each in rivals if each[0] & fatal])
            rivals = [each for each in rivals if not each[0] & fatal]
        waves.append(Wave(technique, acted, among))
    return waves, rects


def second_solution(rivals: Sequence[Rival]) -> Cells:
    """Return cells that can be cut in a second way, or 0 if a short search finds none.

    It starts from one rival, and then adds rivals until the cells given up are the cells taken.
    """
    # Most often two neighbours can trade cells, and that is quick to see.
    trades = {(gives, takes): rect for _, gives, takes, rect in rivals}
    for _, gives, takes, rect in rivals:
        if (takes, gives) in trades:
            return rect | trades[takes, gives]
    tries = TRIES_PER_RIVAL * len(rivals)
    for at, start in enumerate(rivals):
        # A solution with an earlier rival would have been found from that one.
        later, stack = rivals[at + 1 :], [start[1:]]
        while stack:
            given, taken, moved = stack.pop()
            if given == taken:
                return moved
            tries -= 1
            if tries < 0:
                return 0
            # A cell that is taken has to be given up by its number, or else the other way round.
            owed = taken & ~given
            cell = first(owed or given ^ taken)
            stack += [
                (given | gives, taken | takes, moved | rect)
                for _, gives, takes, rect in later
                if (gives if owed else takes) & cell
                and not (rect & moved or takes & taken or takes & moved & ~given)
                and not rect & taken & ~gives
            ]
    return 0
