"""Says how a series stands, and what players get from its site. It only reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from lotgen import player
from lotgen.base.dates import between, ranges_text
from lotgen.board.turns import likeness
from lotgen.errors import InvalidFileError
from lotgen.files.folder import INDEX, KEYS, day_name
from lotgen.generate.salt import UNSALTED
from lotgen.profile.loader import Profile
from lotgen.series import drafts, guards
from lotgen.series.pins import refused_pins
from lotgen.series.schedule import Schedule, early_text
from lotgen.series.site import EDITORS_MARK, Site
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Archive, Checked, State, Store, digest_in


@dataclass(frozen=True)
class Status:
    """Says how a series' days stand. The fields are those of `status --json`."""

    series: str
    today: date
    start: date | None
    # This is the last day that nightly has been asked for.
    through: date | None
    stored: int
    first: date | None
    last: date | None
    # This many days after today are stored, without a break.
    ahead: int
    gaps: list[date]
    damaged: dict[date, str]
    repeats: list[list[date]]
    changed: dict[date, list[str]]
    # These days are approved and not yet released.
    approved: list[date]
    refused_pins: dict[date, str]
    salted: bool
    # Nightly last took this date for today as it released.
    released_on: date | None


@dataclass(frozen=True)
class SiteStatus:
    """Says what players get from a site."""

    place: str
    # These are the count of the days that are listed and good, and the last of them.
    released: int
    last: date | None
    # Players cannot get these days, from the start through today.
    missing: list[date]
    early: list[date]
    # These days' files are not the archive's. The next nightly run settles them.
    behind: list[date]
    # The faults say all that is wrong for players, and the notes what is odd but may be meant.
    faults: list[str]
    notes: list[str]


def archive_status(archive: Archive, profile: Profile, today: date) -> Status:
    trusted = archive.trusted()
    holds = archive.series(trusted, profile.series)
    guards.check_archive_series(str(archive), holds, profile.series)
    copies = archive.copies(archive.dates(), trusted, profile.series)
    return _status_of(archive, copies, archive.state(), profile, today)


def _status_of(
    store: Store, days: Iterable[tuple[date, Checked]], state: State, profile: Profile, today: date
) -> Status:
    """Sum up a store's days, which come oldest first."""
    dates, damaged, changed, approved, alike = [], {}, {}, [], dict[str, list[date]]()
    salt, released = None, drafts.last_released(state, today)
    for day, copy in days:
        dates.append(day)
        if isinstance(copy, InvalidFileError):
            damaged[day] = store.damage(day, copy)
            continue
        stored, salt = copy.day, copy.day.made_with.salt
        if keys := drafts.differences(stored, profile, state, released):
            changed[day] = keys
        if day > released and drafts.approval_of(stored, state):
            approved.append(day)
        if not stored.made_with.pinned:
            alike.setdefault(likeness(stored.puzzle()), []).append(day)
    good = set(dates).difference(damaged)
    first, last = (dates[0], dates[-1]) if dates else (None, None)
    start = profile.start or state.start or first
    # A day made by hand far ahead does not turn the days before it into gaps.
    horizon = max(state.through or last or today, today)
    return Status(
        series=profile.series,
        today=today,
        start=start,
        through=state.through,
        stored=len(good),
        first=first,
        last=last,
        ahead=_ahead(good, today, profile.start or state.start),
        gaps=[day for day in between(start, horizon) if day not in good] if start else [],
        damaged=damaged,
        repeats=[days for days in alike.values() if len(days) > 1],
        changed=changed,
        approved=approved,
        refused_pins=refused_pins(profile, today, good.difference(changed)),
        salted=(state.salt or salt or UNSALTED) != UNSALTED,
        released_on=state.released_on,
    )


def _ahead(good: set[date], today: date, start: date | None) -> int:
    """Count the unbroken days after today. Those before the series starts need no puzzle."""
    ordinals = {day.toordinal() for day in good}
    missing = max(today.toordinal() + 1, (start or today).toordinal())
    while missing in ordinals:
        missing += 1
    return missing - today.toordinal() - 1


def site_status(
    storage: Storage, archive: Archive | None, profile: Profile, schedule: Schedule
) -> tuple[Status, SiteStatus]:
    """Check a site as a player's browser would. With no archive, its days stand for the series'."""
    site, today = Site(storage), schedule.today
    if site.index:
        guards.check_site_series(str(site), site.index.series, profile.series)
    trusted = site.served_keys.trusted
    # Without keys, every day would be named for the one fault.
    if trusted:
        site.scan(trusted, profile.series)
    if archive:
        status, ours = archive_status(archive, profile, today), archive.trusted()
        behind = [
            day
            for day in sorted(site.good)
            if digest_in(archive.file(day_name(day)), ours) != site.released[day].sha256
        ]
    else:
        copies = site.copies(site.all_dates() if trusted else [], trusted)
        days = ((day, site.faults.get(day, copy)) for day, copy in copies)
        salt = site.index.salt if site.index else None
        state = State(through=today, released=date.max, salt=salt)
        status, behind = _status_of(site, days, state, profile, today), []
    listed = sorted(site.good.intersection(site.listed)) if site.serves_index else []
    start = status.start or min(site.all_dates(), default=today)
    missing = sorted(set(between(start, today)).difference(listed))
    faults = [*_faults(site, archive), *(site.damage(*each) for each in site.faults.items())]
    if missing:
        faults.append(f"players cannot get {ranges_text(missing)} from {site}")
    if text := early_text(str(site), site.all_dates(), schedule.last_due):
        faults.append(text)
    has_game = player.PAGE not in site.names() or site.has_player(site.file(player.PAGE))
    return status, SiteStatus(
        place=storage.place(),
        released=len(listed),
        last=listed[-1] if listed else None,
        missing=missing,
        early=[day for day in site.all_dates() if day > schedule.last_due],
        behind=behind,
        faults=faults,
        notes=[] if has_game else [site.no_player_text()],
    )


def _faults(site: Site, archive: Archive | None) -> Iterator[str]:
    """Yield what is wrong with the site's files, apart from its days."""
    place = site.storage.place
    if not site.names():
        yield f"there is no site at {place()}: check --site, or run nightly with it"
        return
    if not site.served_keys.trusted:
        yield f"{place(KEYS)} is missing or damaged"
    if not site.serves_index:
        yield f"{place(INDEX)} is missing or damaged, or has no signature by a key in {KEYS}"
    if player.PAGE not in site.names():
        yield f"{place(player.PAGE)} is missing"
    known = archive.trusted() if archive else site.index and site.index.keys
    for kid in site.served_keys.trusted:
        if known and kid not in known:
            yield f"{place(KEYS)} holds the key {kid}, which is revoked or is not this series'"
    for name, entry in site.packs.items():
        if digest_in(site.file(name), site.served_keys.trusted) != entry.sha256:
            yield f"{place(name)} is missing or damaged"
    for name in sorted(site.names()):
        if name.endswith((".html", ".htm")) and EDITORS_MARK in site.file(name):
            yield f"{place(name)} is an editor's page, which shows answers: delete it"
        if name.endswith(".salt"):
            yield f"{place(name)} is a secret, and is public there. Move it, and change the salt"
