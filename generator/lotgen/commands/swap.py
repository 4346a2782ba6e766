"""`lotgen swap` gives a date another board, and approves it."""

import click

from lotgen.commands import options
from lotgen.commands.inputs import report_approved
from lotgen.commands.output import day_text
from lotgen.profile.values import LARGEST
from lotgen.series import review


@click.command("swap")
@click.argument("when", metavar="DATE")
@click.option("--reroll", type=click.IntRange(0, LARGEST), metavar="N", help="Take this reroll.")
@click.option("--back", is_flag=True, help="Take the board that the date had before.")
@options.shared
def command(setting: options.Setting, when: str, reroll: int | None, back: bool) -> None:
    """Store a date's next board, and approve it. `lotgen rerolls` shows the boards to pick from."""
    if back and reroll is not None:
        raise click.UsageError("give either --reroll or --back")
    request, date = setting.request(), setting.day(when)
    day = review.go_back(request, date) if back else review.swap(request, date, reroll)
    setting.console.say(day_text(day))
    which = "its board from before" if back else f"reroll {day.made_with.reroll}"
    setting.console.say(f"Wrote {setting.archive.day_place(date)} with {which}.")
    report_approved(setting, [date], setting.console.say)
