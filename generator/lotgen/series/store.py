"""The archive: one series' days, its keys, replaced revisions and a little state."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from lotgen.base import disk, strict_json
from lotgen.base.reporter import Reporter
from lotgen.errors import DayError, InputError, InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.keyfile import read_ring
from lotgen.files.keys import NO_KEYS, KeyRing, Trusted, from_jwks, key_set
from lotgen.generate.salt import UNSALTED
from lotgen.series.folder import HISTORY, KEYS, Folder, StrayError, read_file

STATE = "state.json"
# How many days, spread over the archive, say which series it holds.
_VOTERS = 15


@dataclass(frozen=True)
class State:
    # The first and last days that nightly has been asked for.
    start: date | None = None
    through: date | None = None
    # The id of the salt last accepted with --new-salt, or UNSALTED.
    salt: str | None = None
    # The keys whose files have been signed again. keys.json may know of more, after a restore.
    revoked: Trusted = field(default_factory=dict)
    # The latest date that nightly has taken for today while it had a site.
    released_on: date | None = None


@dataclass(frozen=True)
class Archive(Folder):
    @contextmanager
    def locked(self, reporter: Reporter) -> Iterator[None]:
        with disk.taking_turns(self.path, reporter):
            disk.sweep(self.path)
            disk.sweep(self.path / HISTORY)
            yield

    def keys(self) -> KeyRing:
        """None is trusted if there is no keys.json."""
        names = disk.names_in(self.path)
        try:
            listed = read_ring(self.path / KEYS) if KEYS in names else NO_KEYS
        except InputError as error:
            raise InputError(f"{error}. Restore it from the site or a backup") from None
        return listed.without(self.state().revoked)

    def trusted(self) -> Trusted:
        return self.keys().trusted

    def trust(self, keys: KeyRing) -> None:
        disk.update(self.path / KEYS, key_set(*keys))

    def series(self, trusted: Trusted, expected: str) -> str:
        """That of most days, so that a stray file decides nothing. A tie goes to the expected."""
        dates = self.dates()
        voters = dates[:: len(dates) // _VOTERS + 1]
        votes = Counter(day.series for day in self.whole(voters, trusted))
        return max([expected, *votes], key=votes.__getitem__)

    def state(self) -> State:
        path = self.path / STATE
        if not path.exists():
            return State()
        try:
            saved = strict_json.parse(read_file(path))
            start, through, released_on = (
                date.fromisoformat(saved[key]) if saved.get(key) else None
                for key in ("start", "through", "released_on")
            )
            revoked = from_jwks(saved.get("revoked"))
            return State(start, through, saved.get("salt"), revoked, released_on)
        except (AttributeError, LotgenError, TypeError, ValueError):
            raise InputError(
                f"{path} is damaged. Restore it from a backup, or else delete it and give the "
                "profile a start"
            ) from None

    def remember(self, state: State) -> None:
        saved = vars(state) | {"revoked": [key.jwk() for key in state.revoked.values()]}
        text = json.dumps(
            {key: value for key, value in saved.items() if value}, indent=2, default=str
        )
        disk.update(self.path / STATE, f"{text}\n".encode())

    def salt_in_use(self, trusted: Trusted, series: str) -> str | None:
        """Its id, or UNSALTED. None while any salt will do."""
        own = (day for day in self.whole(reversed(self.dates()), trusted) if day.series == series)
        newest = next(own, None)
        return (self.state().salt or newest.made_with.salt or UNSALTED) if newest else None

    def keep_old(self, day: date, revision: int) -> None:
        """Copy a day into history/. It comes before the replacement, so a crash loses nothing."""
        data, path = read_file(self.day_path(day)), self.old_path(day, revision)
        if path.exists() and _content(read_file(path)) != _content(data):
            raise DayError(f"{path} already holds another file; move it away first")
        disk.update(path, data)

    def damage(self, day: date, error: InvalidFileError) -> str:
        if isinstance(error, StrayError):
            return f"{self.day_path(day)} is a stray: {error}. Move it out of the archive"
        return (
            f"{self.day_path(day)} is damaged: {error}. To repair it, copy it back from the site "
            "or a backup; if it was never released, delete it and it will be made again "
            "when it is due"
        )


def _content(data: bytes) -> bytes:
    try:
        return envelope.parse(data).content
    except InvalidFileError:
        return data
