"""`lotgen approve` keeps days' boards as they are, whatever is retuned later."""

import click

from lotgen.base.dates import ranges_text
from lotgen.commands import options, picked
from lotgen.series import choosing, picking
from lotgen.series.intent import intent_of
from lotgen.series.states import states


@click.command("approve")
@options.first_date
@options.days(1)
@click.option("--undo", is_flag=True, help="Turn approved days back into drafts.")
@click.option("--force", is_flag=True, help="With --undo: even printed days.")
@options.jobs
@options.shared
def command(
    setting: options.Setting, first: str, days: int, undo: bool, force: bool, jobs: int
) -> None:
    """Approve days, and record their boards in the picks file.

    An approved day keeps its board when the profile is retuned. It gets another only from swap, or
    from a change to its own entry that the board does not meet.
    """
    if force and not undo:
        raise click.UsageError("--force only goes with --undo")
    request, dates, console = setting.request(jobs), setting.dates(first, days), setting.console
    if undo:
        changes = picking.record(intent_of(request), lambda now: choosing.undo(now, dates, force))
    else:
        changes = picking.pick(request, lambda now: choosing.approve(now, dates))
    changed, intent = [each.date for each in changes], intent_of(request)
    rest = states(intent, sorted(set(dates).difference(changed)))
    released = [state.date for state in rest if state.stage == "released"]
    if not undo:
        picked.report(setting, changed, console.say)
    elif changed:
        console.say(f"Turned {ranges_text(changed)} back into a draft, which follows its entry.")
        if advice := picking.sending_advice(intent):
            console.say(advice)
    elif not released:
        console.say(f"{ranges_text(dates)} has no approval to undo.")
    if released:
        what = "is released, and stays as it is" if undo else "needs no approval"
        console.say(f"{ranges_text(released)} {what}: players may already have it.")
