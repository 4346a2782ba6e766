"""Lists every way to cut a patch of a layout, so that each rectangle holds one number.

The first cell of a patch is the top left corner of some rectangle. So each rectangle that fits
there is tried, and the rest is a smaller patch. A climb asks for the same patches again and again,
and they share their smaller ones, so the answers are kept.
"""

from lotgen.board.masks import Cells, union
from lotgen.generate.search.grid import Grid
from lotgen.generate.search.memo import remembered
from lotgen.generate.search.sketch import Outline
from lotgen.generate.search.tiling import weight
from lotgen.solve.table import Spot

# A cut is its weight in a draw, and its rectangles.
Cut = tuple[int, tuple[Cells, ...]]
# A climb on a 9x9 meets about this many patches, and this many views from a corner.
KEPT_PATCHES, KEPT_VIEWS = 4096, 2048


class Cutter:
    def __init__(self, grid: Grid, outline: Outline) -> None:
        self._width, self._fixed = grid.width, outline.fixed
        # For each width, this lists the rectangles at the top left, from shortest to tallest.
        self._shapes: list[list[tuple[Cells, int]]] = [[] for _ in range(grid.width)]
        # This has the same rectangles, each with its width and its weight in a draw.
        self._forms: dict[Cells, tuple[int, int]] = {}
        for area in sorted(outline.areas):
            for rows, cols, shape in grid.forms(area):
                chance = weight(rows, cols) * outline.areas[area]
                self._shapes[cols - 1].append((shape, chance))
                self._forms[shape] = cols, chance
        # Only the numbers among these cells can matter to a rectangle at the top left.
        self._reach = union(shape for shapes in self._shapes for shape, _ in shapes)
        self._board = grid.board
        self._at_corner = remembered(self._candidates, KEPT_VIEWS)
        self._known: dict[tuple[Cells, Cells], list[Cut]] = {}
        # This counts the patches that had to be worked out.
        self.work = 0

    def cuts(self, patch: Cells, numbers: Cells) -> list[Cut]:
        """Return the cuts of a patch, on a board that has these numbers."""
        if len(self._known) > KEPT_PATCHES:
            self._known.clear()
        return self._cuts(patch, numbers)

    def _cuts(self, patch: Cells, numbers: Cells) -> list[Cut]:
        key = patch, patch & numbers
        found = self._known.get(key)
        if found is not None:
            return found
        self.work += 1
        found = self._known[key] = []
        corner = (patch & -patch).bit_length() - 1
        for rect, chance in self._at_corner(corner, numbers >> corner & self._reach):
            if rect & patch != rect:
                continue
            rest = patch ^ rect
            left = rest & numbers
            if left & left - 1:
                for others, cut in self._cuts(rest, numbers):
                    found.append((chance * others, (rect, *cut)))
            elif left:
                other = self._chance_as_one(rest, left)
                if other:
                    found.append((chance * other, (rect, rest)))
            elif not rest:
                found.append((chance, (rect,)))
        return found

    def _chance_as_one(self, cells: Cells, number: Cells) -> int:
        """Return the weight of these cells as their number's rectangle, or 0 if they are none."""
        corner = (cells & -cells).bit_length() - 1
        cols, chance = self._forms.get(cells >> corner, (0, 0))
        if not chance or corner % self._width + cols > self._width:
            return 0
        return chance if self._keeps_given(cells, number) else 0

    def _candidates(self, corner: Spot, ahead: Cells) -> list[tuple[Cells, int]]:
        """List the candidates with this top left corner. `ahead` is the numbers seen from there."""
        found = []
        for shapes in self._shapes[: self._width - corner % self._width]:
            for shape, chance in shapes:
                held, rect = shape & ahead, shape << corner
                if held & held - 1 or rect > self._board:
                    break
                if held and (not self._fixed or self._keeps_given(rect, held << corner)):
                    found.append((rect, chance))
        return found

    def _keeps_given(self, rect: Cells, number: Cells) -> bool:
        area = rect.bit_count()
        return self._fixed.get(number.bit_length() - 1, area) == area
