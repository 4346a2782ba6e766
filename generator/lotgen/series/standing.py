"""How a site stands against an archive, and the guards that keep a run off another's site."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from lotgen.base import disk
from lotgen.base.dates import ranges_text
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.index import Listing
from lotgen.files.keys import KeyRing, Trusted, public_keys
from lotgen.series.folder import KEYS, day_name, read_file, try_read
from lotgen.series.guards import check_key
from lotgen.series.run import Request
from lotgen.series.schedule import Schedule, check_clock
from lotgen.series.site import Copy, Site, check_writable, copy_in, open_site
from lotgen.series.stock import stock_of
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Archive


@dataclass(frozen=True)
class Standing:
    site: Site
    # The series' first day.
    start: date
    # Days with an entry or a whole file. Once released, a day stays so until it is withdrawn.
    released: frozenset[date]
    # Days whose file is the archive's and is the one that the index lists: nothing to do.
    settled: frozenset[date]
    # Files that are missing, damaged or of another series.
    faults: dict[date, InvalidFileError]


def own_site(storage: Storage, request: Request, keys: KeyRing) -> Site:
    """Raises InputError, having touched nothing, unless the site has this archive's keys."""
    if storage.folder:
        if disk.is_inside(request.archive.path, storage.folder):
            raise InputError(
                f"the site {storage.folder} would hold the archive, and so every future day"
            )
        request.key.check_place([storage.folder])
    site = open_site(storage, keys.ever)
    check_writable(site, request.profile.series, "this archive's")
    held = public_keys(request.key.held())
    if held.keys() & site.keys.revoked.keys():
        check_key(f"the site {site}", site.keys, request.key)
    if site.keys.trusted.keys() - keys.ever.keys():
        raise _refusal(site, request, "keys that the archive lacks")
    return site


def inspect(storage: Storage, request: Request, schedule: Schedule, keys: KeyRing) -> Standing:
    """Raises InputError, having touched nothing, unless this archive may release to the site."""
    archive, profile = request.archive, request.profile
    site = own_site(storage, request, keys)
    keys = keys.without(site.keys.revoked)
    settled = frozenset(_settled(site, archive, keys.trusted))
    unsettled = [day for day in site.dates if day not in settled]
    theirs, faults = stock_of(site, site.listed, site.copies(unsettled, keys.ever, profile.series))
    if lacking := sorted(theirs.keys() - set(archive.dates())):
        raise _refusal(site, request, f"days that the archive lacks ({ranges_text(lacking)})")
    for day in sorted(theirs.keys() - settled):
        _check_not_ahead(site, request, theirs[day], keys.ever)
    # After a restore the site remembers when the series began.
    start = profile.start or archive.state().start or min([schedule.today, *theirs])
    check_clock(schedule, str(site), max(theirs, default=start if site.index else None))
    return Standing(site, start, frozenset(theirs), settled, faults)


def _refusal(site: Site, request: Request, what: str) -> InputError:
    return InputError(
        f"the site {site} holds {what}, so nothing was done. Check that "
        f"{request.archive.path.absolute()} is its archive (--out, --profile, the working "
        "folder). If the archive or some of its days are lost, copy the site's day files and "
        f"{KEYS} back into it. To run without an archive, add --stateless"
    )


def _settled(site: Site, archive: Archive, trusted: Trusted) -> Iterator[date]:
    unchanged = site.is_unchanged(trusted)
    for day, entry in site.listed.items():
        with suppress(InvalidFileError):
            data = read_file(archive.day_path(day))
            # The index is signed, and it listed this content only after a full check.
            is_listed = envelope.digest(envelope.unseal(data, trusted)) == entry.sha256
            if is_listed and (unchanged or site.storage.holds(day_name(day), data)):
                yield day


def _check_not_ahead(site: Site, request: Request, theirs: Listing, trusted: Trusted) -> None:
    """What players have may only give way to a higher revision."""
    day = theirs.date
    ours = copy_in(try_read(request.archive.day_path(day)), day, trusted, request.profile.series)
    if not isinstance(ours, Copy) or ours.listing.sha256 == theirs.sha256:
        return
    if theirs.revision >= ours.listing.revision:
        raise _refusal(site, request, f"a revision of {day} that the archive lacks")
