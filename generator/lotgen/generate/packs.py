"""Chooses a pack's puzzles: equal shares of the seven weekdays, none alike, and none a date's.

A name gives the same pack for good, so this rule never changes:

1. Puzzle i, from 0, is owed by weekday i mod 7, from Monday.
2. In turn 1, 2, 3 and so on, each weekday that still owes a puzzle searches once, from Monday to
   Sunday. The board is kept unless it is like a pin, a compared date's board or one kept before.
3. The boards are sorted by effort. Equals stay in the order in which they were kept.

A search that fails stops the pack and is never skipped. So a larger budget, like a larger
MOST_REPEATS, can only turn a refusal into a pack.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from lotgen.base.dates import WEEKDAYS
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import likeness
from lotgen.errors import DayError, InputError, LotgenError
from lotgen.generate.pipeline import Made, choose, make, readable
from lotgen.generate.salt import Salt
from lotgen.generate.seed import day_seed
from lotgen.profile.contradictions import contradiction
from lotgen.profile.limits import Limits
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

MAX_PACK_PUZZLES = 2_000
# In all of a pack's boards. The file grows with them, mostly by its hints.
MAX_PACK_CELLS = 200_000
# A weekday is given up after this many repeats in a row.
MOST_REPEATS = 300
# Boards with fewer cells in all are not worth starting workers for.
_LITTLE_WORK = 1_000

# These are part of the rule. Up to the first count of cells, boards are few enough for a pack and a
# date to meet by chance; up to the second, they are if their numbers' places or values are bound.
_SCARCE_CELLS, _SCARCE_CELLS_IF_BOUND = 36, 49
# The dates that are compared: from the profile's start, to ten years after it or after this day.
_FIRST_DATE, _COMPARED_DAYS = date(2026, 1, 1), 3_653


@dataclass(frozen=True)
class PackRecipe:
    profile: Profile
    name: str
    count: int
    salt: Salt

    def seed(self, weekday: str, plan: Plan, turn: int) -> bytes:
        # A date's seed has a number where this has "pack", so the two are never equal. The name is
        # hashed as it may hold a slash, which only the salt may.
        name = hashlib.sha256(self.name.encode()).hexdigest()
        parts = ("lotgen", "pack", 2, self.profile.series, name, weekday, turn, "")
        return "/".join(map(str, parts)).encode() + self.salt.secret


class Drawn(NamedTuple):
    made: Made
    label: str | None


class _Search(NamedTuple):
    plan: Plan
    seed: bytes


@dataclass
class _Share:
    """A weekday's part of the pack, while it is filled."""

    weekday: str
    plan: Plan
    limits: Limits
    wanted: int
    found: int = 0
    # Since the last puzzle that it gave.
    repeats: int = 0

    @property
    def owed(self) -> int:
        return self.wanted - self.found


def draw_pack(recipe: PackRecipe, jobs: int, reporter: Reporter) -> list[Drawn]:
    """In rising effort. Raises InputError, early where it can, if the profile cannot fill it."""
    shares = _shares(recipe)
    _check_size(shares)
    pins = (readable(plan.puzzle) for plan in recipe.profile.every_plan() if plan.puzzle)
    taken = set(map(likeness, [*pins, *_boards_of_dates(recipe, shares, jobs, reporter)]))
    drawn = reporter.track(_distinct(recipe, shares, taken, jobs), recipe.count)
    return sorted(drawn, key=lambda each: each.made.feel.effort)


def _shares(recipe: PackRecipe) -> list[_Share]:
    """By the profile's latest tuning, whether or not its date has come."""
    tuning = max(recipe.profile.retunings(), default=date.min)
    wanted = Counter(WEEKDAYS[at % len(WEEKDAYS)] for at in range(recipe.count))
    shares = []
    for weekday, count in wanted.items():
        # A weekday's pin is a date's puzzle, so the pack is searched under the limits beside it.
        plan = replace(recipe.profile.usual_plan(weekday, tuning), puzzle=None)
        if plan.limits is None or contradiction(plan.limits):
            raise InputError(
                f"the profile has too few distinct boards for a pack: {weekday} has only its "
                "pinned puzzle. Give it a size and limits to search under"
            )
        shares.append(_Share(weekday, plan, plan.limits, count))
    return shares


def _check_size(shares: Sequence[_Share]) -> None:
    count = sum(share.wanted for share in shares)
    cells = sum(share.wanted * share.limits.cells for share in shares)
    if cells > MAX_PACK_CELLS:
        raise InputError(
            f"{count:,} such boards have {cells:,} cells, and a pack's limit is "
            f"{MAX_PACK_CELLS:,}: make several packs of up to {count * MAX_PACK_CELLS // cells:,}"
        )


def _boards_of_dates(
    recipe: PackRecipe, shares: Sequence[_Share], jobs: int, reporter: Reporter
) -> Iterator[Puzzle]:
    """The dates' boards that chance could repeat.

    Other seeds give other boards only while the boards are many. Where they are few, the dates of
    that size are searched as well, over a span that depends on the profile alone.
    """
    profile = recipe.profile
    scarce = {_sides(share.limits) for share in shares if _is_scarce(share.limits)}
    plans = ((day, profile.plan(day)) for day in (_compared_dates(profile) if scarce else ()))
    searches = {
        day: _Search(plan, day_seed(profile.series, day, plan, recipe.salt))
        for day, plan in plans
        if plan.limits and not plan.puzzle and _sides(plan.limits) in scarce
    }
    if searches:
        reporter.aside(f"Small boards can recur, so those of {len(searches):,} dates are kept out.")
    with closing(in_order(_chosen, list(searches.values()), jobs)) as results:
        for board, day in zip(reporter.track(results, len(searches)), searches, strict=True):
            if isinstance(board, DayError):
                raise LotgenError(f"the profile's own day {day} cannot be made: {board}")
            yield board


def _sides(limits: Limits) -> frozenset[int]:
    return frozenset((limits.width, limits.height))


def _is_scarce(limits: Limits) -> bool:
    bound = limits.symmetries != ("none",) or limits.style != "scattered" or limits.numbers
    most = _SCARCE_CELLS_IF_BOUND if bound else _SCARCE_CELLS
    return limits.layout is not None or limits.cells <= most


def _compared_dates(profile: Profile) -> list[date]:
    first = profile.start or _FIRST_DATE
    days = max(_FIRST_DATE - first, timedelta()).days + _COMPARED_DAYS
    span = range(min(days, (date.max - first).days))
    return [first + timedelta(at) for at in span] + profile.one_offs()


def _distinct(
    recipe: PackRecipe, shares: Sequence[_Share], taken: set[str], jobs: int
) -> Iterator[Drawn]:
    """Several turns are searched at once. How many decides only the speed."""
    done = 0
    while owing := [share for share in shares if share.owed]:
        # All will need the first term. The second keeps the rounds few while boards repeat.
        ahead = min(share.owed for share in owing) + max(share.repeats for share in owing)
        turns = [(share, done + turn) for turn in range(1, ahead + 1) for share in owing]
        searches = [_Search(own.plan, recipe.seed(own.weekday, own.plan, at)) for own, at in turns]
        workers = 1 if sum(share.limits.cells for share, _ in turns) < _LITTLE_WORK else jobs
        with closing(in_order(_made, searches, workers)) as results:
            for (share, _), made in zip(turns, results, strict=True):
                if share.owed and (kept := _kept(share, made, taken)):
                    yield Drawn(kept, share.plan.label)
        done += ahead


def _kept(share: _Share, made: Made | DayError, taken: set[str]) -> Made | None:
    if isinstance(made, DayError):
        raise LotgenError(
            f"a {share.weekday} puzzle cannot be made: {made}\n"
            "Loosen its limits. If they fail only rarely, another --name may do."
        )
    if (board := likeness(made.puzzle)) in taken:
        share.repeats += 1
        if share.repeats >= MOST_REPEATS:
            raise InputError(
                f"the profile has too few distinct boards: {share.weekday} gave {share.found:,} of "
                f"the {share.wanted:,} wanted, then {MOST_REPEATS} in a row that the pack or a "
                "date already has. Ask for fewer, or give it a larger size or looser limits"
            )
        return None
    taken.add(board)
    share.found, share.repeats = share.found + 1, 0
    return made


def _made(search: _Search) -> Made | DayError:
    try:
        return make(*search)
    except DayError as error:
        return error


def _chosen(search: _Search) -> Puzzle | DayError:
    try:
        return choose(*search).puzzle
    except DayError as error:
        return error
