"""Says how each date stands, and whether its board is out of line with its week."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lotgen.base.dates import between, weekday_of
from lotgen.files.body import Rating
from lotgen.profile.limits import Limits
from lotgen.profile.loader import Profile
from lotgen.series.review import DayState


@dataclass(frozen=True)
class Card:
    """A card shows one date in the desk's calendar."""

    state: DayState
    # A day is due if the desk has yet to make it, or to make it again.
    is_due: bool = False
    # These say why the day cannot be made, or what else an editor should look at.
    problems: tuple[str, ...] = ()
    # A day is kept if only its approval stops it from getting another board.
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


class _Fit(NamedTuple):
    """Holds a day of the right level, beside the limits of its weekday."""

    date: date
    work: int
    limits: Limits

    @property
    def rank(self) -> tuple[int, ...]:
        """Order weekdays by how hard they are meant to be."""
        floors = (span[0] if span else 0 for span in (self.limits.work, self.limits.effort))
        return self.limits.level or 0, *floors

    @property
    def is_unusual(self) -> bool:
        span = self.limits.work
        return span is not None and not span[0] <= self.work <= span[1]


def out_of_line(week: Sequence[Card], profile: Profile) -> Iterator[tuple[date, str]]:
    """Yield each date whose board does not fit its week, with the reason.

    A board should have its weekday's usual level. Of two neighbours that do, the one whose weekday
    is meant to be harder should be more work. The later one is blamed, unless the earlier one's
    work is unusual for its weekday.
    """
    fits = []
    for card in week:
        limits = profile.usual_plan(weekday_of(card.date), card.date).limits
        if not (card.rating and limits) or card.state.stale or card.state.stage == "released":
            continue
        level, work = card.rating
        if limits.level in (None, level):
            fits.append(_Fit(card.date, work, limits))
        else:
            yield card.date, f"It is level {level}, but a {card.date:%A} is level {limits.level}."
    for earlier, later in pairwise(fits):
        odd, other = (earlier, later) if earlier.is_unusual else (later, earlier)
        if odd.rank > other.rank and odd.work <= other.work:
            yield odd.date, f"It should be more work than {other.date:%A}, which has {other.work}."
        if odd.rank < other.rank and odd.work >= other.work:
            yield odd.date, f"It should be less work than {other.date:%A}, which has {other.work}."
