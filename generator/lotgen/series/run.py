"""Opens a series for writing: the lock, the guards, the signing keys and the salt."""

import shlex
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
from lotgen.files.keyfile import Signers
from lotgen.files.keys import KeyRing, Signer, public_keys
from lotgen.generate.salt import UNSALTED, Salt
from lotgen.series import guards
from lotgen.series.archive import Archive
from lotgen.series.facts import gather
from lotgen.series.request import LOCAL_PROFILE, Request
from lotgen.series.site import Site
from lotgen.series.storage.interface import Storage, retrying
from lotgen.series.storage.memory import MemoryStorage
from lotgen.series.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """Holds a request that has passed the guards."""

    request: Request
    # With no archive of its own, a run gets an empty one in memory.
    archive: Archive
    site: Site | None
    # These are the series' keys as they were found. A new series has none yet.
    found_keys: KeyRing
    is_stateless: bool = False
    # If nothing can be made, this says why. The days that are stored can still be released.
    fault: LotgenError | None = None

    @property
    def source(self) -> Store:
        """Return the store that keeps the series from one run to the next."""
        return self.site if self.site and self.is_stateless else self.archive

    @cached_property
    def keys(self) -> KeyRing:
        """Return the series' keys. A new series takes those at hand, or makes its first."""
        if self.found_keys.trusted:
            return self.found_keys
        return self.found_keys.joined(public_keys(self.request.key.held() or self._first_key()))

    def _first_key(self) -> Signers:
        key, new = self.request.key, (Signer.new(),)
        held = key.change(lambda held: held or new)
        if held == new:
            self.request.make_first_salt()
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
        newest = list(keys.trusted)[-1]
        if newest not in public_keys(held):
            warn(
                f"Warning: the key {key} lacks {newest}, the newest that {self.source} trusts. "
                "It may be a copy from before a rotation."
            )
        return tuple(signer for signer in held if signer.public.kid in keys.trusted)

    def salt_in_use(self) -> str | None:
        """Return the record of the series' salt, or None while any salt will do."""
        terms = self.found_keys.ever, self.request.profile.series
        in_use = None if self.is_stateless else self.archive.salt_in_use(*terms)
        gave_it_up = self.archive.readable_state().salt == UNSALTED
        if self.site is None or gave_it_up or in_use not in (None, UNSALTED):
            return in_use
        listed = self.site.index.salt if self.site.index else None
        return listed or self.site.newest_salt(*terms)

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
        named = tuple(self.keys.trusted) if self.is_stateless else None
        request, fields = self.request, {"keys": named, **fields}
        self.site.commit(
            request.profile, self.keys, self.signers, through, request.reporter, **fields
        )

    def replacing(self, day: date) -> str:
        """Return the command that replaces a released day."""
        where = f" --site {shlex.quote(self.source.storage.place())}" if self.is_stateless else ""
        force = " --force" if day <= self.request.today else ""
        return f"lotgen --date {day} --replace{where}{force}"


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
    lock = home.folder / disk.LOCK if home.folder else None
    if lock and not lock.exists():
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
    own = archive or Archive(MemoryStorage())
    return Run(request, own, site, facts.keys, archive is None, fault)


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
    folder = request.archive.storage.folder
    if folder and (archive or folder.exists()):
        private["the archive"] = folder
    for keys in site.glob(f"output/*/{KEYS}"):
        private[f"the archive of {keys.parent.name}"] = keys.parent
    for each in request.profile.files:
        if not each.is_shipped:
            private[f"the profile {each.name}"] = Path(each.file)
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
