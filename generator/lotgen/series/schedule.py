"""Says which days are due, and reports a clock or a site that gives players the others."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from lotgen.base.dates import later, ranges_text
from lotgen.base.reporter import Reporter
from lotgen.errors import InputError

# A longer silence is more likely a wrong clock than an outage.
MAX_SILENCE = 90


@dataclass(frozen=True)
class Schedule:
    today: date
    ahead: int
    lead: int
    # This says that a person named the date, instead of the clock.
    stated: bool = False
    # This is the clock's own date. With None, a stated date may be any.
    clock: date | None = None

    @property
    def through(self) -> date:
        """Return the last day to make."""
        return later(self.today, self.ahead)

    @property
    def last_due(self) -> date:
        return later(self.today, self.lead)

    def doubts(self, newest: date) -> bool:
        """Tell whether the clock is too far past this date to be believed."""
        return not self.stated and (self.today - newest).days > MAX_SILENCE


def check_clock(schedule: Schedule, place: str, newest: date | None) -> None:
    if newest and schedule.doubts(newest):
        raise InputError(
            f"the clock says {schedule.today}, over {MAX_SILENCE} days past {newest}, the newest "
            f"day of {place}, so nothing was done. If the clock is wrong, future days "
            f"would go out. If it is right, run once with --today {schedule.today}"
        )


def check_not_rehearsed(schedule: Schedule, place: str, released: Collection[date]) -> None:
    """Refuse a stated date that is still to come, if players use the site by the real clock."""
    clock = schedule.clock
    if clock is None or schedule.today <= clock or not released:
        return
    if min(released) <= clock and (clock - max(released)).days <= MAX_SILENCE:
        raise InputError(
            f"{place} is live, and today is {clock}, so --today {schedule.today} would give "
            "players days that are still to come. To rehearse, give another --site and --out. If "
            "it is meant, add --force"
        )


def moved_start(start: date | None, released: Collection[date], today: date) -> str | None:
    """Say what is wrong if the profile's start would stop a series that is running."""
    if start is None or not released or start <= min(released):
        return None
    if start <= min(today, later(max(released), 1)):
        return None
    return (
        f"the profile's start is {start}, but the series has run since {min(released)}, so its "
        f"days go on coming out. Set start back to {min(released)}"
    )


def report_backlog(schedule: Schedule, place: str, start: date, reporter: Reporter) -> None:
    """Warn of a long first release, as an empty site has no day to check the clock against."""
    if schedule.doubts(start):
        reporter.warn(
            f"Warning: {place} is empty, so every day from {start} to {schedule.today} "
            "goes out now. If that is not meant, check the clock and --site."
        )


def early_text(place: str, dates: Collection[date], last_due: date) -> str | None:
    early = sorted(day for day in dates if day > last_due)
    if not early:
        return None
    return (
        f"{place} holds days that are not yet due ({ranges_text(early)}). If the clock is "
        f"right, take them back: run `lotgen withdraw --after {last_due}` with this --site, "
        "--profile and --out"
    )


def report_early(
    schedule: Schedule, place: str, dates: Collection[date], reporter: Reporter
) -> None:
    """Report days that are out early. A few may come from a larger --lead, so they only warn."""
    if text := early_text(place, dates, schedule.last_due):
        if max(dates) > schedule.through:
            reporter.fail(text)
        else:
            reporter.warn(f"Warning: {text}")
