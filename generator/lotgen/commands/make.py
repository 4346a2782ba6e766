"""`lotgen` with no subcommand makes days into the archive, or shows them."""

from collections.abc import Sequence
from datetime import date

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted
from lotgen.commands.options import Setting
from lotgen.commands.output import day_text
from lotgen.files.day import Day
from lotgen.profile.entries import entry_place, reroll_entry
from lotgen.series import days, review
from lotgen.series.making import reported
from lotgen.series.run import Request
from lotgen.series.storage.interface import Storage


def dry_run(
    setting: Setting,
    request: Request,
    dates: Sequence[date],
    reroll: int | None,
    site: Storage | None,
) -> None:
    console = setting.console
    setting.preview_salt()
    if reroll is not None and (
        pinned := [day for day in dates if request.profile.plan(day).puzzle]
    ):
        console.warn(
            f"Warning: {ranges_text(pinned)} has a pinned puzzle, which no reroll changes."
        )
    approved = request.archive.readable_state().approved
    for built in reported(review.previews(request, dates, reroll, site), console):
        day = Day.read(built.content)
        console.say(day_text(day))
        if reroll is not None and not day.made_with.pinned:
            console.say(
                f"To keep it, put `{reroll_entry(request.profile, day.date, reroll)}` "
                f"{entry_place(request.profile, day.date)}, "
                f"or run `{setting.call(f'swap {day.date} --reroll {reroll}')}`."
            )
        elif day.date in approved and approved[day.date].id != day.id:
            console.say("That date is approved with another board, which it keeps.")
        console.say()
    console.say("A dry run: nothing was written.")


def make(setting: Setting, request: Request, dates: Sequence[date]) -> None:
    outcome = days.make_days(request, dates)
    _show(setting, dates, outcome, "remade", "already exists, and is left as it is.")
    for day, causes in outcome.remade.items() if len(dates) == 1 else ():
        setting.console.say(f"Remade {day} for its {', '.join(causes)}.")
    if changed := outcome.released_and_changed:
        keys = ", ".join(dict.fromkeys(key for own in changed.values() for key in own))
        setting.console.say(
            f"The profile has changed since {ranges_text(changed)} was made ({keys}). "
            "A day that players may have is final, unless you remake it with --replace."
        )


def replace(setting: Setting, request: Request, dates: Sequence[date], force: bool) -> None:
    outcome = days.replace_days(request, dates, force)
    same = "already exists and matches the profile. For another board, give it a reroll."
    _show(setting, dates, outcome, "replaced", same)
    for day, causes in outcome.remade.items():
        setting.console.say(
            f"Replaced {day} for its {', '.join(causes)}; the old file is in history/."
        )


def replace_on_site(
    setting: Setting, request: Request, dates: Sequence[date], site: Storage, force: bool
) -> None:
    outcome = days.replace_on_site(request, site, dates, force)
    for day, causes in outcome.remade.items():
        setting.console.say(f"Replaced {day} for its {', '.join(causes)}, on {site.place()}.")
    if not outcome.remade and not setting.console.failures:
        setting.console.say(
            f"{ranges_text(dates)} matches the profile. For another board, give it a reroll."
        )


def _show(
    setting: Setting, dates: Sequence[date], outcome: days.Outcome, verb: str, unchanged: str
) -> None:
    """Show a single day in full, and sum up several."""
    archive, console = setting.archive, setting.console
    existing = len(outcome.kept) + len(outcome.released_and_changed)
    if len(dates) > 1:
        counts = {
            verb: len(outcome.remade),
            "already existed": existing,
            "failed": console.failures,
        }
        rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        console.say(f"{counted(len(outcome.made), 'day')} made{rest}, in {archive}")
    elif existing or outcome.made or outcome.remade:
        day, place = archive.read(dates[0], archive.trusted()), archive.day_place(dates[0])
        revision = f" as revision {day.revision}" if day.revision > 1 else ""
        console.say(day_text(day))
        console.say(f"{place} {unchanged}" if existing else f"Wrote {place}{revision}")
