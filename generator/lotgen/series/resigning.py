"""Signs a revoked key's files again. A stolen key could have signed anything, so each is vetted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.base.text import counted
from lotgen.base.workers import in_order
from lotgen.errors import InvalidFileError
from lotgen.files import envelope
from lotgen.files.checks import verify_day
from lotgen.files.keyfile import Signers
from lotgen.files.keys import KeyRing, Trusted
from lotgen.files.rebuild import SaltGoneError, rebuild
from lotgen.generate.salt import VARIABLE, Salt
from lotgen.series.folder import Read, try_read
from lotgen.series.store import Archive


class Vetting(NamedTuple):
    salt: Salt
    jobs: int
    reporter: Reporter


def revoke_in_archive(
    archive: Archive, kid: str, keys: KeyRing, signers: Signers, vetting: Vetting
) -> int:
    """`keys` have the kid as revoked already. Gives the count of files signed again."""
    files = {str(path): data for path in archive.files() if may_bear(data := try_read(path), kid)}
    count = 0
    for place, data in signed_again(files, kid, keys, signers, vetting):
        disk.write(Path(place), data)
        count += 1
    state = archive.state()
    archive.remember(replace(state, revoked={**state.revoked, kid: keys.revoked[kid]}))
    return count


def may_bear(data: Read, kid: str) -> bool:
    with suppress(InvalidFileError):
        if isinstance(data, bytes):
            return kid in (envelope.cut(data) or envelope.parse(data)).kids
    return True


def signed_again(
    files: Mapping[str, Read], kid: str, keys: KeyRing, signers: Signers, vetting: Vetting
) -> Iterator[tuple[str, bytes]]:
    """Each file that passes, by its place, with new signatures. The others are reported."""
    salt, jobs, reporter = vetting
    vet = partial(_vetted, trusted={**keys.trusted, kid: keys.revoked[kid]}, salt=salt)
    results = reporter.track(in_order(vet, list(files.items()), jobs), len(files))
    unproved: dict[str, list[str]] = {}
    for result, place in zip(results, files, strict=True):
        if isinstance(result, InvalidFileError):
            reporter.fail(
                f"{place} is not re-signed: {result}. Restore it from a backup and revoke again"
            )
            continue
        content, doubt = result
        yield place, envelope.seal(content, signers)
        if doubt:
            unproved.setdefault(doubt, []).append(PurePath(place).name)
    for doubt, names in unproved.items():
        which = ", ".join(names) if len(names) <= 6 else f"{names[0]} … {names[-1]}"
        reporter.warn(
            f"Warning: {counted(len(names), 'file')} verified but not rebuilt, {doubt}: {which}"
        )


def _vetted(
    file: tuple[str, Read], trusted: Trusted, salt: Salt
) -> tuple[bytes, str] | InvalidFileError:
    place, data = file
    if isinstance(data, InvalidFileError):
        return data
    try:
        day, content = verify_day(data, PurePath(place).name, trusted)
        doubt = "being pinned" if day.made_with.pinned else ""
        try:
            rebuild(day, salt)
        except SaltGoneError:
            doubt = f"as the salt is gone ({VARIABLE} is unset, or is another)"
    except InvalidFileError as error:
        return error
    return content, doubt
