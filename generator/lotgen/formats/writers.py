"""Lists the text forms that a puzzle can be written in. Each refuses what it cannot hold."""

from collections.abc import Callable

from lotgen.board.puzzle import Puzzle
from lotgen.formats import grid, puzzlink, pzprv3, tatham

WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "puzzlink": puzzlink.write,
    "tatham": tatham.write,
    "pzprv3": pzprv3.write,
    "grid": grid.write,
    "csv": grid.write_csv,
}
ONE_LINE = ("puzzlink", "tatham")
