"""Lets an editor look at stored days, preview others, swap and approve.

Each function takes a Request, raises LotgenError if it can do nothing, and tells the request's
reporter of its progress and of single days that fail. Only those that write a day need a key.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from lotgen.base.dates import ranges_text
from lotgen.errors import DayError, InputError, InvalidFileError
from lotgen.files.day import Day
from lotgen.files.folder import before_name
from lotgen.generate.recipe import recipe_of
from lotgen.series import drafts
from lotgen.series.days import make_days
from lotgen.series.making import Built, Order, build_all, make_all
from lotgen.series.resigning import prepare_archive
from lotgen.series.run import Request, Run, running
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage, retrying
from lotgen.series.store import Approval

Stage = Literal["missing", "damaged", "draft", "approved", "pinned", "released"]

# `swap` looks through this many rerolls for a board that is not the present one.
_MOST_SWAPS = 20


@dataclass(frozen=True)
class DayState:
    """Says where one date stands in its life."""

    date: date
    stage: Stage
    day: Day | None = None
    # The day is due to be made again for these keys of the profile.
    stale: tuple[str, ...] = ()
    # This says what is wrong with a damaged day.
    damage: str | None = None
    # This tells whether `go_back` has a board to go back to.
    has_before: bool = False


def states(request: Request, dates: Sequence[date]) -> Iterator[DayState]:
    """Yield the state of each date. This only reads."""
    archive, profile = request.archive, request.profile
    state, trusted, names = archive.state(), archive.trusted(), archive.names()
    stored, last = set(archive.dates()), drafts.last_released(state, request.today)
    salt, follows = drafts.known_salt(request), not drafts.is_profile_forgotten(request)
    for when in dates:
        if when not in stored:
            yield DayState(when, "missing")
            continue
        try:
            day = archive.read(when, trusted)
        except InvalidFileError as error:
            yield DayState(when, "damaged", damage=archive.damage(when, error))
            continue
        if when <= last:
            yield DayState(when, "released", day)
            continue
        stage: Stage = "pinned" if day.made_with.pinned else "draft"
        is_ours = follows and day.series == profile.series
        order = drafts.outdated(day, profile, state, salt) if is_ours else None
        yield DayState(
            when,
            "approved" if drafts.approval_of(day, state) else stage,
            day,
            order.causes if order else (),
            has_before=before_name(when) in names,
        )


def previews(
    request: Request,
    dates: Sequence[date],
    reroll: int | None = None,
    storage: Storage | None = None,
) -> Iterator[Built]:
    """Build the days as the profile gives them, or their reroll, just as they would be stored.

    Boards that the archive has, or the site in `storage`, are passed over. Nothing is written.
    """
    orders = [_previewed(request, day, reroll) for day in dates]
    used = request.archive.ids()
    if storage:
        used |= {day: each.id for day, each in retrying(lambda: Site(storage)).listed.items()}
    return build_all(orders, used, request.jobs, request.reporter)


def preview_rerolls(request: Request, day: date, rerolls: Sequence[int]) -> Iterator[Built]:
    """Build each of a date's rerolls just as `swap` would store it. Nothing is written."""
    orders = [_previewed(request, day, reroll) for reroll in rerolls]
    return build_all(orders, request.archive.ids(), request.jobs, request.reporter)


def _previewed(request: Request, day: date, reroll: int | None) -> Order:
    """Order a day for showing. A stored board that still meets the entry is shown as it is."""
    archive, salt = request.archive, request.required_salt()
    recipe = recipe_of(request.profile, day, salt)
    recipe = recipe if reroll is None else recipe.with_reroll(reroll)
    try:
        stored = archive.read(day, archive.trusted(), request.profile.series)
    except (InputError, InvalidFileError):
        return Order(recipe)
    keep = drafts.order_for(stored, recipe, drafts.salt_change(stored, salt)).keep
    return Order(replace(recipe, revision=stored.revision), keep=keep)


def swap(request: Request, day: date, reroll: int | None = None) -> Day:
    """Store a date's next board, or that reroll, and approve it."""

    def pick(present: Day | None) -> Order:
        plan = request.profile.plan(day)
        if plan.puzzle:
            raise InputError(f"{day} has a pinned puzzle, which no reroll changes: remove it first")
        if reroll is not None:
            return _previewed(request, day, reroll)
        after = present.made_with.reroll if present else plan.reroll
        for number in range(after + 1, after + 1 + _MOST_SWAPS):
            (built,) = preview_rerolls(request, day, [number])
            if not (present and present.id in built.ids):
                return _previewed(request, day, number)
        raise DayError(f"{day} has no other board within its limits")

    return _change_board(request, day, pick)


def go_back(request: Request, day: date) -> Day:
    """Give a date the board that it had before, and approve it. Doing so twice undoes it."""

    def pick(_present: Day | None) -> Order:
        archive, name = request.archive, before_name(day)
        copy = archive.copy(name, archive.trusted(), request.profile.series)
        if isinstance(copy, InvalidFileError):
            raise InputError(
                f"{day} has no board to go back to ({archive.storage.place(name)}: {copy})"
            )
        return Order(recipe_of(request.profile, day, request.salt()), keep=copy.day)

    return _change_board(request, day, pick)


def _change_board(request: Request, day: date, pick: Callable[[Day | None], Order]) -> Day:
    """Store and approve the board that `pick` orders, and keep the present one to go back to."""
    archive = request.archive

    def check(run: Run) -> None:
        run.salt()
        drafts.check_follows(request)
        last = drafts.last_released(archive.state(), request.today)
        if day <= last and day in archive.dates():
            raise InputError(
                f"players may already have {day}. To change it anyway, give it a reroll in the "
                f"profile, and run `lotgen --date {day} --replace`"
            )

    def work(run: Run) -> Day:
        (state,) = states(request, [day])
        if state.damage:
            raise InvalidFileError(state.damage)
        order, present, salt = pick(state.day), state.day, run.salt()
        prepare_archive(run)
        drafts.adopt(run, salt)
        (first,) = drafts.first_orders(archive, request.profile, [day], salt)
        revision = present.revision if present else first.recipe.revision
        is_another = present and (order.keep is None or order.keep.id != present.id)
        history = before_name(day) if is_another else None
        order = replace(order, recipe=replace(order.recipe, revision=revision), history=history)
        if not make_all(run, [order]):
            raise DayError(f"{day} is left as it was")
        stored = archive.read(day, run.keys.trusted)
        _mark(request, [stored])
        return stored

    return running(request, work, archive, check=check)


def fresh_states(request: Request, dates: Sequence[date]) -> list[DayState]:
    """Return the dates' states, after making again the stored days that are out of date."""
    found = list(states(request, dates))
    if stale := [each.date for each in found if each.stale]:
        make_days(request, stale)
        return list(states(request, dates))
    return found


def approve(request: Request, dates: Sequence[date]) -> list[date]:
    """Approve the days, after making those that are missing or out of date.

    Return the dates that are now approved. Released days need no approval, and are not among them.
    """
    if wanted := [each.date for each in states(request, dates) if each.stale or not each.day]:
        make_days(request, wanted)
    days = [each.day for each in states(request, dates) if each.day and not each.stale]
    return approve_boards(request, days)


def approve_boards(request: Request, days: Sequence[Day]) -> list[date]:
    """Approve the very boards that someone has seen, and return the dates that were unreleased."""
    last = drafts.last_released(request.archive.state(), request.today)
    if unreleased := [day for day in days if day.date > last]:
        with request.archive.storage.locked(request.reporter):
            ids = request.archive.ids([day.date for day in unreleased])
            if changed := [day.date for day in unreleased if ids.get(day.date) != day.id]:
                raise DayError(f"another run has just changed {ranges_text(changed)}: try again")
            _mark(request, unreleased)
    return [day.date for day in unreleased]


def _mark(request: Request, days: Sequence[Day]) -> None:
    """Record the approvals. The caller holds the archive's lock."""
    archive, profile = request.archive, request.profile
    is_known = not drafts.is_profile_forgotten(request)
    approved = dict(archive.state().approved)
    for day in days:
        is_ours = is_known and day.series == profile.series
        entry = drafts.entry_digest(profile, day.date) if is_ours else None
        approved[day.date] = Approval(id=day.id, entry=entry)
    archive.remember(approved=dict(sorted(approved.items())))


def undo_approval(request: Request, dates: Sequence[date]) -> list[date]:
    """Turn approved days back into drafts, and return them. Each follows its entry from then on."""
    archive = request.archive
    if undone := [each.date for each in states(request, dates) if each.stage == "approved"]:
        with archive.storage.locked(request.reporter):
            approved = archive.state().approved
            archive.remember(approved={d: each for d, each in approved.items() if d not in undone})
    return undone
