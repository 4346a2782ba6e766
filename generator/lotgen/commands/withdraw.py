"""`lotgen withdraw`."""

from dataclasses import replace

import click

from lotgen.base.dates import ranges_text, resolve_date
from lotgen.base.text import counted
from lotgen.commands import options
from lotgen.errors import InputError
from lotgen.generate.salt import VARIABLE
from lotgen.series.storage.interface import Storage
from lotgen.series.withdrawal import withdraw, withdraw_alone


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
    request, alone = setting.request(), stateless or not setting.archive_if_any()
    taken = withdraw_alone(request, site, last) if alone else withdraw(request, site, last, now)
    if not taken:
        setting.console.say(f"{site.place()} holds no day after {last}.")
        return
    setting.console.say(
        f"Took {counted(len(taken), 'day')} off {site.place()}: {ranges_text(taken)}.\n"
        f"Others may have copied them. For new boards, change {VARIABLE} and run nightly once "
        f"with --new-salt{'' if alone else ' --refresh'}."
    )
