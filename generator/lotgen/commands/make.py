"""`lotgen` with no subcommand makes days into the archive, or shows them."""

from collections.abc import Sequence
from datetime import date

from lotgen.base.dates import ranges_text
from lotgen.base.text import counted
from lotgen.commands.options import Setting
from lotgen.commands.output import day_text
from lotgen.profile.entries import entry_place, reroll_entry
from lotgen.series import days
from lotgen.series.intent import Intent, intent_of
from lotgen.series.looking import by_the_profile
from lotgen.series.making import build_all, reported
from lotgen.series.orders import Order, given_order
from lotgen.series.request import Request
from lotgen.series.site import Site
from lotgen.series.states import DayState, recipe_for, states
from lotgen.series.storage.interface import Storage, retrying


def dry_run(
    setting: Setting,
    request: Request,
    dates: Sequence[date],
    reroll: int | None,
    site: Storage | None,
) -> None:
    console, profile = setting.console, request.profile
    setting.preview_salt()
    pinned = [day for day in dates if profile.plan(day).puzzle]
    if pinned and reroll is not None:
        console.warn(
            f"Warning: {ranges_text(pinned)} has a pinned puzzle, which no reroll changes."
        )
    intent = intent_of(request, retrying(lambda: Site(site)) if site else None)
    found = {state.date: state for state in states(intent, dates)}
    for fault in (*intent.picks.faults, *(state.pick_fault for state in found.values())):
        if fault:
            console.fail(fault)
    orders = [_shown(intent, state, reroll) for state in found.values()]
    for built in reported(build_all(intent, orders), console):
        day = built.day()
        state = found[day.date]
        console.say(day_text(day))
        if reroll is not None and day.date not in pinned:
            console.say(
                f"To keep it, put `{reroll_entry(profile, day.date, reroll)}` "
                f"{entry_place(profile, day.date)}, "
                f"or run `{setting.call(f'swap {day.date} --reroll {reroll}')}`."
            )
        elif state.pick and state.pick.id == day.id:
            console.say(f"That date is {state.pick.state} with this board.")
        elif state.stage == "released" and not (state.stored and state.stored.id == day.id):
            console.say("That date is released, and keeps the board that it went out with.")
        console.say()
    console.say("A dry run: nothing was written.")


def _shown(intent: Intent, state: DayState, reroll: int | None) -> Order:
    """Order a date's pick, unless it has none or the options ask for another board."""
    pick = state.pick
    is_lapsed = state.is_late or (state.unmet and not state.is_printed)
    if pick is None or is_lapsed or reroll is not None or intent.profile.options:
        return by_the_profile(intent, state, reroll)
    return given_order(recipe_for(intent, state), pick.choice, pick.author)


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


def replace(
    setting: Setting, request: Request, dates: Sequence[date], force: bool, site: Storage | None
) -> None:
    outcome, console = days.replace_days(request, dates, force, site), setting.console
    same = "matches the profile. For another board, give its date a reroll."
    if site is None:
        _show(setting, dates, outcome, "replaced", f"already exists and {same}")
    elif not (outcome.remade or console.failures):
        console.say(f"{ranges_text(dates)} {same}")
    where = f", on {site.place()}" if site else "; the old file is in history/"
    for day, causes in outcome.remade.items():
        console.say(f"Replaced {day} for its {', '.join(causes)}{where}.")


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
