"""Works out rectangles, neighbours and mirror images on one size of board."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from lotgen.board.masks import Cells, rect_mask, rect_of, union
from lotgen.board.puzzle import Cell, Rect
from lotgen.board.symmetry import Symmetry, image
from lotgen.generate.search.knots import Rival, rivals_of
from lotgen.solve.table import Spot, members


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.cells = width, height, width * height
        self.board = (1 << self.cells) - 1
        self.left_edge = rect_mask(Rect(0, 0, height, 1), width)
        self._right_edge = self.left_edge << width - 1
        self.rects_over = lru_cache(maxsize=2048)(self._rects_over)
        # A move changes few clues, so those of the last few sketches are enough to keep.
        self._on_bare_board = lru_cache(maxsize=600_000 // self.cells)(self._rivals_alone)
        self._among = lru_cache(maxsize=1024)(self._rivals_among)
        self._when_hidden = lru_cache(maxsize=256)(self._rivals_of_any_area)
        self._shape = lru_cache(maxsize=8192)(lambda rect: rect_of(rect, width).shape)
        self.with_images = lru_cache(maxsize=4096)(self._with_images)
        self.orbits = cache(self._orbits)
        self._images = cache(self._images_under)

    def cells_at(self, places: Iterable[tuple[int, int]]) -> Cells:
        """Return those of these distinct places that are on the board."""
        rows, cols = range(self.height), range(self.width)
        return sum(
            1 << row * self.width + col for row, col in places if row in rows and col in cols
        )

    def border(self, cells: Cells) -> Cells:
        """Return the cells that share a side with these."""
        return (
            (self._widened(cells) | cells << self.width | cells >> self.width) & ~cells & self.board
        )

    def halo(self, cells: Cells) -> Cells:
        """Return these cells, and all that touch them at a side or a corner."""
        wide = self._widened(cells)
        return (wide | wide << self.width | wide >> self.width) & self.board

    def _widened(self, cells: Cells) -> Cells:
        return cells | (cells & ~self._right_edge) << 1 | (cells & ~self.left_edge) >> 1

    def forms(self, area: int) -> list[tuple[int, int, Cells]]:
        """List an area's rectangles, flattest first, as rows, columns and cells at the top left."""
        return [
            (rows, area // rows, rect_mask(Rect(0, 0, rows, area // rows), self.width))
            for rows in range(1, self.height + 1)
            if area % rows == 0 and area // rows <= self.width
        ]

    def _rects_over(self, spot: Spot, area: int) -> tuple[Cells, ...]:
        """Return every rectangle of this area over a cell, on an empty board."""
        row, col = divmod(spot, self.width)
        return tuple(
            shape << top * self.width + left
            for rows, cols, shape in self.forms(area)
            for top in range(max(row + 1 - rows, 0), min(row, self.height - rows) + 1)
            for left in range(max(col + 1 - cols, 0), min(col, self.width - cols) + 1)
        )

    def rivals(
        self, rects: list[Cells], numbers: Cells, shaped: Cells, hidden: Cells
    ) -> list[list[Rival]]:
        """Return each clue's candidates other than its planted rectangle."""
        if not shaped and not hidden:
            return [self._among(rect, numbers) for rect in rects]
        found = []
        for rect in rects:
            number = rect & numbers
            if number & hidden:
                own = self._when_hidden(rect, numbers)
            else:
                own = self._among(rect, numbers)
            if number & shaped:
                shape = self._shape(rect)
                own = [each for each in own if self._shape(rect ^ each[0]) == shape]
            found.append(own)
        return found

    def _rivals_among(self, rect: Cells, numbers: Cells) -> list[Rival]:
        alone = self._on_bare_board(rect, rect & numbers)
        return [each for each in alone if not each[2] & numbers]

    def _rivals_alone(self, rect: Cells, number: Cells) -> list[Rival]:
        return rivals_of(rect, self.rects_over(number.bit_length() - 1, rect.bit_count()))

    def _rivals_of_any_area(self, rect: Cells, numbers: Cells) -> list[Rival]:
        return rivals_of(rect, self._around((rect & numbers).bit_length() - 1, numbers & ~rect))

    def _around(self, spot: Spot, others: Cells) -> list[Cells]:
        """Return every rectangle over a cell that misses the other numbers.

        Each run of the cell's row is grown upwards, and each of those downwards.
        """
        width, found = self.width, []
        row_start = spot - spot % width
        for left in range(spot, row_start - 1, -1):
            for right in range(spot, row_start + width):
                run = (2 << right) - (1 << left)
                if run & others:
                    break
                tops, bottoms = self._grown(run, -width, others), self._grown(run, width, others)
                found += [top | bottom for top in tops for bottom in bottoms]
        return found

    def _grown(self, run: Cells, step: int, others: Cells) -> list[Cells]:
        """Return the run with each further row, up or down, that is free of other numbers."""
        grown = [run]
        while True:
            run = (run << step if step > 0 else run >> -step) & self.board
            if not run or run & others:
                return grown
            grown.append(grown[-1] | run)

    def orbit(self, cells: Cells, symmetries: Sequence[Symmetry]) -> list[Cells]:
        """Return these cells, then each different image that the symmetries make of them."""
        found = [cells]
        for each in found:
            for symmetry in symmetries:
                images = self._images(symmetry)
                moved = sum([1 << images[spot] for spot in members(each)])
                if moved not in found:
                    found.append(moved)
        return found

    def _with_images(self, cells: Cells, symmetries: tuple[Symmetry, ...]) -> Cells:
        return union(self.orbit(cells, symmetries))

    def _orbits(self, symmetries: tuple[Symmetry, ...]) -> list[Cells]:
        """Return each cell together with its images."""
        return [self._with_images(1 << spot, symmetries) for spot in range(self.cells)]

    def _images_under(self, symmetry: Symmetry) -> list[Spot]:
        cells = (Cell(*divmod(spot, self.width)) for spot in range(self.cells))
        moved = (image(cell, symmetry, self.width, self.height) for cell in cells)
        return [row * self.width + col for row, col in moved]


grid_of = lru_cache(maxsize=6)(Grid)
