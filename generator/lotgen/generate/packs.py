"""Chooses a pack's puzzles: equal shares of weekdays or of levels, none alike, and none a date's.

1. The puzzles are dealt out to the shares in turn, so the first shares get what does not divide.
2. In turn 1, 2, 3 and so on, each share that still owes a puzzle searches once. The board is kept
   unless it is like a pin, a date's board, an excluded pack's board, or one kept before.
3. The boards are sorted by level and then work. Equals stay in the order in which they were kept.
4. Each skipped puzzle is replaced from its own share, by a board that sorts into the same place.

A search that fails stops the pack, so that a larger budget can only turn a refusal into a pack.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from lotgen.base.dates import WEEKDAYS
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import likeness
from lotgen.errors import DayError, InputError, LotgenError
from lotgen.generate.date_boards import boards_of_dates
from lotgen.generate.pipeline import Made, make, readable
from lotgen.generate.salt import Salt
from lotgen.profile.contradictions import contradiction
from lotgen.profile.limits import Limits, Span
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan, keys_of

MAX_PACK_PUZZLES = 2_000
# This limits the cells in all of a pack's boards. The file grows with them, mostly by its hints.
MAX_PACK_CELLS = 200_000
# A share is given up after this many repeats in a row.
MOST_REPEATS = 300
# A replacement is searched for this often, plus three times for each puzzle of its share.
REPLACEMENT_TRIES = 100
# Boards with fewer cells in all are not worth starting workers for.
_LITTLE_WORK = 1_000


@dataclass(frozen=True)
class PackRecipe:
    profile: Profile
    name: str
    count: int
    salt: Salt
    size: tuple[int, int] | None = None
    levels: Span | None = None
    # These are numbers in the pack as it is without them. A number may be skipped more than once.
    skip: tuple[int, ...] = ()
    # These are the marks of other packs' boards.
    exclude: frozenset[str] = frozenset()

    def seed(self, share: str, turn: object) -> bytes:
        # The name is hashed as it may hold a slash, which only the salt may.
        name = hashlib.sha256(self.name.encode()).hexdigest()
        return (
            f"lotgen/pack/{self.profile.series}/{name}/{share}/{turn}/".encode() + self.salt.secret
        )


@dataclass
class _Share:
    """A weekday's or a level's part of the pack, while it is filled."""

    name: str
    plan: Plan
    limits: Limits
    wanted: int
    found: int = 0
    # These are counted since the last puzzle that it gave.
    repeats: int = 0

    @property
    def owed(self) -> int:
        return self.wanted - self.found


class _Drawn(NamedTuple):
    made: Made
    share: _Share

    @property
    def rank(self) -> tuple[int, int]:
        return self.made.level, self.made.feel.work


def mark_of(puzzle: Puzzle) -> str:
    """Return a short text that a board shares with its turns, and that does not give it away."""
    return hashlib.sha256(likeness(puzzle).encode()).hexdigest()[:16]


def draw_pack(recipe: PackRecipe, jobs: int, reporter: Reporter) -> list[Made]:
    """Return the puzzles in order. Raise InputError, early if possible, if there are too few."""
    profile, shares = recipe.profile, _shares(recipe)
    _check_size(shares)
    if outside := [number for number in recipe.skip if not 1 <= number <= recipe.count]:
        raise InputError(f"there is no puzzle {outside[0]} to skip in a pack of {recipe.count:,}")
    taken = boards_of_dates(profile, recipe.salt, (each.limits for each in shares), jobs, reporter)
    taken |= {likeness(readable(plan.puzzle)) for plan in profile.every_plan() if plan.puzzle}
    drawn = list(reporter.track(_distinct(recipe, shares, taken, jobs), recipe.count))
    drawn.sort(key=lambda each: each.rank)
    for number in recipe.skip:
        drawn[number - 1] = _replacement(recipe, drawn, number, taken, jobs)
    ordered = sorted(drawn, key=lambda each: each.rank)
    if moved := [str(at + 1) for at, each in enumerate(drawn) if each is not ordered[at]]:
        reporter.warn(
            f"Warning: no new puzzle fits the order there, so numbers {moved[0]} to {moved[-1]} "
            "have moved. --skip still takes the numbers that they had before."
        )
    return [each.made for each in ordered]


def _shares(recipe: PackRecipe) -> list[_Share]:
    plans = _level_plans(recipe, *recipe.levels) if recipe.levels else _week(recipe)
    names = list(plans)
    shares = []
    for name, count in Counter(names[at % len(names)] for at in range(recipe.count)).items():
        # A weekday's pin is a date's puzzle, so the pack is searched under the limits beside it.
        plan = replace(plans[name], puzzle=None)
        if plan.limits is None or (plans[name].puzzle and contradiction(plan.limits)):
            raise InputError(
                f"the profile has too few distinct boards for a pack: {name} has only its pinned "
                "puzzle. Give --size and --level, or give that day limits to search under"
            )
        shares.append(_Share(name, plan, plan.limits, count))
    return shares


def _week(recipe: PackRecipe) -> dict[str, Plan]:
    return {weekday: _plan(recipe, weekday, None) for weekday in WEEKDAYS}


def _plan(recipe: PackRecipe, weekday: str, level: int | None) -> Plan:
    """Return a weekday's plan in the profile's latest tuning, even if its date has not come."""
    profile = recipe.profile.with_keys(keys_of(recipe.size, level))
    return profile.usual_plan(weekday, max(profile.retunings(), default=date.min))


def _level_plans(recipe: PackRecipe, lowest: int, highest: int) -> dict[str, Plan]:
    """Give each level the size and style of the weekday whose own level is nearest."""
    week = _week(replace(recipe, size=None))
    # A weekday without a level is taken to have that of the shipped week, from 2 to 8.
    usual = {
        weekday: (plan.limits and plan.limits.level) or at
        for at, (weekday, plan) in enumerate(week.items(), 2)
    }
    return {
        f"level {level}": _plan(recipe, min(usual, key=lambda day: abs(usual[day] - level)), level)
        for level in range(lowest, highest + 1)
    }


def _check_size(shares: Sequence[_Share]) -> None:
    count = sum(share.wanted for share in shares)
    cells = sum(share.wanted * share.limits.cells for share in shares)
    if cells > MAX_PACK_CELLS:
        raise InputError(
            f"{count:,} such boards have {cells:,} cells, and a pack's limit is "
            f"{MAX_PACK_CELLS:,}: make several packs of up to {count * MAX_PACK_CELLS // cells:,}"
        )


def _distinct(
    recipe: PackRecipe, shares: Sequence[_Share], taken: set[str], jobs: int
) -> Iterator[_Drawn]:
    """Yield the boards that are kept. Workers search ahead, but the choice is made in order."""
    done = 0
    while owing := [share for share in shares if share.owed]:
        # Every share needs at least the fewest owed. Repeats add turns, to keep the rounds few.
        ahead = min(share.owed for share in owing) + max(share.repeats for share in owing)
        turns = [(share, done + turn) for turn in range(1, ahead + 1) for share in owing]
        searches = [(share.plan, recipe.seed(share.name, turn)) for share, turn in turns]
        workers = 1 if sum(share.limits.cells for share, _ in turns) < _LITTLE_WORK else jobs
        with closing(in_order(_made, searches, workers)) as results:
            for (share, _), made in zip(turns, results, strict=True):
                new = _if_new(recipe, share, made, taken) if share.owed else None
                if new:
                    taken.add(likeness(new.made.puzzle))
                    share.found += 1
                    yield new
        done += ahead


def _replacement(
    recipe: PackRecipe, drawn: Sequence[_Drawn], number: int, taken: set[str], jobs: int
) -> _Drawn:
    """Return the first new board that sorts into this place, or else the one that comes nearest."""
    share, before, after = drawn[number - 1].share, drawn[: number - 1], drawn[number:]

    def displaced(new: _Drawn) -> int:
        harder = sum(each.rank > new.rank for each in before)
        return harder + sum(each.rank < new.rank for each in after)

    turns = range(REPLACEMENT_TRIES + 3 * share.wanted)
    searches = [(share.plan, recipe.seed(share.name, f"{number}.{turn}")) for turn in turns]
    found = []
    with closing(in_order(_made, searches, jobs)) as results:
        for made in results:
            if new := _if_new(recipe, share, made, taken):
                found.append(new)
                if not displaced(new):
                    break
    if not found:
        raise InputError(f"{share.name} has too few distinct boards to replace puzzle {number}")
    best = min(found, key=displaced)
    taken.add(likeness(best.made.puzzle))
    return best


def _if_new(
    recipe: PackRecipe, share: _Share, made: Made | DayError, taken: set[str]
) -> _Drawn | None:
    if isinstance(made, DayError):
        raise LotgenError(
            f"a {share.name} puzzle cannot be made: {made}\n"
            "If that happens only rarely, another --name may do."
        )
    if likeness(made.puzzle) not in taken:
        share.repeats = 0
        if mark_of(made.puzzle) not in recipe.exclude:
            return _Drawn(made, share)
        # An excluded board is no sign that boards have run out, until it comes a second time.
        taken.add(likeness(made.puzzle))
        return None
    share.repeats += 1
    if share.repeats >= MOST_REPEATS:
        raise InputError(
            f"there are too few distinct boards: {share.name} gave {share.found:,} of the "
            f"{share.wanted:,} wanted, then {MOST_REPEATS} in a row that the pack or a date "
            "already has. Ask for fewer, or give it a larger size or looser limits"
        )
    return None


def _made(search: tuple[Plan, bytes]) -> Made | DayError:
    try:
        return make(*search)
    except DayError as error:
        return error
