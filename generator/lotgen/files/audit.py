"""Verifies day files, an archive or a site."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import verify_day
from lotgen.files.folder import (
    HISTORY,
    INDEX,
    KEYS,
    day_files,
    day_name,
    home_of,
    is_site,
    names_under,
    read_file,
)
from lotgen.files.index import Index, Listing, PackListing, listing_of
from lotgen.files.keyfile import read_trusted
from lotgen.files.keys import Trusted
from lotgen.files.pack import verify_pack
from lotgen.files.rebuild import rebuild
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.salt import Salt

# Such a function returns the salt of a series, given its name.
Salts = Callable[[str], Salt]


@dataclass(frozen=True)
class Target:
    """Files that are checked together, under the same keys."""

    folder: Path
    files: list[Path]
    # The trusted keys were read from this file.
    keys: Path
    trusted: Trusted
    # A site's index is here, or should be.
    index: Path | None = None


class Audit(NamedTuple):
    # This many day files pass.
    passed: int
    # An earlier search made the boards of these dates, so they cannot be rebuilt.
    earlier: list[date]


class _Passed(NamedTuple):
    series: str
    listing: Listing
    is_earlier: bool


def targets(paths: Sequence[Path], keys: Path | None) -> list[Target]:
    """Group the paths by folder, and refuse one with nothing to check or no keys to check it."""
    files: dict[Path, list[Path]] = {}
    indexes = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"there is no file or folder {path}")
        folder = path if path.is_dir() else path.parent
        own = files.setdefault(folder, [])
        if path.is_file() and path.name != INDEX:
            own += [] if path.name == KEYS and len(paths) > 1 else [path]
            continue
        own += [folder / name for name in day_files(names_under(folder))]
        if folder.name == HISTORY:
            own += sorted(folder.glob("????-??-??.*.json"))
        if (folder / INDEX).exists() or is_site(folder):
            indexes[folder] = folder / INDEX
        elif not own:
            raise InputError(f"{folder} holds no day files")
    found = []
    for folder, own in files.items():
        source, unique = keys or keys_beside(folder), list(dict.fromkeys(own))
        found.append(Target(folder, unique, source, read_trusted(source), indexes.get(folder)))
    return found


def keys_beside(folder: Path) -> Path:
    home = home_of(folder)
    if not (home / KEYS).exists():
        raise InputError(f"there is no {home / KEYS}: name the keys to trust with --keys FILE")
    return home / KEYS


def audit(target: Target, rebuild_with: Salts | None, jobs: int, reporter: Reporter) -> Audit:
    """Check each file, and a site's index and packs. Every failure is reported."""
    check = partial(_checked, trusted=target.trusted, salts=rebuild_with)
    results = reporter.track(in_order(check, target.files, jobs), len(target.files))
    passed: dict[Path, _Passed] = {}
    for result, path in zip(results, target.files, strict=True):
        if isinstance(result, str):
            reporter.fail(f"{path}: {result}")
        else:
            passed[path] = result
    votes = Counter(each.series for each in passed.values())
    usual = max(votes, key=votes.__getitem__, default=None)
    index = _checked_index(target, target.index, passed, reporter) if target.index else None
    if index:
        usual = index.series
        for entry in index.packs or ():
            _check_pack(target, entry, jobs, reporter)
    for path, each in passed.items():
        if each.series != usual:
            reporter.fail(f"{path}: it belongs to the series {each.series}, not {usual}")
    own = [each for each in passed.values() if each.series == usual]
    return Audit(len(own), sorted({each.listing.date for each in own if each.is_earlier}))


def _checked(path: Path, trusted: Trusted, salts: Salts | None) -> _Passed | str:
    try:
        day, content = verify_day(read_file(path), path.name, trusted)
        if salts and not day.is_of_earlier_search:
            rebuild(day, salts(day.series))
    except InvalidFileError as error:
        return str(error)
    return _Passed(day.series, listing_of(day, content), day.is_of_earlier_search)


def _checked_index(
    target: Target, path: Path, passed: dict[Path, _Passed], reporter: Reporter
) -> Index | None:
    if not path.exists():
        reporter.fail(f"{path} is missing, so players get no day. The next nightly run writes it")
        return None
    try:
        index = Index.read(envelope.parse(read_file(path)).check(target.trusted))
    except InvalidFileError as error:
        reporter.fail(f"{path}: {error}")
        return None
    unlisted = dict.fromkeys(file for file in target.files if file.parent == target.folder)
    for entry in index.days:
        file = target.folder / day_name(entry.date)
        if file not in unlisted:
            reporter.fail(f"{path}: it lists {entry.date}, which has no file")
        elif file in passed and passed[file].listing != entry:
            reporter.fail(f"{file}: it is not the file that {INDEX} lists")
        unlisted.pop(file, None)
    for file in unlisted:
        reporter.warn(f"Warning: {file} is not in {INDEX}; the next nightly run will list it")
    return index


def _check_pack(target: Target, entry: PackListing, jobs: int, reporter: Reporter) -> None:
    path = target.folder / entry.file
    try:
        data = read_file(path, MAX_PACK_MEGABYTES)
        verify_pack(data, target.trusted, jobs, reporter)
        if envelope.digest(envelope.unseal(data, target.trusted)) != entry.sha256:
            raise InvalidFileError(f"it is not the file that {INDEX} lists")
    except InvalidFileError as error:
        reporter.fail(f"{path}: {error}")
