"""Records an editor's picks: a swap, an approval, a day drawn for paper, or the undoing of one.

The picks file is the only record, so picking needs neither the series' key nor its archive. Where
they are at hand, the picked days are stored as well.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from lotgen.base import disk
from lotgen.base.dates import ranges_text
from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.files import picks
from lotgen.files.body import puzzle_id
from lotgen.files.changes import choice_of, own_entry
from lotgen.files.day import Day
from lotgen.files.folder import old_name
from lotgen.files.keys import public_keys
from lotgen.files.picks import Choice, Pick, PickState
from lotgen.series import days, guards, migration
from lotgen.series.days import Known, Sight
from lotgen.series.intent import Intent, intent_of
from lotgen.series.making import Built, build, reported, store
from lotgen.series.request import Request
from lotgen.series.run import Run, running
from lotgen.series.states import DayState, given_order, recipe_for, states

# `swap` looks through this many rerolls for a board that is not the present one.
_MOST_SWAPS = 20

# Such a function sees the intent in the command's own turn, and raises if it is not as expected.
Check = Callable[[Intent], object]


class _Change(NamedTuple):
    date: date
    # None takes the date's line out.
    pick: Pick | None
    built: Built | None = None


def approve(
    request: Request, dates: Sequence[date], known: Known | None = None, check: Check = bool
) -> list[date]:
    """Approve the days as they would be. Return their dates, which leave out released ones."""

    def choose(intent: Intent) -> list[_Change]:
        check(intent)
        coming = [state for state in states(intent, dates) if state.stage != "released"]
        return [_kept(intent, sight, "approved") for sight in days.look(intent, coming, known)]

    return [change.date for change in _picking(request, choose)]


def print_days(
    request: Request, dates: Sequence[date], draw: Callable[[list[Day]], object]
) -> list[date]:
    """Draw days as they would be, and pick those that no site has yet. Return their dates.

    `draw` must hand nothing over, since the picks are recorded only if it succeeds.
    """

    def choose(intent: Intent) -> list[_Change]:
        sights = days.look(intent, list(states(intent, dates)))
        draw([sight.day for sight in sights])
        unsent = [sight for sight in sights if sight.day.date not in intent.releases]
        return [_kept(intent, sight, "printed") for sight in unsent]

    intent = intent_of(request)
    if all(day in intent.releases for day in dates):
        choose(intent)  # There is nothing to record, so no lock is taken.
        return []
    return [change.date for change in _picking(request, choose)]


def _kept(intent: Intent, sight: Sight, state: PickState) -> _Change:
    """Pick the board that a date has. A printed pick stays as it is, with its entry in dispute."""
    if sight.state.is_printed:
        return _Change(sight.day.date, sight.state.pick, sight.built)
    pick = _pick(intent, sight.day, state, _choice(sight), _boards(sight.state.pick))
    return _Change(sight.day.date, pick, sight.built)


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


def swap(
    request: Request,
    day: date,
    reroll: int | None = None,
    force: bool = False,
    known: Known | None = None,
    check: Check = bool,
) -> Day:
    """Approve a date's next board, or that reroll."""

    def choose(intent: Intent) -> list[_Change]:
        check(intent)
        state, present = _to_change(intent, day, force, known)
        if intent.salt_error:
            raise intent.salt_error
        if reroll is None:
            number, built = _next_board(intent, day, present, known)
        else:
            number, built = reroll, next(days.rerolls(intent, day, [reroll], known))
        before = _boards(state.pick) + ([present] if present else [])
        return [_swapped(intent, state, built, number, before)]

    return _only_day(_picking(request, choose))


def _next_board(
    intent: Intent, day: date, present: Choice | None, known: Known | None
) -> tuple[int, Built]:
    after = present.reroll if present else None
    if after is None:
        after = intent.profile.plan(day).reroll
    for number in range(after + 1, after + 1 + _MOST_SWAPS):
        (built,) = days.rerolls(intent, day, [number], known)
        if not (present and puzzle_id(present.puzzle) in built.ids):
            return number, built
    raise DayError(f"{day} has no other board within its limits")


def go_back(
    request: Request,
    day: date,
    force: bool = False,
    known: Known | None = None,
    check: Check = bool,
) -> Day:
    """Approve the board that a date had before. The present one goes to the far end of the row."""

    def choose(intent: Intent) -> list[_Change]:
        check(intent)
        state, present = _to_change(intent, day, force, known)
        shown = present.puzzle if present else None
        earlier = [each for each in _boards(state.pick) if each.puzzle != shown]
        if not earlier:
            raise InputError(f"{day} has no board to go back to")
        choice = earlier.pop()
        built = _with_board(intent, state, choice, known)
        before = ([present] if present else []) + earlier
        return [_swapped(intent, state, built, choice.reroll, before)]

    return _only_day(_picking(request, choose))


def _with_board(intent: Intent, state: DayState, choice: Choice, known: Known | None) -> Built:
    """Build a day with this board: by its search if that still gives it, so that it rebuilds."""
    if choice.reroll is not None and not intent.salt_error:
        (built,) = days.rerolls(intent, state.date, [choice.reroll], known)
        if built.ids[:1] == (puzzle_id(choice.puzzle),):
            return built
    return build(given_order(recipe_for(intent, state), choice))


def _to_change(
    intent: Intent, day: date, force: bool, known: Known | None
) -> tuple[DayState, Choice | None]:
    """Return the state and the board of a date that may be given another board."""
    (state,) = states(intent, [day])
    if intent.profile_error:
        raise intent.profile_error
    if state.damage:
        raise InvalidFileError(state.damage)
    if intent.profile.plan(day).puzzle:
        raise InputError(f"{day} has a pinned puzzle, which no reroll changes: remove it first")
    if state.stage == "released" and not force:
        raise InputError(f"players may already have {day}. To change it anyway, add --force")
    if state.stage == "released" and not _signs_here(intent.request):
        raise InputError(f"{day} is released, so only the holder of the series' key can change it")
    if state.stage == "printed" and not force:
        guards.check_not_printed([day])
    with suppress(DayError):
        (sight,) = days.look(intent, [state], known)
        return state, _choice(sight)
    return state, None


def _swapped(
    intent: Intent, state: DayState, built: Built, reroll: int | None, before: Sequence[Choice]
) -> _Change:
    if not built.content:
        raise DayError(f"{state.date} is left as it was, as its new board fails: {built.note}")
    day = built.day()
    if state.stage == "released" and not (state.stored and state.stored.id == day.id):
        last = state.stored.revision if state.stored else intent.releases[day.date].revision
        day = day.model_copy(update={"revision": max(last, 1) + 1})
        history = old_name(day.date, last) if state.stored else None
        built = Built(replace(built.order, history=history), day.canonical(), built.note, built.ids)
    elif state.stage == "released" and state.stored:
        built = built._replace(content=state.stored.canonical())
    pick = _pick(intent, day, "approved", Choice(day.puzzle(), reroll), before)
    return _Change(day.date, pick, built)


def _only_day(changes: Sequence[_Change]) -> Day:
    (change,) = changes
    assert change.built
    return change.built.day()


def undo(
    request: Request, dates: Sequence[date], force: bool = False, check: Check = bool
) -> list[date]:
    """Turn picked days that are not released back into drafts, and return their dates."""

    def choose(intent: Intent) -> list[_Change]:
        check(intent)
        picked = [day for day in dates if day in intent.picks.lines]
        coming = [state for state in states(intent, picked) if state.stage != "released"]
        if not force:
            guards.check_not_printed(state.date for state in coming if state.is_printed)
        return [_Change(state.date, None) for state in coming]

    return [change.date for change in _record(intent_of(request), choose)]


def _picking(request: Request, choose: Callable[[Intent], list[_Change]]) -> list[_Change]:
    """Choose and record picks in this command's turn, and store their days if that can be done."""

    def work(run: Run) -> list[_Change]:
        changes = _record(days.begin(run), choose)
        built = [change.built for change in changes if change.built]
        written = store(run, reported(built, request.reporter))
        if len(written) < len(built):
            raise DayError(
                f"{ranges_text(each.date for each in changes)} is picked, but not stored"
            )
        return changes

    signs_here = _signs_here(request)
    if request.profile.salt == "optional":
        request.make_first_salt()
    if signs_here:
        return running(request, work, request.archive)
    return _record(intent_of(request), choose)


def _signs_here(request: Request) -> bool:
    """Tell whether this machine keeps an archive. With a salt but no key, it is an editor's."""
    try:
        held = public_keys(request.key.held())
    except InputError:
        return False
    if trusted := request.archive.trusted():
        return bool(held.keys() & trusted.keys())
    is_new_series = request.profile.salt != "required" and not request.salt().secret
    return bool(held) or is_new_series


def _record(intent: Intent, choose: Callable[[Intent], list[_Change]]) -> list[_Change]:
    """Choose under the lock of the picks file, which is read again for that, and write it."""
    request, path = intent.request, intent.picks.path
    archive, series = request.archive, request.profile.series
    guards.check_archive_series(str(archive), archive.series(archive.trusted(), series), series)
    if intent.profile_error and not archive.readable_state().picks:
        raise intent.profile_error
    if intent.picks.faults:
        raise InputError(intent.picks.faults[0])
    if path.parent == archive.path:
        disk.make_folder(archive.path, disk.PRIVATE_FOLDER)
    with picks.locked(path):
        read = migration.with_approvals(picks.read_picks(path), archive, intent.adopted)
        if read.faults:
            raise InputError(read.faults[0])
        changes = choose(replace(intent, picks=read))
        by_date: Mapping[date, Pick | None] = {each.date: each.pick for each in changes}
        if by_date or read.lines:
            read.changed(by_date).write()
        migration.forget_approvals(archive, intent.adopted)
    return changes


def sending_advice(intent: Intent) -> str | None:
    """Say which file to send on, unless this machine's archive feeds a site."""
    if intent.archive.readable_state().released_on:
        return None
    return f"Commit or send {intent.picks.path} to whoever runs nightly: it holds the picks."


def move_approvals(intent: Intent) -> None:
    """Write into the picks file what an earlier release approved, if that file can be written."""
    request = intent.request
    if intent.profile_error or not migration.approvals(request.archive, intent.adopted):
        return
    # The approvals hold where they are until this succeeds, so a night needs only to read.
    with suppress(InputError):
        _record(intent, lambda _: [])
        request.reporter.aside(f"Moved the approvals into {intent.picks.path}.")
