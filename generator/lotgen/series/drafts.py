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
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import NO_SALT, Salt
from lotgen.profile.loader import SHIPPED, Profile
from lotgen.profile.pins import UnreadPin
from lotgen.series.making import Order, make_all
from lotgen.series.run import Request, Run
from lotgen.series.store import Approval, Copy, State, Store

DEFAULT_PROFILE = "daily"
# This many of the nearest drafts are asked whether their profile was forgotten.
_WITNESSES = 60
# Only an editor sets these keys, so no upgrade explains a difference in them.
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
    return Order(recipe, (*dressing_changes(stored, recipe), *board), None if board else stored)


def salt_change(stored: Day, salt: Salt | None) -> list[str]:
    """Name the salt as a cause if the day has another. None stands for a salt that is in doubt."""
    made_with = stored.made_with
    return ["salt"] if salt and not made_with.pinned and made_with.salt != salt.id else []


def outdated(
    stored: Day, profile: Profile, state: State, salt: Salt | None, refresh: bool = False
) -> Order | None:
    """Return the order that brings an unreleased day up to date, or None if it is."""
    recipe = recipe_of(profile, stored.date, salt or NO_SALT, stored.revision)
    approval = approval_of(stored, state)
    if approval is None:
        search = ["search"] if refresh and stored.is_of_earlier_search else []
        order = order_for(stored, recipe, [*salt_change(stored, salt), *search])
    elif _has_later_entry(stored, approval, profile):
        order = replace(order_for(stored, recipe), history=before_name(stored.date))
    else:
        order = Order(recipe, tuple(dressing_changes(stored, recipe)), stored)
    return order if order.causes else None


def differences(stored: Day, profile: Profile, state: State, last: date) -> list[str]:
    """Name the profile's keys that a stored day fails to follow. `last` is the last released."""
    if stored.date > last:
        order = outdated(stored, profile, state, None)
        return list(order.causes) if order else []
    # A released day is final, so it is not held to what an upgrade or an approval explains.
    if stored.made_with.is_earlier:
        return []
    compare = dressing_changes if approval_of(stored, state) else changes
    return compare(stored, recipe_of(profile, stored.date, NO_SALT))


def approval_of(stored: Day, state: State) -> Approval | None:
    """Return the date's approval, unless it was given to another board."""
    approval = state.approved.get(stored.date)
    return approval if approval and approval.id == stored.id else None


def _has_later_entry(stored: Day, approval: Approval, profile: Profile) -> bool:
    """Tell whether the date's own entry was edited after the approval, and wants another board."""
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


def is_profile_forgotten(request: Request) -> bool:
    """Tell whether the user seems to have left out the --profile that the drafts were made with.

    That is so if no profile is named, and the one that was found would change a draft.
    """
    archive, profile = request.archive, request.profile
    state, name = archive.readable_state(), profile_name(request.profile)
    if request.names_profile or state.profile in (name, DEFAULT_PROFILE):
        return False
    if state.profile is None and name != DEFAULT_PROFILE:
        return False
    last = state.released or request.today
    dates = [day for day in archive.dates() if day > last][:_WITNESSES]
    for stored in archive.good_days(dates, archive.trusted()):
        keys = set(changes(stored, recipe_of(profile, stored.date, NO_SALT)))
        if stored.made_with.is_earlier and state.profile is None:
            keys &= _SET_BY_HAND  # The default itself changes with an upgrade.
        if approval_of(stored, state):
            keys &= DRESSING
        if keys:
            return True
    return False


def check_follows(request: Request) -> None:
    """Refuse to change a board under a profile that may have been forgotten."""
    if is_profile_forgotten(request):
        raise InputError(forgotten_text(request))


def forgotten_text(request: Request) -> str:
    recorded = request.archive.readable_state().profile
    return (
        f"the drafts in {request.archive} follow {recorded or 'another profile'}, but no profile "
        f"is named. Give --profile; if {profile_name(request.profile)} is meant, name it once"
    )


def known_salt(request: Request) -> Salt | None:
    """Return the salt at hand if the archive's drafts may follow it, and otherwise None."""
    with suppress(InputError):
        archive, salt = request.archive, request.required_salt()
        if salt.continues(archive.salt_in_use(archive.trusted(), request.profile.series)):
            return salt
    return None


def undamaged(run: Run, dates: list[date]) -> Iterator[Day]:
    """Yield those of the archive's days that are good, and report the others."""
    archive = run.request.archive
    for day, copy in archive.copies(dates, run.keys.trusted, run.request.profile.series):
        if isinstance(copy, Copy):
            yield copy.day
        else:
            run.request.reporter.fail(archive.damage(day, copy))


def stale_orders(run: Run, dates: list[date], salt: Salt, refresh: bool = False) -> Iterator[Order]:
    """Yield an order for each of these stored, unreleased days that is out of date."""
    archive, profile = run.request.archive, run.request.profile
    state = archive.state()
    approved = dict(state.approved)
    for day in undamaged(run, dates):
        if order := outdated(day, profile, state, salt, refresh):
            yield order
        stays = approval_of(day, state) and (order is None or order.keep)
        # Once the board has outlived an entry, that entry no longer counts as a later one.
        if stays and (entry := entry_digest(profile, day.date)) is not None:
            approved[day.date] = Approval(id=day.id, entry=entry)
    archive.remember(approved=approved)


def adopt(run: Run, salt: Salt) -> bool:
    """Record the salt and the profile that the drafts follow from now on.

    Return False, with a warning, if the right profile seems to have been forgotten.
    """
    request = run.request
    if salt.id or request.new_salt:
        request.archive.remember(salt=salt.record)
    if is_profile_forgotten(request):
        request.reporter.warn(f"Warning: nothing is remade, as {forgotten_text(request)}.")
        return False
    request.archive.remember(profile=profile_name(request.profile))
    return True


def carry_out(run: Run, orders: Iterable[Order]) -> list[Order]:
    """Make the orders by date, and return those written. A day with a new board is a draft."""
    written = make_all(run, sorted(orders, key=lambda order: order.date))
    if (archive := run.archive) is None:
        return written
    approved = archive.state().approved
    ids = archive.ids([order.date for order in written if order.date in approved])
    if lapsed := [day for day, board in ids.items() if board != approved[day].id]:
        archive.remember(approved={d: each for d, each in approved.items() if d not in lapsed})
        run.request.reporter.warn(
            f"Warning: {ranges_text(lapsed)} was approved, but is now a draft with another board."
        )
    return written
