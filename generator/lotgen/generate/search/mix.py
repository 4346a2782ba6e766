"""Checks a sketch's mix of values. Many sketches have the same, so the answers are kept."""

from collections.abc import Iterable

from lotgen.board.masks import Cells
from lotgen.generate.search.memo import remembered
from lotgen.generate.search.sketch import Meter
from lotgen.profile.limits import Limits
from lotgen.profile.misses import Miss, mix_misses


class Mix:
    def __init__(self, limits: Limits, meter: Meter) -> None:
        self._limits, self._meter = limits, meter
        self._checked = remembered(self._check, 2048)

    def misses(self, rects: Iterable[Cells]) -> list[Miss]:
        return self._checked(tuple(sorted(map(int.bit_count, rects))))[0]

    def distance(self, rects: Iterable[Cells]) -> int:
        return self._checked(tuple(sorted(map(int.bit_count, rects))))[1]

    def _check(self, areas: tuple[int, ...]) -> tuple[list[Miss], int]:
        missed = list(mix_misses(self._limits, areas))
        self._meter.binding |= dict.fromkeys([miss.limit for miss in missed])
        return missed, sum([miss.distance for miss in missed])
