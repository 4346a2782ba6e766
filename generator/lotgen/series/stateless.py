"""The nightly job, and replacing a day, where the site is the only state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from lotgen.base.dates import between, later, ranges_text
from lotgen.errors import AuditError, InputError, InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.day import Day
from lotgen.files.index import Listing, index_of
from lotgen.files.keyfile import Signers
from lotgen.files.keys import KeyRing
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import check_salt_rule
from lotgen.series.batch import build, build_all, check_not_played, outdated
from lotgen.series.folder import day_name
from lotgen.series.guards import trusted_signers
from lotgen.series.nightly import Night, too_late_text
from lotgen.series.ownership import (
    accepted_salt,
    check_exists,
    check_no_archive,
    conclude_alone,
    on_lone_site,
    site_keys,
)
from lotgen.series.repeats import Boards
from lotgen.series.run import Request
from lotgen.series.schedule import Schedule, check_clock
from lotgen.series.site import (
    Copy,
    Site,
    foreign_text,
    install_player,
    report_oddities,
    verified,
)
from lotgen.series.stock import Stock, take_stock
from lotgen.series.storage.interface import ConflictError, OutageError, Storage

T = TypeVar("T")


@dataclass(frozen=True)
class SiteRun:
    """A site that has passed the guards, and what this run has put on it."""

    request: Request
    site: Site
    keys: KeyRing
    signers: Signers
    salt_id: str
    stock: Stock
    written: dict[date, Listing] = field(default_factory=dict)

    @property
    def released(self) -> dict[date, Listing]:
        """A damaged day keeps its entry, which is the proof of what players had."""
        return self.site.listed | self.stock.whole | self.written

    def recipes(self, revisions: Mapping[date, int]) -> list[DayRecipe]:
        profile, salt = self.request.profile, self.request.salt
        return [recipe_of(profile, day, salt, revisions[day]) for day in sorted(revisions)]

    def boards(self) -> Boards:
        return Boards({day: entry.id for day, entry in self.released.items()})

    def days(self, dates: Sequence[date]) -> Iterator[Day]:
        copies = self.site.copies(dates, self.keys.trusted, self.request.profile.series)
        return (copy.day for _, copy in copies if isinstance(copy, Copy))

    def put(self, day: date, content: bytes) -> None:
        name, data = day_name(day), envelope.seal(content, self.signers)
        result = verified(data, name, self.keys.trusted, self.request.profile.series)
        if isinstance(result, InvalidFileError):
            raise AuditError(f"{day} was made, but {result}. The run is stopped")
        self.site.storage.write(name, data)
        self.written[day] = result.listing

    def make(self, revisions: Mapping[date, int]) -> None:
        request, boards = self.request, self.boards()
        for day, content in build_all(self.recipes(revisions), request.jobs, request.reporter):
            self.put(day, content)
            if repeat := boards.add(Day.read(content)):
                request.reporter.warn(f"{repeat}, and remake it with --replace --site.")

    @contextmanager
    def publishing(self, last_due: date) -> Iterator[None]:
        """Whatever fails in the making, the days that reached the site are listed."""
        try:
            yield
        except (ConflictError, OutageError):
            raise
        except LotgenError:
            self._conclude(last_due)
            raise
        self._conclude(last_due)

    def _conclude(self, last_due: date) -> None:
        site, profile, released = self.site, self.request.profile, self.released
        # An early file without an entry is left over from a withdrawal, and is not listed again.
        dates = [day for day in sorted(released) if day <= last_due or day in site.listed]
        install_player(site, profile, self.request.reporter)
        index = index_of(profile, map(released.__getitem__, dates))
        good = [day for day in dates if day in self.stock.whole or day in self.written]
        index = index.model_copy(update={"salt": self.salt_id})
        conclude_alone(site, index, self.keys, self.signers, good)


def _on_site(request: Request, storage: Storage, work: Callable[[SiteRun], T]) -> T:
    """Every guard runs before anything is written."""
    request.key.signers()
    check_salt_rule(request.profile, request.salt)
    return on_lone_site(storage, request, lambda site: work(_site_run(request, site)))


def _site_run(request: Request, site: Site) -> SiteRun:
    keys = site_keys(site, request)
    stock = take_stock(site, keys.trusted, request.profile.series)
    salt_id = accepted_salt(site, request, keys.trusted, stock.whole)
    signers = trusted_signers(f"the site {site}", keys, request.key, request.reporter)
    return SiteRun(request, site, keys, signers, salt_id, stock)


def stateless_night(request: Request, schedule: Schedule, storage: Storage) -> Night:
    run, start = _on_site(request, storage, lambda each: (each, _release(each, schedule)))
    _look_ahead(run, schedule, start)
    return Night(list(run.written), list(run.written))


def _release(run: SiteRun, schedule: Schedule) -> date:
    """Gives the series' first day."""
    site, reporter, released = run.site, run.request.reporter, run.released
    start = run.request.profile.start or min([schedule.today, *released])
    check_clock(schedule, str(site), max(released, default=start if site.index else None))
    report_oddities(site, schedule, start, released, reporter)
    # Without an index, a damaged file may be all that is left of a released day.
    taken = released.keys() | (() if site.index else run.stock.faults)
    missing = [day for day in between(start, schedule.last_due) if day not in taken]
    with run.publishing(schedule.last_due):
        run.make(dict.fromkeys(missing, 1))
        for day, fault in run.stock.faults.items():
            _mend(run, day, fault)
    return start


def _mend(run: SiteRun, day: date, fault: InvalidFileError) -> None:
    """A released day is made again only if that gives the very content that the index lists."""
    site, reporter = run.site, run.request.reporter
    if entry := site.listed.get(day):
        content = build(run.recipes({day: entry.revision})[0]).content
        if content and envelope.digest(content) == entry.sha256:
            run.put(day, content)
    if day in run.written:
        reporter.warn(f"{site.day_place(day)} is written again, as {fault}.")
    elif entry:
        reporter.fail(
            f"{site.day_place(day)} is damaged: {fault}, and the profile and salt no longer give "
            f"that day. Restore the file, or run `lotgen --date {day} --replace --site {site}`"
        )
    else:
        reporter.fail(foreign_text(site, day, fault))


def _look_ahead(run: SiteRun, schedule: Schedule, start: date) -> None:
    """Nothing is kept, so only a search shows that a coming day will fail."""
    request, reporter, boards = run.request, run.request.reporter, run.boards()
    coming = [day for day in run.stock.whole if schedule.today < day <= schedule.last_due]
    for old in run.days(coming):
        if "puzzle" in outdated(request, old, replacing=False):
            reporter.warn(too_late_text(old.date, f" --site {run.site}"))
    dates = set(between(max(start, later(schedule.last_due, 1)), schedule.through))
    recipes = run.recipes(dict.fromkeys(dates - run.released.keys(), 1))
    for _, content in build_all(recipes, request.jobs, reporter, is_rehearsal=True):
        if repeat := boards.add(Day.read(content)):
            reporter.warn(f"{repeat}.")


def replace_on_site(
    request: Request, storage: Storage, dates: Sequence[date], today: date | None
) -> dict[date, list[str]]:
    """Remakes released days that have changed or are damaged. Gives each one's causes.

    With `today`, a day that players may have is refused.
    """

    def replace_days(run: SiteRun) -> dict[date, list[str]]:
        check_no_archive(run.site, request)
        released = run.released
        if absent := [day for day in dates if day not in released]:
            raise InputError(
                f"the site {run.site} has not released {ranges_text(absent)}, so there is "
                "nothing to replace: nightly follows the profile when a day is due"
            )
        causes = {day: ["damage"] for day in dates if day in run.stock.faults}
        for old in run.days([day for day in dates if day not in causes]):
            if keys := outdated(request, old, replacing=True):
                causes[old.date] = keys
        if today:
            check_not_played(sorted(causes), today)
        with run.publishing(max(dates)):
            run.make({day: released[day].revision + 1 for day in causes})
        return {day: causes[day] for day in run.written}

    check_exists(storage)
    return _on_site(request, storage, replace_days)
