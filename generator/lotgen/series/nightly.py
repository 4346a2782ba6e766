"""Runs a night, which has four phases, in an order that lets no failure cost a stored day.

1. Release the stored days that are due and as they should be. This needs no salt, no readable
   profile and no room in the archive.
2. Make the due days that are wanted. If one cannot be made again, its old board stands, as a
   missing day is worse.
3. Release those, and write the player and the index. Then add any new packs.
4. Make the days ahead. An archive in memory cannot keep them, so there they are only tried.

A failure in making stops all further making, and one at the site all further releasing. The other
side goes on, and the failure is raised at the end.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from lotgen.base.dates import between, later, ranges_text
from lotgen.errors import InputError, LotgenError
from lotgen.generate.salt import NO_PLACE
from lotgen.profile.loader import Profile, load_profile
from lotgen.series import notices
from lotgen.series.archive import Archive
from lotgen.series.intent import Intent, intent_in, record_profile, record_salt
from lotgen.series.making import build_all, make_all
from lotgen.series.orders import Order
from lotgen.series.packs import add_packs, check_packs
from lotgen.series.picking import move_approvals
from lotgen.series.release import Link
from lotgen.series.request import Request
from lotgen.series.resigning import prepare_archive, prepare_site, sign_restored
from lotgen.series.run import Run, running
from lotgen.series.schedule import Schedule, check_clock, check_not_rehearsed, moved_start
from lotgen.series.site import Site
from lotgen.series.states import DayState, last_order, open_picks, pick_errors, states
from lotgen.series.storage.interface import ConflictError, OutageError, Storage


@dataclass(frozen=True)
class Tally:
    """Lists the dates that a night has made and released."""

    made: list[date]
    released: list[date]
    is_first: bool


def nightly(
    request: Request,
    schedule: Schedule,
    archive: Archive | None,
    storage: Storage | None,
    refresh: bool = False,
    packs: Sequence[Path] = (),
) -> Tally:
    """Run a night on an archive, a site, or both. `refresh` remakes an earlier search's drafts."""

    def check(run: Run) -> None:
        site = run.site
        if site:
            dates = site.listed or site.dates()
            start = _start(run, schedule, ()) if site.index else None
            check_clock(schedule, str(site), max(dates, default=start))
            check_not_rehearsed(schedule, str(site), dates)
        if not run.archive.dates():
            # With nothing stored to release, what would stop the making stops the night.
            if run.fault:
                raise run.fault
            _check_salt(run)

    def work(run: Run) -> Tally:
        return _Night(run, schedule).work(refresh, packs)

    if archive is None:
        request.key.signers()  # With no archive a key is never made, as nothing would keep it.
    return running(request, work, archive, storage, check=check)


def stand_in(storage: Storage) -> Profile | None:
    """Return the site's own heading, for a night whose profile cannot be read."""
    with suppress(LotgenError):
        if index := Site(storage).index:
            profile = load_profile()
            return replace(profile, series=index.series, title=index.title, timezone=index.timezone)
    return None


def _start(run: Run, schedule: Schedule, released: Collection[date]) -> date:
    """Return the series' first day. Once there is one, a run under an old date does not move it."""
    stated = run.request.profile.start
    if moved_start(stated, released, schedule.today):
        return min(released)
    oldest = min(run.site.listed or run.site.dates(), default=None) if run.site else None
    if oldest is None or schedule.today < oldest <= schedule.last_due:
        # This may still be the first night, and today's puzzle may have failed earlier in it.
        oldest = schedule.today
    return stated or run.archive.readable_state().start or oldest


def _check_salt(run: Run) -> None:
    """Refuse a night that has no right salt, and cannot make one."""
    request = run.request
    # With --new-salt one is made even if the series has had one, or the profile requires it.
    if not (request.lacks_salt() and request.new_salt and request.salt_file):
        run.salt()
    if request.lacks_salt() and request.salt_file is None:
        raise InputError(NO_PLACE)


class _Side:
    """Runs the making or the releasing of a night, and does nothing after its first failure."""

    def __init__(self) -> None:
        self.failure: Exception | None = None

    def attempt(self, step: Callable[[], object]) -> None:
        try:
            if self.failure is None:
                step()
        except ConflictError:
            raise
        except Exception as error:
            self.failure = error


class _Night:
    """Does one night's work, in the phases that are told at the top of this file."""

    def __init__(self, run: Run, schedule: Schedule) -> None:
        self._run, self._schedule, self._reporter = run, schedule, run.request.reporter
        self._making, self._releasing = _Side(), _Side()
        self._making.attempt(lambda: prepare_archive(run))
        self._link = self._survey(run.site) if run.site else None
        self._making.attempt(self._take_released)
        self._intent = self._with_salt()
        self._start = _start(run, schedule, self._intent.releases)
        self._due: list[Order] = []
        self._ahead: list[Order] = []
        self._made: list[date] = []
        self._late: tuple[str, ...] | None = None

    def work(self, refresh: bool, packs: Sequence[Path]) -> Tally:
        making, releasing, link = self._making, self._releasing, self._link
        is_first = not self._intent.releases
        self._intent = replace(self._intent, refresh=refresh)
        notices.report_series(self._run, self._intent, self._schedule, self._start)
        making.attempt(self._record)
        making.attempt(self._plan)
        if link and self._due:
            releasing.attempt(lambda: self._release_early(link))
        making.attempt(lambda: self._make(self._due))
        if link is None:
            making.attempt(self._count_as_released)
        elif not isinstance(making.failure, OutageError):
            releasing.attempt(lambda: self._release(link, packs))
        making.attempt(self._make_ahead)
        if making.failure and releasing.failure and str(making.failure) != str(releasing.failure):
            self._reporter.fail(str(releasing.failure))
        if failure := making.failure or releasing.failure:
            raise failure
        return Tally(self._made, link.site.written if link else [], is_first)

    def _survey(self, site: Site) -> Link:
        """Find out how the site stands, and sign again what bears only a revoked key."""
        prepare_site(self._run, site)
        link = Link(self._run, site)
        sign_restored(self._run, site)
        check_packs(self._run, site)
        return link

    def _take_released(self) -> None:
        """Fill the archive from the site. One in memory takes only what may still be mended."""
        run, link = self._run, self._link
        if link is None:
            return
        if run.is_stateless:
            link.take(between(later(self._schedule.today, 1), self._schedule.last_due))
        elif taken := link.take(link.site.good):
            self._reporter.warn(
                f"Warning: {link.site} has released {ranges_text(taken)}, which {run.archive} "
                "lacked or had otherwise. The archive now has the site's."
            )

    def _with_salt(self) -> Intent:
        """Gather the intent, once a series that needs a new salt has it."""
        try:
            if self._making.failure is None:
                _check_salt(self._run)
                if self._run.request.lacks_salt():
                    self._run.request.make_salt()
        except InputError as error:
            return replace(intent_in(self._run), salt_error=error)
        return intent_in(self._run)

    def _record(self) -> None:
        """Record the night's facts: what is out, and the profile and salt that feed the series."""
        archive, intent = self._run.archive, self._intent
        state = archive.state()
        archive.write_releases(intent.releases)
        archive.remember(
            start=self._start, through=max(self._schedule.through, state.through or date.min)
        )
        record_salt(intent)
        if state.profile is None and not self._run.is_stateless:
            # The first night's profile is the series', even if it extends another.
            self._intent = intent = replace(intent, adopted=intent.profile)
        record_profile(intent)
        move_approvals(intent)

    def _plan(self) -> None:
        """List the days to make, and report what needs a person."""
        run, intent, schedule = self._run, self._intent, self._schedule
        found = list(states(intent, self._dates_to_look_at()))
        for error in [*pick_errors(intent, found), *self._damage(found)]:
            self._reporter.fail(error)
        self._late = notices.report_days(run, intent, found)
        for state in found:
            order = self._order(state)
            if order is None or (order.is_searched and intent.salt_error):
                continue
            is_due = state.date <= schedule.last_due or state.stage == "released"
            (self._due if is_due else self._ahead).append(order)

    def _dates_to_look_at(self) -> list[date]:
        """Leave out what is out and in its place, and drafts far ahead, so a night stays short."""
        intent, schedule, site = self._intent, self._schedule, self._run.site
        stored = set(self._run.archive.dates())
        only_on_site = site.good - stored if site else set()
        past = {day for day in stored if day <= schedule.today}
        settled = (past | only_on_site).intersection(intent.releases)
        # A draft beyond the days ahead is looked at only if something may ask for its board.
        asked_for = stored if intent.refresh else stored.intersection(intent.profile.one_offs())
        dates = {*between(self._start, schedule.through), *intent.releases, *asked_for}
        return sorted((dates - settled).union(open_picks(intent)))

    def _order(self, state: DayState) -> Order | None:
        """Return a date's order, if this night is to carry it out."""
        intent, site, day = self._intent, self._run.site, state.date
        if day in intent.releases:
            return None if site and day in site.good else state.pending
        if day < self._start or (day > self._schedule.through and not state.stored):
            return None
        # Until the archive has fed a site, something else may have served its days.
        return last_order(intent, state) if site and intent.releases else state.pending

    def _damage(self, found: Sequence[DayState]) -> list[str]:
        archive, site = self._run.archive, self._run.site
        damage = [state.damage for state in found if state.damage]
        # The days that a site lists are checked as they are compared with it.
        seen = {*(state.date for state in found), *(site.released if site else ())}
        for day in sorted(set(archive.dates()) - seen):
            if fault := archive.fault(day, self._run.keys.trusted, self._intent.profile.series):
                damage.append(archive.damage(day, fault))
        return damage

    def _make(self, orders: list[Order]) -> None:
        self._made += [order.date for order in make_all(self._run, self._intent, orders)]

    def _make_ahead(self) -> None:
        if self._run.is_stateless:
            # Nothing else shows that one of these days will fail.
            for built in build_all(self._intent, self._ahead):
                if not built.content:
                    self._reporter.warn(f"Warning: {built.failure()}")
        else:
            self._make(self._ahead)
        if self._intent.salt_error:
            raise self._intent.salt_error

    def _due_dates(self) -> list[date]:
        return between(self._start, self._schedule.last_due)

    def _count_as_released(self) -> None:
        """With no site, something else serves the days, so any that is due may be with players."""
        released = self._intent.releases
        self._run.archive.record_releases(day for day in self._due_dates() if day not in released)

    def _release_early(self, link: Link) -> None:
        """Release what is ready before any search begins, as one may be slow or be killed."""
        link.send(self._due_dates(), held_back={order.date for order in self._due})
        if link.site.written:
            self._publish(link.site)

    def _release(self, link: Link, packs: Sequence[Path]) -> None:
        run, site = self._run, link.site
        link.send(self._due_dates(), held_back=())
        if run.fault is None and max(site.released, default=date.min) <= self._schedule.last_due:
            with suppress(LotgenError):
                run.archive.remember(released_on=self._schedule.today)
        notices.report_faults(site, self._intent, {order.date for order in self._due})
        self._publish(site)
        if add_packs(run, site, packs):
            self._publish(site)

    def _publish(self, site: Site) -> None:
        run, intent = self._run, self._intent
        lost = site.lost(intent.profile.start) if run.is_stateless else ()
        fields: dict[str, object] = {"lost": tuple(lost) or None}
        if not intent.salt_error and not run.fault:
            fields["salt"] = intent.salt.record
        if self._late is not None:
            fields["late_picks"] = self._late or None
        # A profile that is unreadable or forgotten must change neither the heading nor the page.
        if intent.profile_error and site.index:
            fields |= site.heading()
        else:
            site.install_player(intent.profile, self._reporter)
        run.commit(self._schedule.last_due, **fields)
