"""Runs a night, which has four phases, in an order that lets no failure cost a stored day.

1. Release the stored days that are due and up to date. This needs no salt, no readable profile
   and no room in the archive.
2. Make the days that are due but missing or out of date. If one cannot be made again, its old
   board stands, as a missing day is worse.
3. Release those, mend what is damaged on the site, and write the player and the index. Then add
   any new packs.
4. Make the days ahead. With no archive they cannot be kept, so they are only tried.

A failure in making stops all further making, and one at the site all further releasing. The other
side goes on, and the failure is raised at the end.
"""

import shlex
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from lotgen.base.dates import between, later
from lotgen.errors import InputError, InvalidFileError, LotgenError
from lotgen.files import envelope
from lotgen.files.changes import board_changes
from lotgen.files.folder import INDEX, KEYS, day_name
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_PLACE, Salt, create_salt
from lotgen.profile.loader import Profile, load_profile
from lotgen.series import drafts
from lotgen.series.making import Order, build_all, put_on_site, used_boards
from lotgen.series.packs import add_packs, check_packs
from lotgen.series.release import Link
from lotgen.series.resigning import prepare_archive, prepare_site, revoke_on_site
from lotgen.series.run import Request, Run, running
from lotgen.series.schedule import Schedule, check_clock, report_backlog, report_early
from lotgen.series.site import Site
from lotgen.series.storage.interface import ConflictError, OutageError, Storage
from lotgen.series.store import Archive, State, digest_in


@dataclass(frozen=True)
class Tally:
    """Lists the dates that a night has made and released."""

    made: list[date]
    released: list[date]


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
        if site := run.site:
            start = _start(run, schedule) if site.index else None
            check_clock(schedule, str(site), max(site.listed or site.dates(), default=start))
        if not (archive and archive.dates()):
            # With nothing stored to release, what would stop the making stops the night.
            if run.fault:
                raise run.fault
            _check_salt(run)

    if archive is None:
        request.key.signers()  # With no archive a key is never made, as nothing would keep it.
    return running(
        request,
        lambda run: _Night(run, schedule).work(refresh, packs),
        archive,
        storage,
        check=check,
    )


def stand_in(storage: Storage) -> Profile | None:
    """Return the site's own heading, for a night whose profile cannot be read."""
    with suppress(LotgenError):
        if index := Site(storage).index:
            profile = load_profile()
            return replace(profile, series=index.series, title=index.title, timezone=index.timezone)
    return None


def _start(run: Run, schedule: Schedule) -> date:
    """Return the series' first day. Once there is one, a run under an old date does not move it."""
    state = run.archive.readable_state() if run.archive else State()
    oldest = min(run.site.listed or run.site.dates(), default=None) if run.site else None
    if oldest is None or schedule.today < oldest <= schedule.last_due:
        # This may still be the first night, and today's puzzle may have failed earlier in it.
        oldest = schedule.today
    return run.request.profile.start or state.start or oldest


def _check_salt(run: Run) -> Path | None:
    """Refuse a night that has no right salt. Return the file for a new one, if it needs one."""
    request = run.request
    is_lacking = request.profile.salt != "none" and not request.salt().secret
    # With --new-salt one is made even if the series has had one, or the profile requires it.
    if not (is_lacking and request.new_salt and request.salt_file):
        run.salt()
    if is_lacking and request.salt_file is None:
        raise InputError(NO_PLACE)
    return request.salt_file if is_lacking else None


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
        self._run, self._schedule = run, schedule
        self._request, self._reporter = run.request, run.request.reporter
        self._start = _start(run, schedule)
        self._link: Link | None = None
        self._salt: Salt | None = None
        # A profile that is unreadable or forgotten must change neither the drafts nor the page.
        is_forgotten = run.archive and drafts.is_profile_forgotten(run.request)
        self._trusts_profile = not (run.request.profile_error or is_forgotten)
        self._due: list[Order] = []
        self._ahead: list[Order] = []
        self._made: list[date] = []

    def work(self, refresh: bool, packs: Sequence[Path]) -> Tally:
        run, making, releasing = self._run, _Side(), _Side()
        making.attempt(lambda: prepare_archive(run))
        if site := run.site:
            self._survey(site)
        making.attempt(lambda: self._plan(refresh))
        if site and self._due:
            releasing.attempt(lambda: self._release_early(site))
        making.attempt(lambda: self._make(self._due))
        if site and not isinstance(making.failure, OutageError):
            releasing.attempt(lambda: self._release(site))
            releasing.attempt(lambda: self._add_packs(site, packs))
        making.attempt(lambda: self._make(self._ahead) if run.archive else self._rehearse())
        if making.failure and releasing.failure and str(making.failure) != str(releasing.failure):
            self._reporter.fail(str(releasing.failure))
        if failure := making.failure or releasing.failure:
            raise failure
        return Tally(self._made, site.written if site else [])

    def _survey(self, site: Site) -> None:
        """Find out how the site stands, and say what is odd about it."""
        run, schedule, reporter = self._run, self._schedule, self._reporter
        prepare_site(run, site)
        if run.archive:
            self._link = Link(run, run.archive, site)
        else:
            site.scan(run.keys.trusted, self._request.profile.series)
        check_packs(run, site)
        if (site.listed and not site.serves_index) or (INDEX in site.names() and not site.index):
            place = site.storage.place(KEYS if site.index and not site.served_keys.ever else INDEX)
            reporter.warn(f"{place} was lost or damaged, and is written again.")
        if site.released and not site.keys.ever and not run.archive:
            reporter.warn(
                f"Warning: {site.storage.place(KEYS)} was lost with its spare, and is written "
                "again from the key at hand. If it listed revoked keys, restore it from a backup."
            )
        if not site.released:
            report_backlog(schedule, str(site), self._start, reporter)
        report_early(schedule, str(site), site.released, reporter)

    def _plan(self, refresh: bool) -> None:
        """Settle the salt, and list the days to make."""
        run, schedule, profile = self._run, self._schedule, self._request.profile
        if self._link:
            self._link.take_released()
        if (file := _check_salt(run)) and create_salt(file):
            self._reporter.warn(
                f"Made a new salt, {file}. Back it up with the key: it keeps future days secret."
            )
        salt = run.salt()
        taken = {*run.source.dates()} if run.archive else set(self._lost())
        taken.update(run.site.released if run.site else ())
        missing = [day for day in between(self._start, schedule.through) if day not in taken]
        orders = drafts.first_orders(run.source, profile, missing, salt)
        if run.archive:
            orders += self._stale(run.archive, salt, refresh)
        orders.sort(key=lambda order: order.date)
        self._due = [order for order in orders if order.date <= schedule.last_due]
        self._ahead, self._salt = orders[len(self._due) :], salt
        self._report_late_pins()

    def _lost(self) -> list[date]:
        """Return the days of which no record is left. An archive has its own, so loses none."""
        site = self._run.site
        return site.lost(self._request.profile.start) if site and not self._run.archive else []

    def _stale(self, archive: Archive, salt: Salt, refresh: bool) -> list[Order]:
        """Order the drafts that are out of date, and report every day that is damaged."""
        run, schedule, state = self._run, self._schedule, archive.state()
        last, released = self._last_released(state), run.site.released if run.site else {}
        self._trusts_profile = drafts.adopt(run, salt)
        archive.remember(
            start=self._start,
            through=max(schedule.through, state.through or date.min),
            released=last if last > date.min else None,
        )
        one_offs, stored = set(self._request.profile.one_offs()), archive.dates()
        # A day far ahead is compared once it comes near, which keeps a quiet night short.
        compared = [
            day
            for day in stored
            if self._trusts_profile and day > last and day >= self._start and day not in released
            if refresh or day <= schedule.through or day in one_offs
        ]
        for day in sorted(set(stored).difference(compared, released)):
            if fault := archive.fault(day, run.keys.trusted, self._request.profile.series):
                self._reporter.fail(archive.damage(day, fault))
        return list(drafts.stale_orders(run, compared, salt, refresh))

    def _last_released(self, state: State) -> date:
        """Return the last day that players may have, apart from those that the site shows."""
        site, today = self._run.site, self._schedule.today
        if site is None:
            # Something else serves the days, so any that is due may be with players.
            on_a_site = state.released if state.released_on else None
            return max(self._schedule.last_due, on_a_site or date.min)
        if state.released or site.released:
            return state.released or date.min
        # The site is new or lost, and the archive has no record of it.
        return later(state.released_on or today, 1) if state.start else later(today, -1)

    def _report_late_pins(self) -> None:
        """Warn of a pin that was set for a coming day after that day was released."""
        run, site, profile = self._run, self._run.site, self._request.profile
        coming = between(later(self._schedule.today, 1), self._schedule.last_due)
        released = [day for day in coming if site is None or day in site.released]
        for day in run.source.good_days(released if self._trusts_profile else (), run.keys.trusted):
            if board_changes(day, profile.plan(day.date)) == ["puzzle"]:
                self._reporter.warn(
                    f"Warning: the profile's pinned puzzle for {day.date} has changed, but that "
                    f"day is released. To replace it, run `{self._replacing(day.date)}` "
                    "with the same options."
                )

    def _make(self, orders: list[Order]) -> None:
        self._made += [order.date for order in drafts.carry_out(self._run, orders)]

    def _rehearse(self) -> None:
        """Search the days ahead, as nothing else shows that one of them will fail."""
        used, jobs = used_boards(self._run), self._request.jobs
        for built in build_all(self._ahead, used, jobs, self._reporter):
            if not built.content:
                self._reporter.warn(f"Warning: {built.order.name} cannot be made: {built.note}")

    def _release_early(self, site: Site) -> None:
        """Release what is ready before any search begins, as one may be slow or be killed."""
        self._send(site, held_back={order.date for order in self._due})
        if site.written:
            self._publish(site)

    def _release(self, site: Site) -> None:
        self._send(site, held_back=())
        keys = self._run.keys
        # A file that was restored from before a revocation bears only the revoked key.
        if any(digest_in(site.file(day_name(day)), keys.revoked) for day in site.faults):
            revoke_on_site(self._run)
            site.scan(keys.trusted, self._request.profile.series)
        for day, fault in sorted(site.faults.items()):
            self._mend(site, day, fault)
        for day in self._lost():
            self._reporter.fail(
                f"{site.day_place(day)} was lost with the index, so nothing says which board "
                f"players had. Restore the file, or run `{self._replacing(day)}`"
            )
        self._publish(site)

    def _send(self, site: Site, held_back: Collection[date]) -> None:
        """Copy the archive's due days to the site, apart from those that are held back."""
        archive, last_due = self._run.archive, self._schedule.last_due
        if archive is None or self._link is None:
            return
        # The archive notes first that these days are out, so that no crash leaves them drafts.
        last = min([last_due, *(later(day, -1) for day in held_back)])
        with suppress(LotgenError):
            if self._run.fault is None:
                state = archive.state()
                archive.remember(released=max(last, state.released or date.min))
                if max(site.released, default=last) <= last_due:
                    archive.remember(released_on=self._schedule.today)
        self._link.send(between(self._start, last_due), held_back)

    def _mend(self, site: Site, day: date, fault: InvalidFileError) -> None:
        """Make a released day again, but only if that gives the very content that was listed."""
        run = self._run
        if (entry := site.released.get(day)) is None:
            if day not in self._lost():
                self._reporter.fail(
                    f"{site.day_place(day)} is not one of this site's days: {fault}. Move it away"
                )
            return
        if self._salt:
            order = Order(recipe_of(self._request.profile, day, self._salt, entry.revision))
            earlier = {each: board for each, board in used_boards(run).items() if each < day}
            (built,) = build_all([order], earlier, 1, self._reporter)
            if envelope.digest(built.content) == entry.sha256:
                put_on_site(run, day, built.content)
                return
        self._reporter.fail(
            f"{site.damage(day, fault)}, and the profile and salt no longer give that day. "
            f"Restore the file, or run `{self._replacing(day)}`"
        )

    def _replacing(self, day: date) -> str:
        """Return the command that replaces a released day."""
        place = shlex.quote(self._run.source.storage.place())
        where = "" if self._run.archive else f" --site {place}"
        force = " --force" if day <= self._schedule.today else ""
        return f"lotgen --date {day} --replace{where}{force}"

    def _add_packs(self, site: Site, packs: Sequence[Path]) -> None:
        if add_packs(self._run, site, packs):
            self._commit(site)

    def _publish(self, site: Site) -> None:
        if self._trusts_profile or site.index is None:
            site.install_player(self._request.profile, self._reporter)
        self._commit(site)

    def _commit(self, site: Site) -> None:
        fields: dict[str, object] = {"lost": tuple(self._lost()) or None}
        if self._salt:
            fields["salt"] = self._salt.record
        if not self._trusts_profile:
            fields |= site.heading()
        self._run.commit(self._schedule.last_due, **fields)
