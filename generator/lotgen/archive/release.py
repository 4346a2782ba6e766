"""Releases days to a site: the files, then the keys, and last the index that points to them."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from lotgen import player
from lotgen.archive import disk, envelope
from lotgen.archive.checks import listing_of, verify_day
from lotgen.archive.document import FORMAT, INDEX_TYPE, Listing
from lotgen.archive.folder import INDEX, KEYS, read_file
from lotgen.archive.keys import Trusted, key_set
from lotgen.archive.run import Run
from lotgen.archive.site import Site
from lotgen.errors import InvalidFileError
from lotgen.profile.loader import Profile
from lotgen.workers import in_order


def release(run: Run, site: Site, due: Iterable[date]) -> list[date]:
    """Bring these days and those already released up to date. Gives the days that were written."""
    request, folder = run.request, site.folder
    archive, voice = request.archive, request.voice
    disk.make_folder(folder.path)
    for each in (folder.path, folder.path / player.ASSETS):
        disk.sweep(each)
    listed = {day: site.listed[day] for day in site.settled}
    pending = sorted(site.released.union(due) - site.settled)
    check = partial(_checked, series=request.profile.series, trusted=run.trusted)
    results = in_order(check, [archive.day_path(day) for day in pending], request.jobs)
    written = []
    for result, day in zip(voice.track(results, len(pending)), pending, strict=True):
        if isinstance(result, InvalidFileError):
            voice.fail(archive.damage(day, result))
            # Players keep the good copy that they have.
            result = check(folder.day_path(day))
        if not isinstance(result, InvalidFileError):
            data, listed[day] = result
            if disk.update(folder.day_path(day), data):
                written.append(day)
    _install_player(folder.path)
    disk.update(folder.path / KEYS, key_set(run.trusted))
    content = index_content(request.profile, [listed[day] for day in sorted(listed)])
    disk.update(folder.path / INDEX, envelope.seal(content, run.signers))
    return written


def _checked(path: Path, series: str, trusted: Trusted) -> tuple[bytes, Listing] | InvalidFileError:
    try:
        data = read_file(path)
        day, content = verify_day(data, path.name, trusted)
    except InvalidFileError as error:
        return error
    if day.series != series:
        return InvalidFileError(f"it belongs to the series {day.series}")
    return data, listing_of(day, content)


def index_content(profile: Profile, days: Sequence[Listing]) -> bytes:
    return envelope.canonical(
        {
            "type": INDEX_TYPE,
            "format": FORMAT,
            "series": profile.series,
            "title": profile.title,
            "timezone": profile.timezone,
            "days": [entry.model_dump(mode="json") for entry in days],
        }
    )


def _install_player(site: Path) -> None:
    for name, data in player.files().items():
        path = site / name
        if name != player.PAGE or not path.exists() or player.is_ours(path.read_bytes()):
            disk.update(path, data)
