"""Reads and checks a store of signed day files, which is an archive or a site."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from lotgen.errors import InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import check_name, verify_day
from lotgen.files.day import Day
from lotgen.files.folder import Read, dates_among, day_name
from lotgen.files.index import Listing, listing_of
from lotgen.files.keys import Trusted
from lotgen.generate.salt import UNSALTED
from lotgen.series.storage.interface import Storage

# This many days, spread over a store, say which series it holds.
_VOTERS = 15


class Copy(NamedTuple):
    """Holds a day file whose signature, schema, name and series have been checked."""

    data: bytes
    day: Day
    listing: Listing


# Checking a day file gives a copy, or what is wrong with it.
Checked = Copy | InvalidFileError


class StrayError(InvalidFileError):
    """A file is an undamaged day of another series."""


def copy_in(data: Read, name: str, trusted: Trusted, series: str | None) -> Checked:
    """Check a file quickly, without proving its puzzle again. With no `series`, any will do."""
    if isinstance(data, InvalidFileError):
        return data
    try:
        content = envelope.unseal(data, trusted)
        day = Day.read(content)
        check_name(day, name)
    except InvalidFileError as error:
        return error
    if series not in (None, day.series):
        return StrayError(f"it belongs to the series {day.series}")
    return Copy(data, day, listing_of(day, content))


def verified(data: Read, name: str, trusted: Trusted, series: str) -> Checked:
    """Check a file as `lotgen verify` does. Every day passes this before an index lists it."""
    copy = copy_in(data, name, trusted, series)
    if isinstance(copy, Copy):
        try:
            verify_day(copy.data, name, trusted)
        except InvalidFileError as error:
            return error
    return copy


def digest_in(data: bytes, trusted: Trusted) -> str | None:
    """Return the digest of a file's content, if a trusted key signed it. This parses nothing."""
    with suppress(InvalidFileError):
        return envelope.digest(envelope.unseal(data, trusted))
    return None


class Store:
    """Does what an archive and a site have in common."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def __str__(self) -> str:
        return self.storage.place()

    def names(self) -> frozenset[str]:
        return self.storage.look()

    def dates(self) -> list[date]:
        """Return the dates that have a file, oldest first."""
        return dates_among(self.names())

    def day_place(self, day: date) -> str:
        return self.storage.place(day_name(day))

    def try_read(self, name: str) -> Read:
        return next(self.storage.read([name]))

    def file(self, name: str) -> bytes:
        """Return a file's bytes, which are empty if it is missing or cannot be read."""
        data = self.try_read(name)
        return data if isinstance(data, bytes) else b""

    def update(self, name: str, data: bytes) -> bool:
        """Write the file only if it differs, so that a rerun changes nothing. Tell if it did."""
        if differs := not self.storage.holds(name, data):
            self.storage.write(name, data)
        return differs

    def copy(self, name: str, trusted: Trusted, series: str | None = None) -> Checked:
        return copy_in(self.try_read(name), name, trusted, series)

    def copies(
        self, dates: Sequence[date], trusted: Trusted, series: str | None = None
    ) -> Iterator[tuple[date, Checked]]:
        """Check many days. A bucket fetches them side by side."""
        files = self.storage.read([day_name(day) for day in dates])
        for day, data in zip(dates, files, strict=True):
            yield day, copy_in(data, day_name(day), trusted, series)

    def good_days(self, dates: Iterable[date], trusted: Trusted) -> Iterator[Day]:
        """Yield those of the days that are not damaged, reading each only when it is wanted."""
        copies = (self.copy(day_name(day), trusted) for day in dates)
        return (copy.day for copy in copies if isinstance(copy, Copy))

    def read(self, day: date, trusted: Trusted, series: str | None = None) -> Day:
        """Return a day, or raise InvalidFileError."""
        copy = self.copy(day_name(day), trusted, series)
        if isinstance(copy, InvalidFileError):
            raise copy
        return copy.day

    def damage(self, day: date, error: InvalidFileError) -> str:
        return f"{self.day_place(day)} is damaged: {error}"

    def series(self, trusted: Trusted, expected: str) -> str:
        """Return the series of most days, so that a stray file decides nothing."""
        dates = self.dates()
        voters = dates[:: len(dates) // _VOTERS + 1]
        votes = Counter(day.series for day in self.good_days(voters, trusted))
        return max([expected, *votes], key=votes.__getitem__)

    def newest_salt(self, trusted: Trusted, series: str) -> str | None:
        """Return the record of the salt that made the newest day, or None if there is no day."""
        for day in self.good_days(reversed(self.dates()), trusted):
            if day.series == series:
                return day.made_with.salt or UNSALTED
        return None
