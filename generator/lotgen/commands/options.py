"""The options that several commands share."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lotgen.base.dates import between, later, resolve_date, today_in
from lotgen.base.reporter import Once
from lotgen.commands.output import Console
from lotgen.errors import InputError, LotgenError
from lotgen.files.keyfile import PEM_VARIABLE, KeySource, key_source
from lotgen.files.keys import looks_private
from lotgen.generate.salt import UNSALTED, VARIABLE, Salt, check_salt_rule, salt_from_environment
from lotgen.profile.loader import Profile, load_profile, load_unattended
from lotgen.series.run import Request
from lotgen.series.storage.address import is_url, storage_at
from lotgen.series.storage.interface import Storage
from lotgen.series.store import Archive

Command = Callable[..., Any]

DEFAULT_PROFILE = "daily"
MAX_DAYS = 100_000
MAX_JOBS = 256
DEFAULT_LEAD = 1


@dataclass(frozen=True)
class Setting:
    """The shared options. The profile is read only if a command asks for it."""

    profile_name: str
    out: Path | None
    key_file: Path | None
    console: Console
    unattended: bool = False
    # Takes the place of a profile that cannot be read.
    stand_in: Profile | None = None

    @cached_property
    def profile(self) -> Profile:
        if self.stand_in:
            return self.stand_in
        self._warn_if_empty("LOTGEN_PROFILE", self.profile_name == DEFAULT_PROFILE)
        profile = (load_unattended if self.unattended else load_profile)(self.profile_name)
        for each in profile.language.warnings:
            self.console.warn(f"Warning: {each}")
        return profile

    @cached_property
    def archive(self) -> Archive:
        self._warn_if_empty("LOTGEN_OUT", self.out is None)
        return Archive(self.out or Path("output", self.profile.series))

    def archive_if_any(self) -> Archive | None:
        """For a command that also serves a site without one. A named archive must exist."""
        if self.archive.dates() or self.archive.trusted():
            return self.archive
        if is_given("out"):
            raise InputError(f"there is no archive in {self.out}: check --out, or add --stateless")
        return None

    @cached_property
    def key(self) -> KeySource:
        """For the keys themselves, with no archive to ask, call its `signers`."""
        self._warn_if_empty("LOTGEN_KEY", self.key_file is None)
        self._warn_if_empty(PEM_VARIABLE, self.key_file is not None)
        return key_source(self.key_file)

    @cached_property
    def salt(self) -> Salt:
        self._warn_if_empty(VARIABLE, self.profile.salt == "optional")
        return salt_from_environment()

    def preview_salt(self) -> Salt:
        """The salt for boards that are only shown. It says if the archive's days have another."""
        check_salt_rule(self.profile, self.salt)
        with suppress(LotgenError):  # A preview needs no archive.
            in_use = self.archive.salt_in_use(self.archive.trusted(), self.profile.series)
            if self.salt.differs_from(in_use):
                self.console.warn(
                    f"Warning: {self.archive.path} is made with "
                    f"{'no' if in_use == UNSALTED else 'another' if self.salt.id else 'a'} salt, "
                    f"so its days get other boards than these. Check {VARIABLE}."
                )
        return self.salt

    def _warn_if_empty(self, variable: str, matters: bool) -> None:
        if matters and not os.environ.get(variable, "unset").strip():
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
        """A command to suggest. Without these options it would act on another series."""
        given = {"--profile": self.profile_name, "--out": self.out, "--key": self.key_file}
        kept = [
            f"{flag} {shlex.quote(str(value))}"
            for flag, value in given.items()
            if value not in (None, DEFAULT_PROFILE)
        ]
        return " ".join(["lotgen", words, *kept])

    def request(self, jobs: int = 1, new_salt: bool = False) -> Request:
        reporter = Once(self.console)
        return Request(self.archive, self.profile, self.key, self.salt, new_salt, jobs, reporter)


def is_given(name: str) -> bool:
    """Whether the option is on the command line, and not from the environment or a default."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def check_stateless(stateless: bool, site: Storage | None) -> None:
    if stateless and site is None:
        raise click.UsageError("--stateless needs --site")


def refuse_pasted_key(text: str) -> None:
    """Messages quote paths and arguments."""
    if looks_private(text):
        raise InputError(
            f"--key and LOTGEN_KEY take a file's path. The key itself goes in {PEM_VARIABLE}"
        )


def _path(_context: click.Context, option: click.Parameter, text: str | None) -> Path | None:
    if text is None:
        return None
    if not text:
        raise click.BadParameter("it is empty", param=option)
    refuse_pasted_key(text)
    if is_url(text):
        raise click.BadParameter("it must be a path on this machine", param=option)
    # Cron and systemd pass ~ on as it is.
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def path_option(
    *names: str, metavar: str, help: str, **settings: Any
) -> Callable[[Command], Command]:
    return click.option(*names, metavar=metavar, help=help, callback=_path, **settings)


def _storage(context: click.Context, option: click.Parameter, text: str | None) -> Storage | None:
    if text is None:
        return None
    return storage_at(text if is_url(text) else str(_path(context, option, text)))


def site(help: str, required: bool = False) -> Callable[[Command], Command]:
    return click.option("--site", metavar="SITE", help=help, required=required, callback=_storage)


def shared(command: Command) -> Command:
    """Adds --profile, --out, --key and --quiet, and passes them on as a Setting."""

    @click.option(
        "--profile",
        default=DEFAULT_PROFILE,
        metavar="FILE|NAME",
        envvar="LOTGEN_PROFILE",
        help="A YAML file or a shipped profile. Default: daily.",
    )
    @path_option(
        "--out", metavar="DIR", envvar="LOTGEN_OUT", help="The archive. Default: ./output/SERIES."
    )
    @path_option(
        "--key",
        metavar="FILE",
        envvar="LOTGEN_KEY",
        help="The key's file or pipe. Default: in your config folder.",
    )
    @click.option(
        "--quiet",
        is_flag=True,
        help="Only what was asked for, and problems.",
    )
    @wraps(command)
    def with_setting(
        profile: str, out: Path | None, key: Path | None, quiet: bool, **rest: Any
    ) -> None:
        if os.environ.get(PEM_VARIABLE, "").strip() and not is_given("key"):
            key = None
        console = Console(quiet)
        command(Setting(profile, out, key, console), **rest)
        console.finish()

    return with_setting


first_date = click.option(
    "--date", "first", default="today", metavar="D", help="YYYY-MM-DD, today (default) or tomorrow."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), default=1, metavar="N", help="Worker processes."
)
new_salt = click.option("--new-salt", is_flag=True, help="Accept that LOTGEN_SALT has changed.")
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
