"""Says what a night finds odd: on the site, in the profile, or among days that are already out."""

import os
import shlex
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

from lotgen.files.changes import entry_changes
from lotgen.files.folder import INDEX, KEYS
from lotgen.profile.entries import pin_entry
from lotgen.series.intent import Intent
from lotgen.series.run import Run
from lotgen.series.schedule import Schedule, moved_start, report_backlog, report_early
from lotgen.series.site import Site
from lotgen.series.states import DayState


def report_series(run: Run, intent: Intent, schedule: Schedule, start: date) -> None:
    reporter, site = run.request.reporter, run.site
    if intent.profile_error and not run.fault:
        reporter.warn(f"Warning: nothing is remade, as {intent.profile_error}.")
    if text := moved_start(intent.profile.start, intent.releases, schedule.today):
        reporter.warn(f"Warning: {text}.")
    if site is None:
        return
    if (site.listed and not site.serves_index) or (INDEX in site.names() and not site.index):
        name = KEYS if site.index and not site.served_keys.ever else INDEX
        reporter.warn(f"{site.storage.place(name)} was lost or damaged, and is written again.")
    if site.released and not site.keys.ever and run.is_stateless:
        reporter.warn(
            f"Warning: {site.storage.place(KEYS)} was lost with its spare, and is written "
            "again from the key at hand. If it listed revoked keys, restore it from a backup."
        )
    folder = site.storage.folder
    if folder and not site.released and _is_private(folder):
        reporter.warn(
            f"Warning: under this umask, only you can read {site}. If a web server is to read it, "
            f"run `chmod -R a+rX {shlex.quote(str(folder))}` once."
        )
    if not site.released:
        report_backlog(schedule, str(site), start, reporter)
    report_early(schedule, str(site), site.released, reporter)


def _is_private(folder: Path) -> bool:
    """Tell whether only its owner can read a folder, or could once it is made."""
    if folder.exists():
        return not folder.stat().st_mode & 0o055
    umask = os.umask(0o077)
    os.umask(umask)
    return umask & 0o055 == 0o055


def report_days(run: Run, intent: Intent, found: Sequence[DayState]) -> tuple[str, ...] | None:
    """Report each pick or entry that cannot have its way, and return the picks that came late.

    A late pick is told of once, so the archive records it, and the caller puts it in the index.
    """
    if intent.profile_error:
        return None
    reporter, index = run.request.reporter, run.site.index if run.site else None
    told = {*run.archive.state().late_picks, *((index and index.late_picks) or ())}
    late = []
    for state in found:
        if state.pick and state.is_late:
            late.append(f"{state.date} {state.pick.id}")
            if late[-1] not in told:
                entry = pin_entry(intent.profile, state.date, state.pick.choice.puzzle)
                reporter.fail(
                    f"{state.pick.place} was released with another board before this pick "
                    f"arrived, and keeps it. To give players the picked one, put `{entry}` under "
                    f"`dates:`, and run `{run.replacing(state.date)}`"
                )
        elif text := _unheeded_entry(run, intent, state):
            reporter.warn(f"Warning: {text}")
    run.archive.remember(late_picks=tuple(late))
    return tuple(late)


def _unheeded_entry(run: Run, intent: Intent, state: DayState) -> str | None:
    day, order, pick = state.date, state.order, state.pick
    if day <= intent.request.today or state.is_printed:
        return None
    if state.stage == "released" and state.stored and order and not order.made_with:
        return (
            f"the entry for {day} asks for another board, but that day is released. To replace "
            f"it, run `{run.replacing(day)}` with the same options."
        )
    is_trial = intent.adopted.name != intent.profile.name
    if pick and is_trial and entry_changes(intent.profile, day, pick.choice, pick.entry):
        return (
            f"{day} keeps its picked board, as {intent.profile.name} is only a trial. To adopt "
            f"its entry for that day, put it in {intent.adopted.name}."
        )
    return None


def report_faults(site: Site, intent: Intent, tried: Collection[date]) -> None:
    """Report the site's files that are still bad. Those in `tried` have had their error."""
    for day, fault in sorted(site.faults.items()):
        if day not in intent.releases:
            intent.request.reporter.fail(
                f"{site.day_place(day)} is not one of this site's days: {fault}. Move it away"
            )
        elif day not in tried:
            intent.request.reporter.fail(f"{site.damage(day, fault)}. Restore the file")
