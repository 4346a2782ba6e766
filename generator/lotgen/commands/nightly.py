"""`lotgen nightly`."""

import sys
from contextlib import suppress
from dataclasses import replace

import click

from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError, LotgenError
from lotgen.series.nightly import nightly
from lotgen.series.rescue import rescue, stand_in
from lotgen.series.schedule import Schedule
from lotgen.series.stateless import stateless_night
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
    "--refresh", is_flag=True, help="Remake unreleased days whose profile entry or salt changed."
)
@click.option("--strict", is_flag=True, help="Do all the same, but exit 1 after any warning.")
@options.today
@options.jobs
@options.new_salt
@options.shared
def command(
    setting: options.Setting,
    ahead: int,
    site: Storage | None,
    lead: int,
    stateless: bool,
    refresh: bool,
    strict: bool,
    today: str,
    jobs: int,
    new_salt: bool,
) -> None:
    """The cron job: release the days that are due, and make every missing one."""
    setting, console = replace(setting, unattended=True), setting.console
    options.check_stateless(stateless, site)
    if options.is_given("lead") and lead > ahead and not stateless:
        console.warn(
            f"Warning: --lead {lead} is past --ahead {ahead}; only days that exist are released"
        )

    def schedule(under: options.Setting) -> Schedule:
        return Schedule(under.day(today), ahead, lead, stated=options.is_given("today"))

    try:
        profile = setting.profile
    except InputError as error:
        if site and not stateless and (profile_of_site := stand_in(site)):
            spare = replace(setting, stand_in=profile_of_site)
            with suppress(LotgenError):
                rescue(spare.request(jobs), schedule(spare), site, error, days_only=True)
        raise
    request = setting.request(jobs, new_salt)
    if site and stateless:
        night, done = stateless_night(request, schedule(setting), site), []
    else:
        night = nightly(request, schedule(setting), site, refresh)
        done = [f"{counted(len(night.made), 'day')} made in {request.archive.path}"]
    if site:
        done.append(f"{counted(len(night.released), 'day')} released to {site.place()}")
    # Cron mails whatever a job prints.
    if sys.stdout.isatty():
        console.say(f"{profile.series}: {'; '.join(done)}")
    if strict and console.warnings:
        console.fail(f"{counted(console.warnings, 'warning')} above, and --strict is given")
