"""`lotgen swap` gives a date another board, and approves it."""

import click

from lotgen.commands import options, picked
from lotgen.commands.output import day_text
from lotgen.profile.values import LARGEST
from lotgen.series import picking


@click.command("swap")
@click.argument("when", metavar="DATE")
@click.option("--reroll", type=click.IntRange(0, LARGEST), metavar="N", help="Take this reroll.")
@click.option("--back", is_flag=True, help="Take the board that the date had before.")
@click.option("--force", is_flag=True, help="Even a day that is printed or released.")
@options.shared
def command(
    setting: options.Setting, when: str, reroll: int | None, back: bool, force: bool
) -> None:
    """Approve a date's next board. `lotgen rerolls` shows the boards to pick from."""
    if back and reroll is not None:
        raise click.UsageError("give either --reroll or --back")
    request, date, say = setting.request(), setting.day(when), setting.console.say
    if back:
        day, which = picking.go_back(request, date, force), "its board from before"
    else:
        day = picking.swap(request, date, reroll, force)
        which = f"reroll {day.made_with.reroll}"
    say(day_text(day))
    say(f"{date} now has {which}.")
    picked.report(setting, [date], say)
