"""Verifies day files, an archive or a site."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.errors import InputError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import verify_day
from lotgen.files.index import Index, Listing, listing_of
from lotgen.files.keyfile import read_trusted
from lotgen.files.keys import Trusted
from lotgen.files.rebuild import rebuild
from lotgen.generate.salt import Salt
from lotgen.series.folder import HISTORY, INDEX, KEYS, Folder, read_file


@dataclass(frozen=True)
class Target:
    """Files that are checked together, under the same keys."""

    folder: Path
    files: list[Path]
    # Where the keys came from.
    keys: Path
    trusted: Trusted
    # Where a site's index is, or should be.
    index: Path | None = None


def targets(paths: Sequence[Path], keys: Path | None) -> list[Target]:
    """Raises InputError for a path with nothing to check, or no keys to check it with."""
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
        own += Folder(folder).files()
        if folder.name == HISTORY:
            own += sorted(folder.glob("*.r*.json"))
        if (folder / INDEX).exists() or Folder(folder).is_site():
            indexes[folder] = folder / INDEX
        elif not own:
            raise InputError(f"{folder} holds no day files")
    found = []
    for folder, own in files.items():
        source = keys or keys_beside(folder)
        found.append(
            Target(
                folder, list(dict.fromkeys(own)), source, read_trusted(source), indexes.get(folder)
            )
        )
    return found


def keys_beside(folder: Path) -> Path:
    home = disk.resolved(folder).parent if disk.resolved(folder).name == HISTORY else folder
    if not (home / KEYS).exists():
        raise InputError(f"there is no {home / KEYS}: name the keys to trust with --keys FILE")
    return home / KEYS


def audit(target: Target, rebuild_with: Salt | None, jobs: int, reporter: Reporter) -> int:
    """Reports each failure, and gives the count of day files that pass."""
    check = partial(_checked, trusted=target.trusted, salt=rebuild_with)
    results = reporter.track(in_order(check, target.files, jobs), len(target.files))
    passed: dict[Path, tuple[str, Listing]] = {}
    for result, path in zip(results, target.files, strict=True):
        if isinstance(result, str):
            reporter.fail(f"{path}: {result}")
        else:
            passed[path] = result
    series = Counter(name for name, _ in passed.values())
    usual = max(series, key=series.__getitem__, default=None)
    if target.index and (index := _index(target, target.index, passed, reporter)):
        usual = index.series
    strays = [path for path, (name, _) in passed.items() if name != usual]
    for path in strays:
        reporter.fail(f"{path}: it belongs to the series {passed[path][0]}, not {usual}")
    return len(passed) - len(strays)


def _checked(path: Path, trusted: Trusted, salt: Salt | None) -> tuple[str, Listing] | str:
    try:
        day, content = verify_day(read_file(path), path.name, trusted)
        if salt is not None:
            rebuild(day, salt)
    except InvalidFileError as error:
        return str(error)
    return day.series, listing_of(day, content)


def _index(
    target: Target, path: Path, passed: dict[Path, tuple[str, Listing]], reporter: Reporter
) -> Index | None:
    if not path.exists():
        reporter.fail(f"{path} is missing, so players get no day. The next nightly run writes it")
        return None
    try:
        index = Index.read(envelope.parse(read_file(path)).check(target.trusted))
    except InvalidFileError as error:
        reporter.fail(f"{path}: {error}")
        return None
    unlisted = dict.fromkeys(target.files)
    for entry in index.days:
        file = Folder(target.folder).day_path(entry.date)
        if file not in unlisted:
            reporter.fail(f"{path}: it lists {entry.date}, which has no file")
        elif file in passed and passed[file][1] != entry:
            reporter.fail(f"{file}: it is not the file that {INDEX} lists")
        unlisted.pop(file, None)
    for file in unlisted:
        reporter.warn(f"Warning: {file} is not in {INDEX}; the next nightly run will list it")
    return index
