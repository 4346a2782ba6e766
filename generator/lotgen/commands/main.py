"""Defines the `lotgen` command: its own options, its subcommands, and how it ends."""

import gc
import io
import signal
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from types import FrameType
from typing import NoReturn

import click

from lotgen.commands import dial, make, options
from lotgen.errors import InputError, LotgenError
from lotgen.profile.plan import keys_of
from lotgen.profile.values import LARGEST
from lotgen.series.storage.interface import Storage
from lotgen.version import __version__

# This lists every command under those who use it, with its one line in --help.
_COMMANDS = {
    "Operators": {
        "init": "Start a series.",
        "nightly": "The cron job: release and make days.",
        "status": "Show the days stored ahead, and what needs a look.",
        "withdraw": "Take back days that went out too early.",
        "keys": "Make, show, rotate and revoke signing keys.",
    },
    "Editors": {
        "tune": "Show what a profile yields.",
        "rerolls": "Compare a date's alternative boards.",
        "swap": "Give a date another board, and approve it.",
        "approve": "Keep days' boards, whatever is retuned later.",
        "repair": "Mend a puzzle that is ambiguous or mistyped.",
        "play": "Play and review days in a browser.",
        "solve": "Count, solve and grade any puzzle.",
        "catalogue": "Print a language's texts, to translate them.",
    },
    "Publishers": {
        "pack": "Make numbered puzzles for an app or a book.",
        "print": "Make a book, a booklet or a paper's slots.",
        "convert": "Write a puzzle in another form, or draw it.",
    },
    "Front ends": {
        "verify": "Check signed files, an archive or a site.",
        "schema": "Print a file's JSON Schema.",
    },
}
_MODULES = {name: name for own in _COMMANDS.values() for name in own} | {"print": "printing"}


class _OnDemand(Mapping[str, click.Command]):
    """Imports each subcommand only when it is called, which keeps start-up short."""

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = import_module(f"lotgen.commands.{_MODULES[name]}").command
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class _Grouped(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (f"{'' if place else users:<12}{name}", summary)
            for users, commands in _COMMANDS.items()
            for place, (name, summary) in enumerate(commands.items())
        ]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


@click.group(
    cls=_Grouped,
    commands=_OnDemand(),
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@options.first_date
@options.days(1)
@dial.size
@dial.level
@options.jobs
@click.option("--dry-run", is_flag=True, help="Show the days; write nothing.")
@click.option(
    "--reroll", type=click.IntRange(0, LARGEST), metavar="N", help="With --dry-run: this reroll."
)
@click.option("--replace", is_flag=True, help="Bring released days up to date too.")
@click.option("--force", is_flag=True, help="With --replace: even today, or a past or printed day.")
@options.site("With --replace or --dry-run: a site with no archive.")
@options.new_salt
@click.version_option(__version__, prog_name="lotgen", message="%(prog)s %(version)s")
@options.shared
def lotgen(
    setting: options.Setting,
    first: str,
    days: int,
    size: tuple[int, int] | None,
    level: int | None,
    jobs: int,
    dry_run: bool,
    reroll: int | None,
    replace: bool,
    force: bool,
    site: Storage | None,
    new_salt: bool,
) -> None:
    """Make proved daily Shikaku puzzles. With no command, store or show days."""
    context = click.get_current_context()
    if context.invoked_subcommand:
        return _refuse_early_options(context)
    if keys := keys_of(size, level):
        if replace:
            raise click.UsageError("--size and --level store nothing: put them in the profile")
        setting, dry_run = setting.with_keys(keys), True
    if force and not replace:
        raise click.UsageError("--force only goes with --replace")
    if site and not (replace or dry_run):
        raise click.UsageError(
            "--site only goes with --replace or --dry-run. To release days, use nightly"
        )
    if reroll is not None and not dry_run:
        raise click.UsageError("--reroll only goes with --dry-run. To keep one, use `lotgen swap`")
    dates, request = setting.dates(first, days), setting.request(jobs, new_salt)
    if dry_run:
        return make.dry_run(setting, request, dates, reroll, site)
    if replace:
        return make.replace(setting, request, dates, force, site)
    return make.make(setting, request, dates)


def _refuse_early_options(context: click.Context) -> None:
    """Refuse options before a subcommand, which would ignore them and use the wrong archive."""
    for option in context.command.params:
        if options.is_given(option.name or ""):
            raise click.UsageError(
                f"write {option.opts[0]} after {context.invoked_subcommand}, not before"
            )


def _stop(received: list[int], number: int, _frame: FrameType | None) -> NoReturn:
    """Unwind, so that workers are stopped and no temporary file stays."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    received.append(number)
    raise _Stopped


class _Stopped(BaseException):
    pass


def main() -> None:
    gc.set_threshold(50_000)  # A search makes millions of small objects, and no cycles.
    # Cron's ASCII or a Windows code page could not draw a board's frame.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, partial(_stop, received))
    try:
        _run()
    finally:
        # A library may wrap _Stopped in an error of its own, so the signal itself decides.
        if received:
            _exit("Interrupted. Whatever was written is whole.", 128 + received[0])


def _run() -> None:
    try:
        options.refuse_pasted_key(" ".join(sys.argv[1:]))
        lotgen(prog_name="lotgen")
    except LotgenError as error:
        _exit(f"Error: {error}", error.exit_code)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _exit(
            f"Error: {place}{error.strerror or error}",
            (InputError if place else LotgenError).exit_code,
        )


def _exit(message: str, code: int) -> NoReturn:
    click.echo(message, err=True)
    raise SystemExit(code)
