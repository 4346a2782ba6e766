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
    report(setting, printed, setting.console.note, "it is printed, so only --force will")
    return drawings[-1]


def report(
    setting: Setting,
    dates: Sequence[date],
    say: Callable[[str], None],
    promise: str = "retuning the profile will not",
) -> None:
    if not dates:
        return
    say(f"Approved {ranges_text(dates)}: {promise} change the board.")
    if setting.request().lacks_salt():
        say("The series has no salt yet, so anyone with the profile can compute its boards.")
    if advice := picking.sending_advice(intent_of(setting.request())):
        say(advice)
