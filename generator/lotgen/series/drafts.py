"""Decides which stored days are made again, and how.

A draft follows its entry and the salt. An approved day keeps its board until its own date gets a
new entry, and follows the rest of its entry, such as its note. A released day follows nothing.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from lotgen.base.dates import later, ranges_text
from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.files.body import puzzle_id
from lotgen.files.changes import DRESSING, board_changes, changes, dressing_changes
from lotgen.files.day import Day
from lotgen.files.envelope import digest
from lotgen.files.folder import before_name, history_among
from lotgen.files.keys import Trusted
from lotgen.files.rebuild import is_of_earlier_search
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import NO_SALT, Salt
from lotgen.profile.loader import SHIPPED, Profile
from lotgen.profile.pins import UnreadPin
from lotgen.series.making import Board, Order
from lotgen.series.run import Request, Run, archive_salt
from lotgen.series.store import Approval, State, Store

DEFAULT_PROFILE = "daily"
# How many of the nearest drafts are asked whether their profile was forgotten.
_WITNESSES = 60
_SET_BY_HAND = (DRESSING - {"label"}) | {"puzzle", "reroll"}


def last_released(state: State, today: date) -> date:
    """Return the last date that players may have, as far as the archive alone can tell."""
    if state.released:
        return max(state.released, today)
    # An earlier release's nightly did not record it, and by default released tomorrow too.
    return later(today, 1) if state.start else today


def first_orders(store: Store, profile: Profile, dates: Iterable[date], salt: Salt) -> list[Order]:
    """Order days that are missing. A revision that history holds is never used again."""
    used = {
        day: revision
        for _, day, revision in sorted(history_among(store.names()), key=lambda each: each[2])
    }
    return [Order(recipe_of(profile, day, salt, used.get(day, 0) + 1)) for day in dates]


def order_for(stored: Day, recipe: DayRecipe, more: Iterable[str] = ()) -> Order:
    """Order a stored day as the recipe gives it, keeping its board unless there is a cause.

    `more` are causes for a new board that the entry does not show. The order has no causes at all
    if the stored day is up to date.
    """
    board = [*board_changes(stored, recipe.plan), *more]
    return Order(
        replace(recipe, revision=stored.revision),
        (*dressing_changes(stored, recipe), *board),
        None if board else Board.of(stored),
    )


def salt_change(stored: Day, salt: Salt | None) -> list[str]:
    """Name the salt as a cause if the day has another. None stands for a salt that is in doubt."""
    made_with = stored.made_with
    return ["salt"] if salt and not made_with.pinned and made_with.salt != salt.id else []


def outdated(
    stored: Day, profile: Profile, state: State, salt: Salt | None, refresh: bool = False
) -> Order | None:
    """Return the order that brings an unreleased day up to date, or None if it is."""
    recipe = recipe_of(profile, stored.date, salt or NO_SALT)
    approval = approval_of(stored, state)
    if approval is None:
        search = ["search"] if refresh and is_of_earlier_search(stored) else []
        order = order_for(stored, recipe, [*salt_change(stored, salt), *search])
    elif _has_later_entry(stored, approval, profile):
        order = replace(order_for(stored, recipe), history=before_name(stored.date))
    else:
        causes = tuple(dressing_changes(stored, recipe))
        order = Order(replace(recipe, revision=stored.revision), causes, Board.of(stored))
    return order if order.causes else None


def approval_of(stored: Day, state: State) -> Approval | None:
    approval = state.approved.get(stored.date)
    return approval if approval and approval.id == stored.id else None


def _has_later_entry(stored: Day, approval: Approval, profile: Profile) -> bool:
    entry = entry_digest(profile, stored.date)
    is_later = bool(entry) and approval.entry not in (None, entry)
    return is_later and bool(board_changes(stored, profile.plan(stored.date)))


def entry_digest(profile: Profile, day: date) -> str | None:
    """Digest what the profile's `dates` say of this date's board.

    The digest is empty if they say nothing, and None if they name a file that cannot be read.
    """
    own = {
        key: puzzle_id(each.value) if isinstance(each.value, Puzzle) else each.value
        for file in profile.files
        for key, each in file.dates.get(day, {}).items()
        if key not in DRESSING and each.mark.path[0] == "dates"
    }
    if any(isinstance(value, UnreadPin) for value in own.values()):
        return None
    return digest(json.dumps(own, sort_keys=True).encode())[:16] if own else ""


def profile_name(profile: Profile) -> str:
    """Name a profile in a way that survives a move of its folder."""
    file = Path(profile.files[-1].file)
    return file.stem if file.parent == SHIPPED else file.name


def is_profile_forgotten(request: Request, trusted: Trusted) -> bool:
    """Tell whether the profile is a mere default, under which the drafts would be remade."""
    archive, profile = request.archive, request.profile
    state, name = archive.readable_state(), profile_name(request.profile)
    if request.names_profile or state.profile in (name, DEFAULT_PROFILE):
        return False
    if state.profile is None and name != DEFAULT_PROFILE:
        return False
    last = state.released or request.today
    dates = [day for day in archive.dates() if day > last][:_WITNESSES]
    for stored in archive.whole(dates, trusted):
        keys = set(changes(stored, recipe_of(profile, stored.date, NO_SALT)))
        if stored.made_with.is_earlier and state.profile is None:
            keys &= _SET_BY_HAND  # The default itself changes with an upgrade.
        if keys & DRESSING if approval_of(stored, state) else keys:
            return True
    return False


def forgotten_text(request: Request) -> str:
    recorded = request.archive.readable_state().profile
    return (
        f"the drafts in {request.archive} follow {recorded or 'another profile'}, but no profile "
        f"is named. Give --profile; if {profile_name(request.profile)} is meant, name it once"
    )


def known_salt(request: Request, trusted: Trusted) -> Salt | None:
    """Return the salt at hand if the archive's drafts may follow it, and otherwise None."""
    with suppress(InputError):
        salt = request.required_salt()
        if salt.continues(archive_salt(request.archive, trusted, request.profile.series)):
            return salt
    return None


def stale_orders(run: Run, dates: list[date], salt: Salt, refresh: bool = False) -> Iterator[Order]:
    """Yield an order for each of these stored, unreleased days that is out of date.

    A damaged day is reported, and left as it is.
    """
    request, archive = run.request, run.request.archive
    state, profile = archive.state(), request.profile
    approved = dict(state.approved)
    for day, copy in archive.copies(dates, run.keys.trusted, profile.series):
        if isinstance(copy, Exception):
            request.reporter.fail(archive.damage(day, copy))
            continue
        if order := outdated(copy.day, profile, state, salt, refresh):
            yield order
        if approval_of(copy.day, state) and (order is None or order.keep):
            # The board has outlived this entry, which so is no longer a later one.
            entry = entry_digest(profile, day)
            approved[day] = (
                approved[day] if entry is None else Approval(id=copy.day.id, entry=entry)
            )
    archive.remember(approved=approved)


def remember_sources(run: Run, salt: Salt, is_forgotten: bool) -> None:
    """Record the salt and the profile that the archive's days follow from now on."""
    request = run.request
    if salt.id or request.new_salt:
        request.archive.remember(salt=salt.record)
    if is_forgotten:
        request.reporter.warn(f"Warning: nothing is remade, as {forgotten_text(request)}.")
    else:
        request.archive.remember(profile=profile_name(request.profile))


def report_lost_approvals(request: Request, made: Iterable[Order]) -> None:
    """Drop the approvals of days that have just been given another board, and say so."""
    archive = request.archive
    approved = archive.state().approved
    ids = archive.ids([order.date for order in made if order.date in approved])
    if lapsed := [day for day, board in ids.items() if board != approved[day].id]:
        archive.remember(approved={d: each for d, each in approved.items() if d not in lapsed})
        request.reporter.warn(
            f"Warning: {ranges_text(lapsed)} was approved, but is now a draft with another board."
        )
