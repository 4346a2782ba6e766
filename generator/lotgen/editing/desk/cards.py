"""Says how each date stands, and whether its board is out of line with its week."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from lotgen.base.dates import between, weekday_of
from lotgen.files.body import Rating
from lotgen.profile.loader import Profile
from lotgen.series.review import DayState


@dataclass(frozen=True)
class Card:
    """One date in the desk's calendar."""

    state: DayState
    # Whether the desk has yet to make the day, or to make it again.
    is_due: bool = False
    # Why the day cannot be made, or what else an editor should look at.
    problems: tuple[str, ...] = ()
    # Whether only its approval keeps the day from getting another board.
    is_kept: bool = False

    @property
    def date(self) -> date:
        return self.state.date

    @cached_property
    def rating(self) -> Rating | None:
        return self.state.day.rating() if self.state.day else None

    @property
    def awaits_approval(self) -> bool:
        return self.state.stage in ("draft", "pinned") and not self.state.stale


def whole_weeks(first: date, last: date) -> list[date]:
    """List the dates from the Monday of the first one's week to the Sunday of the last one's."""
    return between(first - timedelta(first.weekday()), last + timedelta(6 - last.weekday()))


def out_of_line(week: Sequence[Card], profile: Profile) -> Iterator[tuple[date, str]]:
    """Yield each date whose board does not fit its week, with the reason.

    A board should have its weekday's usual level. Of two that do, the one whose weekday is meant to
    be harder should be more work. A wrong level is blamed alone, and never its neighbours too.
    """
    fitting = []
    for card in week:
        limits = profile.usual_plan(weekday_of(card.date), card.date).limits
        if not (card.rating and limits) or card.state.stale or card.state.stage == "released":
            continue
        level, work = card.rating
        if limits.level in (None, level):
            floors = (span[0] if span else 0 for span in (limits.work, limits.effort))
            fitting.append((card.date, (limits.level or 0, *floors), work))
        else:
            yield card.date, f"It is level {level}, but a {card.date:%A} is level {limits.level}."
    for (before, meant_before, work_before), (day, meant, work) in pairwise(fitting):
        if meant > meant_before and work <= work_before:
            yield day, f"It should be more work than {before:%A}, which has {work_before}."
        if meant < meant_before and work >= work_before:
            yield day, f"It should be less work than {before:%A}, which has {work_before}."
