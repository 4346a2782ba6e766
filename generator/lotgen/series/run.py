"""Opens an archive for writing: the guards, the lock and the signing keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.base.text import counted
from lotgen.errors import InputError
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import KeyRing, Signer, Trusted, public_keys
from lotgen.generate.salt import Salt, check_salt_rule
from lotgen.profile.loader import Profile
from lotgen.series.guards import check_key, check_salt, own_keys, trusted_signers
from lotgen.series.resigning import Vetting, revoke_in_archive
from lotgen.series.store import Archive

Guarded = TypeVar("Guarded")


@dataclass(frozen=True)
class Request:
    archive: Archive
    profile: Profile
    key: KeySource
    salt: Salt
    new_salt: bool
    jobs: int
    reporter: Reporter

    @property
    def vetting(self) -> Vetting:
        return Vetting(self.salt, self.jobs, self.reporter)


@dataclass(frozen=True)
class Run:
    """A request that has passed the guards and holds the lock."""

    request: Request
    signers: Signers
    keys: KeyRing

    @property
    def trusted(self) -> Trusted:
        return self.keys.trusted


@contextmanager
def writing(
    request: Request,
    guard: Callable[[KeyRing], Guarded],
    revoked_in: Callable[[Guarded], Trusted] = lambda _: {},
) -> Iterator[tuple[Run, Guarded]]:
    """Every guard runs before anything is written.

    The caller's may hand back what it found, such as a site, which may know of revoked keys.
    """
    archive = request.archive
    if not (archive.path / disk.LOCK).exists():
        _before_creating(request, guard)
    with archive.locked(request.reporter):
        keys = _guards(request)
        found = guard(keys)
        run = run_of(request, keys.without(revoked_in(found)))
        _finish_revoking(run)
        archive.trust(run.keys)
        if request.new_salt:
            archive.remember(replace(archive.state(), salt=request.salt.record))
        yield run, found


def signers_of(request: Request) -> Signers:
    """For a file of the series that lies outside its archive, which need not exist."""
    return run_of(request, own_keys(request.archive, request.profile, request.key)).signers


def _before_creating(request: Request, guard: Callable[[KeyRing], object]) -> None:
    """Cron in the wrong folder should not leave an empty archive there, or even a lock."""
    try:
        guard(_guards(request))
    except InputError:
        # If it exists now, an overlapping run was halfway, and the guards run again under the lock.
        if not (request.archive.path / disk.LOCK).exists():
            raise


def _guards(request: Request) -> KeyRing:
    archive, profile = request.archive, request.profile
    keys = own_keys(archive, profile, request.key)
    check_salt_rule(profile, request.salt)
    if not request.new_salt:
        check_salt(
            str(archive.path), archive.salt_in_use(keys.trusted, profile.series), request.salt
        )
    return keys


def run_of(request: Request, keys: KeyRing) -> Run:
    """With the keys at hand that may sign. A new archive takes them, or gets its first."""
    place = str(request.archive.path)
    if not keys.trusted:
        keys = keys.joined(public_keys(request.key.held() or _first_key(request)))
    check_key(place, keys, request.key)
    return Run(request, trusted_signers(place, keys, request.key, request.reporter), keys)


def _first_key(request: Request) -> Signers:
    new = (Signer.new(),)
    held = request.key.change(lambda held: held or new)
    if held == new:
        request.reporter.warn(
            f"Made a new signing key, {request.key}. Back it up: front ends will trust it."
        )
    return held


def _finish_revoking(run: Run) -> None:
    """An archive restored from before a revocation has files that only the revoked key signed."""
    request = run.request
    for kid in sorted(run.keys.revoked.keys() - request.archive.state().revoked.keys()):
        if count := revoke_in_archive(request.archive, kid, run.keys, run.signers, request.vetting):
            request.reporter.warn(
                f"{request.archive.path} is from before {kid} was revoked: "
                f"re-signed {counted(count, 'file')}."
            )
