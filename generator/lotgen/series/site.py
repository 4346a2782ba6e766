"""Reads the public store, a site, and sets the order in which any run writes to it."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from lotgen import player
from lotgen.base.dates import between
from lotgen.base.reporter import Reporter
from lotgen.base.text import decode
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.folder import INDEX, KEYS, day_name, spare_name
from lotgen.files.index import Index, Listing, PackListing, index_of
from lotgen.files.keyfile import Signers
from lotgen.files.keys import NO_KEYS, KeyRing, Trusted, key_set, read_key_set
from lotgen.profile.loader import Profile
from lotgen.series.page import player_files
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Copy, Store, digest_in, verified

# This ends every page that lotgen writes for an editor, so that one is known on a site.
EDITORS_MARK = b"<!-- A page of lotgen's for editors. It shows answers: do not publish it. -->\n"


class Site(Store):
    """Holds one run's view of a site. Opening it only reads the keys and the index.

    Those two are all that says what players were given and which keys are revoked, so each has a
    spare copy that stands in for it when it is lost or damaged.
    """

    def __init__(self, storage: Storage, known: Trusted = NO_KEYS.trusted) -> None:
        """The index may be signed by one of the site's keys, or by a `known` one."""
        super().__init__(storage)
        self._names = storage.look()
        key_file, self._index_file = self.file(KEYS), self.file(INDEX)
        # A bucket can tell that the spare is the same without a request.
        is_twin = storage.holds(spare_name(KEYS), key_file)
        spare = NO_KEYS if is_twin else _ring_in(self.file(spare_name(KEYS)))
        # Players get `served_keys`, while `keys` are those that the site is known to have had.
        self.served_keys = _ring_in(key_file)
        self.keys = (self.served_keys if self.served_keys.ever else spare).without(spare.revoked)
        self.serves_index = _index_in(self._index_file, self.served_keys.trusted) is not None
        ever = {**spare.ever, **self.keys.ever, **known}
        self.index = _index_in(self._index_file, ever)
        if self.index is None:
            self._index_file = self.file(spare_name(INDEX))
            self.index = _index_in(self._index_file, ever)
        self.listed = {entry.date: entry for entry in self.index.days} if self.index else {}
        self.packs: dict[str, PackListing] = {
            entry.file: entry for entry in (self.index and self.index.packs) or ()
        }
        # Players were given these. A damaged day keeps its entry, which is the proof of that.
        self.released = dict(self.listed)
        # `scan` and `put` sort the days into those whose file is known to be good, and the rest.
        self.good: set[date] = set()
        self.faults: dict[date, InvalidFileError] = {}
        self.written: list[date] = []

    def __str__(self) -> str:
        """Name a folder by its whole path, since most are simply called site."""
        folder = self.storage.folder
        return f"the site {folder.absolute() if folder else self.storage.place()}"

    def names(self) -> frozenset[str]:
        return self._names

    def all_dates(self) -> list[date]:
        """Return the dates that have a file or an entry, oldest first."""
        return sorted({*self.dates(), *self.released})

    def heading(self) -> dict[str, object]:
        """Return what the index has from a profile, for a run whose own may be the wrong one."""
        names = ("title", "timezone", "results") if self.index else ()
        return {name: getattr(self.index, name) for name in names}

    def index_is_signed_by(self, trusted: Trusted) -> bool:
        return digest_in(self._index_file, trusted) is not None

    def is_unchanged(self, trusted: Trusted) -> bool:
        """Tell, without reading them, whether all listed files are good under these keys."""
        return self.keys.trusted == trusted and self.storage.vouches(self._files(self.listed))

    def scan(self, trusted: Trusted, series: str, known_good: Collection[date] = ()) -> None:
        """Find out which days are good. Those that are `known_good` are not read."""
        self.good.update(self.listed if self.is_unchanged(trusted) else known_good)
        dates = [day for day in self.all_dates() if day not in self.good]
        for day, data in zip(dates, self.storage.read([*map(day_name, dates)]), strict=True):
            entry = self.released.get(day)
            if entry and isinstance(data, bytes) and digest_in(data, trusted) == entry.sha256:
                self._note(entry)
                continue
            copy = verified(data, day_name(day), trusted, series)
            if isinstance(copy, InvalidFileError):
                self.faults[day] = copy
            elif entry and entry.revision >= copy.day.revision:
                self.faults[day] = InvalidFileError(f"it is not the file that {INDEX} lists")
            else:
                # Files are written before the index, so a killed run leaves one ahead of it.
                self._note(copy.listing)

    def put(self, copy: Copy, reporter: Reporter) -> None:
        day = copy.day.date
        if self.update(day_name(day), copy.data):
            self.written.append(day)
        if fault := self.faults.get(day):
            reporter.warn(f"{self.day_place(day)} is written again, as {fault}.")
        self._note(copy.listing)

    def _note(self, listing: Listing) -> None:
        self.released[listing.date] = listing
        self.good.add(listing.date)
        self.faults.pop(listing.date, None)

    def lost(self, start: date | None) -> list[date]:
        """Return the days that may have been released, though no file or entry says how."""
        if self.index:
            known: Iterable[date] = self.index.lost or ()
        else:
            dates = self.dates()
            known = between(min(start or date.max, dates[0]), dates[-1]) if dates else ()
        return [day for day in known if day not in self.released]

    def commit(
        self,
        profile: Profile,
        keys: KeyRing,
        signers: Signers,
        through: date,
        reporter: Reporter,
        /,
        **fields: Any,
    ) -> None:
        """Write the keys, and last of all the index, which points to all that came before.

        A good file gains an entry only if its date is no later than `through`, so that what a
        killed withdrawal leaves is not listed again. `fields` go into the index as they are.
        """
        self.listed = {
            day: self.released[day]
            for day in sorted(self.released)
            if day <= through or day in self.listed
        }
        packs = tuple(self.packs[name] for name in sorted(self.packs))
        kept = {
            "salt": self.index and self.index.salt,
            "late_picks": self.index and self.index.late_picks,
            "lost": tuple(self.lost(profile.start)) or None,
            "packs": packs or None,
        }
        self.index = index_of(profile, self.listed.values()).model_copy(update=kept | fields)
        data, spare = envelope.seal(self.index.canonical(), signers), spare_name(INDEX)
        try:
            self.update(spare_name(KEYS), key_set(*keys))
            # Asking whether a bucket holds a changed index would cost a request.
            if data != self._index_file or not self.storage.holds(spare, data):
                self.storage.write(spare, data)
        except InputError as error:
            reporter.fail(str(error))  # Players need no spare, so it holds up no day.
        self.update(KEYS, key_set(*keys))
        self.storage.commit(data, self._files(self.good.intersection(self.listed)))
        self._index_file = data

    def _files(self, dates: Iterable[date]) -> list[str]:
        return [KEYS, *map(day_name, dates), *self.packs]

    def install_player(self, profile: Profile, reporter: Reporter) -> None:
        """Write the player's files. Older ones stay, as an open page may still load them."""
        try:
            for name, data in player_files(profile).items():
                if not self.storage.holds(name, data) and not self._is_theirs(name, reporter):
                    self.storage.write(name, data)
        except InputError as error:
            reporter.fail(str(error))

    def _is_theirs(self, name: str, reporter: Reporter) -> bool:
        """Tell whether a file at the top of the site is the operator's, and so is left alone."""
        if name not in self._names or "/" in name:
            return False
        if name == player.THEME:
            return True
        place, page = self.storage.place(name), self.file(name)
        if name != player.PAGE:
            return not self.has_player(page)
        if EDITORS_MARK in page:
            reporter.fail(f"{place} was an editor's page with answers. The player has replaced it")
            return False
        if player.is_ours(page):
            return False
        # This is said once, when the site gains its spare files. After that `status` says it.
        if not self.has_player(page) and not self.file(spare_name(KEYS)):
            reporter.warn(f"Warning: {self.no_player_text()}.")
        return True

    @staticmethod
    def has_player(page: bytes) -> bool:
        """Tell whether a page or script is the player's own, or loads the player."""
        return b"<lot-lines" in page or f"{player.ASSETS}/".encode() in page

    def no_player_text(self) -> str:
        return (
            f"{self.storage.place(player.PAGE)} is not lotgen's and does not load the player, so "
            "visitors get no game there. Delete it, or put <lot-lines> into it"
        )


def _ring_in(data: bytes) -> KeyRing:
    with suppress(InputError):
        return read_key_set(decode(data))
    return NO_KEYS


def _index_in(data: bytes, trusted: Trusted) -> Index | None:
    with suppress(InvalidFileError):
        return Index.read(envelope.unseal(data, trusted))
    return None
