"""`lotgen swap` gives a date another board, and approves it."""

import click

from lotgen.commands import options, picked
from lotgen.commands.output import day_text
from lotgen.profile.values import LARGEST
from lotgen.series import choosing
from lotgen.series.picking import pick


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
        (change,) = pick(request, lambda intent: choosing.go_back(intent, date, force))
    else:
        (change,) = pick(request, lambda intent: choosing.swap(intent, date, reroll, force))
    assert change.built, "a swap builds its day"
    day = change.built.day()
    which = "its board from before" if back else f"reroll {day.made_with.reroll}"
    say(day_text(day))
    say(f"{date} now has {which}.")
    picked.report(setting, [date], say)
