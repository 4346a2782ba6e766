"""Grows the search's stock of knots: `python -m tests.kit.stock`. It takes some minutes.

Each knot comes from a small board with small numbers, where trials are common. A new stock gives
other boards, so raise ALGORITHM with it.
"""

from collections import Counter
from itertools import chain, islice, repeat
from pathlib import Path
from string import ascii_lowercase

from lotgen.board.masks import rect_of
from lotgen.generate.search import stock
from lotgen.generate.search.climb import climbs
from lotgen.generate.search.grid import grid_of
from lotgen.generate.search.judge import Judge
from lotgen.generate.search.knots import candidates_of, knot_of
from lotgen.generate.search.scatter import Scatter
from lotgen.generate.search.sketch import Meter
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits
from lotgen.solve.feel import feel_of
from lotgen.solve.ladder import NO_CEILING, grade_of, run_waves

# How many knots to grow, their trial depth, and the size, work and most coast of their boards.
BEDS = [
    (300, 0, 7, 6, (1300, 2200), 65),
    (450, 1, 7, 6, (2200, 3400), 65),
    (350, 1, 7, 6, (4500, 7000), 75),
    (100, 2, 7, 7, (4000, 8000), 65),
    (400, 1, 6, 6, (2000, 3200), 75),
    (350, 0, 6, 6, (1200, 1600), 70),
    (350, 1, 7, 6, (5000, 6500), 80),
]


def knots(depth, width, height, work, coast):
    limits = Limits(
        width,
        height,
        max_area=8,
        max_twos_percent=30,
        max_same_percent=40,
        required=("trial",),
        trial_depth=(depth, depth),
        work=work,
        max_coast_percent=coast,
        max_hint_steps=3 + depth,
    )
    grid, stream, meter = grid_of(width, height), Stream(repr(limits.work).encode()), Meter()
    while True:
        scatter = Scatter(grid, limits, stream, meter, repeat(stock.NO_KNOT))
        judge = Judge(limits, lambda sketch: sketch.puzzle(width, height), meter)
        kept = filter(None, climbs(scatter, judge, stream, meter))
        line = line_of(next(sketch for sketch, verdict in kept if not verdict.misses), grid)
        # Most of the board's work has to lie in its knot, which is not to be all odd strips.
        areas = list(Counter("".join(line.split()[4:]).lower().replace(".", "")).values())
        is_varied = areas.count(5) <= 1 and 3 * areas.count(3) <= len(areas)
        if is_varied and 5 * int(line.split()[1]) >= 3 * work[0]:
            yield line


def line_of(sketch, grid):
    knot = knot_of(list(chain.from_iterable(grid.rivals(*sketch))))
    waves, _ = run_waves(candidates_of(knot.rects, knot.rivals), sketch.numbers, NO_CEILING)
    feel = feel_of(waves, hint_steps=0)
    letters = {
        cell: letter.upper() if sketch.numbers >> cell.row * grid.width + cell.col & 1 else letter
        for letter, rect in zip(ascii_lowercase, sorted(knot.rects), strict=False)
        for cell in rect_of(rect, grid.width).cells()
    }
    rows, cols = (range(min(each), max(each) + 1) for each in zip(*letters, strict=True))
    picture = " ".join("".join(letters.get((row, col), ".") for col in cols) for row in rows)
    coasting = -(-feel.coast_percent * len(knot.rects) // 100)
    load = sum(wave.among * len(wave.candidates) for wave in waves if wave.technique == "trial")
    return f"{grade_of(waves).trial_depth} {feel.work} {coasting} {load} {picture}\n"


if __name__ == "__main__":
    lines = [line for wanted, *bed in BEDS for line in islice(knots(*bed), wanted)]
    Path(stock.__file__).with_suffix(".txt").write_text("".join(dict.fromkeys(lines)))
