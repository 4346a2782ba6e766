"""Makes the days that someone asks for, and replaces days on purpose."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from lotgen.base.dates import ranges_text
from lotgen.errors import InputError
from lotgen.files.changes import changes
from lotgen.files.day import Day
from lotgen.files.folder import old_name
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import Salt
from lotgen.series import drafts, guards
from lotgen.series.making import Order
from lotgen.series.resigning import prepare_archive
from lotgen.series.run import Request, Run, check_exists, check_has_no_archive, running
from lotgen.series.storage.interface import Storage


@dataclass(frozen=True)
class Outcome:
    """Says what became of the dates that were asked for. Those that failed are left out."""

    made: list[date] = field(default_factory=list)
    # These two give each date the profile's keys that changed.
    remade: dict[date, tuple[str, ...]] = field(default_factory=dict)
    released_and_changed: dict[date, list[str]] = field(default_factory=dict)
    kept: list[date] = field(default_factory=list)


def make_days(request: Request, dates: Sequence[date]) -> Outcome:
    """Make those of the days that are missing, and bring the unreleased ones up to date."""

    def work(run: Run) -> Outcome:
        archive, profile, salt = request.archive, request.profile, run.salt()
        prepare_archive(run)
        follows = drafts.adopt(run, salt)
        stored, last = set(archive.dates()), drafts.last_released(archive.state(), request.today)
        orders = drafts.first_orders(archive, profile, sorted(set(dates) - stored), salt)
        unreleased = [day for day in dates if day in stored and day > last and follows]
        orders += drafts.stale_orders(run, unreleased, salt)
        outcome = _carried_out(run, orders)
        ordered = {order.date for order in orders}
        rest = [day for day in dates if day not in ordered]
        for day in drafts.undamaged(run, rest):
            keys = changes(day, recipe_of(profile, day.date, salt))
            if keys and day.date <= last and not day.made_with.is_earlier:
                outcome.released_and_changed[day.date] = keys
            else:
                outcome.kept.append(day.date)
        return outcome

    return running(request, work, request.archive, check=Run.salt)


def _carried_out(run: Run, orders: list[Order]) -> Outcome:
    """Make the orders, apart from those whose stored day is up to date."""
    written = drafts.carry_out(run, (order for order in orders if order.causes or not order.keep))
    kept = [order.date for order in orders if order.keep and not order.causes]
    made = [order.date for order in written if not order.causes]
    remade = {order.date: order.causes for order in written if order.causes}
    return Outcome(made, remade, kept=kept)


def replace_days(request: Request, dates: Sequence[date], force: bool = False) -> Outcome:
    """Make the days as the profile gives them, even approved and released ones."""

    def work(run: Run) -> Outcome:
        archive, salt = request.archive, run.salt()
        stored = sorted(set(archive.dates()).intersection(dates))
        orders = [_replacement(request, day, salt) for day in drafts.undamaged(run, stored)]
        if not force:
            guards.check_not_played((each.date for each in orders if each.causes), request.today)
        drafts.check_follows(request)
        prepare_archive(run)
        drafts.adopt(run, salt)
        missing = drafts.first_orders(archive, request.profile, set(dates).difference(stored), salt)
        return _carried_out(run, orders + missing)

    return running(request, work, request.archive, check=Run.salt)


def replace_on_site(
    request: Request, storage: Storage, dates: Sequence[date], force: bool = False
) -> Outcome:
    """Replace released days that have changed or are damaged, on a site that has no archive."""

    def work(run: Run) -> Outcome:
        site, profile, salt = run.site, request.profile, run.salt()
        assert site
        site.scan(run.keys.trusted, profile.series)
        if absent := sorted(set(dates).difference(site.released, site.lost(profile.start))):
            raise InputError(
                f"{site} has not released {ranges_text(absent)}, so there is nothing to replace: "
                "nightly follows the profile when a day is due"
            )
        good = site.good_days([day for day in dates if day in site.good], run.keys.trusted)
        orders = [_replacement(request, day, salt) for day in good]
        for day in set(dates) - site.good:
            revision = site.released[day].revision if day in site.released else 1
            orders.append(Order(recipe_of(profile, day, salt, revision + 1), ("damage",)))
        if not force:
            guards.check_not_played((each.date for each in orders if each.causes), request.today)
        outcome = _carried_out(run, orders)
        run.commit(max(dates) if site.index else date.max, salt=salt.record)
        return outcome

    request.key.signers()
    check_exists(storage)
    return running(request, work, None, storage, check=check_has_no_archive)


def _replacement(request: Request, stored: Day, salt: Salt) -> Order:
    """Order a day's next revision, and keep the present one in history."""
    recipe = recipe_of(request.profile, stored.date, salt, stored.revision + 1)
    order = drafts.order_for(stored, recipe, drafts.salt_change(stored, salt))
    return replace(order, history=old_name(stored.date, stored.revision))
