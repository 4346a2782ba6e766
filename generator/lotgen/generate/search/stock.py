"""Offers knots from a stock, to plant in a day that needs a trial.

A board that needs a trial is rare among varied numbers, and finding one would take most of a
search's time. But a knot's candidates all lie inside it, so it needs the same trial whatever stands
around it. A search therefore starts from a knot of `stock.txt`, turned and placed at random, and
goes on to change it like the rest of the board. `python -m tests.kit.stock` grows that file.

Each of its lines has a knot's trial depth, its work, how many of its numbers coast, its load, and
its rows. The load sums, over the candidates that trials kill, the live ones that each stands among.
In the rows each rectangle has a letter, which is a capital where its number stands.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from typing import NamedTuple

from lotgen.generate.search.sketch import Sketch
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits

NO_KNOT = Sketch([], 0)
# One fresh sketch in this many starts without a knot, in case the limits suit none.
BARE_EVERY = 12
# A knot leaves at least these shares of the day's cells and of its work to the rest of the board.
SPARE_CELLS_PERCENT, SPARE_WORK_PERCENT = 35, 45


class Stocked(NamedTuple):
    depth: int
    work: int
    coasting: int
    load: int
    rows: list[str]


@cache
def stock() -> list[Stocked]:
    lines = map(str.split, files(__package__).joinpath("stock.txt").read_text().splitlines())
    return [
        Stocked(int(depth), int(work), int(coasting), int(load), rows)
        for depth, work, coasting, load, *rows in lines
    ]


def knots_for(limits: Limits, stream: Stream) -> Iterator[Sketch]:
    """Yield a knot for each fresh sketch of a search, already in its place on the board."""
    suited = _suited(limits)
    for turn in count(1):
        is_bare = not suited or turn % BARE_EVERY == 0
        yield NO_KNOT if is_bare else placed(stream.pick(suited), limits, stream)


@lru_cache(maxsize=16)
def _suited(limits: Limits) -> list[Stocked]:
    """Return the knots that leave the limits within reach."""
    # A shape or a hidden number would change a knot's candidates.
    if not limits.needs_trial or limits.shapes_percent or limits.hidden_percent:
        return []
    low, high = limits.trial_depth or (0, 1)
    # A day has about one number for each five cells.
    most_coasting = (limits.max_coast_percent or 100) * limits.cells // 500
    suited = [
        each
        for each in stock()
        if low <= each.depth <= high and each.coasting <= most_coasting and _fits(each, limits)
    ]
    if limits.work is None:
        return suited
    # A heavy knot leaves less work to be found around it, and knots of one weight make even days.
    most = (100 - SPARE_WORK_PERCENT) * limits.work[1] // 100
    heaviest = max([each.work for each in suited if each.work <= most], default=0)
    heavy = [each for each in suited if 2 * heaviest // 3 <= each.work <= heaviest]
    # Work counts a wave of trials once, but a player makes them one by one. So for even days, the
    # knots with the lowest and the highest loads are left out.
    heavy.sort(key=lambda each: each.load)
    return heavy[len(heavy) // 4 : len(heavy) - len(heavy) // 4]


def _fits(knot: Stocked, limits: Limits) -> bool:
    letters = "".join(knot.rows).replace(".", "").lower()
    return (
        max(len(knot.rows), len(knot.rows[0])) <= min(limits.width, limits.height)
        and 100 * len(letters) <= (100 - SPARE_CELLS_PERCENT) * limits.cells
        and all(limits.permits(letters.count(each)) for each in set(letters))
    )


def placed(knot: Stocked, limits: Limits, stream: Stream) -> Sketch:
    """Return the knot turned at random, at a random place on the day's board."""
    rows = knot.rows
    for _ in range(stream.below(4)):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    rows = rows[::-1] if stream.below(2) else rows
    top = stream.below(limits.height - len(rows) + 1)
    left = stream.below(limits.width - len(rows[0]) + 1)
    rects: dict[str, int] = {}
    numbers = 0
    for row, line in enumerate(rows, top):
        for col, letter in enumerate(line, left):
            cell = 1 << row * limits.width + col
            rects[letter.lower()] = rects.get(letter.lower(), 0) | cell
            numbers |= cell if letter.isupper() else 0
    rects.pop(".", None)
    return Sketch(list(rects.values()), numbers)
