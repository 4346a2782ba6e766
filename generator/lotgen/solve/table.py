"""Records which candidates lie on which cell, with sets of candidates as integers.

`board/masks.py` has sets of cells. This is the same idea turned on its side: candidate number i
is bit i, so one `&` gives a cell's live candidates, however many there are. The board `3x3:a2a3d4`
has the candidates below. Its top left cell has `on[0] == 0b001001`, as 0 and 3 lie on it.

    0         1         2         3         4         5
    # 2 .     . 2 #     . 2 .     # . .     . . .     . . .
    . . .     . . .     . # .     3 . .     3 # #     . # #
    . . .     . . .     . . .     # . .     . . .     . # 4

A Spot is a cell's bit number, a candidate's home is its number's spot. Only a number's own
candidates cover its cell, so `on[home]` is all of that number's.
"""

from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from lotgen.board.masks import Cells, Live

Spot = int
CandidateSet = int

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Table(NamedTuple):
    """Lists each candidate's cells, spots and home, and the candidates that lie on each spot."""

    masks: Live
    spots: list[tuple[Spot, ...]]
    homes: list[Spot]
    on: list[CandidateSet]

    @property
    def everything(self) -> CandidateSet:
        return (1 << len(self.masks)) - 1

    def listed(self, chosen: CandidateSet) -> Live:
        return list(compress(self.masks, _flags(chosen)))

    def overlapping(self, index: int) -> CandidateSet:
        """Return the candidates that placing this one takes off the board, itself included."""
        found = 0
        for spot in self.spots[index]:
            found |= self.on[spot]
        return found


def table_of(live: Live, numbers: Cells) -> Table:
    spots = list(map(_spots, live))
    on = [0] * max(live, default=0).bit_length()
    bit = 1
    for own in spots:
        for spot in own:
            on[spot] |= bit
        bit <<= 1
    return Table(live, spots, [(mask & numbers).bit_length() - 1 for mask in live], on)


@lru_cache(maxsize=8192)  # A search meets the same rectangles again and again.
def _spots(cells: Cells) -> tuple[Spot, ...]:
    corner = (cells & -cells).bit_length() - 1
    if not corner:
        return tuple(members(cells))
    # Far into a large board, it is much quicker to move the same shape's spots there.
    return tuple([corner + spot for spot in _spots(cells >> corner)])


def members(bits: int) -> list[int]:
    """Return the numbers of the bits that are set, lowest first."""
    # Spelling out the integer pays only if a good share of its bits are set.
    if 8 * bits.bit_count() > 32 + bits.bit_length():
        return list(compress(count(), _flags(bits)))
    found = []
    while bits:
        top = bits.bit_length() - 1
        found.append(top)
        bits ^= 1 << top
    found.reverse()
    return found


def _flags(bits: int) -> bytes:
    return bin(bits)[:1:-1].encode().translate(_DIGITS)
