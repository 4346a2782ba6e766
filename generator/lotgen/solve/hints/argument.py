"""Finds a short argument for the next rectangle of a region where nothing is forced.

A wave kills everything that it can, but a player needs only the few kills that force one rectangle.
So the ladder first runs forwards until some cell has a single candidate left, noting each wave's
cases. Then the argument is read off backwards. The other candidates on that cell must die, so take
the cases that kill them, the one that kills most first. Such a case may hold only because earlier
waves killed something, and those candidates are then needed in turn. A case's premises always died
in an earlier wave, so one pass from the last wave to the first finds them all. That choice is
greedy, so at the end every step that the replay can do without is dropped.

Among equally short arguments, the one that uses its deductions at once is preferred.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import starmap
from typing import NamedTuple

from lotgen.board.masks import union
from lotgen.solve.hints.cases import Case, holds, refute
from lotgen.solve.ladder import Ladder
from lotgen.solve.table import CandidateSet, Table, members
from lotgen.solve.techniques import PLACING, RANK, Ceiling, Technique, forced

# Such a function tells whether a trial fails in a position.
_Fails = Callable[[Case, CandidateSet], bool]


class Link(NamedTuple):
    """Holds a case, with what it does as sets of candidates."""

    case: Case
    kills: CandidateSet
    # These must be dead before the case holds. A trial has no such fixed set.
    objections: CandidateSet = 0


class Argument(NamedTuple):
    """Arguments compare as they are preferred: easiest, then shortest, then in reading order."""

    hardest: int
    steps: int
    # This is the forced candidate's index in the table.
    bit: int
    cases: tuple[Case, ...]


class _Stage(NamedTuple):
    """Holds a wave's cases, and the position before it."""

    live: CandidateSet
    links: list[Link]


def argue(table: Table, region: CandidateSet, ceiling: Ceiling) -> Argument | None:
    """Return the region's best argument, or None if nothing under the ceiling forces anything."""
    ladder, stages, live = Ladder(table, region), [], region
    for wave in ladder.waves(ceiling):
        if wave.technique in PLACING:
            break
        stages.append(_Stage(live, list(_links(table, wave.technique, live, ladder.live))))
        live = ladder.live
    else:
        return None
    # Each cover is the candidates on one cell of the region.
    covers = [covering for covering in dict.fromkeys([on & region for on in table.on]) if covering]
    shortest = _shortest(table, stages, covers, live, ceiling.depth or 0)
    index = min(shortest)
    if len(shortest) > 1:
        _, index = min((_leftovers(covers, *each), each[0]) for each in shortest.items())
    cases = tuple(link.case for link in shortest[index])
    return Argument(max(RANK[case.technique] for case in cases), len(cases), index, cases)


def _shortest(
    table: Table, stages: list[_Stage], covers: list[CandidateSet], live: CandidateSet, depth: int
) -> dict[int, list[Link]]:
    """Return the forced candidates that take the fewest steps, each with its steps."""
    region, last = stages[0].live, stages[-1]
    premises = cache(partial(_premises, table, region))
    fails = cache(lambda case, live: holds(case, table.listed(live), depth))
    # Each forced candidate is mapped to its rivals on each cell that only it still covers.
    rivalries: dict[int, list[CandidateSet]] = {}
    for covering in covers:
        if (covering & live).bit_count() == 1:
            rivalries.setdefault((covering & live).bit_length() - 1, []).append(covering & ~live)
    # No step of the last wave kills more than this, which bounds the steps that a candidate needs.
    most = max((link.kills & last.live).bit_count() for link in last.links)
    killed = {
        index: min((rivals & last.live).bit_count() for rivals in own)
        for index, own in rivalries.items()
    }
    shortest: dict[int, list[Link]] = {}
    fewest = len(table.masks)
    for index in sorted(killed, key=killed.__getitem__):
        if killed[index] > fewest * most:
            break
        links = min((_rests_on(rivals, stages, premises) for rivals in rivalries[index]), key=len)
        links = _pruned(table, links, index, region, fails)
        if len(links) < fewest:
            shortest, fewest = {}, len(links)
        if len(links) == fewest:
            shortest[index] = links
    return shortest


def _leftovers(covers: list[CandidateSet], index: int, links: list[Link]) -> tuple[int, int]:
    """Count the steps that still matter, and the candidates left, after a rectangle is drawn.

    All that the rectangle forces is drawn too. A step that still kills something then was not used
    up, and a later hint may have to repeat it.
    """
    placed = 1 << index
    while placed:
        gone = union([covering for covering in covers if covering & placed])
        covers = [covering & ~gone for covering in covers if covering & ~gone]
        placed = union([covering for covering in covers if covering.bit_count() == 1])
    live = union(covers)
    return sum(bool(link.kills & live) for link in links), live.bit_count()


def _links(
    table: Table, technique: Technique, before: CandidateSet, after: CandidateSet
) -> Iterator[Link]:
    """Yield the cases that together kill what a wave killed."""
    if technique == "trial":
        for index in members(before ^ after):
            yield Link(Case(technique, table.masks[index], 1 << table.homes[index]), 1 << index)
        return
    rest = after
    while rest:
        # A cell that a number must cover lies in any one of its surviving candidates.
        index = (rest & -rest).bit_length() - 1
        home = table.homes[index]
        own = table.on[home]
        rest &= ~own
        for spot in table.spots[index]:
            others, missing = table.on[spot] & ~own, own & ~table.on[spot]
            kills, objections = (
                (others, missing) if technique == "shared_cells" else (missing, others)
            )
            if kills & before and not objections & before:
                yield Link(Case(technique, 1 << spot, 1 << home), kills, objections)


def _rests_on(
    needed: CandidateSet,
    stages: list[_Stage],
    premises: Callable[[Link, CandidateSet], CandidateSet],
) -> list[Link]:
    """Work backwards to the cases that kill the needed candidates, and those that they need."""
    chosen = []
    for live, links in reversed(stages):
        while links := [link for link in links if link.kills & live & needed]:
            link = max(links, key=lambda link: (link.kills & live & needed).bit_count())
            chosen.append(link)
            needed = needed & ~(link.kills & live) | premises(link, live)
    return chosen[::-1]


def _premises(table: Table, start: CandidateSet, link: Link, live: CandidateSet) -> CandidateSet:
    """Return the candidates, live at the start, that had to die before this case held."""
    if link.case.technique != "trial" or live == start:
        return link.objections & start
    # A trial rests on its forcing cells and lost cell having only the candidates it dealt with.
    cells = refute(link.case.subject, table.listed(live)).cells
    covering = union(table.on[cell.bit_length() - 1] for cell in cells)
    return covering & (start ^ live) & ~table.overlapping(link.kills.bit_length() - 1)


def _pruned(
    table: Table, links: list[Link], index: int, start: CandidateSet, fails: _Fails
) -> list[Link]:
    """Drop steps until dropping any one would break the replay."""
    at = len(links) - 1
    while at >= 0 and len(links) > 1:
        rest = links[:at] + links[at + 1 :]
        if _forces(table, rest, at, index, start, fails):
            links, at = rest, len(rest)
        at -= 1
    return links


def _forces(
    table: Table, links: list[Link], gap: int, index: int, live: CandidateSet, fails: _Fails
) -> bool:
    """Check the argument without the step that stood at `gap`. The costly trials are run last."""
    trials = []
    for at, link in enumerate(links):
        if link.objections & live:
            return False
        if link.case.technique == "trial" and at >= gap:
            trials.append((link.case, live))
        live &= ~link.kills
    return bool(forced(table, live, table.spots[index])) and all(starmap(fails, trials))
