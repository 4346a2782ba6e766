"""Draws layouts in the manner of hand-made puzzles.

A setter picks a symmetry and a small motif, stamps it a few times with room around each stamp, and
may add an accent in the middle or the corners. Some prefer a lattice.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import isqrt

from lotgen.board.masks import Cells, union
from lotgen.board.symmetry import Symmetry, fits
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.palettes import TASTES, palette
from lotgen.generate.search.sketch import Outline
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.table import members

Motif = tuple[tuple[int, int], ...]

# A look lists every symmetry that a layout has.
Look = tuple[Symmetry, ...]

# This share of the boards has no symmetry. Among Janko's 10x10s it is a quarter, but seven in ten
# of a weekday's boards are to be symmetric in every year, and not just on average.
FREE_PERCENT = 12
# A look is drawn in full if it leaves this many numbers to choose. With three or fewer, such as a
# quarter turn of twelve, hardly one layout in twenty can be filled within a level's limits. A day
# that needs a trial needs more: on Sundays, quarter turns took a quarter of the time for one in 25.
ENOUGH_CHOSEN, KNOTTY_ENOUGH_CHOSEN = 5, 8
# Each table gives how often its entries are drawn. They, and the shares below, follow Janko's
# hand-made 10x10s. The benchmark's `looks` says how well.
LOOKS: dict[Look, int] = {
    ("rotate180",): 30,
    ("rotate180", "diagonal"): 13,
    ("rotate180", "rotate90"): 14,
    ("rotate180", "rotate90", "mirror", "diagonal"): 12,
    ("rotate180", "mirror"): 3,
    ("mirror",): 7,
    ("diagonal",): 2,
}
MOTIFS: dict[Motif, int] = {
    ((0, 0),): 16,
    ((0, 0), (0, 1)): 28,
    ((0, 0), (0, 2), (0, 4)): 3,
    ((0, 0), (1, 1)): 34,
    ((0, 0), (0, 2)): 6,
    ((0, 0), (1, 2)): 6,
    ((0, 0), (1, 1), (2, 2)): 18,
    ((0, 0), (1, 1), (2, 2), (3, 3)): 7,
    ((0, 0), (1, 1), (0, 2)): 4,
    ((0, 0), (0, 1), (1, 0)): 2,
    ((0, 0), (0, 1), (0, 2)): 4,
    ((0, 0), (0, 1), (1, 0), (1, 1)): 2,
}
# Each pair holds the steps from a number to its two neighbours in a lattice.
LATTICES = (
    ((0, 3), (3, 0)),
    ((1, 2), (2, -1)),
    ((1, -1), (0, 4)),
    ((1, 3), (2, -1)),
    ((2, 2), (0, 4)),
    ((1, 2), (3, -1)),
)
LATTICE_PERCENT = 14
# A density is the count of numbers for each hundred cells.
DENSITIES = {10: 4, 12: 24, 14: 15, 16: 17, 18: 10, 20: 10, 22: 6, 24: 7, 28: 8, 32: 4, 36: 3}
# A day that needs a trial has about two numbers for each cell of its side, and at least this
# density. On an 8x8, a Saturday with 14 numbers takes twice as many steps as one with 16, and with
# 18 the values are seldom varied enough. A 9x9 is quickest with 18.
KNOTTY_DENSITY = 20
# These shares of the layouts have an accent in the centre or the corners, or turn their motif.
CENTRE_PERCENT, CORNERS_PERCENT, TURNING_PERCENT = 14, 18, 50
# Single numbers take over from the motif half way in this share of the layouts.
MIXED_PERCENT = 42
# Of this many places for a stamp, the one in the emptiest part of the board is taken. With one,
# the numbers bunch and leave a corner that cannot be cut.
PLACES = 4
# This many layouts are tried in one manner before another is drawn. Otherwise the manners that
# are quick to fill would crowd out the others.
LOYALTY = 6
# This share of the numbers may be nudged, at some cost to the motif, and the share rises by a step
# with each manner that has failed. A day that needs a trial and varied values keeps only its
# symmetry, as a Saturday takes nearly twice as long if it keeps two thirds of its motif too.
LEEWAY_PERCENT, LEEWAY_STEP = 40, 10


def crafted(
    grid: Grid, symmetry: Symmetry, limits: Limits, stream: Stream
) -> Iterator[Outline | None]:
    areas, looks = limits.areas(), _looks(grid, symmetry, stream)
    fewest, most = _count_range(limits, areas)
    counts = _counts(limits, fewest, most)
    if limits.needs_trial:
        fewest = max(fewest, min(counts) * 7 // 8)
    is_narrow = limits.needs_trial and limits.max_common_percent is not None
    enough = KNOTTY_ENOUGH_CHOSEN if limits.needs_trial else ENOUGH_CHOSEN
    for tried in itertools.count():
        count = stream.drawn(counts)
        look = stream.weighted(looks, [_chance(grid, look, count, enough) for look in looks])
        # A taste for some values would fight a limit that asks for varied ones.
        taste = stream.drawn(TASTES) if limits.max_common_percent is None else "any"
        is_lattice = stream.below(100) < LATTICE_PERCENT
        for _ in range(LOYALTY):
            if is_lattice:
                numbers = _lattice(grid, look, stream)
            else:
                numbers = _stamped(grid, look, count, stream)
            par = numbers.bit_count()
            if not fewest <= par <= most:
                yield None
                continue
            liked = palette(taste, limits, areas, grid.cells // par, stream)
            percent = 100 if is_narrow else LEEWAY_PERCENT + tried * LEEWAY_STEP
            leeway = par * percent // 100
            yield Outline(numbers, liked, leeway=leeway, look=look)


def _looks(grid: Grid, symmetry: Symmetry, stream: Stream) -> list[Look]:
    """Return the looks that this search draws from.

    Whether it has a symmetry is settled once. A free layout is quicker to fill, and would otherwise
    win most hard days.
    """
    if symmetry == "none" and stream.below(100) < FREE_PERCENT:
        return [()]
    fitting = [look for look in LOOKS if all(fits(each, grid.width, grid.height) for each in look)]
    return [look for look in fitting if symmetry in ("none", *look)]


def _chance(grid: Grid, look: Look, count: int, enough: int) -> int:
    """Return how often a look is drawn. It is rarer if its images leave few numbers to choose."""
    images = max(map(int.bit_count, grid.orbits(look)))
    return LOOKS.get(look, 1) * min(10 * count // images + 1, 10 * enough) ** 2


def _count_range(limits: Limits, areas: list[int]) -> tuple[int, int]:
    """Return the fewest and the most numbers that leave their mean area room on both sides."""
    low, high = areas[0], areas[-1]
    # These are tenths of a cell. Below a mean of 3.5, a board is mostly 2s and 3s.
    least_mean = min(max(35, 13 * low), 5 * (low + high))
    most_mean = max(5 * (low + high), 6 * high)
    fewest = (10 * limits.cells - 1) // most_mean
    return max(fewest, 2), max(10 * limits.cells // least_mean, 2)


def _counts(limits: Limits, fewest: int, most: int) -> Mapping[int, int]:
    """Return the counts of numbers to draw from, each with its weight."""
    if limits.needs_trial:
        count = max(isqrt(4 * limits.cells), limits.cells * KNOTTY_DENSITY // 100)
        return {max(min(count, most), fewest): 1}
    counts: Counter[int] = Counter()
    for density, chance in DENSITIES.items():
        count = limits.cells * density // 100
        if fewest <= count <= most:
            counts[count] += chance
    return counts or {most: 1}


def _stamped(grid: Grid, look: Sequence[Symmetry], count: int, stream: Stream) -> Cells:
    numbers = _accents(grid, stream)
    motif, turning = stream.drawn(MOTIFS), stream.below(100) < TURNING_PERCENT
    motif = _turned(motif, stream)
    share = count // 2 if stream.below(100) < MIXED_PERCENT else count
    # Once the motif has its share or finds no more room, single numbers fill in.
    for shape in [motif] * (3 * count) + [((0, 0),)] * count:
        if numbers.bit_count() >= count - 1:
            break
        shape = _turned(shape, stream) if turning else shape
        shape = shape[:1] if numbers.bit_count() >= share else shape
        near = grid.halo(numbers)
        wider = grid.halo(near)
        stamps = [_stamp(grid, shape, look, stream) for _ in range(PLACES)]
        room = count + 2 - numbers.bit_count()
        free = [each for each in stamps if 0 < each.bit_count() <= room and not each & near]
        if free:
            numbers |= max(free, key=lambda each: (grid.halo(grid.halo(each)) & ~wider).bit_count())
    return numbers


def _accents(grid: Grid, stream: Stream) -> Cells:
    both: list[Symmetry] = ["mirror", "rotate180"]
    centre = 1 << grid.height // 2 * grid.width + grid.width // 2
    chances = (centre, CENTRE_PERCENT), (1, CORNERS_PERCENT)
    return union(
        union(grid.orbit(cell, both)) for cell, percent in chances if stream.below(100) < percent
    )


def _turned(motif: Motif, stream: Stream) -> Motif:
    down, across, swap = (stream.pick((1, -1)) for _ in range(3))
    return tuple(
        (col * across, row * down) if swap < 0 else (row * down, col * across) for row, col in motif
    )


def _stamp(grid: Grid, motif: Motif, look: Sequence[Symmetry], stream: Stream) -> Cells:
    """Place the motif and its images at random. Return 0 if they leave the board or touch."""
    top, left = stream.below(grid.height), stream.below(grid.width)
    cells = grid.cells_at([(top + row, left + col) for row, col in motif])
    if cells.bit_count() < len(motif):
        return 0
    first, *images = grid.orbit(cells, look)
    # A stamp may touch its own image one time in four, which gives a larger figure.
    if union(images) & (first | grid.border(first)) and stream.below(4):
        return 0
    return first | union(images)


def _lattice(grid: Grid, look: Sequence[Symmetry], stream: Stream) -> Cells:
    """Return a lattice with a gap, as whole ones are well known, or 0 if it lacks the look."""
    one, other = _turned(stream.pick(LATTICES), stream)
    top, left = stream.below(grid.height), stream.below(grid.width)
    steps = range(-max(grid.width, grid.height), max(grid.width, grid.height))
    cells = grid.cells_at(
        [
            (top + i * one[0] + j * other[0], left + i * one[1] + j * other[1])
            for i, j in itertools.product(steps, steps)
        ]
    )
    if len(grid.orbit(cells, look)) > 1:
        return 0
    return cells ^ union(grid.orbit(1 << stream.pick(members(cells)), look))
