"""Gives random draws that are the same on every machine and Python version."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")

_BITS = 53
_SCALE = float(1 << _BITS)


class Stream:
    """Draws only from `Random.random`, the one method whose output Python promises to keep."""

    def __init__(self, seed: bytes) -> None:
        self._random = Random(int.from_bytes(hashlib.sha256(seed).digest(), "big")).random

    def below(self, limit: int) -> int:
        # random() is a 53-bit integer over 2**53, so scaling it back is exact.
        return int(self._random() * _SCALE) * limit >> _BITS

    def pick(self, items: Sequence[T]) -> T:
        # This repeats `below`, as the search spends a good part of its time here.
        return items[int(self._random() * _SCALE) * len(items) >> _BITS]

    def weighted(self, items: Sequence[T], weights: Iterable[int]) -> T:
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.below(totals[-1]))]

    def drawn(self, weights: Mapping[T, int]) -> T:
        return self.weighted(list(weights), weights.values())
