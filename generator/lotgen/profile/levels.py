"""Turns a `level` into the limits of a good board of that level, at any size.

A level implies an idea, an amount of work, a flow and a mix of numbers. A limit that is written
wins over the one that is implied. It may also put other implied limits out of reach, as a short
`chain` does a high `work`. So beside a written limit on difficulty, the level's amount and flow
become aims, which the search tries first and then does without. Outside a level's sure sizes, its
`work` and `chain` are always aims, as a board can be a good one of that level without them.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from math import isqrt
from typing import Any, NamedTuple

from lotgen.profile.limits import Limits, Span, Style
from lotgen.solve.level import BOUNDS, bound, scaled
from lotgen.solve.techniques import RANK, TECHNIQUES, Technique

# Keys map the names of the fields of Limits to values. None lifts a limit.
Keys = Mapping[str, Any]

IDEA = ("allowed", "required", "trial_depth")
AMOUNT = ("effort", "work", "chain")
FLOW = ("opening_at_least", "max_opening_percent", "max_coast_percent", "max_hint_steps")
# These keys say where the numbers stand. Without any of them, the crafted style is an aim.
PLACES = ("style", "symmetry", "layout")
# A board with fewer cells than this is tiny. Its boards are scarce, so it is asked for no pattern,
# no pace and little variety. With a pattern, 59 of 100 5x5s of level 2 were repeats; with varied
# values, 13 of 32 of level 5 were.
TINY_CELLS = 36
# On a board with more cells than this, the search for a pattern is slow and mostly fails.
MOST_CRAFTED_CELLS = 400


class Level(NamedTuple):
    hardest: Technique
    trial_depth: Span | None
    # The band of work is given as the effort of a 10x10 with the usual count of numbers. The bands
    # leave gaps, so that each level is more work than the one below.
    band: Span
    max_area: int
    opening_at_least: int | None
    max_hint_steps: int | None
    # The search never fails on square boards with sides in this range.
    sides: Span


LEVELS = {
    1: Level("one_fit", None, (3, 11), 6, None, None, (4, 30)),
    2: Level("only_cover", None, (13, 21), 6, 3, None, (4, 30)),
    3: Level("only_cover", None, (66, 88), 8, 2, None, (5, 30)),
    4: Level("only_cover", None, (96, 120), 9, 2, None, (5, 30)),
    5: Level("shared_cells", None, (162, 194), 10, 1, 2, (5, 30)),
    6: Level("trial", (0, 0), (224, 268), 12, 1, 3, (7, 20)),
    7: Level("trial", (1, 1), (375, 465), 12, 1, 4, (7, 20)),
    8: Level("trial", (1, 2), (570, 780), 14, 1, 5, (9, 15)),
    9: Level("trial", (2, 3), (950, 1400), 14, 1, 6, (9, 15)),
}


class Pace(NamedTuple):
    """Says how long a level's boards should take a player, in the units of the level's band."""

    # This band lies around the commonest pace of the level's boards in `daily`. It is as wide as
    # it can be if nine days in ten are to take at most 1.6 times as long as the quickest tenth. On
    # easy days a player's own luck uses up most of that.
    tenths: Span
    # Where the pace keeps days even, their work may range this widely, which saves most of the
    # search. The ends are at most 1.5 apart, so that a larger side is still more work.
    band: Span


PACES = {
    2: Pace((115, 133), (13, 21)),
    3: Pace((305, 365), (60, 90)),
    4: Pace((405, 495), (96, 130)),
    5: Pace((735, 905), (135, 200)),
    6: Pace((1050, 1480), (205, 305)),
    7: Pace((2250, 3250), (375, 560)),
    8: Pace((4900, 7000), (570, 850)),
}
# On a larger board the same work takes a player longer, so these paces would not hold.
MOST_PACED_CELLS = 81
# A board keeps this far from the bounds between its level and the next, so that the boards of two
# levels are an eighth apart in effort.
MARGIN_PERCENT = 6
# In a week of the usual sizes, only the Expert day has a chain above this, so that it has the
# longest of every week.
USUAL_CHAIN = 15
# A longer hint does not fit on a phone's screen.
MOST_HINT_STEPS = 6
# From each largest value on, this share of the numbers may be 2, 3, 4 or 6. Among the numbers up to
# 8 in Janko's 10x10s, 81% are; up to 12, 70% are.
_COMMON_PERCENTS = {8: 85, 10: 80, 12: 75}


def limits_of(size: tuple[int, int], written: Keys, resized: Collection[str] = ()) -> Limits:
    """Return the limits that are written, with those that their `level` implies, and the aims.

    The `resized` ones were written for another size, so they may not cost the day its level.
    """
    given = {key: value for key, value in written.items() if value is not None}
    if "level" in given:
        limits = _with_level(size, written, given, resized)
    else:
        limits = Limits(*size, **given)
    if given.keys().isdisjoint(PLACES) and TINY_CELLS <= limits.cells <= MOST_CRAFTED_CELLS:
        return replace(limits, aims=(*(limits.aims or ()), "style"))
    return limits


def _with_level(
    size: tuple[int, int], written: Keys, given: dict[str, Any], resized: Collection[str]
) -> Limits:
    given.setdefault("max_area", _max_area(given["level"], size[0] * size[1]))
    bare = Limits(*size, **given)
    implied: dict[str, Any] = {**_mix(bare), **_idea(bare, written), **_amount_and_flow(bare)}
    if "effort" in written or written.get("work", ()) is None:
        # Effort and work measure one thing, so the level has no more to say of either.
        implied |= {"effort": None, "work": None}
    implied = {
        key: each for key, each in implied.items() if key not in written and each is not None
    }
    own = {key: value for key, value in given.items() if key not in FLOW or key not in resized}
    aims = tuple(key for key in _aims(bare, own) if key in implied)
    firm: dict[str, Any] = {key: each for key, each in implied.items() if key not in aims}
    return replace(bare, aims=aims or None, **firm)


def aimed_limits(limits: Limits) -> list[Limits]:
    """Return the limits with their aims made firm, and then with fewer and fewer of them.

    How hard a board is matters more than how it looks, so the style is given up first.
    """
    aims, firm = limits.aims or (), replace(limits, aims=None)
    amounts = [firm]
    if set(aims) - {"style"}:
        aimed = {key: each for key, each in _amount_and_flow(limits).items() if key in aims}
        amounts.insert(0, replace(firm, **aimed))
    styles: list[Style] = ["crafted", limits.style] if "style" in aims else [limits.style]
    return [replace(each, style=style) for each in amounts for style in styles][:-1]


def pace_band(limits: Limits) -> Span | None:
    """Return the paces that make a level's days even, unless its work has been set otherwise."""
    if limits.level not in PACES or not TINY_CELLS <= limits.cells <= MOST_PACED_CELLS:
        return None
    if limits.work is None or limits.work != _amount_and_flow(limits)["work"]:
        return None
    low, high = PACES[limits.level].tenths
    return _for_board(low, limits) // 10, _for_board(high, limits) // 10


def is_sure(level: int, width: int, height: int) -> bool:
    """Return whether the search never fails on this level at this size."""
    least, most = LEVELS[level].sides
    return least**2 <= width * height <= most**2 and min(width, height) >= least - 1


def nearest_level(level: int, width: int, height: int) -> int | None:
    """Return the nearest level that is sure at this size, if any is."""
    sure = [each for each in LEVELS if is_sure(each, width, height)]
    return min(sure, key=lambda each: abs(each - level), default=None)


def nearest_size(level: int, width: int, height: int) -> tuple[int, int]:
    """Return the nearest size at which this level is sure."""
    least, most = LEVELS[level].sides
    if is_sure(level, width, height):
        return width, height
    return min(max(width, least), most), min(max(height, least), most)


def _level(limits: Limits) -> Level:
    assert limits.level, "only limits with a level imply others"
    return LEVELS[limits.level]


def _max_area(level: int, cells: int) -> int:
    """Larger boards get larger numbers, as hand-made ones do, and tiny boards get small ones."""
    most = LEVELS[level].max_area
    if cells >= 100:
        return min(max(most, isqrt(cells) + level // 2), 16)
    return min(most, max(cells // 3, 6))


def _aims(limits: Limits, given: Keys) -> tuple[str, ...]:
    """Return the limits that the search may do without, if the level implies them."""
    if _departs(limits, given):
        return *AMOUNT, *FLOW
    return () if is_sure(given["level"], limits.width, limits.height) else ("work", "chain")


def _departs(limits: Limits, given: Keys) -> bool:
    """Return whether a written limit on difficulty does more than spell out the level's idea."""
    level = _level(limits)
    low, high = level.trial_depth or (0, 0)
    depth = limits.trial_depth or (low, high)
    return (
        any(key in given for key in (*AMOUNT, *FLOW))
        or level.hardest not in limits.allowed
        or ("required" in given and limits.required != (level.hardest,))
        or not low <= depth[0] <= depth[1] <= high
    )


def _idea(limits: Limits, written: Keys) -> Keys:
    """Return the level's techniques, widened or narrowed to agree with those that are written."""
    level = _level(limits)
    required = limits.required if "required" in written else (level.hardest,)
    required = tuple(each for each in required if each in limits.allowed)
    # Level 5 has two techniques for its idea. It asks for the commoner one and allows the other.
    ceiling: Technique = "only_owner" if level.hardest == "shared_cells" else level.hardest
    ceiling = max((ceiling, *required), key=RANK.__getitem__)
    allowed = TECHNIQUES if limits.trial_depth else TECHNIQUES[: RANK[ceiling] + 1]
    depth = level.trial_depth if "trial" in limits.allowed else None
    if depth and "trial" not in required:
        depth = 0, depth[1]
    return {"allowed": allowed, "required": required, "trial_depth": depth}


def _amount_and_flow(limits: Limits) -> Keys:
    level, cells = _level(limits), limits.cells
    band = level.band
    if limits.level in PACES and cells <= MOST_PACED_CELLS:
        band = PACES[limits.level].band
    low, high = (_for_board(effort, limits) for effort in band)
    if limits.level == 5 and cells < TINY_CELLS:
        # No higher level is sure here, so nothing needs the room above.
        high *= 2
    found = {"work": (low, high), "effort": _effort(limits), "chain": _chain(limits)}
    if level.hardest == "one_fit":
        return found
    # On a tiny board, one wave of only_cover is more work than the band would allow.
    found["work"] = low, max(high, 36)
    return found | {
        "opening_at_least": min(level.opening_at_least or 0, max(cells // 12, 1)),
        "max_opening_percent": 60,
        "max_coast_percent": 50,
        "max_hint_steps": _hint_steps(level, cells),
    }


def _for_board(effort: int, limits: Limits) -> int:
    """Return the work of a board of these limits that is like a 10x10 of this effort."""
    return scaled(effort * _usual_par(limits), limits.cells) // 10


def _hint_steps(level: Level, cells: int) -> int | None:
    """Allow longer hints on a larger board, which has more chances for a long one."""
    if level.max_hint_steps is None or cells <= 100:
        return level.max_hint_steps
    if cells <= level.sides[1] ** 2:
        return min(level.max_hint_steps + 1, MOST_HINT_STEPS)
    return MOST_HINT_STEPS


def _usual_par(limits: Limits) -> int:
    """Return how many numbers such a board usually has, in tenths."""
    if limits.layout:
        return 10 * sum(mark != 0 for row in limits.layout for mark in row)
    areas = limits.areas() or [limits.max_area]
    if limits.numbers:
        return 10 * limits.cells * len(areas) // sum(areas)
    mean_tenths = min(max(50, 10 * areas[0] + 20), 5 * (areas[0] + areas[-1]))
    return 100 * limits.cells // mean_tenths


def _effort(limits: Limits) -> Span | None:
    """Return the efforts that are clear of the bounds on both sides, if the level has any."""
    level, cells = limits.level or 0, limits.cells
    if level not in BOUNDS and level + 1 not in BOUNDS:
        return None
    low = bound(level, cells) * (100 + MARGIN_PERCENT) // 100 + 1 if level in BOUNDS else 0
    if level + 1 in BOUNDS:
        return low, bound(level + 1, cells) * (100 - MARGIN_PERCENT) // 100
    return low, 3 * low


def _chain(limits: Limits) -> Span | None:
    if (limits.level or 0) >= 8:
        return (USUAL_CHAIN + 1, limits.cells) if limits.cells >= 81 else None
    return (1, USUAL_CHAIN) if limits.cells <= 64 else None


def _mix(limits: Limits) -> Keys:
    """Return the limits that keep the numbers varied, as far as the written ones leave room."""
    areas = limits.areas()
    if limits.numbers or len(areas) < 4:
        return {}
    found = {"max_twos_percent": 25, "max_same_percent": 50}
    if limits.cells < TINY_CELLS:
        return found | {"max_twos_percent": 40}
    if limits.layout or limits.style == "crafted":
        return found
    # A trial takes a knot of small numbers. A small or symmetric board has little room beside it.
    if _level(limits).hardest == "trial" and (limits.cells < 64 or limits.symmetry != "none"):
        return found | {"max_common_percent": 90}
    shares = [share for least, share in _COMMON_PERCENTS.items() if areas[-1] >= least]
    common = min(shares, default=None)
    # The large number takes a fifth of the board at most, or an eighth if a knot needs the room.
    share = 8 if _level(limits).hardest == "trial" else 5
    most = min(3 * areas[-1] // 4 + 1, limits.cells // share)
    largest = max([area for area in areas if area <= most], default=areas[0])
    return found | {"max_common_percent": common, "largest_at_least": largest}
