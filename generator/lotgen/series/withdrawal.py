"""Takes days that were released too early off a site."""

from dataclasses import replace
from datetime import date

from lotgen.files.keys import KeyRing
from lotgen.series.folder import day_name
from lotgen.series.guards import check_key, check_private, own_keys, trusted_signers
from lotgen.series.ownership import check_exists, on_lone_site, site_keys
from lotgen.series.run import Request
from lotgen.series.site import Site, conclude
from lotgen.series.standing import own_site
from lotgen.series.storage.interface import Storage, persisting
from lotgen.series.store import Archive


def withdraw(request: Request, storage: Storage, after: date, today: date) -> list[date]:
    """The archive keeps the days. Gives those that were taken off."""
    archive = request.archive

    def work() -> list[date]:
        keys = own_keys(archive, request.profile, request.key)
        site = own_site(storage, request, keys)
        return _take_off(request, after, site, keys.without(site.keys.revoked))

    check_private(archive)
    check_exists(storage)
    with archive.locked(request.reporter):
        taken = persisting(work)
        _turn_back(archive, after, today)
    return taken


def withdraw_alone(request: Request, storage: Storage, after: date) -> list[date]:
    """From a site that has no archive."""

    def work(site: Site) -> list[date]:
        return _take_off(request, after, site, site_keys(site, request))

    check_exists(storage)
    return on_lone_site(storage, request, work)


def _take_off(request: Request, after: date, site: Site, keys: KeyRing) -> list[date]:
    """Here the index comes first, so that it never lists a day without a file."""
    place = f"the site {site}"
    check_key(place, keys, request.key)
    early = [day for day in site.dates if day > after]
    if site.index and early:
        days = tuple(entry for entry in site.index.days if entry.date <= after)
        index = site.index.model_copy(update={"days": days})
        conclude(site, index, keys, trusted_signers(place, keys, request.key, request.reporter))
    for day in request.reporter.track(early, len(early)):
        site.storage.remove(day_name(day))
    return early


def _turn_back(archive: Archive, after: date, today: date) -> None:
    """Forget the dates that a wrong clock left in the state."""
    state = archive.state()
    archive.remember(
        replace(
            state,
            start=state.start if state.start and state.start <= after else None,
            through=state.through and min(state.through, after),
            released_on=state.released_on and min(state.released_on, today),
        )
    )
