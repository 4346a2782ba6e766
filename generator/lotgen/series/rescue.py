"""Releases the days in hand on a night that has failed.

It takes only a readable archive, the key and the site: no salt, no room in the archive, and not
even the profile. The guards on series, keys, site and clock still hold.
"""

from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

from lotgen.errors import InputError, LotgenError
from lotgen.profile.loader import Profile, load_profile
from lotgen.series.guards import own_keys
from lotgen.series.release import Outlet
from lotgen.series.run import Request, run_of
from lotgen.series.schedule import Schedule
from lotgen.series.site import open_site
from lotgen.series.standing import inspect
from lotgen.series.storage.interface import Storage, persisting
from lotgen.series.store import Archive, State


class _Forgetful(Archive):
    """What a release needs of a damaged state.json, the site knows too."""

    def state(self) -> State:
        try:
            return super().state()
        except InputError:
            return State()


def rescue(
    request: Request,
    schedule: Schedule,
    storage: Storage,
    cause: Exception,
    days_only: bool = False,
) -> None:
    """It raises nothing: the caller goes on to report the cause."""
    request = replace(request, archive=_Forgetful(request.archive.path))
    try:
        if request.archive.dates():
            _release(request, schedule, storage, days_only)
    except LotgenError as error:
        if str(error) != str(cause):
            request.reporter.fail(str(error))


def _release(request: Request, schedule: Schedule, storage: Storage, days_only: bool) -> None:
    archive, reporter = request.archive, request.reporter

    def look() -> Outlet:
        keys = own_keys(archive, request.profile, request.key)
        standing = persisting(partial(inspect, storage, request, schedule, keys))
        return Outlet(run_of(request, keys.without(standing.site.keys.revoked)), schedule, standing)

    look()  # So that not even a lock is left in a wrong folder.
    with ExitStack() as locks:
        try:
            locks.enter_context(archive.locked(reporter))
        except LotgenError:
            locks.enter_context(storage.locked(reporter))
        look().release(days_only=days_only)


def stand_in(storage: Storage) -> Profile | None:
    """For a profile that cannot be read: the site's own heading. It is not fit to make days."""
    with suppress(LotgenError):
        if index := open_site(storage, {}).index:
            return replace(load_profile(), series=index.series, timezone=index.timezone)
    return None
