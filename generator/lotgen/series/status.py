"""How a series stands. It only reads, and needs no private key."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from lotgen.base.dates import between
from lotgen.board.turns import likeness
from lotgen.errors import InvalidFileError
from lotgen.files.changes import changes
from lotgen.files.day import Day
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT, UNSALTED, Salt
from lotgen.profile.loader import Profile
from lotgen.series.folder import check_own
from lotgen.series.guards import check_series
from lotgen.series.pins import refused_pins
from lotgen.series.store import Archive, State


@dataclass(frozen=True)
class Status:
    series: str
    today: date
    start: date | None
    stored: int
    first: date | None
    last: date | None
    # Days in hand: how many after today are there, without a break.
    ahead: int
    gaps: list[date]
    damaged: dict[date, str]
    repeats: list[list[date]]
    changed: dict[date, list[str]]
    refused_pins: dict[date, str]
    salted: bool
    # The last date that nightly took for today as it released.
    released_on: date | None


def archive_status(archive: Archive, profile: Profile, today: date, salt: Salt) -> Status:
    trusted = archive.trusted()
    check_series(archive, archive.series(trusted, profile.series), profile)

    def days() -> Iterator[tuple[date, Day | str]]:
        for day in archive.dates():
            try:
                yield day, check_own(archive.read(day, trusted), profile.series)
            except InvalidFileError as error:
                yield day, archive.damage(day, error)

    return status_of(days(), archive.state(), profile, today, salt)


def status_of(
    days: Iterable[tuple[date, Day | str]], state: State, profile: Profile, today: date, salt: Salt
) -> Status:
    """`days` are oldest first; a damaged one comes as its message."""
    dates, damaged, changed, alike = [], {}, {}, dict[str, list[date]]()
    salt_id = salt.id
    for day, stored in days:
        dates.append(day)
        if isinstance(stored, str):
            damaged[day] = stored
            continue
        salt_id = stored.made_with.salt
        if keys := changes(stored, recipe_of(profile, day, NO_SALT)):
            changed[day] = keys
        if not stored.made_with.pinned:
            alike.setdefault(likeness(stored.puzzle()), []).append(day)
    whole = set(dates).difference(damaged)
    first, last = (dates[0], dates[-1]) if dates else (None, None)
    start = profile.start or state.start or first
    # A day made by hand far ahead does not turn the days before it into gaps.
    horizon = max(state.through or last or today, today)
    return Status(
        series=profile.series,
        today=today,
        start=start,
        stored=len(whole),
        first=first,
        last=last,
        ahead=_ahead(whole, today, profile.start or state.start),
        gaps=[day for day in between(start, horizon) if day not in whole] if start else [],
        damaged=damaged,
        repeats=[days for days in alike.values() if len(days) > 1],
        changed=changed,
        refused_pins=refused_pins(profile, today, whole.difference(changed)),
        salted=(state.salt or salt_id or UNSALTED) != UNSALTED,
        released_on=state.released_on,
    )


def _ahead(whole: set[date], today: date, start: date | None) -> int:
    """Days before the series starts need no puzzle."""
    ordinals = {day.toordinal() for day in whole}
    missing = max(today.toordinal() + 1, (start or today).toordinal())
    while missing in ordinals:
        missing += 1
    return missing - today.toordinal() - 1
