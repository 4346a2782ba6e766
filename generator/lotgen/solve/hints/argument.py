"""The shortest argument found for the next rectangle of a region where nothing is forced.

A wave kills everything that it can, but a player needs only the few kills that force one rectangle.
So the ladder first runs forwards until some cell has a single candidate left, noting each wave's
cases. Then the argument is read off backwards. The other candidates on that cell must die, so take
the cases that kill them, the one that kills most first. Such a case may hold only because earlier
waves killed something, and those candidates are then needed in turn. A case's premises always died
in an earlier wave, so one pass from the last wave to the first finds them all. That choice is
greedy, so at the end every step that the replay can do without is dropped.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import starmap
from typing import NamedTuple

from lotgen.board.masks import union
from lotgen.solve.hints.cases import Case, holds, refute
from lotgen.solve.ladder import Ladder
from lotgen.solve.table import Table, Ways, members
from lotgen.solve.techniques import PLACING, RANK, Ceiling, Technique, forced

# Whether a trial fails in a position.
_Fails = Callable[[Case, Ways], bool]


class Link(NamedTuple):
    """A case, with what it does as sets of candidates."""

    case: Case
    kills: Ways
    # What must be dead before it holds. A trial has no such fixed set.
    objections: Ways = 0


class Argument(NamedTuple):
    """Arguments compare as they are preferred: easiest, then shortest, then in reading order."""

    hardest: int
    steps: int
    # The forced candidate's place in the table.
    way: int
    cases: tuple[Case, ...]


class _Stage(NamedTuple):
    """A wave's cases, and the position before it."""

    live: Ways
    links: list[Link]


def argue(table: Table, region: Ways, ceiling: Ceiling) -> Argument | None:
    """None if nothing under the ceiling forces a rectangle here."""
    ladder, stages, live = Ladder(table, region), [], region
    for wave in ladder.waves(ceiling):
        if wave.technique in PLACING:
            break
        stages.append(_Stage(live, list(_links(table, wave.technique, live, ladder.live))))
        live = ladder.live
    else:
        return None
    premises = cache(partial(_premises, table, region))
    fails = cache(lambda case, live: holds(case, table.listed(live), ceiling.depth or 0))
    easiest = min(RANK[stage.links[0].case.technique] for stage in stages)
    best = None
    for way in members(forced(table, live, range(len(table.on)))):
        # The other ways to each cell that only this one still covers.
        rivalries = dict.fromkeys(
            table.on[spot] & region ^ 1 << way
            for spot in table.spots[way]
            if table.on[spot] & live == 1 << way
        )
        links = min((_rests_on(rivals, stages, premises) for rivals in rivalries), key=len)
        cases = tuple(link.case for link in _pruned(table, links, way, region, fails))
        found = Argument(max(RANK[case.technique] for case in cases), len(cases), way, cases)
        best = min(best or found, found)
        if best[:2] == (easiest, 1):
            break  # Nothing later in reading order can be preferred.
    return best


def _links(table: Table, technique: Technique, before: Ways, after: Ways) -> Iterator[Link]:
    """The cases that together kill what a wave killed."""
    if technique == "trial":
        for way in members(before ^ after):
            yield Link(Case(technique, table.masks[way], 1 << table.homes[way]), 1 << way)
        return
    rest = after
    while rest:
        # A cell that a number must cover lies in any one of its surviving candidates.
        way = (rest & -rest).bit_length() - 1
        home = table.homes[way]
        own = table.on[home]
        rest &= ~own
        for spot in table.spots[way]:
            others, missing = table.on[spot] & ~own, own & ~table.on[spot]
            kills, objections = (
                (others, missing) if technique == "shared_cells" else (missing, others)
            )
            if kills & before and not objections & before:
                yield Link(Case(technique, 1 << spot, 1 << home), kills, objections)


def _rests_on(
    needed: Ways, stages: list[_Stage], premises: Callable[[Link, Ways], Ways]
) -> list[Link]:
    """Working backwards, the cases that kill the needed candidates and those that they need."""
    chosen = []
    for live, links in reversed(stages):
        while links := [link for link in links if link.kills & live & needed]:
            link = max(links, key=lambda link: (link.kills & live & needed).bit_count())
            chosen.append(link)
            needed = needed & ~(link.kills & live) | premises(link, live)
    return chosen[::-1]


def _premises(table: Table, start: Ways, link: Link, live: Ways) -> Ways:
    """The candidates, live at the start, that had to die before this case held."""
    if link.case.technique != "trial" or live == start:
        return link.objections & start
    # A trial rests on its forcing cells and its lost cell having no ways but those it dealt with.
    cells = refute(link.case.subject, table.listed(live)).cells
    ways = union(table.on[cell.bit_length() - 1] for cell in cells)
    return ways & (start ^ live) & ~table.overlapping(link.kills.bit_length() - 1)


def _pruned(table: Table, links: list[Link], way: int, start: Ways, fails: _Fails) -> list[Link]:
    """Drop steps until dropping any one would break the replay."""
    at = len(links) - 1
    while at >= 0 and len(links) > 1:
        rest = links[:at] + links[at + 1 :]
        if _forces(table, rest, at, way, start, fails):
            links, at = rest, len(rest)
        at -= 1
    return links


def _forces(table: Table, links: list[Link], gap: int, way: int, live: Ways, fails: _Fails) -> bool:
    """Whether the argument holds without the step that stood at the gap. Trials cost most: last."""
    trials = []
    for at, link in enumerate(links):
        if link.objections & live:
            return False
        if link.case.technique == "trial" and at >= gap:
            trials.append((link.case, live))
        live &= ~link.kills
    return bool(forced(table, live, table.spots[way])) and all(starmap(fails, trials))
