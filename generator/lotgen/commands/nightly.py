"""`lotgen nightly` is the cron job."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError
from lotgen.series.nightly import Tally, nightly, stand_in
from lotgen.series.schedule import Schedule
from lotgen.series.storage.interface import Storage

_DAYS = click.IntRange(0, options.MAX_DAYS)


@click.command("nightly")
@click.option(
    "--ahead",
    type=_DAYS,
    default=14,
    show_default=True,
    metavar="N",
    help="Make days through today + N. With --stateless, only try them.",
)
@options.site("Release days, and the player, into this folder or s3://BUCKET/PREFIX.")
@click.option(
    "--lead",
    type=_DAYS,
    default=options.DEFAULT_LEAD,
    show_default=True,
    metavar="N",
    help="Release days through today + N.",
)
@options.stateless
@click.option(
    "--pack",
    "packs",
    multiple=True,
    type=options.local_path,
    metavar="FILE.json",
    help="Also put this pack on the site, for practice. May be repeated.",
)
@click.option("--refresh", is_flag=True, help="Also remake drafts of an earlier release's search.")
@click.option("--strict", is_flag=True, help="Do the same work, but exit 1 after any warning.")
@options.today
@click.option("--force", is_flag=True, help="With --today: even a coming date on a live site.")
@options.jobs
@options.new_salt
@options.shared
def command(
    setting: options.Setting,
    ahead: int,
    site: Storage | None,
    lead: int,
    stateless: bool,
    packs: tuple[Path, ...],
    refresh: bool,
    strict: bool,
    today: str,
    force: bool,
    jobs: int,
    new_salt: bool,
) -> None:
    """The cron job: release the days that are due, and make those that are missing or outdated."""
    setting, console = replace(setting, unattended=True), setting.console
    options.check_stateless(stateless, site)
    if packs and site is None:
        raise click.UsageError("--pack needs --site")
    if options.is_given("lead") and lead > ahead and not stateless:
        console.warn(
            f"Warning: --lead {lead} is past --ahead {ahead}; only days that exist are released"
        )
    profile_error = None
    try:
        _ = setting.profile
    except InputError as error:
        # The stored days still go out if the profile cannot be read.
        heading = stand_in(site) if site and not stateless else None
        if heading is None:
            raise
        setting, profile_error = replace(setting, stand_in=heading), error
    request = replace(setting.request(jobs, new_salt, today), profile_error=profile_error)
    through = max(ahead, lead) if stateless else ahead
    clock = None if force else setting.day("today")
    schedule = Schedule(request.today, through, lead, options.is_given("today"), clock)
    tally = nightly(request, schedule, None if stateless else request.archive, site, refresh, packs)
    # Cron mails whatever a job prints.
    if sys.stdout.isatty():
        console.say(_summary(setting, tally, site, stateless))
    if strict and console.warnings:
        console.fail(f"{counted(console.warnings, 'warning')} above, and --strict is given")


def _summary(setting: options.Setting, tally: Tally, site: Storage | None, stateless: bool) -> str:
    """Say what the night did. After the first one, also say what comes next."""
    done = []
    if not stateless:
        done.append(f"{counted(len(tally.made), 'day')} made in {setting.archive}")
    if site:
        done.append(f"{counted(len(tally.released), 'day')} released to {site.place()}")
    lines = [f"{setting.profile.series}: {'; '.join(done)}"]
    if not tally.is_first:
        return lines[0]
    if not stateless:
        lines.append(f"{setting.archive} is the archive. Keep it private: it has coming answers.")
    lines.append("Next:")
    if site:
        lines.append(f"- Serve {site.place()} over HTTPS. Players open its index.html.")
    else:
        lines.append("- Add --site FOLDER to publish the days that are due, with the game.")
    lines.append("- Run this command every night, from cron or any other scheduler.")
    lines.append(f"- Play the days, and look over the coming ones, with `{setting.call('play')}`.")
    return "\n".join(lines)
