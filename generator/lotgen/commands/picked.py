"""Picks the days that a command draws for paper, and tells the editor what has been picked."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from lotgen.base.dates import ranges_text
from lotgen.commands.inputs import check_known
from lotgen.commands.options import Setting
from lotgen.files.day import Day
from lotgen.series import picking
from lotgen.series.intent import intent_of

T = TypeVar("T")


def drawn(
    setting: Setting, dates: Sequence[date], draw: Callable[[list[Day]], T], jobs: int = 1
) -> T:
    """Draw days for paper. They are picked as printed before the drawing is handed over."""
    request, drawings = setting.request(jobs), []
    # A coming day can still be chosen. Of any other, only a record says what players had.
    check_known(setting, intent_of(request), [day for day in dates if day <= request.today])
    printed = picking.print_days(request, dates, lambda days: drawings.append(draw(days)))
    # Standard output may be the picture itself.
    if printed:
        say = setting.console.note
        which = ranges_text(each.date for each in printed)
        say(f"Picked {which} as printed: only --force will change a board.")
        _advise(setting, say)
    return drawings[-1]


def report(setting: Setting, dates: Sequence[date], say: Callable[[str], None]) -> None:
    if dates:
        say(f"Approved {ranges_text(dates)}: retuning the profile will not change the board.")
        _advise(setting, say)


def _advise(setting: Setting, say: Callable[[str], None]) -> None:
    if setting.request().lacks_salt():
        say("The series has no salt yet, so anyone with the profile can compute its boards.")
    if advice := picking.sending_advice(intent_of(setting.request())):
        say(advice)
