"""Opens a series for writing: the lock, the guards, the signing keys and the salt."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from lotgen.base import disk
from lotgen.base.reporter import Reporter
from lotgen.errors import InputError, LotgenError
from lotgen.files.folder import INDEX, KEYS, site_holding
from lotgen.files.keyfile import KeySource, Signers
from lotgen.files.keys import KeyRing, Signer, public_keys
from lotgen.generate.salt import NO_SALT, UNSALTED, VARIABLE, Salt, check_salt_rule, find_salt
from lotgen.profile.loader import SHIPPED, Profile
from lotgen.series import guards
from lotgen.series.facts import gather
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage, retrying
from lotgen.series.store import Archive, Store

T = TypeVar("T")

# This profile is used when none is named, if the working folder has it.
LOCAL_PROFILE = "profile.yaml"


@dataclass(frozen=True)
class Request:
    """Holds what any work on a series is given."""

    profile: Profile
    archive: Archive
    key: KeySource
    salt_file: Path | None
    reporter: Reporter
    # This is the date in the profile's zone.
    today: date
    jobs: int = 1
    # This says that a change of salt is meant.
    new_salt: bool = False
    # If the user named no profile, the right one may just have been forgotten.
    names_profile: bool = True
    # If the real profile cannot be read, this says why, and `profile` is only the site's heading.
    profile_error: InputError | None = None

    def salt(self) -> Salt:
        """Return the salt at hand, which may not be the one that the series uses."""
        return NO_SALT if self.profile.salt == "none" else find_salt(self.salt_file)

    def required_salt(self) -> Salt:
        """Return the salt at hand, and refuse if the profile requires one and there is none."""
        salt = self.salt()
        source = f"{VARIABLE} or {self.salt_file}" if self.salt_file else VARIABLE
        check_salt_rule(self.profile, salt, source)
        return salt


@dataclass(frozen=True)
class Run:
    """Holds a request that has passed the guards. It has an archive, a site, or both."""

    request: Request
    archive: Archive | None
    site: Site | None
    # These are the series' keys as they were found. A new series has none yet.
    found_keys: KeyRing
    # If nothing can be made, this says why. The days that are stored can still be released.
    fault: LotgenError | None = None

    @property
    def source(self) -> Store:
        """Return the store that days are made into."""
        source = self.archive or self.site
        assert source, "a run has an archive or a site"
        return source

    @cached_property
    def keys(self) -> KeyRing:
        """Return the series' keys. A new series takes those at hand, or makes its first."""
        if self.found_keys.trusted:
            return self.found_keys
        return self.found_keys.joined(public_keys(self.request.key.held() or self._first_key()))

    def _first_key(self) -> Signers:
        key, new = self.request.key, (Signer.new(),)
        if (held := key.change(lambda held: held or new)) == new:
            self.request.reporter.warn(
                f"Made a new signing key, {key}. Back it up: front ends will trust it."
            )
        return held

    @cached_property
    def signers(self) -> Signers:
        """Return the keys at hand that may sign. No other joins here, as that takes a rotation."""
        keys, key, warn = self.keys, self.request.key, self.request.reporter.warn
        held = key.held()
        for kid in public_keys(held):
            if kid in keys.revoked:
                warn(f"Warning: the key {key} still holds {kid}, which is revoked and not used.")
            elif kid not in keys.trusted:
                warn(
                    f"Warning: {self.source} does not trust the key {kid} in {key}, so it is not "
                    "used. `lotgen keys rotate` adds it."
                )
        if (newest := list(keys.trusted)[-1]) not in public_keys(held):
            warn(
                f"Warning: the key {key} lacks {newest}, the newest that {self.source} trusts. "
                "It may be a copy from before a rotation."
            )
        return tuple(signer for signer in held if signer.public.kid in keys.trusted)

    def salt_in_use(self) -> str | None:
        """Return the record of the series' salt, or None while any salt will do."""
        terms, in_use = (self.found_keys.ever, self.request.profile.series), None
        if self.archive:
            in_use = self.archive.salt_in_use(*terms)
        gave_it_up = self.archive and self.archive.readable_state().salt == UNSALTED
        if self.site and in_use in (None, UNSALTED) and not gave_it_up:
            in_use = (self.site.index and self.site.index.salt) or self.site.newest_salt(*terms)
        return in_use

    def salt(self) -> Salt:
        """Return the salt at hand, if it is the series' or the change is meant."""
        request = self.request
        salt = request.required_salt()
        if not request.new_salt:
            guards.check_salt(str(self.source), self.salt_in_use(), salt, request.salt_file)
        return salt

    def commit(self, through: date, **fields: Any) -> None:
        """Write the site's keys and index. Only a site with no archive names its keys there."""
        assert self.site
        named = None if self.archive else tuple(self.keys.trusted)
        request, fields = self.request, {"keys": named, **fields}
        self.site.commit(
            request.profile, self.keys, self.signers, through, request.reporter, **fields
        )


def running(
    request: Request,
    work: Callable[[Run], T],
    archive: Archive | None,
    storage: Storage | None = None,
    rules: Iterable[guards.Rule] = guards.RULES,
    check: Callable[[Run], object] = lambda _: None,
) -> T:
    """Do the work in its turn, on the archive, the site in `storage`, or both.

    The rules and the caller's own `check` come before anything is written, even a first lock, so
    that cron in the wrong folder leaves nothing there.
    """

    def guarded(fault: LotgenError | None = None) -> Run:
        run = open_run(request, archive, storage, rules, fault or request.profile_error)
        check(run)
        return run

    home = archive.storage if archive else storage
    assert home
    if home.folder and not (lock := home.folder / disk.LOCK).exists():
        try:
            retrying(guarded)
        except InputError:
            # If there is a lock now, another run was halfway. The guards run again in our turn.
            if not lock.exists():
                raise
    with _turn(home, storage if archive else None, request.reporter) as fault:
        return retrying(lambda: work(guarded(fault)))


@contextmanager
def _turn(home: Storage, spare: Storage | None, reporter: Reporter) -> Iterator[LotgenError | None]:
    """Take a lock. If the archive's cannot be had, take the site's, and yield the reason."""
    with ExitStack() as locks:
        fault = None
        try:
            locks.enter_context(home.locked(reporter))
        except LotgenError as error:
            if spare is None or not spare.look():
                raise
            locks.enter_context(spare.locked(reporter))
            fault = error
        yield fault


def open_run(
    request: Request,
    archive: Archive | None,
    storage: Storage | None = None,
    rules: Iterable[guards.Rule] = guards.RULES,
    fault: LotgenError | None = None,
) -> Run:
    """Gather the facts and apply the rules. This only reads, and takes no lock."""
    if archive and archive.storage.folder:
        _check_archive_folder(request, archive.storage.folder)
    if storage and storage.folder:
        _check_site_folder(request, storage.folder, archive)
    facts, site = gather(request.profile.series, request.key, archive, storage)
    for rule in rules:
        rule(facts)
    return Run(request, archive, site, facts.keys, fault)


def _check_archive_folder(request: Request, folder: Path) -> None:
    if site := site_holding(folder):
        raise InputError(
            f"the site {site} would hold the archive, so future days would be public: give "
            "--out a private folder"
        )
    request.key.check_place(folder)


def _check_site_folder(request: Request, site: Path, archive: Archive | None) -> None:
    """Refuse a folder that would publish something private, or begin a site of the wrong series."""
    request.key.check_place(site)
    is_default = not (request.names_profile or Path(LOCAL_PROFILE).exists())
    if is_default and (site.parent / LOCAL_PROFILE).exists() and not (site / INDEX).exists():
        raise InputError(
            f"{site.parent / LOCAL_PROFILE} is beside the new site, but would not be used. Run "
            f"lotgen in {site.parent}, or give --profile"
        )
    private = {}
    if (folder := request.archive.storage.folder) and (archive or folder.exists()):
        private["the archive"] = folder
    for keys in site.glob(f"output/*/{KEYS}"):
        private[f"the archive of {keys.parent.name}"] = keys.parent
    for file in (Path(each.file) for each in request.profile.files):
        if file.parent != SHIPPED:
            private[f"the profile {file.name}"] = file
    if request.salt_file and request.salt_file.exists():
        private["the salt"] = request.salt_file
    for what, path in private.items():
        if disk.is_inside(path, site):
            raise InputError(
                f"the site {disk.resolved(site)} would hold {what} ({path}), and all that a site "
                "holds is public. Give the site a folder of its own"
            )


def signers_of(request: Request) -> Signers:
    """Return the keys that sign a file outside the series' archive, which need not exist."""
    return open_run(request, request.archive).signers


def check_exists(storage: Storage) -> None:
    if not storage.look() & {KEYS, INDEX}:
        raise InputError(f"there is no site at {storage.place()}: check --site")


def check_has_no_archive(run: Run) -> None:
    """Refuse to change a site behind the back of the archive that feeds it."""
    if run.site and run.site.index and run.site.index.keys is None:
        raise InputError(
            f"{run.site} is released from an archive. Leave out --site, and nightly will carry the "
            "change to it. To give up the archive, run `lotgen nightly --stateless` first"
        )
