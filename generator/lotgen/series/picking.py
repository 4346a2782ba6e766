"""Records an editor's picks, under the lock of the picks file.

That file is the only record, so picking needs neither the series' key nor its archive. Where they
are at hand, the picked days are stored as well.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from lotgen.base import disk
from lotgen.base.dates import ranges_text
from lotgen.errors import DayError, InputError
from lotgen.files import picks
from lotgen.files.day import Day
from lotgen.series import days, migration
from lotgen.series.choosing import Change, kept
from lotgen.series.intent import Intent, intent_of
from lotgen.series.looking import look
from lotgen.series.making import reported, store
from lotgen.series.request import Request
from lotgen.series.run import Run, running
from lotgen.series.states import states

# An action is given the intent as it is in the command's own turn, so it never acts on a stale one.
Action = Callable[[Intent], list[Change]]


def pick(request: Request, action: Action) -> list[Change]:
    """Record an action's picks, and store their days if this machine can."""

    def work(run: Run) -> list[Change]:
        changes = record(days.begin(run), action)
        built = [change.built for change in changes if change.built]
        written = store(run, reported(built, request.reporter))
        if len(written) < len(built):
            dates = ranges_text(each.date for each in changes)
            raise DayError(f"{dates} is picked, but not stored")
        return changes

    signs_here = request.signs_here()
    if request.profile.salt == "optional":
        request.make_first_salt()
    if signs_here:
        return running(request, work, request.archive)
    return record(intent_of(request), action)


def record(intent: Intent, action: Action) -> list[Change]:
    """Write what an action changes into the picks file, which is read again under its lock."""
    path, archive = intent.picks.path, intent.request.archive
    intent.request.check_archive()
    if intent.profile_error and not archive.readable_state().picks:
        raise intent.profile_error
    if intent.picks.faults:
        raise InputError(intent.picks.faults[0])
    if path.parent == archive.path:
        disk.make_folder(archive.path, disk.PRIVATE_FOLDER)
    with picks.locked(path):
        read = migration.with_approvals(picks.read_picks(path), archive, intent.adopted)
        if read.faults:
            raise InputError(read.faults[0])
        changes = action(replace(intent, picks=read))
        if changes or read.lines:
            read.changed({each.date: each.pick for each in changes}).write()
        migration.forget_approvals(archive, intent.adopted)
    return changes


def print_days(
    request: Request, dates: Sequence[date], draw: Callable[[list[Day]], object]
) -> list[Change]:
    """Draw days as they would be, and pick those that no site has yet.

    `draw` must hand nothing over, since the picks are recorded only if it succeeds.
    """

    def action(intent: Intent) -> list[Change]:
        sights = look(intent, list(states(intent, dates)))
        draw([sight.day for sight in sights])
        unsent = [sight for sight in sights if sight.day.date not in intent.releases]
        return [kept(intent, sight, "printed") for sight in unsent]

    intent = intent_of(request)
    if all(day in intent.releases for day in dates):
        return action(intent)  # There is nothing to record, so no lock is taken.
    return pick(request, action)


def sending_advice(intent: Intent) -> str | None:
    """Say which file to send on, unless this machine's archive feeds a site."""
    if intent.archive.readable_state().released_on:
        return None
    return f"Commit or send {intent.picks.path} to whoever runs nightly: it holds the picks."


def move_approvals(intent: Intent) -> None:
    """Write into the picks file what an earlier release approved, if that file can be written."""
    request = intent.request
    if intent.profile_error or not migration.approvals(request.archive, intent.adopted):
        return
    # The approvals hold where they are until this succeeds, so a night needs only to read.
    with suppress(InputError):
        record(intent, lambda _: [])
        request.reporter.aside(f"Moved the approvals into {intent.picks.path}.")
