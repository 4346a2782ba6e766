"""Keeps an archive and its site in step. What players have been given always wins.

The one exception is a day that was replaced on purpose. The archive then holds a higher revision,
and holds the site's own in its history.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from functools import partial

from lotgen.base.workers import WorkerError, in_order
from lotgen.errors import InvalidFileError, LotgenError
from lotgen.files.folder import before_name, day_name, old_name
from lotgen.files.index import Listing
from lotgen.files.keys import Trusted
from lotgen.series.archive import Archive
from lotgen.series.run import Run
from lotgen.series.site import Site
from lotgen.series.store import Checked, Copy, digest_in, verified


class Link:
    """Joins one run's archive and site. Making one finds out how the site stands."""

    def __init__(self, run: Run, site: Site) -> None:
        self._run, self._archive, self.site = run, run.archive, site
        self._trusted, self._series = run.keys.trusted, run.request.profile.series
        # A day is settled if the site's file is the archive's, and the index lists it.
        self._settled = set(self._already_settled())
        site.scan(self._trusted, self._series, self._settled)

    def _already_settled(self) -> Iterator[date]:
        site = self.site
        unchanged = site.is_unchanged(self._trusted)
        for day, entry in site.listed.items():
            data = self._archive.file(day_name(day))
            # The index is signed, and it listed this content only after a full check.
            if digest_in(data, self._trusted) != entry.sha256:
                continue
            if unchanged or site.storage.holds(day_name(day), data):
                yield day

    def take(self, dates: Collection[date]) -> list[date]:
        """Copy those released days that the archive lacks or has otherwise, and return them."""
        archive, site, taken = self._archive, self.site, []
        stored, wanted = set(archive.dates()), sorted(site.good.intersection(dates) - self._settled)
        for day, ours in archive.copies(wanted, self._trusted, self._series):
            if isinstance(ours, Copy):
                if self._may_go_out(ours.listing):
                    continue
                archive.update(before_name(day), ours.data)
            elif day in stored:
                continue  # A damaged file is reported, and never overwritten.
            if data := site.file(day_name(day)):
                archive.storage.write(day_name(day), data)
                taken.append(day)
        return taken

    def _may_go_out(self, ours: Listing) -> bool:
        """Tell whether the archive's day may stand in the place of what the site has released."""
        site, theirs = self.site, self.site.released.get(ours.date)
        if theirs is None or theirs.sha256 == ours.sha256:
            return True
        if ours.date in site.faults:
            # Players cannot get the day, so any replacement will do. An index that bears only a
            # revoked key is no evidence against a day that the archive has released.
            is_ours = ours.date in (self._archive.releases() or ())
            is_hearsay = is_ours and not site.index_is_signed_by(self._trusted)
            return ours.revision > theirs.revision or is_hearsay
        replaced = self._run.source.file(old_name(ours.date, theirs.revision))
        is_ancestor = digest_in(replaced, self._run.keys.ever) == theirs.sha256
        return ours.revision > theirs.revision and is_ancestor

    def send(self, due: Collection[date], held_back: Collection[date]) -> None:
        """Verify the due and listed days that the site lacks, and put them on it."""
        wanted = {*due, *self.site.listed}.intersection(self._archive.dates())
        dates = sorted(wanted.difference(self._settled, held_back))
        reporter = self._run.request.reporter
        # The archive notes first that these days are out, so that no crash leaves them drafts. If
        # it cannot, they must still go out, and the site's index then speaks for them.
        if self._run.fault is None:
            with suppress(LotgenError):
                self._archive.record_releases(dates)
        for copy, day in zip(reporter.track(self._verified(dates), len(dates)), dates, strict=True):
            if isinstance(copy, InvalidFileError):
                reporter.fail(self._archive.damage(day, copy))
            elif self._may_go_out(copy.listing):
                self.site.put(copy, reporter)
            self._settled.add(day)

    def _verified(self, dates: list[date]) -> Iterator[Checked]:
        """Verify in workers. If one dies, this process does the rest, so that no day is held up."""
        request, done = self._run.request, 0
        check = partial(_verified_in, self._archive, self._trusted, self._series)
        try:
            for result in in_order(check, dates, request.jobs):
                done += 1
                yield result
        except WorkerError as error:
            request.reporter.fail(str(error))
            yield from map(check, dates[done:])


def _verified_in(archive: Archive, trusted: Trusted, series: str, day: date) -> Checked:
    return verified(archive.try_read(day_name(day)), day_name(day), trusted, series)
