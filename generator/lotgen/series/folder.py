"""A folder of day files with its public keys: what an archive and a site have in common."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from lotgen import player
from lotgen.base import disk
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import read_limited
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import check_name
from lotgen.files.day import Day
from lotgen.files.keys import Trusted

KEYS, INDEX, HISTORY = "keys.json", "index.json", "history"

# A file's bytes, or why it cannot be read.
Read = bytes | InvalidFileError

_DAY_NAME = re.compile(r"\d{4}-\d\d-\d\d\.json", re.ASCII)
_OLD_NAME = re.compile(r"(\d{4}-\d\d-\d\d)\.r(\d{1,9})\.json", re.ASCII)
_ID = re.compile(rb'"id": ?"([0-9a-f]{16})"')


def read_file(path: Path, megabytes: int = MAX_JSON_MEGABYTES) -> bytes:
    try:
        return read_limited(path, megabytes)
    except InputError as error:
        raise InvalidFileError(f"it {error}") from None


def try_read(path: Path) -> Read:
    try:
        return read_file(path)
    except InvalidFileError as error:
        return error


def day_name(day: date) -> str:
    return f"{day}.json"


def dates_among(names: Iterable[str]) -> list[date]:
    """The dates of those that are named like day files, oldest first."""
    dates = []
    for name in filter(_DAY_NAME.fullmatch, names):
        with suppress(ValueError):
            dates.append(date.fromisoformat(name[:10]))
    return sorted(dates)


def day_in(data: bytes, day: date, trusted: Trusted) -> tuple[Day, bytes]:
    """A day whose signature, schema and name hold, and its content. Raises InvalidFileError."""
    content = envelope.unseal(data, trusted)
    stored = Day.read(content)
    check_name(stored, day_name(day))
    return stored, content


def check_own(day: Day, series: str) -> Day:
    if day.series != series:
        raise StrayError(day.series)
    return day


class StrayError(InvalidFileError):
    """A whole day, of another series."""

    def __init__(self, series: str) -> None:
        super().__init__(series)
        self.series = series

    def __str__(self) -> str:
        return f"it belongs to the series {self.series}"


@dataclass(frozen=True)
class Folder:
    path: Path

    def day_path(self, day: date) -> Path:
        return self.path / day_name(day)

    def old_path(self, day: date, revision: int) -> Path:
        return self.path / HISTORY / f"{day}.r{revision}.json"

    def dates(self) -> list[date]:
        """Oldest first."""
        return dates_among(disk.names_in(self.path))

    def old_revisions(self) -> list[tuple[date, int]]:
        found = []
        for match in filter(None, map(_OLD_NAME.fullmatch, disk.names_in(self.path / HISTORY))):
            with suppress(ValueError):
                found.append((date.fromisoformat(match[1]), int(match[2])))
        return sorted(found)

    def files(self) -> list[Path]:
        """Every day file, replaced ones too."""
        return [
            *map(self.day_path, self.dates()),
            *(self.old_path(*old) for old in self.old_revisions()),
        ]

    def read(self, day: date, trusted: Trusted) -> Day:
        """A day whose signature, schema and name hold. Raises InvalidFileError."""
        return day_in(read_file(self.day_path(day)), day, trusted)[0]

    def glance(self, day: date, trusted: Trusted, series: str) -> None:
        """Like `read` and `check_own`, but quick enough for every day, every night."""
        content = envelope.unseal(read_file(self.day_path(day)), trusted)
        # Quotes inside canonical strings are escaped, so only the members themselves can match.
        members = f'"date":"{day}"', '"format":1,', f'"series":"{series}"'
        if not all(member.encode() in content for member in members):
            check_own(self.read(day, trusted), series)

    def whole(self, dates: Iterable[date], trusted: Trusted) -> Iterator[Day]:
        """Those of the days that are not damaged."""
        for day in dates:
            with suppress(InvalidFileError):
                yield self.read(day, trusted)

    def ids(self, dates: Iterable[date] | None = None) -> dict[date, str]:
        """Each day's puzzle id. Nothing is verified, so they are good only for a warning."""
        found = {}
        for day in self.dates() if dates is None else dates:
            with suppress(InvalidFileError):
                if match := _ID.search(read_file(self.day_path(day))):
                    found[day] = match[1].decode()
        return found

    def has_index(self) -> bool:
        signed = envelope.cut(self._bytes_of(INDEX))
        return signed is not None and b'"type":"lotgen/index"' in signed.content

    def is_site(self) -> bool:
        """Even one that has lost its index."""
        verifier = self._bytes_of(f"{player.ASSETS}/verify.js")
        return self.has_index() or player.is_ours(self._bytes_of(player.PAGE)) or bool(verifier)

    def _bytes_of(self, name: str) -> bytes:
        data = try_read(self.path / name)
        return data if isinstance(data, bytes) else b""
