"""Gives days as they would be, in memory. Nothing here writes."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.files.changes import limit_changes
from lotgen.files.day import Day
from lotgen.series.intent import Intent
from lotgen.series.making import build_all
from lotgen.series.orders import Built, Order, kept_order
from lotgen.series.states import DayState, recipe_for, states


class Sight(NamedTuple):
    """Holds a day as it would be. If that is not the stored day, `built` can store it."""

    state: DayState
    day: Day
    built: Built | None


def look(intent: Intent, found: Sequence[DayState]) -> list[Sight]:
    """Return the days as they would be, or raise the first one's error."""
    for state in found:
        if state.damage:
            raise InvalidFileError(state.damage)
        if state.pick_fault:
            raise InputError(state.pick_fault)
    orders = [state.pending for state in found if state.pending]
    built = {day: each for day, each in intent.shown.items() if each.order in orders}
    orders = [order for order in orders if order.date not in built]
    if intent.salt_error and any(order.is_searched for order in orders):
        raise intent.salt_error
    built |= {each.order.date: each for each in build_all(intent, orders)}
    return [_sight(state, built.get(state.date)) for state in found]


def _sight(state: DayState, built: Built | None) -> Sight:
    if built is None:
        assert state.stored, "a date is stored or has an order"
        return Sight(state, state.stored, None)
    if not built.content:
        raise DayError(built.failure())
    return Sight(state, built.day(), built)


def by_the_profile(intent: Intent, state: DayState, reroll: int | None = None) -> Order:
    """Order the board that the profile gives a date, or that reroll of it, whatever is picked.

    A stored board that meets those limits is kept, as an earlier search may have made it.
    """
    stored, recipe = state.stored, recipe_for(intent, state)
    if reroll is not None:
        recipe = recipe.with_reroll(reroll)
    if (
        stored
        and stored.made_with.salt == intent.salt.id
        and not limit_changes(stored, recipe.plan)
    ):
        return kept_order(recipe, stored)
    return Order(recipe)


def rerolls(intent: Intent, day: date, numbers: Sequence[int]) -> Iterator[Built]:
    """Build each of a date's rerolls. `swap` takes its board from here, so the two agree."""
    check_not_pinned(intent, day)
    (state,) = states(intent, [day])
    return build_all(intent, [by_the_profile(intent, state, number) for number in numbers])


def check_not_pinned(intent: Intent, day: date) -> None:
    if intent.profile.plan(day).puzzle:
        raise InputError(f"{day} has a pinned puzzle, which no reroll changes: remove it first")
