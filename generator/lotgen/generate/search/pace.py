"""Estimates a board's pace: how many candidates a player looks at to solve it.

Work counts each wave once, but a player finds deductions one by one, and starts again from the
easiest technique after each. So two boards of equal work can differ twofold in the time that they
take. A walk goes through the board as a player does. For each deduction it adds the looks that the
hunt takes on average, and then makes one of the deductions on offer at random.
"""

from functools import cache
from typing import NamedTuple

from lotgen.generate.search.sketch import Meter
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Span
from lotgen.solve.table import CandidateSet, Table, members
from lotgen.solve.techniques import only_owner, shared_cells
from lotgen.solve.trial import shallowest_failures

# Eight walks come within a tenth of the simulated player's mean on four boards in five. Two
# walks are off by twice as much, which is enough to turn away a board that is this far outside.
WALKS, LEAST_WALKS, FAR_PERCENT = 8, 2, 110
# Each further round of a trial looks at about this many tenths as much as its first.
ROUND_TENTHS = 7
# Looks are added up in hundredths, as a hunt's average is seldom whole.
PARTS = 100


class Scan(NamedTuple):
    """Holds what one technique would find, if a player went through the whole board with it."""

    looks: int
    # For each place where it applies, these are the looks there and the candidates that it removes.
    finds: list[tuple[int, CandidateSet]]


def pace_of(table: Table, band: Span, meter: Meter) -> int:
    """Return the pace of a board that the ladder finishes, roughly if it is far from the band."""
    stream, total = Stream(b"pace"), 0
    hunt = cache(_Hunter(table, meter).hunt)
    for walks in range(1, WALKS + 1):
        live = table.everything
        while live:
            looks, removals = hunt(live)
            total += looks
            live &= ~stream.pick(removals)
        pace = total // (walks * PARTS)
        is_near = 100 * band[0] <= FAR_PERCENT * pace and 100 * pace <= FAR_PERCENT * band[1]
        if walks >= LEAST_WALKS and not is_near:
            break
    return pace


class _Hunter:
    def __init__(self, table: Table, meter: Meter) -> None:
        self._table, self._meter = table, meter
        self._overlapping = list(map(table.overlapping, range(len(table.masks))))
        self._homes = list(dict.fromkeys(table.homes))

    def hunt(self, live: CandidateSet) -> tuple[int, list[CandidateSet]]:
        """Return the mean looks until the next deduction, and what each one on offer removes."""
        wasted = 0
        for technique in (self._one_fit, self._only_cover, self._shared_cells, self._only_owner):
            scan = technique(live)
            if scan.finds:
                break
            wasted += scan.looks
        else:
            scan, shallower = self._trials(live)
            wasted += shallower
        self._meter.steps += 1
        useful, count = sum([looks for looks, _ in scan.finds]), len(scan.finds)
        # In a random order, the finds part the fruitless looks into one more run than they number.
        before = PARTS * (scan.looks - useful) // (count + 1)
        return PARTS * wasted + before + PARTS * useful // count, [each for _, each in scan.finds]

    def _one_fit(self, live: CandidateSet) -> Scan:
        return self._lone([self._table.on[home] & live for home in self._homes])

    def _only_cover(self, live: CandidateSet) -> Scan:
        return self._lone([on & live for on in self._table.on])

    def _lone(self, groups: list[CandidateSet]) -> Scan:
        lone = [group.bit_length() - 1 for group in groups if group.bit_count() == 1]
        return Scan(sum(map(int.bit_count, groups)), [(1, self._overlapping[at]) for at in lone])

    def _shared_cells(self, live: CandidateSet) -> Scan:
        kills = {home: shared_cells(self._table, live, [home]) for home in self._homes}
        return self._killing(live, kills)

    def _only_owner(self, live: CandidateSet) -> Scan:
        open_spots = [spot for spot, on in enumerate(self._table.on) if on & live]
        kills = {spot: only_owner(self._table, live, [spot]) for spot in open_spots}
        return self._killing(live, kills)

    def _killing(self, live: CandidateSet, kills: dict[int, CandidateSet]) -> Scan:
        looks = {spot: (self._table.on[spot] & live).bit_count() for spot in kills}
        finds = [(looks[spot], killed) for spot, killed in kills.items() if killed]
        return Scan(sum(looks.values()), finds)

    def _trials(self, live: CandidateSet) -> tuple[Scan, int]:
        """Return the scan at the depth where trials fail, and the looks spent on shallower ones."""
        failing, depth = shallowest_failures(self._table, live, None)
        self._meter.steps += 2 + live.bit_count() * (1 + depth) // 16
        # A trial looks at the candidates that it takes off the board.
        first = sum([(self._overlapping[index] & live).bit_count() for index in members(live)])
        *shallower, looks = [first * (10 + ROUND_TENTHS * each) // 10 for each in range(depth + 1)]
        finds = [(looks // live.bit_count(), 1 << index) for index in members(failing)]
        return Scan(looks, finds), sum(shallower)
