"""Works out what an editor's action changes: an approval, a print, a swap or an undo.

Nothing here writes. Each action raises if it is refused, and `picking` records what it returns.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.files.body import puzzle_id
from lotgen.files.changes import choice_of, own_entry
from lotgen.files.day import Day
from lotgen.files.folder import old_name
from lotgen.files.picks import Choice, Pick, PickState
from lotgen.series import guards
from lotgen.series.intent import Intent
from lotgen.series.looking import Sight, check_not_pinned, look, rerolls
from lotgen.series.orders import Built, build, given_order
from lotgen.series.states import DayState, recipe_for, states

# `swap` looks through this many rerolls for a board that is not the present one.
_MOST_SWAPS = 20


class Change(NamedTuple):
    date: date
    # None takes the date's line out.
    pick: Pick | None
    # This is the picked day, unless it is stored already.
    built: Built | None = None


def approve(intent: Intent, dates: Sequence[date]) -> list[Change]:
    """Approve the days as they would be, but for those that are released."""
    return [kept(intent, sight, "approved") for sight in look(intent, _coming(intent, dates))]


def undo(intent: Intent, dates: Sequence[date], force: bool = False) -> list[Change]:
    """Turn picked days that are not released back into drafts."""
    coming = _coming(intent, [day for day in dates if day in intent.picks.lines])
    if not force:
        guards.check_not_printed(state.date for state in coming if state.is_printed)
    return [Change(state.date, None) for state in coming]


def swap(intent: Intent, day: date, reroll: int | None = None, force: bool = False) -> list[Change]:
    """Approve a date's next board, or that reroll."""
    state, present = _to_change(intent, day, force)
    if intent.salt_error:
        raise intent.salt_error
    if reroll is None:
        reroll, built = _next_board(intent, day, present)
    else:
        (built,) = rerolls(intent, day, [reroll])
    before = _boards(state.pick)
    if present:
        before.append(present)
    return [_swapped(intent, state, built, reroll, before)]


def go_back(intent: Intent, day: date, force: bool = False) -> list[Change]:
    """Approve the board that a date had before. The present one goes to the far end of the row."""
    state, present = _to_change(intent, day, force)
    shown = present.puzzle if present else None
    before = [each for each in _boards(state.pick) if each.puzzle != shown]
    if not before:
        raise InputError(f"{day} has no board to go back to")
    choice = before.pop()
    if present:
        before.insert(0, present)
    return [_swapped(intent, state, _with_board(intent, state, choice), choice.reroll, before)]


def kept(intent: Intent, sight: Sight, state: PickState) -> Change:
    """Pick the board that a date has. A printed pick stays as it is, with its entry in dispute."""
    pick = sight.state.pick
    if not sight.state.is_printed:
        pick = _pick(intent, sight.day, state, _choice(sight), _boards(pick))
    return Change(sight.day.date, pick, sight.built)


def _coming(intent: Intent, dates: Sequence[date]) -> list[DayState]:
    return [state for state in states(intent, dates) if state.stage != "released"]


def _choice(sight: Sight) -> Choice:
    pick = sight.state.pick
    return pick.choice if pick and pick.id == sight.day.id else choice_of(sight.day)


def _pick(
    intent: Intent, day: Day, state: PickState, choice: Choice, before: Sequence[Choice]
) -> Pick:
    others = {each.puzzle: each for each in before if each.puzzle != choice.puzzle}
    entry = own_entry(intent.adopted, day.date)
    return Pick(state, choice, entry, day.author, tuple(others.values()))


def _boards(pick: Pick | None) -> list[Choice]:
    return [*pick.before, pick.choice] if pick else []


def _next_board(intent: Intent, day: date, present: Choice | None) -> tuple[int, Built]:
    after = present.reroll if present else None
    if after is None:
        after = intent.profile.plan(day).reroll
    for number in range(after + 1, after + 1 + _MOST_SWAPS):
        (built,) = rerolls(intent, day, [number])
        if not (present and puzzle_id(present.puzzle) in built.ids):
            return number, built
    raise DayError(f"{day} has no other board within its limits")


def _with_board(intent: Intent, state: DayState, choice: Choice) -> Built:
    """Build a day with this board: by its search if that still gives it, so that it rebuilds."""
    if choice.reroll is not None and not intent.salt_error:
        (built,) = rerolls(intent, state.date, [choice.reroll])
        if built.has(puzzle_id(choice.puzzle)):
            return built
    return build(given_order(recipe_for(intent, state), choice))


def _to_change(intent: Intent, day: date, force: bool) -> tuple[DayState, Choice | None]:
    """Return the state and the board of a date that may be given another board."""
    (state,) = states(intent, [day])
    if intent.profile_error:
        raise intent.profile_error
    if state.damage:
        raise InvalidFileError(state.damage)
    check_not_pinned(intent, day)
    if state.stage == "released" and not force:
        raise InputError(f"players may already have {day}. To change it anyway, add --force")
    if state.stage == "released" and not intent.request.signs_here():
        raise InputError(f"{day} is released, so only the holder of the series' key can change it")
    if state.stage == "printed" and not force:
        guards.check_not_printed([day])
    with suppress(DayError):
        (sight,) = look(intent, [state])
        return state, _choice(sight)
    return state, None


def _swapped(
    intent: Intent, state: DayState, built: Built, reroll: int | None, before: Sequence[Choice]
) -> Change:
    if not built.content:
        raise DayError(f"{state.date} is left as it was, as its new board fails: {built.note}")
    if state.stage == "released":
        built = _in_place_of_released(intent, state, built)
    day = built.day()
    pick = _pick(intent, day, "approved", Choice(day.puzzle(), reroll), before)
    return Change(day.date, pick, built)


def _in_place_of_released(intent: Intent, state: DayState, built: Built) -> Built:
    """Make a day the next revision, unless it has the board that is out already."""
    stored = state.stored
    if stored is None:
        return built.revised(max(intent.releases[state.date].revision, 1) + 1)
    if built.has(stored.id):
        return built._replace(content=stored.canonical())
    order = replace(built.order, history=old_name(state.date, stored.revision))
    return built._replace(order=order).revised(stored.revision + 1)
