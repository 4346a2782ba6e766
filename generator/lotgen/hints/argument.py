"""The shortest argument found for the next rectangle of a region where nothing is forced."""

from typing import NamedTuple

from lotgen.board.masks import each_cell, union
from lotgen.grading.position import Live, kill, lone_cells
from lotgen.grading.techniques import RANK, Ceiling, next_wave
from lotgen.hints.cases import Case, cases_of, holds, objections, refute, targets


class Argument(NamedTuple):
    rect: int
    cases: list[Case]

    def order(self, numbers: int) -> tuple[int, int, int]:
        """Easiest hardest technique, then fewest steps, then reading order."""
        hardest = max(RANK[case.technique] for case in self.cases)
        return hardest, len(self.cases), self.rect & numbers


class _Stage(NamedTuple):
    """A wave's cases with what each kills, and the position before it."""

    live: Live
    kills: dict[Case, set[int]]


def argue(region: Live, numbers: int, ceiling: Ceiling) -> Argument | None:
    """None if nothing under the ceiling forces a rectangle here."""
    stages = []
    live = region
    while not (lone := lone_cells(live)):
        wave = next_wave(live, numbers, ceiling)
        if wave is None:
            return None
        kills = {case: set(targets(case, live)) for case in cases_of(wave, live, numbers)}
        stages.append(_Stage(live, kills))
        live = kill(live, wave.candidates)
    arguments = []
    for rect in live:
        if rect & lone:
            # Cells with the same rivals need the same argument.
            rivalries = dict.fromkeys(
                tuple([other for other in region if other & cell and other != rect])
                for cell in each_cell(rect & lone)
            )
            cases = min((_rests_on(set(rivals), stages) for rivals in rivalries), key=len)
            arguments.append(Argument(rect, _pruned(cases, rect, region, ceiling.depth or 0)))
    return min(arguments, key=lambda argument: argument.order(numbers))


def _rests_on(needed: set[int], stages: list[_Stage]) -> list[Case]:
    """Working backwards, the cases that kill the needed candidates and those that they need."""
    start = stages[0].live
    cases = []
    for live, kills in reversed(stages):
        while True:
            case, dead = max(kills.items(), key=lambda entry: len(entry[1] & needed))
            if not dead & needed:
                break
            cases.append(case)
            needed -= dead
            needed.update(_premises(case, live, start))
    return cases[::-1]


def _premises(case: Case, live: Live, start: Live) -> Live:
    if case.technique != "trial":
        return objections(case, start)
    cells = union(refute(case.subject, live).cells)
    return kill([each for each in start if each & cells and not each & case.subject], live)


def _pruned(cases: list[Case], rect: int, live: Live, deepest: int) -> list[Case]:
    """Drop steps until dropping any one would break the replay."""
    at = len(cases) - 1
    while at >= 0 and len(cases) > 1:
        rest = cases[:at] + cases[at + 1 :]
        if _forces(rest, rect, live, deepest):
            cases, at = rest, len(rest)
        at -= 1
    return cases


def _forces(cases: list[Case], rect: int, live: Live, deepest: int) -> bool:
    for case in cases:
        if not holds(case, live, deepest):
            return False
        live = kill(live, targets(case, live))
    return bool(lone_cells(live) & rect)
