"""Finds limits that no board can meet together, before any search."""

from collections import Counter
from functools import lru_cache

from lotgen.board.symmetry import fits
from lotgen.profile.clash import Contradiction, barring, clash, widest
from lotgen.profile.layouts import in_layout
from lotgen.profile.limits import Limits, wanted
from lotgen.solve.feel import WEIGHTS
from lotgen.solve.techniques import PLACING


@lru_cache(maxsize=256)
def contradiction(limits: Limits) -> Contradiction | None:
    """Return the first contradiction. Each check may assume that those before it found none."""
    for check in (_in_values, _in_areas, _in_techniques, _in_feel, _in_symmetry, in_layout):
        if found := check(limits):
            return found
    return None


def _in_values(limits: Limits) -> Contradiction | None:
    for area in limits.include or ():
        if key := barring(limits, area):
            return clash(limits, f"{{}} asks for {area}, which {{}} rules out", "include", key)
    if sum(limits.include or ()) > limits.cells:
        return clash(limits, "{} adds up to more than {} holds", "include", "size")
    if limits.numbers and not _can_fill(limits, limits.areas()):
        cause = "no mix of {} between {} and {} can fill {}"
        return clash(limits, cause, "numbers", "min_area", "max_area", "size")
    if limits.numbers and limits.areas()[-1] < (limits.largest_at_least or 0):
        return clash(limits, "none of {} meets {}", "numbers", "largest_at_least")
    return None


def _in_areas(limits: Limits) -> Contradiction | None:
    largest = limits.largest_at_least or 0
    if limits.min_area > limits.max_area:
        return clash(limits, "{} is above {}", "min_area", "max_area")
    if largest > limits.max_area:
        return clash(limits, "{} is above {}", "largest_at_least", "max_area")
    areas = limits.areas()
    if not _can_fill(limits, areas):
        return clash(
            limits, "no rectangles between {1} and {0} can fill {2}", "max_area", "min_area", "size"
        )
    if largest > areas[-1]:
        return clash(
            limits, "no rectangle between {} and {} fits {}", "largest_at_least", "max_area", "size"
        )
    most_kinds = min(len(areas), limits.cells // areas[0])
    if limits.max_same_percent is not None and limits.max_same_percent * most_kinds < 100:
        return clash(
            limits,
            "{} needs more different numbers than {} allows",
            "max_same_percent",
            widest(limits),
        )
    if areas == [2] and limits.max_twos_percent not in (None, 100):
        return clash(
            limits, "{} cannot hold, as {} leaves only 2s", "max_twos_percent", widest(limits)
        )
    return None


def _can_fill(limits: Limits, areas: list[int]) -> bool:
    """Return whether some mix of the areas sums to the board's.

    Bit n of `sums` says that n cells can be made up. Adding an area once, twice, four times and so
    on allows every multiple of it.
    """
    ones = limits.cells if limits.max_ones is None else min(limits.max_ones, limits.cells)
    sums = (2 << ones) - 1 if 1 in areas else 1
    for area in areas:
        while 1 < area <= limits.cells:
            sums |= sums << area
            area *= 2
        sums &= (2 << limits.cells) - 1
    return bool(sums >> limits.cells)


def _in_techniques(limits: Limits) -> Contradiction | None:
    allowed = wanted(limits, "techniques.allowed")
    if not any(technique in limits.allowed for technique in PLACING):
        cause = f"{allowed} can never place a rectangle: add one_fit"
        return Contradiction(("techniques.allowed",), cause)
    for technique in limits.required:
        if technique not in limits.allowed:
            cause = f"{technique} is required, but is not in {allowed}"
            return Contradiction(("techniques.required", "techniques.allowed"), cause)
    if limits.trial_depth and "trial" not in limits.allowed:
        cause = f"trial_depth is set, but trial is not in {allowed}; `trial_depth: null` lifts it"
        return Contradiction(("trial_depth", "techniques.allowed"), cause)
    needed = {*limits.required, "trial"} if limits.needs_trial else set(limits.required)
    # Some wave must also place the rectangles.
    fewest = len(needed) + 1 if needed.isdisjoint(PLACING) else len(needed)
    if limits.chain and limits.chain[1] < fewest:
        cause = f"{wanted(limits, 'chain')} is too short: the techniques need at least {fewest}"
        return Contradiction(("chain", "techniques.required"), cause)
    return None


def _in_feel(limits: Limits) -> Contradiction | None:
    par = limits.cells // limits.areas()[0]
    if limits.layout:
        par = sum(mark != 0 for row in limits.layout for mark in row)
    harder = [each for each in limits.required if each != "one_fit"]
    is_plain = not limits.hidden_percent
    if is_plain and limits.effort:
        most = _most_effort(limits, par)
        if limits.effort[0] > most:
            cause = f"{{}} is out of reach: with {{}} on {{}}, no board can have over {most}"
            return clash(limits, cause, "effort", "techniques.allowed", "size")
    if (limits.opening_at_least or 0) > (par - 1 if harder else par):
        cause = f"{{}} is too many: {{}} holds at most {par} numbers"
        more = ", and a harder technique needs some" if harder else ""
        return clash(
            limits, cause + more, "opening_at_least", "layout" if limits.layout else "size"
        )
    if limits.max_coast_percent is not None and limits.max_coast_percent < 100:
        if limits.allowed == ("one_fit",):
            cause = "{} cannot hold, as with {} every board coasts from the start"
            return clash(limits, cause, "max_coast_percent", "techniques.allowed")
        if par and limits.max_coast_percent < 100 // par:
            cause = f"{{}} is less than one number of the {par} at most on {{}}"
            return clash(limits, cause, "max_coast_percent", "layout" if limits.layout else "size")
    if limits.max_hint_steps == 0 and any(each not in PLACING for each in harder):
        cause = "{} cannot hold, as {} puts a step into some hint"
        return clash(limits, cause, "max_hint_steps", "techniques.required")
    return None


def _most_effort(limits: Limits, par: int) -> int:
    """Return an effort that no board within these limits can pass.

    A wave adds at most its weight times the candidates of an average number.
    """
    candidate_counts: Counter[int] = Counter()
    for rows, cols in limits.dimensions():
        candidate_counts[rows * cols] += min(rows, limits.height - rows + 1) * min(
            cols, limits.width - cols + 1
        )
    most = max(candidate_counts.values())
    # Every wave settles a number or, if it may, kills a candidate.
    waves = par if set(limits.allowed) <= set(PLACING) else par * most
    waves = min(waves, limits.chain[1]) if limits.chain else waves
    return max(WEIGHTS[each] for each in limits.allowed) * most * waves


def _in_symmetry(limits: Limits) -> Contradiction | None:
    if not all(fits(each, limits.width, limits.height) for each in limits.symmetries):
        return clash(limits, "{} needs a square board, not {}", "symmetry", "size")
    return None
