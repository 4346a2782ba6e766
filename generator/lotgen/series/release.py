"""Releases an archive's days to its site."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from lotgen.base.workers import WorkerError, in_order
from lotgen.errors import InvalidFileError
from lotgen.files.index import Listing, index_of
from lotgen.files.keys import Trusted
from lotgen.series.folder import day_name, try_read
from lotgen.series.run import Run
from lotgen.series.schedule import Schedule
from lotgen.series.site import (
    Copy,
    conclude,
    foreign_text,
    install_player,
    report_oddities,
    update,
    verified,
)
from lotgen.series.standing import Standing, inspect
from lotgen.series.storage.interface import persisting

Verified = Copy | InvalidFileError


class Outlet:
    """A run's way to its site. It may release more than once."""

    def __init__(self, run: Run, schedule: Schedule, standing: Standing) -> None:
        self._run, self._schedule, self._storage = run, schedule, standing.site.storage
        self._start = standing.start
        # Good for one release.
        self._standing: Standing | None = standing
        self.written: list[date] = []

    def due(self, held_back: Collection[date] = ()) -> set[date]:
        stored, last = self._run.request.archive.dates(), self._schedule.last_due
        return {day for day in stored if self._start <= day <= last and day not in held_back}

    def release(self, held_back: Collection[date] = (), days_only: bool = False) -> None:
        """Bring the due days, and those already released, up to date.

        With `days_only`, the player and the index's heading stay as they are.
        """
        persisting(partial(self._release, self.due(held_back), days_only))

    def _release(self, due: set[date], days_only: bool) -> None:
        run, request = self._run, self._run.request
        standing = self._standing or inspect(self._storage, request, self._schedule, run.keys)
        self._standing, site = None, standing.site
        report_oddities(site, self._schedule, self._start, standing.released, request.reporter)
        # An early file without an entry is left over from a withdrawal, and is not listed again.
        kept = {day for day in standing.released if day <= self._schedule.last_due}
        pending = sorted(kept.union(site.listed, due) - standing.settled)
        listed = {day: site.listed[day] for day in standing.settled}
        listed |= self._copy(standing, pending)
        for day in sorted(standing.faults.keys() - set(pending)):
            request.reporter.fail(foreign_text(site, day, standing.faults[day]))
        days = tuple(listed[day] for day in sorted(listed))
        if days_only and site.index:
            index = site.index.model_copy(update={"days": days})
        else:
            install_player(site, request.profile, request.reporter)
            index = index_of(request.profile, days)
        conclude(site, index, run.keys.without(site.keys.revoked), run.signers, listed)

    def _copy(self, standing: Standing, dates: Sequence[date]) -> dict[date, Listing]:
        request, storage = self._run.request, self._storage
        archive, reporter = request.archive, request.reporter
        terms = self._run.trusted, request.profile.series
        results = self._each(partial(_verified_at, *terms), [*map(archive.day_path, dates)])
        listed = {}
        for result, day in zip(reporter.track(results, len(dates)), dates, strict=True):
            name = day_name(day)
            if isinstance(result, InvalidFileError):
                reporter.fail(archive.damage(day, result))
                # Players keep the good copy that they have.
                result = verified(next(storage.read([name])), name, *terms)
            if isinstance(result, InvalidFileError):
                continue
            listed[day] = result.listing
            if update(storage, name, result.data):
                self.written.append(day)
            if fault := standing.faults.get(day):
                reporter.warn(f"{storage.place(name)} is written again, as {fault}.")
        return listed

    def _each(self, check: Callable[[Path], Verified], paths: list[Path]) -> Iterator[Verified]:
        """If a worker dies, this process does the rest."""
        request, done = self._run.request, 0
        try:
            for result in in_order(check, paths, request.jobs):
                done += 1
                yield result
        except WorkerError as error:
            request.reporter.fail(str(error))
            yield from map(check, paths[done:])


def _verified_at(trusted: Trusted, series: str, path: Path) -> Verified:
    return verified(try_read(path), path.name, trusted, series)
