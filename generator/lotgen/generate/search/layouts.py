"""Yields layouts without end: the profile's own, or random ones with a symmetry."""

from collections.abc import Iterator
from itertools import repeat

from lotgen.board.masks import Cells, first, union
from lotgen.board.puzzle import UNKNOWN
from lotgen.board.symmetry import Symmetry
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.sketch import Meter, Outline, Sketch
from lotgen.generate.search.stream import Stream
from lotgen.generate.search.tiling import Tiler
from lotgen.profile.limits import Layout
from lotgen.solve.table import members


def given(layout: Layout, areas: list[int]) -> Iterator[Outline]:
    cells = (mark for row in layout for mark in row)
    values = {spot: mark for spot, mark in enumerate(cells) if mark}
    fixed = {spot: value for spot, value in values.items() if value != UNKNOWN}
    numbers = sum([1 << spot for spot in values])
    return repeat(Outline(numbers, dict.fromkeys(areas, 1), fixed))


def symmetric(
    grid: Grid, symmetry: Symmetry, areas: list[int], stream: Stream, meter: Meter
) -> Iterator[Outline]:
    """Yield layouts of scattered numbers that have a symmetry.

    On a large board, numbers dropped at random nearly always leave some corner that cannot be cut.
    So they are read off a symmetric answer, which the search then stirs until it is not. Some
    limits have no symmetric answer, and then dropping is all that is left.
    """
    tiler = Tiler(grid, areas, stream)
    while True:
        sketch = _symmetric_sketch(grid, symmetry, tiler, stream)
        if sketch is None:
            meter.steps += grid.cells
            sketch = Sketch([], _dropped(grid, symmetry, grid.cells // stream.pick(areas), stream))
        yield Outline(
            sketch.numbers,
            dict.fromkeys(areas, 1),
            answer=tuple(sketch.rects),
            leeway=grid.cells,
            look=(symmetry,),
        )


def _dropped(grid: Grid, symmetry: Symmetry, par: int, stream: Stream) -> Cells:
    numbers = 0
    while numbers.bit_count() < par:
        numbers |= union(grid.orbit(1 << stream.below(grid.cells), [symmetry]))
    return numbers


def _symmetric_sketch(
    grid: Grid, symmetry: Symmetry, tiler: Tiler, stream: Stream
) -> Sketch | None:
    # A family is a rectangle with its images, and the cells of their numbers.
    families: list[tuple[list[Cells], list[Cells]]] = []
    free = grid.board
    for _ in range(4 * grid.cells):
        rect = tiler.draw(free)
        rects = grid.orbit(rect, [symmetry])
        cells = grid.orbit(1 << stream.pick(members(rect)), [symmetry]) if rect else []
        # The images must not overlap, and one that is its own image needs a cell that is too.
        if len(cells) == len(rects) and sum(rects) == union(rects):
            families.append((rects, cells))
            free ^= union(rects)
        elif not rect or not stream.below(8):
            around = grid.border(first(free))
            families = [family for family in families if not union(family[0]) & around]
            free = grid.board ^ union(rect for rects, _ in families for rect in rects)
        if not free:
            numbers = union(cell for _, cells in families for cell in cells)
            return Sketch([rect for rects, _ in families for rect in rects], numbers)
    return None
