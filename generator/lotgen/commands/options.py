"""Defines the options that several commands share."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lotgen.base.dates import between, later, resolve_date, today_in
from lotgen.commands.output import Console
from lotgen.errors import InputError, LotgenError
from lotgen.files.keyfile import PEM_VARIABLE, KeySource, key_source
from lotgen.files.keys import looks_private
from lotgen.generate.salt import VARIABLE, Salt, salt_file
from lotgen.profile.levels import Keys
from lotgen.profile.loader import Profile, load_profile, load_unattended
from lotgen.series.archive import Archive
from lotgen.series.request import DEFAULT_PROFILE, LOCAL_PROFILE, Request
from lotgen.series.site import Site
from lotgen.series.storage.address import is_remote, storage_at
from lotgen.series.storage.interface import Storage, retrying
from lotgen.series.storage.local import LocalStorage

Command = Callable[..., Any]

MAX_DAYS = 100_000
MAX_JOBS = 256
DEFAULT_LEAD = 1


@dataclass(frozen=True)
class Setting:
    """Holds the shared options. The profile is read only if a command asks for it."""

    # This is what --profile or LOTGEN_PROFILE says, if anything.
    named_profile: str | None
    out: Path | None
    key_file: Path | None
    console: Console
    # In an unattended run, a pin that cannot be read costs only its own day.
    unattended: bool = False
    # This takes the place of the profile, if that cannot be read or options change it.
    stand_in: Profile | None = None

    def with_keys(self, keys: Keys) -> "Setting":
        """Return the setting with these keys on top of every day of its profile."""
        return replace(self, stand_in=self.profile.with_keys(keys))

    @cached_property
    def profile_name(self) -> str:
        is_local = os.path.lexists(LOCAL_PROFILE)
        return self.named_profile or (LOCAL_PROFILE if is_local else DEFAULT_PROFILE)

    @cached_property
    def profile(self) -> Profile:
        if self.stand_in:
            return self.stand_in
        if self.named_profile is None:
            self._warn_if_empty("LOTGEN_PROFILE")
        profile = (load_unattended if self.unattended else load_profile)(self.profile_name)
        for each in profile.language.warnings:
            self.console.warn(f"Warning: {each}")
        if profile.salt == "none" and os.environ.get(VARIABLE, "").strip():
            self.console.warn(f"Warning: {VARIABLE} is not used, as the profile says `salt: none`.")
        if profile.salt == "optional":
            self._warn_if_empty(VARIABLE)
        return profile

    @cached_property
    def archive(self) -> Archive:
        if self.out is None:
            self._warn_if_empty("LOTGEN_OUT")
        folder = self.out or Path("output", self.profile.series)
        return Archive(LocalStorage(folder, is_private=True))

    def archive_if_any(self, site: Storage) -> Archive | None:
        """Return the archive, or None if the site seems to have none. A named one must exist."""
        archive = self.archive
        if archive.dates() or archive.trusted():
            # Picking stores days too, but an archive that nightly has never run on feeds nothing.
            if is_given("out") or archive.readable_state().start:
                return archive
            index = retrying(lambda: Site(site)).index
            return None if index and index.keys else archive
        if is_given("out"):
            raise InputError(f"there is no archive in {self.out}: check --out, or add --stateless")
        return None

    @cached_property
    def key(self) -> KeySource:
        self._warn_if_empty(PEM_VARIABLE if self.key_file else "LOTGEN_KEY")
        return key_source(self.key_file)

    @cached_property
    def salt(self) -> Salt:
        return self.request().salt()

    def preview_salt(self) -> Salt:
        """Return the salt for boards that are only shown, with a warning if it is the wrong one."""
        salt, archive = self.request().required_salt(), self.archive
        with suppress(LotgenError):  # A preview needs no archive.
            if not salt.continues(self.request().archives_salt()):
                self.console.warn(
                    f"Warning: {archive} is made with {'another' if salt.id else 'a'} salt, so its "
                    f"days get other boards than these. Check {VARIABLE}."
                )
        return salt

    def _warn_if_empty(self, variable: str) -> None:
        if not os.environ.get(variable, "unset").strip():
            self.console.warn(
                f"Warning: {variable} is set but empty, as when a CI secret is missing. "
                "It counts as not set."
            )

    def day(self, text: str) -> date:
        return resolve_date(text, today_in(self.profile.timezone))

    def dates(self, first: str, count: int) -> list[date]:
        start = self.day(first)
        return between(start, later(start, count - 1))

    def call(self, words: str) -> str:
        """Complete a command to suggest, so that it acts on the same series as this one."""
        given = {"--profile": self.named_profile, "--out": self.out, "--key": self.key_file}
        kept = [f"{flag} {shlex.quote(str(value))}" for flag, value in given.items() if value]
        return " ".join(["lotgen", words, *kept])

    def request(self, jobs: int = 1, new_salt: bool = False, today: str = "today") -> Request:
        return Request(
            profile=self.profile,
            archive=self.archive,
            key=self.key,
            salt_file=salt_file(self.key.file, self.profile.series),
            reporter=self.console,
            today=self.day(today),
            jobs=jobs,
            new_salt=new_salt,
            names_profile=self.named_profile is not None,
        )


def is_given(name: str) -> bool:
    """Tell whether the option is on the command line, and not from the environment."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def check_stateless(stateless: bool, site: Storage | None) -> None:
    if stateless and site is None:
        raise click.UsageError("--stateless needs --site")


def refuse_pasted_key(text: str) -> None:
    """Refuse a private key in place of a path, before some message can quote it."""
    if looks_private(text):
        raise InputError(
            f"--key and LOTGEN_KEY take a file's path. The key itself goes in {PEM_VARIABLE}"
        )


def checked_path(_context: click.Context, option: click.Parameter, text: str | None) -> Path | None:
    if text is None:
        return None
    if not text:
        raise click.BadParameter("it is empty", param=option)
    refuse_pasted_key(text)
    if is_remote(text) and ("@" in text or ":/" in text):
        raise click.BadParameter("it must be a path on this machine", param=option)
    return local_path(text)


def local_path(text: str) -> Path:
    """Expand a leading ~, which cron and systemd pass on as it is."""
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def path_option(
    *names: str, metavar: str, help: str, **settings: Any
) -> Callable[[Command], Command]:
    return click.option(*names, metavar=metavar, help=help, callback=checked_path, **settings)


def _storage(context: click.Context, option: click.Parameter, text: str | None) -> Storage | None:
    if text is None:
        return None
    return storage_at(text if is_remote(text) else str(checked_path(context, option, text)))


def site(help: str, required: bool = False) -> Callable[[Command], Command]:
    return click.option("--site", metavar="SITE", help=help, required=required, callback=_storage)


def _key_path(context: click.Context, option: click.Parameter, text: str | None) -> Path | None:
    """The key in LOTGEN_KEY_PEM wins over the path in LOTGEN_KEY, but not over --key."""
    path = checked_path(context, option, text)
    return None if os.environ.get(PEM_VARIABLE, "").strip() and not is_given("key") else path


key_file = click.option(
    "--key",
    metavar="FILE",
    envvar="LOTGEN_KEY",
    callback=_key_path,
    help="The key's file or pipe. Default: in your config folder.",
)


def shared(command: Command) -> Command:
    """Add --profile, --out, --key and --quiet, and pass them on as a Setting."""

    @click.option(
        "--profile",
        metavar="FILE|NAME",
        envvar="LOTGEN_PROFILE",
        help="The profile. Default: ./profile.yaml, or else daily.",
    )
    @path_option(
        "--out", metavar="DIR", envvar="LOTGEN_OUT", help="The archive. Default: ./output/SERIES."
    )
    @key_file
    @click.option("--quiet", is_flag=True, help="Only what was asked for, and problems.")
    @wraps(command)
    def with_setting(
        profile: str | None, out: Path | None, key: Path | None, quiet: bool, **rest: Any
    ) -> None:
        setting = Setting(profile, out, key, Console(quiet))
        click.get_current_context().obj = setting
        command(setting, **rest)
        setting.console.finish()

    return with_setting


first_date = click.option(
    "--date", "first", default="today", metavar="D", help="YYYY-MM-DD, today (default) or tomorrow."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), default=1, metavar="N", help="Worker processes."
)
new_salt = click.option("--new-salt", is_flag=True, help="Accept that the salt has changed.")
today = click.option(
    "--today", default="today", metavar="D", help="Act, for real, as if it were this date."
)
stateless = click.option(
    "--stateless", is_flag=True, help="The site is the only state: use no archive."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def days(default: int) -> Callable[[Command], Command]:
    kind = click.IntRange(1, MAX_DAYS)
    return click.option(
        "--days", type=kind, default=default, show_default=True, metavar="N", help="How many days."
    )
