"""Says how each date stands, and whether its board is out of line with its week."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lotgen.base.dates import between, weekday_of
from lotgen.files.body import Rating
from lotgen.files.changes import choice_of, limit_changes
from lotgen.files.day import Day
from lotgen.profile.limits import Limits
from lotgen.profile.loader import Profile
from lotgen.series.intent import Intent
from lotgen.series.orders import Built
from lotgen.series.states import DayState, errors_of


class Problem(NamedTuple):
    # A card has room for the cause alone. The day's own page has the whole text.
    cause: str
    text: str


@dataclass(frozen=True)
class Card:
    """A card shows one date in the desk's calendar."""

    state: DayState
    # This is the day as it would be, if it has a board.
    day: Day | None = None
    # A day is due if the desk has yet to search for it.
    is_due: bool = False
    is_pinned: bool = False
    # A day is kept if only its pick stops it from getting another board.
    is_kept: bool = False
    # These say why the day cannot be made, or what else an editor should look at.
    problems: tuple[Problem, ...] = ()

    @property
    def date(self) -> date:
        return self.state.date

    @cached_property
    def rating(self) -> Rating | None:
        return self.day.rating() if self.day else None

    @property
    def seen(self) -> str:
        """Name the state and the board, so that a press can say what it was made on."""
        return f"{self.state.stage}-{self.day.id if self.day else 'none'}"

    @property
    def stage(self) -> str:
        if self.is_due:
            return "To be made"
        if self.state.damage:
            return "Damaged"
        if self.day is None:
            return "No board"
        if self.is_pinned and self.state.stage != "released":
            return "Pinned" if self.state.stage == "draft" else f"Pinned, {self.state.stage}"
        return self.state.stage.title()

    @property
    def look(self) -> str:
        """Return the class that colours the stage."""
        return "pinned" if self.stage == "Pinned" else self.state.stage

    @property
    def reroll(self) -> int | None:
        pick = self.state.pick
        if self.day is None or self.is_pinned:
            return None
        return (pick.choice if pick and pick.id == self.day.id else choice_of(self.day)).reroll

    @property
    def awaits_approval(self) -> bool:
        return self.state.stage == "draft" and self.day is not None and not self.state.pick_fault

    @property
    def can_be_swapped(self) -> bool:
        is_open = self.state.stage in ("draft", "approved") and not self.state.damage
        return is_open and not self.is_pinned and bool(self.day or self.problems)

    @property
    def has_before(self) -> bool:
        pick = self.state.pick
        return bool(pick and self.day and (pick.before or pick.id != self.day.id))


def card_of(intent: Intent, state: DayState, built: Built | None) -> Card:
    """Describe a date. `built` is what came of its pending order, if that has been tried."""
    plan, today = intent.profile.plan(state.date), intent.request.today
    problems = [_problem(each) for each in errors_of(state, intent.request.today)]
    if state.is_late:
        problems.append(_problem("Its pick came after it was released with this board."))
    if state.damage:
        return Card(state, problems=(_problem(state.damage, "is damaged: "), *problems))
    if state.pending and built is None:
        # A past day that is missing here may well be on the site, with another board.
        is_wanted = state.date >= max(today, intent.profile.start or date.min)
        is_due = bool(state.stored or is_wanted) and not intent.salt_error
        return Card(state, is_due=is_due, problems=tuple(problems))
    if built and not built.content:
        return Card(state, problems=(*problems, _problem(built.failure(), "cannot be made: ")))
    if built and built.note:
        problems.append(_problem(built.note))
    day = built.day() if built else state.stored
    assert day, "a date is stored or has an order"
    is_pinned = plan.puzzle == day.puzzle()
    is_kept = state.pick is not None and bool(limit_changes(day, plan))
    return Card(state, day, is_pinned=is_pinned, is_kept=is_kept, problems=tuple(problems))


def _problem(text: str, lead: str = "") -> Problem:
    """Take for the cause the first sentence that follows the lead."""
    rest = text.partition(lead)[2] if lead and lead in text else text
    return Problem(re.split(r"(?<=\.)\s|\n", rest)[0], text)


def with_week_problems(week: Sequence[Card], profile: Profile) -> list[Card]:
    odd = {day: (_problem(reason),) for day, reason in _out_of_line(week, profile)}
    return [replace(card, problems=odd.get(card.date, ()) + card.problems) for card in week]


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


def _out_of_line(week: Sequence[Card], profile: Profile) -> Iterator[tuple[date, str]]:
    """Yield each date whose board does not fit its week, with the reason.

    A board should have its weekday's usual level. Of two neighbours that do, the one whose weekday
    is meant to be harder should be more work. The later one is blamed, unless the earlier one's
    work is unusual for its weekday.
    """
    fits = []
    for card in week:
        limits = profile.usual_plan(weekday_of(card.date), card.date).limits
        if not (card.rating and limits) or card.state.stage == "released":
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
