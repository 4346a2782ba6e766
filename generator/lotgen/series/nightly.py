"""The cron job: release the days in hand, then make what is missing."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from lotgen.base.dates import between, ranges_text
from lotgen.errors import InvalidFileError, LotgenError
from lotgen.series.batch import by_cause, survey, write_days
from lotgen.series.release import Outlet
from lotgen.series.rescue import rescue
from lotgen.series.run import Request, Run, writing
from lotgen.series.schedule import Schedule
from lotgen.series.standing import Standing, inspect
from lotgen.series.storage.interface import OutageError, Storage, persisting


@dataclass(frozen=True)
class Night:
    made: list[date]
    released: list[date]


def nightly(request: Request, schedule: Schedule, storage: Storage | None, refresh: bool) -> Night:
    if storage is None:
        with writing(request, lambda _: None) as (run, _):
            return _without_site(run, schedule, refresh)
    look = partial(inspect, storage, request, schedule)
    try:
        with writing(
            request,
            lambda keys: persisting(partial(look, keys)),
            lambda found: found.site.keys.revoked,
        ) as (run, standing):
            return _with_site(run, schedule, standing, refresh)
    except OutageError:
        raise
    except Exception as error:
        rescue(request, schedule, storage, error)
        raise


def _without_site(run: Run, schedule: Schedule, refresh: bool) -> Night:
    archive = run.request.archive
    start = run.request.profile.start or archive.state().start or schedule.today
    # Something else serves the days, so any that is due may be with players.
    released = {day for day in archive.dates() if day <= schedule.last_due}
    wanted = _wanted(run, schedule, start, released, refresh, checked=())
    _remember(run, schedule, start, None)
    return Night(write_days(run, wanted), [])


def _with_site(run: Run, schedule: Schedule, standing: Standing, refresh: bool) -> Night:
    """Making can fail or hang, so no day waits for a later one to be made."""
    outlet, failures = Outlet(run, schedule, standing), list[LotgenError]()

    def release(held_back: Collection[date] = ()) -> None:
        """A site that is down is no reason to fall behind with making."""
        try:
            if not failures:
                outlet.release(held_back)
        except LotgenError as error:
            failures.append(error)

    wanted = _wanted(run, schedule, standing.start, standing.released, refresh, standing.released)
    urgent = {day: wanted.pop(day) for day in list(wanted) if day <= schedule.last_due}
    if not urgent or outlet.due(urgent) - standing.released:
        release(held_back=urgent)
    _remember(run, schedule, standing.start, standing)
    made = write_days(run, urgent)
    if urgent:
        release()
    made += write_days(run, wanted)
    if failures:
        raise failures[0]
    return Night(made, outlet.written)


def _remember(run: Run, schedule: Schedule, start: date, standing: Standing | None) -> None:
    state = run.request.archive.state()
    state = replace(state, start=start, through=max(schedule.through, state.through or date.min))
    if standing and max(standing.released, default=date.min) <= schedule.last_due:
        state = replace(state, released_on=schedule.today)
    run.request.archive.remember(state)


def _wanted(
    run: Run,
    schedule: Schedule,
    start: date,
    released: Collection[date],
    refresh: bool,
    checked: Collection[date],
) -> dict[date, int]:
    """The days to make, each with its stored revision or 0. It names damaged and stale days."""
    request, stored = run.request, run.request.archive.dates()
    one_offs = set(request.profile.one_offs())
    # Days far ahead are compared once they come near, which keeps a quiet night short.
    compared = [
        day
        for day in stored
        if day >= start
        and (day > schedule.today or day not in released)
        and (refresh or day <= schedule.through or day in one_offs)
    ]
    changed = survey(request, run.trusted, compared, replacing=refresh).changed
    _name_damage(run, sorted(set(stored).difference(compared, checked)))
    stale = {day: each for day, each in changed.items() if day not in released}
    for day in sorted(changed.keys() - stale.keys()):
        if "puzzle" in changed[day][0]:
            request.reporter.warn(too_late_text(day))
    missing = dict.fromkeys(set(between(start, schedule.through)).difference(stored), 0)
    if refresh:
        return missing | {day: revision for day, (_, revision) in stale.items()}
    _name_stale(run, {day: keys for day, (keys, _) in stale.items()})
    return missing


def too_late_text(day: date, more: str = "") -> str:
    return (
        f"Warning: the profile's pinned puzzle for {day} has changed, but that day is released. "
        f"To replace it, run `lotgen --date {day} --replace{more}` with the same options."
    )


def _name_stale(run: Run, stale: dict[date, list[str]]) -> None:
    for keys, days in by_cause(stale).items():
        cause = keys.replace("puzzle", "pinned puzzle")
        run.request.reporter.warn(
            f"Warning: the profile has changed since {ranges_text(days)} was made ({cause}), and "
            "the stored day goes out as it is. To apply the change before then, add --refresh."
        )


def _name_damage(run: Run, dates: list[date]) -> None:
    archive = run.request.archive
    for day in dates:
        try:
            archive.glance(day, run.trusted, run.request.profile.series)
        except InvalidFileError as error:
            run.request.reporter.fail(archive.damage(day, error))
