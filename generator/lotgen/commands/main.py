"""The `lotgen` command: its own options, its subcommands, and how it ends."""

import codecs
import io
import signal
import sys
from types import FrameType
from typing import NoReturn

import click
from click.core import ParameterSource

from lotgen.commands import (
    convert,
    keys,
    make,
    nightly,
    options,
    play,
    printing,
    schema,
    solve,
    status,
    tune,
    verify,
)
from lotgen.errors import InputError, LotgenError
from lotgen.version import __version__


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@options.first_date
@options.days(1)
@options.jobs
@click.option(
    "--dry-run", is_flag=True, help="Show what the profile gives now; touch no archive or key."
)
@click.option("--replace", is_flag=True, help="Remake stored days whose profile entry has changed.")
@click.option("--force", is_flag=True, help="With --replace: even today or a past day.")
@options.new_salt
@click.version_option(__version__, prog_name="lotgen", message="%(prog)s %(version)s")
@options.shared
def lotgen(
    setting: options.Setting,
    first: str,
    days: int,
    jobs: int,
    dry_run: bool,
    replace: bool,
    force: bool,
    new_salt: bool,
) -> None:
    """Make proved, graded and signed daily Shikaku puzzles.

    Without a command, makes days into the archive. Set LOTGEN_SALT to a secret to keep others from
    computing future days. Exit 0: done. 1: a check failed or a day could not be made. 2: a bad
    call or unreadable input.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        return _refuse_early_options(context)
    if force and not replace:
        raise click.UsageError("--force only goes with --replace")
    dates, request = setting.dates(first, days), setting.request(jobs, new_salt)
    if dry_run:
        return make.dry_run(setting, dates, request)
    return make.make(setting, dates, request, replace, force)


def _refuse_early_options(context: click.Context) -> None:
    """They would be ignored, and the command would act on the wrong archive."""
    for option in context.command.params:
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE:
            raise click.UsageError(
                f"write {option.opts[0]} after {context.invoked_subcommand}, not before"
            )


for module in (convert, keys, nightly, play, printing, schema, solve, status, tune, verify):
    lotgen.add_command(module.command)


def _stop(number: int, _frame: FrameType | None) -> NoReturn:
    """Unwind, so that workers are stopped and no temporary file stays."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    raise _Stopped(number)


class _Stopped(BaseException):
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Cron's bare locale says ASCII, which would cost every board its frame.
            ascii_only = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if ascii_only else None, errors="replace")
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        lotgen(prog_name="lotgen")
    except _Stopped as stopped:
        _exit("Interrupted. Whatever was written is whole.", 128 + stopped.args[0])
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
