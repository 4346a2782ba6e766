"""`lotgen withdraw` takes back days that went out too early."""

from dataclasses import replace

import click

from lotgen.base.dates import ranges_text, resolve_date
from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError
from lotgen.series.storage.interface import Storage
from lotgen.series.withdrawal import withdraw


@click.command("withdraw")
@click.option("--after", required=True, metavar="D", help="The last day to keep, such as tomorrow.")
@options.site("A folder or s3://BUCKET/PREFIX.", required=True)
@options.stateless
@options.today
@options.shared
def command(
    setting: options.Setting, after: str, site: Storage, stateless: bool, today: str
) -> None:
    """Take days that were released too early off the site. The archive keeps them."""
    setting = replace(setting, unattended=True)
    now = setting.day(today)
    last = resolve_date(after, now)
    if last < now:
        raise InputError(
            f"today is {now}, and players keep the days through today: --after cannot be {last}. "
            "If the clock is wrong, give --today"
        )
    archive = None if stateless else setting.archive_if_any(site)
    taken = withdraw(setting.request(today=today), archive, site, last)
    if not taken:
        setting.console.say(f"{site.place()} holds no day after {last}.")
        return
    setting.console.say(
        f"Took {counted(len(taken), 'day')} off {site.place()}: {ranges_text(taken)}.\n"
        "Others may have copied them. For new boards, delete the salt's file or change "
        "LOTGEN_SALT, and run nightly once with --new-salt."
    )
