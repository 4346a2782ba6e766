"""The `lotgen` command: its own options, its subcommands, and how it ends."""

import codecs
import gc
import io
import signal
import sys
from itertools import chain
from types import FrameType
from typing import NoReturn

import click

from lotgen.commands import (
    catalogue,
    convert,
    init,
    keys,
    make,
    nightly,
    options,
    pack,
    play,
    printing,
    repair,
    rerolls,
    schema,
    solve,
    status,
    tune,
    verify,
    withdraw,
)
from lotgen.errors import InputError, LotgenError
from lotgen.profile.values import LARGEST
from lotgen.series.storage.interface import Storage
from lotgen.version import __version__

# Every command, by who uses it, with its one line in --help.
_COMMANDS = {
    "Operators": {
        init.command: "Start a series.",
        nightly.command: "The cron job: release and make days.",
        status.command: "Show days in hand, and what needs a look.",
        withdraw.command: "Take back days that went out too early.",
        keys.command: "Make, show, rotate and revoke signing keys.",
    },
    "Editors": {
        tune.command: "Show what a profile yields.",
        rerolls.command: "Compare a date's alternative boards.",
        repair.command: "Mend a puzzle that is ambiguous or mistyped.",
        play.command: "Play stored days in a browser.",
        solve.command: "Count, solve and grade any puzzle.",
        catalogue.command: "Print a language's texts, to translate them.",
    },
    "Publishers": {
        pack.command: "Make numbered puzzles for an app or a book.",
        printing.command: "Make a PDF: a book, or a booklet of days.",
        convert.command: "Write a puzzle in another form, or draw it.",
    },
    "Front ends": {
        verify.command: "Check signed files, an archive or a site.",
        schema.command: "Print a file's JSON Schema.",
    },
}


class _Grouped(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (f"{'' if place else users:<12}{command.name}", summary)
            for users, commands in _COMMANDS.items()
            for place, (command, summary) in enumerate(commands.items())
        ]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


@click.group(
    cls=_Grouped,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@options.first_date
@options.days(1)
@options.jobs
@click.option("--dry-run", is_flag=True, help="Show what the profile gives now; write nothing.")
@click.option(
    "--reroll", type=click.IntRange(0, LARGEST), metavar="N", help="With --dry-run: this reroll."
)
@click.option("--replace", is_flag=True, help="Remake stored days whose profile entry changed.")
@click.option("--force", is_flag=True, help="With --replace: even today or a past day.")
@options.site("With --replace: on a site that has no archive.")
@options.new_salt
@click.version_option(__version__, prog_name="lotgen", message="%(prog)s %(version)s")
@options.shared
def lotgen(
    setting: options.Setting,
    first: str,
    days: int,
    jobs: int,
    dry_run: bool,
    reroll: int | None,
    replace: bool,
    force: bool,
    site: Storage | None,
    new_salt: bool,
) -> None:
    """Make proved, graded and signed daily Shikaku puzzles. Without a command, makes days into the
    archive. A secret in LOTGEN_SALT keeps others from computing them."""
    context = click.get_current_context()
    if context.invoked_subcommand:
        return _refuse_early_options(context)
    if force and not replace:
        raise click.UsageError("--force only goes with --replace")
    if site and not replace:
        raise click.UsageError("--site only goes with --replace. To release days, use nightly")
    if reroll is not None and not dry_run:
        raise click.UsageError(
            "--reroll only goes with --dry-run. To keep one, put it in the profile"
        )
    dates = setting.dates(first, days)
    if dry_run:
        return make.dry_run(setting, dates, reroll, jobs)
    if site:
        return make.on_site(setting, dates, setting.request(jobs, new_salt), site, force)
    return make.make(setting, dates, setting.request(jobs, new_salt), replace, force)


def _refuse_early_options(context: click.Context) -> None:
    """They would be ignored, and the command would act on the wrong archive."""
    for option in context.command.params:
        if options.is_given(option.name or ""):
            raise click.UsageError(
                f"write {option.opts[0]} after {context.invoked_subcommand}, not before"
            )


for command in chain(*_COMMANDS.values()):
    lotgen.add_command(command)


def _stop(number: int, _frame: FrameType | None) -> NoReturn:
    """Unwind, so that workers are stopped and no temporary file stays."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    raise _Stopped(number)


class _Stopped(BaseException):
    pass


def main() -> None:
    gc.set_threshold(50_000)  # A search makes millions of small objects, and no cycles.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="replace")
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        options.refuse_pasted_key(" ".join(sys.argv[1:]))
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


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Cron's ASCII, or the code page that Windows gives a file, would cost a board its frame."""
    name = codecs.lookup(stream.encoding).name
    return name if name.startswith("utf") or (stream.isatty() and name != "ascii") else "utf-8"


def _exit(message: str, code: int) -> NoReturn:
    click.echo(message, err=True)
    raise SystemExit(code)
