"""Says which weekdays to make easier or harder, and the level and size that would do it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from math import log, prod
from statistics import median
from typing import Literal, NamedTuple

from lotgen.editing import stats
from lotgen.editing.results.tally import Play, PlayedDay
from lotgen.errors import InputError
from lotgen.profile.levels import LEVELS, is_sure, limits_of
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

# A weekday is judged from this many games on. Its median time is then good to about a tenth.
LEAST_GAMES = 30
# It is too hard if fewer than this percentage solve it, or this part of the usual weekday's.
FEWEST_PERCENT, PART_OF_USUAL = 40, 0.7
# A change aims at this ratio of work, which is about that between two days of `daily`.
STEP = 1.5

Way = Literal["easier", "harder"]


class Dial(NamedTuple):
    level: int
    size: tuple[int, int]

    @property
    def entry(self) -> str:
        return f"{{level: {self.level}, size: {self.size[0]}x{self.size[1]}}}"

    def misfit(self, work: float) -> float:
        """Return how far this dial's usual work is from that, as the logarithm of their ratio."""
        low, high = limits_of(self.size, {"level": self.level}).work or (0, 0)
        return abs(log(((low + high) / 2 + 1) / (work + 1)))


class Change(NamedTuple):
    weekday: str
    way: Way
    # This is the weekday whose time it is out of order with. Without one, too few solve it.
    against: str | None
    # There is none if no level and size near its own would do.
    dial: Dial | None = None


def dial_for(work: int, days: Sequence[PlayedDay]) -> Dial:
    """Return the level and size that give about this work, near the size of such days so far."""
    played = min(days, key=lambda day: abs(log((day.work + 1) / (work + 1)))).size
    sizes = [played, *((side, side) for side in range(4, 31))]
    dials = [Dial(level, size) for size in sizes for level in LEVELS if is_sure(level, *size)]
    return min(dials, key=lambda each: each.misfit(work) + abs(log(prod(each.size) / prod(played))))


def changes(week: Mapping[str, Play], profile: Profile, start: date) -> list[Change]:
    """Return at most one change for each weekday, to the profile as it stands on `start`."""
    judged = {weekday: play for weekday, play in week.items() if play.started >= LEAST_GAMES}
    found = {weekday: Change(weekday, "easier", None) for weekday in _seldom_solved(judged)}
    timed = {weekday: play for weekday, play in judged.items() if weekday not in found}
    for change in _out_of_order(timed):
        found.setdefault(change.weekday, change)
    taken = [_dial_of(play) for play in week.values()]
    return [
        change._replace(
            dial=_next_dial(week[day], change.way, profile.usual_plan(day, start), taken)
        )
        for day, change in found.items()
    ]


def _seldom_solved(week: Mapping[str, Play]) -> list[str]:
    usual = median([play.solved_percent for play in week.values()] or [0])
    fewest = max(FEWEST_PERCENT, PART_OF_USUAL * usual)
    return [weekday for weekday, play in week.items() if play.solved_percent < fewest]


def _out_of_order(week: Mapping[str, Play]) -> Iterator[Change]:
    """Yield a change wherever a day is more work than the one before, but takes no longer."""
    for earlier, later in pairwise(week):
        before, after = week[earlier], week[later]
        is_meant_to_rise = _dial_of(after) != _dial_of(before) and _work(after) > _work(before)
        if not is_meant_to_rise or after.seconds > before.seconds:
            continue
        if _is_the_odd_one(week, earlier, later):
            yield Change(earlier, "easier", later)
        else:
            yield Change(later, "harder", earlier)


def _is_the_odd_one(week: Mapping[str, Play], earlier: str, later: str) -> bool:
    """Return whether the earlier day is further above the week's trend than the later is below."""
    points = {weekday: (at, log(play.seconds)) for at, (weekday, play) in enumerate(week.items())}
    pair = points.pop(earlier), points.pop(later)
    if len(points) < 2:
        return False
    line = stats.line_through(*zip(*points.values(), strict=True))
    above, below = (time - line.intercept - line.slope * at for at, time in pair)
    return above > -below


def _work(play: Play) -> float:
    return median(day.work for day in play.days)


def _dial_of(play: Play) -> Dial:
    """Return a weekday's commonest level and size, and among equals the latest."""
    dials = [Dial(day.level, day.size) for day in reversed(play.days)]
    return max(dials, key=dials.count)


def _next_dial(play: Play, way: Way, plan: Plan, taken: Sequence[Dial]) -> Dial | None:
    """Go one level or one size that way, and not to another weekday's if that can be helped."""
    level, (width, height) = _dial_of(play)
    step = 1 if way == "harder" else -1
    near = [Dial(level + step, (width, height)), Dial(level, (width + step, height + step))]
    return min(
        [dial for dial in near if _suits(dial, plan)],
        key=lambda dial: (dial in taken, dial.misfit(_work(play) * STEP**step)),
        default=None,
    )


def _suits(dial: Dial, plan: Plan) -> bool:
    if plan.puzzle or dial.level not in LEVELS or not is_sure(dial.level, *dial.size):
        return False
    try:
        plan.with_keys(dial._asdict())
    except InputError:
        return False
    return True
