"""Keeps the private store, an archive, with its state and its record of released days."""

import datetime
import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from lotgen.base.records import Record, ValidationError
from lotgen.base.text import decode
from lotgen.errors import InputError, InvalidFileError
from lotgen.files.folder import KEYS, STATE, day_name
from lotgen.files.keys import NO_KEYS, KeyRing, Trusted, from_jwks, read_key_set
from lotgen.series.store import Store, StrayError, digest_in

_ID = re.compile(rb'"id": ?"([0-9a-f]{16})"')
_REVISION = re.compile(rb'"revision": ?(\d+)')
RELEASED = "released.txt"
_RELEASE = re.compile(r"(?m)^(\d{4}-[01]\d-[0-3]\d) r(\d+) ([0-9a-f]*) ([0-9a-f]*)\r?$")


class Release(NamedTuple):
    """Records what players were given on one date."""

    id: str
    revision: int
    sha256: str


# This stands for a day that was released, though nothing says with which board.
LOST = Release("", 0, "")


class State(Record):
    """Holds what an archive remembers between runs, beside its days."""

    # Fields that this release does not know are kept, for `migration` to read.
    model_config = Record.model_config | {"extra": "allow"}

    # These are the first and last days that nightly has been asked for.
    start: datetime.date | None = None
    through: datetime.date | None = None
    # Nightly last took this date for today, as it released days to a site.
    released_on: datetime.date | None = None
    # The drafts follow the salt with this record, and the profile with this name. That profile's
    # picks are at this path from the archive.
    salt: str | None = None
    profile: str | None = None
    picks: str | None = None
    # These keys' files have been signed again. After a restore, keys.json may know of more.
    revoked: tuple[dict[str, str], ...] = ()
    # Nightly has said of each of these picks, given by date and id, that it came too late.
    late_picks: tuple[str, ...] = ()

    def revoked_keys(self) -> Trusted:
        return from_jwks(list(self.revoked))


class Archive(Store):
    """Holds a series' private days, future ones too. Every call reads the storage afresh."""

    @property
    def path(self) -> Path:
        return Path(self.storage.place())

    def keys(self) -> KeyRing:
        """Return the archive's keys. None is trusted if there is no keys.json."""
        try:
            listed = read_key_set(self._text(KEYS)) if KEYS in self.names() else NO_KEYS
        except InputError as error:
            raise InputError(
                f"{self.storage.place(KEYS)} {error}. Restore it from the site or a backup"
            ) from None
        return listed.without(self.readable_state().revoked_keys())

    def trusted(self) -> Trusted:
        return self.keys().trusted

    def state(self) -> State:
        try:
            state = State.model_validate_json(self._text(STATE) if STATE in self.names() else "{}")
            state.revoked_keys()
            return state
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join(map(str, (*fault["loc"], fault["msg"])))
        except InputError as error:
            cause = f"it {error}"
        raise InputError(
            f"{self.storage.place(STATE)} is damaged ({cause}). Restore it from a backup, or else "
            "delete it and give the profile a start"
        )

    def readable_state(self) -> State:
        """Return the state, or an empty one if it is damaged, which must hold up no release."""
        try:
            return self.state()
        except InputError:
            return State()

    def remember(self, **changes: Any) -> None:
        state = self.state()
        changed = state.model_copy(update=changes)
        if changed != state:
            text = changed.model_dump_json(indent=2, exclude_defaults=True)
            self.storage.write(STATE, f"{text}\n".encode())

    def releases(self) -> dict[date, Release] | None:
        """Return the record of released days, or None if none has been begun."""
        data = self.try_read(RELEASED)
        if isinstance(data, InvalidFileError):
            return None
        return {
            date.fromisoformat(day): Release(board, int(revision), sha256)
            for day, revision, board, sha256 in _RELEASE.findall(data.decode("ascii", "replace"))
        }

    def write_releases(self, releases: Mapping[date, Release]) -> None:
        lines = (
            f"{day} r{each.revision} {each.id} {each.sha256}\n"
            for day, each in sorted(releases.items())
        )
        self.update(RELEASED, "".join(lines).encode())

    def record_releases(self, dates: Iterable[date]) -> None:
        """Record that players may have these days, as they are stored now."""
        if more := self.releases_of(dates):
            self.write_releases((self.releases() or {}) | more)

    def releases_of(self, dates: Iterable[date]) -> dict[date, Release]:
        """Describe those of the days that are stored and signed, without parsing them."""
        found, keys = {}, self.keys().ever
        for day in dates:
            data = self.file(day_name(day))
            sha256 = digest_in(data, keys)
            board, revision = _ID.search(data), _REVISION.search(data)
            if sha256 and board and revision:
                found[day] = Release(board[1].decode(), int(revision[1]), sha256)
        return found

    def ids(self) -> dict[date, str]:
        """Return each day's puzzle id. Nothing is verified, so they serve only to spot repeats."""
        dates = self.dates()
        files = zip(dates, self.storage.read([*map(day_name, dates)]), strict=True)
        matches = ((day, _ID.search(data)) for day, data in files if isinstance(data, bytes))
        return {day: match[1].decode() for day, match in matches if match}

    def salt_in_use(self, trusted: Trusted, series: str) -> str | None:
        """Return the record of the salt that the days are made with, or None if there is no day."""
        if not self.dates():
            return None
        return self.readable_state().salt or self.newest_salt(trusted, series)

    def fault(self, day: date, trusted: Trusted, series: str) -> InvalidFileError | None:
        """Say what is wrong with a day, quickly enough to ask it of every day on every night."""
        data = self.file(day_name(day))
        # Quotes inside canonical strings are escaped, so only the members themselves can match.
        members = f'"date":"{day}"', f'"series":"{series}"'
        if all(each.encode() in data for each in members) and digest_in(data, trusted):
            return None
        copy = self.copy(day_name(day), trusted, series)
        return copy if isinstance(copy, InvalidFileError) else None

    def damage(self, day: date, error: InvalidFileError) -> str:
        """Say what is wrong with a day's file, and how to put it right."""
        if isinstance(error, StrayError):
            return f"{self.day_place(day)} is a stray: {error}. Move it out of the archive"
        return (
            f"{super().damage(day, error)}. To repair it, restore it from a backup, "
            "or delete it: nightly then takes it from the site, or makes it again"
        )

    def _text(self, name: str) -> str:
        data = self.try_read(name)
        if isinstance(data, InvalidFileError):
            raise InputError(str(data).removeprefix("it "))
        return decode(data)
