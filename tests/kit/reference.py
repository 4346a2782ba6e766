"""The game's definitions, as plainly as they can be written. It shares no code with the package.

A grid is a list of rows, with 0 for empty, -1 for ? and [number, shape] for a clue with a shape.
A rectangle is (row, col, height, width).
"""

from collections import Counter
from functools import cache
from itertools import product

LADDER = ["one_fit", "only_cover", "shared_cells", "only_owner", "trial"]


@cache
def cells(rect):
    row, col, height, width = rect
    return frozenset(product(range(row, row + height), range(col, col + width)))


def board(grid):
    return cells((0, 0, len(grid), len(grid[0])))


def shape(rect):
    _, _, height, width = rect
    return "tall" if height > width else "wide" if width > height else "square"


def fits(clue, rect):
    number, wanted = clue if isinstance(clue, list) else (clue, shape(rect))
    return number in (-1, len(cells(rect))) and wanted == shape(rect)


def candidates(grid):
    """Each legal rectangle, with its number's cell."""
    found = {}
    for (top, left), (bottom, right) in product(sorted(board(grid)), repeat=2):
        rect = top, left, bottom - top + 1, right - left + 1
        inside = [(row, col) for row, col in cells(rect) if grid[row][col]]
        if len(inside) == 1 and fits(grid[inside[0][0]][inside[0][1]], rect):
            found[rect] = inside[0]
    return found


def tilings(grid):
    legal = candidates(grid)

    def fill(free):
        if not free:
            yield frozenset()
        for rect in legal:
            if free and rect[:2] == min(free) and cells(rect) <= free:
                yield from (rest | {rect} for rest in fill(free - cells(rect)))

    return fill(board(grid))


def place(rects, live, free):
    taken = frozenset().union(*map(cells, rects))
    return {rect: owner for rect, owner in live.items() if not cells(rect) & taken}, free - taken


def on(cell, live):
    return [rect for rect in live if cell in cells(rect)]


def of(owner, live):
    return [rect for rect in live if live[rect] == owner]


def one_fit(live):
    ways = Counter(live.values())
    return {rect for rect, owner in live.items() if ways[owner] == 1}


def only_cover(live):
    ways = Counter(cell for rect in live for cell in cells(rect))
    return {rect for rect in live if any(ways[cell] == 1 for cell in cells(rect))}


def shared_kills(cell, live):
    owners = [
        owner
        for owner in {live[rect] for rect in on(cell, live)}
        if all(cell in cells(rect) for rect in of(owner, live))
    ]
    return {rect for owner in owners for rect in on(cell, live) if live[rect] != owner}


def owner_kills(cell, live):
    owners = {live[rect] for rect in on(cell, live)}
    return set(of(*owners, live)) - set(on(cell, live)) if len(owners) == 1 else set()


def trial_depth(rect, live, free):
    """None if the trial proves nothing."""
    forced, depth = {rect}, 0
    while forced:
        if any(cells(one) & cells(other) for one in forced for other in forced if one != other):
            return depth
        live, free = place(forced, live, free)
        if free.difference(*map(cells, live)):
            return depth
        forced, depth = one_fit(live) | only_cover(live), depth + 1
    return None


def next_wave(live, free):
    for name, rule in (("one_fit", one_fit), ("only_cover", only_cover)):
        if rects := rule(live):
            return name, None, rects
    for name, rule in (("shared_cells", shared_kills), ("only_owner", owner_kills)):
        if rects := {rect for cell in free for rect in rule(cell, live)}:
            return name, None, rects
    depths = {rect: depth for rect in live if (depth := trial_depth(rect, live, free)) is not None}
    least = min(depths.values(), default=None)
    return ("trial", least, {rect for rect in depths if depths[rect] == least}) if depths else None


def waves(grid):
    """Until the board is solved or nothing applies. The grid must have a solution."""
    live, free, found = candidates(grid), board(grid), []
    while free and (wave := next_wave(live, free)):
        found.append(wave)
        if wave[0] in LADDER[:2]:
            live, free = place(wave[2], live, free)
        else:
            live = {rect: owner for rect, owner in live.items() if rect not in wave[2]}
    return found


def follows(hint, steps, live, free, deepest):
    """Whether these steps, each valid where it stands, leave the hint's rectangle forced."""
    for step in steps:
        if step.technique == "trial":
            depths = [trial_depth(rect, live, free) for rect in step.rules_out]
            valid = all(depth is not None and depth <= deepest for depth in depths)
        else:
            rule = shared_kills if step.technique == "shared_cells" else owner_kills
            valid = set(step.rules_out) <= rule(step.cell, live)
        if not valid:
            return False
        live = {rect: owner for rect, owner in live.items() if rect not in step.rules_out}
    return hint.rect in (one_fit if hint.forced_by == "one_fit" else only_cover)(live)
