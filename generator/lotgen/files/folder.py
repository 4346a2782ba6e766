"""Names the files of an archive or a site, reads them, and recognises a site."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from lotgen import player
from lotgen.base import disk
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import read_limited
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope

KEYS, INDEX, STATE, HISTORY, PACKS = "keys.json", "index.json", "state.json", "history", "packs"

# Reading gives a file's bytes, or the reason why it cannot be read.
Read = bytes | InvalidFileError

_DAY_NAME = re.compile(r"\d{4}-\d\d-\d\d\.json", re.ASCII)
_OLD_NAME = re.compile(rf"{HISTORY}/(\d{{4}}-\d\d-\d\d)\.(?:r(\d{{1,9}})|before)\.json", re.ASCII)


def read_file(path: Path, megabytes: int = MAX_JSON_MEGABYTES) -> bytes:
    try:
        return read_limited(path, megabytes)
    except InputError as error:
        raise InvalidFileError(f"it {error}") from None


def try_read(path: Path, megabytes: int = MAX_JSON_MEGABYTES) -> Read:
    try:
        return read_file(path, megabytes)
    except InvalidFileError as error:
        return error


def day_name(day: date) -> str:
    return f"{day}.json"


def old_name(day: date, revision: int) -> str:
    """Name the file that keeps a revision which was replaced on purpose."""
    return f"{HISTORY}/{day}.r{revision}.json"


def before_name(day: date) -> str:
    """Name the file that keeps the board which an unreleased day had before its present one."""
    return f"{HISTORY}/{day}.before.json"


def names_under(folder: Path) -> frozenset[str]:
    """Return the names in a folder, and those in its history and packs, with `/` in them."""
    names = disk.names_in(folder)
    inner = [each for each in (HISTORY, PACKS) if each in names and (folder / each).is_dir()]
    return frozenset(names).union(
        f"{each}/{name}" for each in inner for name in disk.names_in(folder / each)
    )


def dates_among(names: Iterable[str]) -> list[date]:
    """Return the dates of the day files among these names, oldest first."""
    dates = []
    for name in filter(_DAY_NAME.fullmatch, names):
        with suppress(ValueError):
            dates.append(date.fromisoformat(name[:10]))
    return sorted(dates)


def history_among(names: Iterable[str]) -> list[tuple[str, date, int]]:
    """Return the name, date and revision of each file in history. A board before has revision 0."""
    found = []
    for match in filter(None, map(_OLD_NAME.fullmatch, names)):
        with suppress(ValueError):
            found.append((match[0], date.fromisoformat(match[1]), int(match[2] or 0)))
    return sorted(found)


def day_files(names: frozenset[str]) -> list[str]:
    """Return the names of all day files, with those in history last."""
    return [*map(day_name, dates_among(names)), *(name for name, _, _ in history_among(names))]


def home_of(folder: Path) -> Path:
    """Return the archive or site to which a folder's files belong, and so whose keys they bear."""
    own = disk.resolved(folder)
    return own.parent if own.name in (HISTORY, PACKS) and not (own / KEYS).exists() else folder


def is_site(folder: Path) -> bool:
    """Tell whether lotgen publishes to this folder, even if it has lost its index."""
    verifier = _bytes_of(folder / player.ASSETS / "verify.js")
    return _has_index(folder) or player.is_ours(_bytes_of(folder / player.PAGE)) or bool(verifier)


def site_holding(path: Path) -> Path | None:
    """Return the site that this path is, or lies in."""
    own = disk.resolved(path)
    if is_site(own):
        return own
    # A checkout also has a folder named lotgen, so a folder further up must show an index.
    return next((each for each in own.parents if _has_index(each) or _has_spare(each)), None)


def spare_name(name: str) -> str:
    """Name a site's second copy of its keys or its index, which outlives the loss of the first."""
    return f"{player.ASSETS}/spare-{name}"


def _has_spare(folder: Path) -> bool:
    return bool(_bytes_of(folder / spare_name(KEYS)))


def _has_index(folder: Path) -> bool:
    signed = envelope.cut(_bytes_of(folder / INDEX))
    return signed is not None and b'"type":"lotgen/index"' in signed.content


def _bytes_of(path: Path) -> bytes:
    data = try_read(path)
    return data if isinstance(data, bytes) else b""
