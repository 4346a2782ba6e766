"""Says where a date stands in its life, and what its day should be. Every command asks here.

A draft follows its limits and the salt. An approved day keeps its board until its own entry asks
for another, and a printed day keeps it even then. Words never change a board. A released day
changes only when someone asks for that, so its order is what `--replace` would do.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.files.changes import choice_of, entry_changes, limit_changes, own_entry, word_changes
from lotgen.files.day import Day
from lotgen.files.picks import Pick
from lotgen.generate.pipeline import graded_pin
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.profile.pins import UnreadPin
from lotgen.series.intent import Intent
from lotgen.series.orders import Order, given_order, kept_order

Stage = Literal["draft", "approved", "printed", "released"]


@dataclass(frozen=True)
class DayState:
    date: date
    stage: Stage
    stored: Day | None = None
    # This is None if the stored day is as it should be.
    order: Order | None = None
    # This is the date's line in the picks file, even if it has lapsed or came too late.
    pick: Pick | None = None
    # The picked board fails these keys of the date's own entry, which has changed since.
    unmet: tuple[str, ...] = ()
    # This says that the day was released with another board than that of its pick.
    is_late: bool = False
    # These say what is wrong with the date's line, and with its stored file.
    pick_fault: str | None = None
    damage: str | None = None

    @property
    def pending(self) -> Order | None:
        """Return the order that is to be carried out without anyone asking for it."""
        return None if self.stage == "released" and self.stored else self.order

    @property
    def is_printed(self) -> bool:
        return self.pick is not None and self.pick.state == "printed" and not self.is_late


def states(intent: Intent, dates: Iterable[date]) -> Iterator[DayState]:
    archive, dates = intent.archive, list(dates)
    stored, trusted = set(archive.dates()), archive.trusted()
    for day in dates:
        try:
            found = archive.read(day, trusted, intent.profile.series) if day in stored else None
        except InvalidFileError as error:
            state = state_of(intent, day, None)
            yield replace(state, order=None, damage=archive.damage(day, error))
        else:
            yield state_of(intent, day, found)


def state_of(intent: Intent, day: date, stored: Day | None) -> DayState:
    try:
        pick, fault = _sound_pick(intent, day, stored), None
    except InputError as error:
        pick, fault = None, str(error)
    unmet = _unmet(intent, day, pick) if pick else ()
    holding = pick if pick and (pick.state == "printed" or not unmet) else None
    state = DayState(day, holding.state if holding else "draft", stored, None, pick, unmet)
    if _is_released(intent, day, stored, holding):
        board = stored.id if stored else intent.releases[day].id
        is_late = holding is not None and board not in ("", holding.id)
        state = replace(state, stage="released", is_late=is_late)
    state = replace(state, pick_fault=fault)
    return replace(state, order=_wanted(intent, state, None if state.is_late else holding))


def _is_released(intent: Intent, day: date, stored: Day | None, pick: Pick | None) -> bool:
    """Tell whether players may have a day. Nothing else decides that.

    A board that only waited in the archive until its date came does not beat the date's pick.
    """
    if day in intent.releases:
        return True
    if stored is None or day > intent.request.today:
        return False
    return pick is None or pick.id == stored.id


def _sound_pick(intent: Intent, day: date, stored: Day | None) -> Pick | None:
    pick = intent.picks.get(day)
    if pick and not (stored and stored.id == pick.id):
        try:
            graded_pin(pick.choice.puzzle)
        except DayError as error:
            cause = str(error).replace("the pinned puzzle", "its board")
            raise InputError(f"{pick.place}: {cause}") from None
    return pick


def _unmet(intent: Intent, day: date, pick: Pick) -> tuple[str, ...]:
    if intent.profile_error:
        return ()
    # A pin that has left its date may now stand on another, and must not go out twice.
    if pick.entry.get("puzzle") == pick.id and "puzzle" not in own_entry(intent.adopted, day):
        return () if intent.adopted.plan(day).puzzle == pick.choice.puzzle else ("puzzle",)
    return tuple(entry_changes(intent.adopted, day, pick.choice, pick.entry))


def _wanted(intent: Intent, state: DayState, pick: Pick | None) -> Order | None:
    """Return what a date should be: the stored day, new words on its board, or a new board."""
    stored, recipe = state.stored, recipe_for(intent, state)
    if stored is None:
        return _first_order(intent, state, recipe, pick)
    if intent.profile_error or state.pick_fault:
        return None
    if pick and pick.id != stored.id:
        return replace(given_order(recipe, pick.choice, pick.author), causes=("pick",))
    if causes := _board_changes(intent, state, stored, recipe, pick):
        order = Order(recipe, (*word_changes(stored, recipe), *causes))
        return replace(order, warning=_lapse(intent, state))
    return _new_words(recipe, stored)


def last_order(intent: Intent, state: DayState) -> Order | None:
    """Return the order for a day that its site has yet to get, even if its date has come.

    An edit of its entry is still in time, but the paper already has a printed board.
    """
    if state.order and state.stored and state.is_printed and state.stage == "released":
        return _new_words(recipe_for(intent, state), state.stored)
    return state.order


def _new_words(recipe: DayRecipe, stored: Day) -> Order | None:
    order = kept_order(recipe, stored)
    causes = word_changes(stored, order.recipe)
    return replace(order, causes=tuple(causes)) if causes else None


def recipe_for(intent: Intent, state: DayState) -> DayRecipe:
    revision = state.stored.revision if state.stored else intent.revisions.get(state.date, 0) + 1
    return recipe_of(intent.profile, state.date, intent.salt, revision)


def _first_order(intent: Intent, state: DayState, recipe: DayRecipe, pick: Pick | None) -> Order:
    release = intent.releases.get(state.date)
    if release:
        recipe = replace(recipe, revision=max(release.revision, 1))
    if pick:
        order = given_order(recipe, pick.choice, pick.author)
    elif state.pick_fault:
        unread = replace(recipe.plan, puzzle=UnreadPin(state.pick_fault, "pick"))
        order = Order(replace(recipe, plan=unread))
    else:
        order = Order(recipe, warning=_lapse(intent, state))
    return replace(order, must_be=release)


def _board_changes(
    intent: Intent, state: DayState, stored: Day, recipe: DayRecipe, pick: Pick | None
) -> list[str]:
    """Name what asks a stored day for another board than its own."""
    made_with, plan = stored.made_with, recipe.plan
    if state.stage == "released":
        if isinstance(plan.puzzle, UnreadPin):
            return []
        profile = intent.adopted if pick else intent.profile
        since = pick.entry if pick else {}
        return entry_changes(profile, state.date, choice_of(stored), since, made_with.limits)
    if pick or intent.picks.is_in_doubt:
        return []
    causes = limit_changes(stored, plan)
    if not (made_with.pinned or intent.salt_error) and made_with.salt != intent.salt.id:
        causes.append("salt")
    if intent.refresh and stored.is_of_earlier_search:
        causes.append("search")
    return causes


def _lapse(intent: Intent, state: DayState) -> str | None:
    if state.is_printed or state.date in intent.releases or not state.unmet:
        return None
    return (
        f"{state.date} was approved, but is now a draft with another board, as its entry has "
        f"changed ({', '.join(state.unmet)})."
    )


def pick_errors(intent: Intent, found: Iterable[DayState]) -> Iterator[str]:
    """Yield what is wrong with the picks file as a whole, and with each of these dates' picks."""
    yield from intent.picks.faults
    for state in found:
        yield from errors_of(state, intent.request.today)


def errors_of(state: DayState, today: date) -> Iterator[str]:
    """Yield what is wrong with a date's line, or that its entry contradicts its printed board."""
    if state.pick_fault:
        yield state.pick_fault
    if state.is_printed and state.unmet and state.date > today:
        yield (
            f"{state.date} is printed, but its own entry now asks for another board "
            f"({', '.join(state.unmet)}). The printed one goes out. To settle it, take that "
            "change out of the profile, or give up the printed board with "
            f"`lotgen approve --undo --force --date {state.date}` or, once it is released, "
            f"`lotgen --date {state.date} --replace --force`"
        )


def open_picks(intent: Intent) -> list[date]:
    """Return the picked dates, but for past ones that went out with the very board."""
    ids, today = intent.picks.ids(), intent.request.today
    settled = {day for day, each in intent.releases.items() if ids.get(day) == each.id}
    return sorted(day for day in intent.picks.lines if day > today or day not in settled)
