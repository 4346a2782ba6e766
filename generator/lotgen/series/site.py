"""A site as a run finds it, and the order in which any run writes to it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from lotgen import player
from lotgen.base.disk import LOCK
from lotgen.base.reporter import Reporter
from lotgen.base.text import decode
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import verify_day
from lotgen.files.day import Day
from lotgen.files.index import Index, Listing, listing_of
from lotgen.files.keyfile import Signers
from lotgen.files.keys import NO_KEYS, KeyRing, Trusted, key_set, read_key_set
from lotgen.profile.loader import Profile
from lotgen.series.folder import INDEX, KEYS, Read, check_own, dates_among, day_in, day_name
from lotgen.series.page import player_files
from lotgen.series.schedule import Schedule, report_backlog, report_early
from lotgen.series.storage.interface import Storage
from lotgen.series.store import STATE


class Copy(NamedTuple):
    """A day file whose signature, schema, name and series hold."""

    data: bytes
    day: Day
    listing: Listing


@dataclass(frozen=True)
class Site:
    storage: Storage
    names: frozenset[str]
    # None is trusted if keys.json is missing or damaged.
    keys: KeyRing
    index_file: Read
    # None if it is missing or damaged, or if no known key signed it.
    index: Index | None

    def __str__(self) -> str:
        return self.storage.place()

    @cached_property
    def listed(self) -> dict[date, Listing]:
        return {entry.date: entry for entry in self.index.days} if self.index else {}

    @cached_property
    def dates(self) -> list[date]:
        """Those with a file or an entry, oldest first."""
        return sorted({*dates_among(self.names), *self.listed})

    def day_place(self, day: date) -> str:
        return self.storage.place(day_name(day))

    def index_is_signed_by(self, trusted: Trusted) -> bool:
        return _index_in(self.index_file, trusted) is not None

    def is_unchanged(self, trusted: Trusted) -> bool:
        """Whether every listed day is known to be good under these keys, without reading it."""
        return self.keys.trusted == trusted and self.storage.vouches(_files(self.listed))

    def copies(
        self, dates: Sequence[date], trusted: Trusted, series: str
    ) -> Iterator[tuple[date, Copy | InvalidFileError]]:
        files = self.storage.read([day_name(day) for day in dates])
        for day, data in zip(dates, files, strict=True):
            yield day, copy_in(data, day, trusted, series)


def copy_in(data: Read, day: date, trusted: Trusted, series: str) -> Copy | InvalidFileError:
    return _copy(data, lambda file: day_in(file, day, trusted), series)


def verified(data: Read, name: str, trusted: Trusted, series: str) -> Copy | InvalidFileError:
    """The full check, which every day passes before an index first lists it."""
    return _copy(data, lambda file: verify_day(file, name, trusted), series)


def _copy(
    data: Read, check: Callable[[bytes], tuple[Day, bytes]], series: str
) -> Copy | InvalidFileError:
    if isinstance(data, InvalidFileError):
        return data
    try:
        day, content = check(data)
        return Copy(data, check_own(day, series), listing_of(day, content))
    except InvalidFileError as error:
        return error


def open_site(storage: Storage, known: Trusted) -> Site:
    """It only reads. The index may be signed by one of the site's keys or by a known one."""
    names = storage.look()
    key_file, index_file = storage.read([KEYS, INDEX])
    keys = NO_KEYS
    with suppress(InputError):
        keys = read_key_set(decode(key_file)) if isinstance(key_file, bytes) else keys
    return Site(storage, names, keys, index_file, _index_in(index_file, {**keys.ever, **known}))


def _index_in(data: Read, trusted: Trusted) -> Index | None:
    with suppress(InvalidFileError):
        if isinstance(data, bytes):
            return Index.read(envelope.unseal(data, trusted))
    return None


def check_writable(site: Site, series: str, owner: str) -> None:
    """Either keys.json or index.json may be damaged, if the other shows whose site this is."""
    if site.index and site.index.series != series:
        raise other_series(site, site.index.series)
    for name in (KEYS, INDEX):
        if name in site.names and not (site.keys.ever or site.index):
            raise InputError(f"{site.storage.place(name)} is not {owner}, and would be overwritten")
    if _is_archive(site.names):
        raise InputError(
            f"{site} is an archive, which holds future days: give --site another place"
        )


def _is_archive(names: frozenset[str]) -> bool:
    """One that nightly never ran on has no state. A site gets its page before its keys."""
    is_bare = LOCK in names and player.PAGE not in names
    return KEYS in names and INDEX not in names and (STATE in names or is_bare)


def other_series(site: Site, series: str) -> InputError:
    return InputError(
        f"the site {site} holds another series ({series}), so nothing was done. "
        "Check --profile and --site"
    )


def report_oddities(
    site: Site, schedule: Schedule, start: date, released: Collection[date], reporter: Reporter
) -> None:
    """What any night says of a site before it releases to it."""
    if INDEX in site.names and not site.index:
        reporter.warn(f"{site.storage.place(INDEX)} is damaged, and is written again.")
    if not released:
        report_backlog(schedule, str(site), start, reporter)
    report_early(schedule, str(site), released, reporter)


def foreign_text(site: Site, day: date, error: InvalidFileError) -> str:
    return f"{site.day_place(day)} is not one of this site's days: {error}. Move it away"


def update(storage: Storage, name: str, data: bytes) -> bool:
    """Write only if the file differs, so that a rerun changes nothing. True if it did."""
    if differs := not storage.holds(name, data):
        storage.write(name, data)
    return differs


def install_player(site: Site, profile: Profile, reporter: Reporter) -> None:
    """Older files stay, as an open page may still load them. A failure holds up no day."""
    try:
        for name, data in player_files(profile).items():
            if not site.storage.holds(name, data) and not _is_theirs(site, name):
                site.storage.write(name, data)
    except InputError as error:
        reporter.fail(str(error))


def _is_theirs(site: Site, name: str) -> bool:
    if name == player.PAGE and name in site.names:
        (page,) = site.storage.read([name])
        return not (isinstance(page, bytes) and player.is_ours(page))
    return name == player.THEME and name in site.names


def conclude(
    site: Site, index: Index, keys: KeyRing, signers: Signers, good: Collection[date] = ()
) -> None:
    """After the files come the keys, and last the index that points to them all.

    `good` are the days whose files this run has checked or written.
    """
    update(site.storage, KEYS, key_set(*keys))
    site.storage.commit(envelope.seal(index.canonical(), signers), _files(good))


def _files(dates: Iterable[date]) -> list[str]:
    return [KEYS, *map(day_name, dates)]
