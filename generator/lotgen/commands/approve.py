"""`lotgen approve` keeps days' boards as they are, whatever is retuned later."""

import click

from lotgen.base.dates import ranges_text
from lotgen.commands import options
from lotgen.commands.inputs import report_approved
from lotgen.series import review


@click.command("approve")
@options.first_date
@options.days(1)
@click.option("--undo", is_flag=True, help="Turn approved days back into drafts.")
@options.jobs
@options.shared
def command(setting: options.Setting, first: str, days: int, undo: bool, jobs: int) -> None:
    """Approve days, making any that are missing.

    An approved day keeps its board when the profile is retuned. Only a later entry for that very
    date, swap or --replace gives it another.
    """
    request, dates, console = setting.request(jobs), setting.dates(first, days), setting.console
    if undo:
        undone = review.undo_approval(request, dates)
        if undone:
            console.say(f"Turned {ranges_text(undone)} back into a draft, which follows its entry.")
        else:
            console.say(f"{ranges_text(dates)} has no approval to undo.")
        return
    report_approved(setting, review.approve(request, dates), console.say)
    states = review.states(request, dates)
    if released := [each.date for each in states if each.stage == "released"]:
        console.say(f"{ranges_text(released)} needs no approval: players may already have it.")
