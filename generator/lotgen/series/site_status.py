"""What players get from a site. It only reads, and trusts what a player's browser would."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from lotgen import player
from lotgen.base.dates import between, ranges_text
from lotgen.errors import InvalidFileError
from lotgen.files.day import Day
from lotgen.generate.salt import Salt
from lotgen.profile.loader import Profile
from lotgen.series.folder import INDEX, KEYS, try_read
from lotgen.series.schedule import Schedule, early_text
from lotgen.series.site import Copy, Site, copy_in, open_site, other_series
from lotgen.series.status import Status, archive_status, status_of
from lotgen.series.stock import checked_copies
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Archive, State


@dataclass(frozen=True)
class SiteStatus:
    place: str
    # The days that are listed and whole: their count, and the last.
    released: int
    last: date | None
    # Days from the start through today that players cannot get.
    missing: list[date]
    early: list[date]
    # Days whose file is not the archive's. The next nightly run sends them.
    behind: list[date]
    # All that is wrong for players, in words.
    faults: list[str]


def site_status(
    storage: Storage, archive: Archive | None, profile: Profile, schedule: Schedule, salt: Salt
) -> tuple[Status, SiteStatus]:
    """Without an archive, the site's days stand in for its days."""
    site, today = open_site(storage, {}), schedule.today
    if site.index and site.index.series != profile.series:
        raise other_series(site, site.index.series)
    faults, whole, behind = [*_faults(site, archive)], [], []
    trusted = archive.trusted() if archive else {}

    def days() -> Iterator[tuple[date, Day | str]]:
        for day, copy in checked_copies(site, site.dates, site.keys.trusted, profile.series):
            if isinstance(copy, InvalidFileError):
                yield day, f"{site.day_place(day)} is damaged: {copy}"
                continue
            whole.append(day)
            if archive:
                ours = copy_in(try_read(archive.day_path(day)), day, trusted, profile.series)
                if not isinstance(ours, Copy) or ours.listing != copy.listing:
                    behind.append(day)
            yield day, copy.day

    # Without keys every day would be named, for the one fault.
    found = days() if site.keys.trusted else ()
    state = State(through=today, salt=site.index.salt if site.index else None)
    own = status_of(found, state, profile, today, salt)
    status = archive_status(archive, profile, today, salt) if archive else own
    listed = sorted(site.listed.keys() & set(whole))
    missing = sorted(set(between(status.start or own.start or today, today)).difference(listed))
    faults += own.damaged.values()
    if missing:
        faults.append(f"players cannot get {ranges_text(missing)} from the site {site}")
    if text := early_text(str(site), site.dates, schedule.last_due):
        faults.append(text)
    early = [day for day in site.dates if day > schedule.last_due]
    last = listed[-1] if listed else None
    return status, SiteStatus(str(site), len(listed), last, missing, early, behind, faults)


def _faults(site: Site, archive: Archive | None) -> Iterator[str]:
    place = site.storage.place
    if not site.keys.trusted:
        yield f"{place(KEYS)} is missing or damaged"
    if not site.index_is_signed_by(site.keys.trusted):
        yield f"{place(INDEX)} is missing or damaged, or has no signature by a key in {KEYS}"
    if player.PAGE not in site.names:
        yield f"{place(player.PAGE)} is missing"
    known = archive.trusted() if archive else site.index and site.index.keys
    for kid in site.keys.trusted:
        if known and kid not in known:
            yield f"{place(KEYS)} holds the key {kid}, which is revoked or is not this series'"
