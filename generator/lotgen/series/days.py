"""Makes the days that someone asks for, and replaces released ones on purpose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from lotgen.base.dates import ranges_text
from lotgen.errors import InputError
from lotgen.files import picks
from lotgen.files.folder import old_name
from lotgen.series import guards
from lotgen.series.intent import Intent, intent_in, record_profile, record_salt
from lotgen.series.making import make_all
from lotgen.series.orders import Order
from lotgen.series.release import Link
from lotgen.series.request import Request
from lotgen.series.resigning import prepare_archive
from lotgen.series.run import Run, check_exists, check_has_no_archive, running
from lotgen.series.states import DayState, pick_errors, states
from lotgen.series.storage.interface import Storage


@dataclass(frozen=True)
class Outcome:
    """Says what became of the dates that were asked for. Those that failed are left out."""

    made: list[date] = field(default_factory=list)
    # These two give each date the profile's keys that changed.
    remade: dict[date, tuple[str, ...]] = field(default_factory=dict)
    released_and_changed: dict[date, tuple[str, ...]] = field(default_factory=dict)
    kept: list[date] = field(default_factory=list)


def begin(run: Run) -> Intent:
    """Make an archive ready to store days. One that follows no profile yet takes this one."""
    prepare_archive(run)
    intent = intent_in(run)
    record_salt(intent)
    # A profile that extends another of one's own may be a trial, so only nightly settles on it.
    own_files = [file for file in intent.adopted.files if not file.is_shipped]
    if run.archive.state().profile is None and len(own_files) <= 1:
        record_profile(intent)
    return intent


def make_days(request: Request, dates: Sequence[date]) -> Outcome:
    """Make those of the days that are missing, and bring the unreleased ones up to date."""

    def work(run: Run) -> Outcome:
        intent = begin(run)
        if intent.profile_error:
            request.reporter.warn(f"Warning: nothing is remade, as {intent.profile_error}.")
        outcome, orders = Outcome(), []
        for state in _sound_states(intent, dates):
            if state.pending:
                orders.append(state.pending)
            elif state.order:
                outcome.released_and_changed[state.date] = state.order.causes
            else:
                outcome.kept.append(state.date)
        return _with_written(outcome, make_all(run, intent, orders))

    return running(request, work, request.archive, check=Run.salt)


def replace_days(
    request: Request, dates: Sequence[date], force: bool = False, site: Storage | None = None
) -> Outcome:
    """Bring released days up to date too, in the archive or else on a site that has none."""

    def work(run: Run) -> Outcome:
        link = _link_to_released(run, dates) if site else None
        intent = intent_in(run)
        if intent.profile_error:
            raise intent.profile_error
        found = list(_sound_states(intent, dates))
        orders = [_replacement(state, state.order) for state in found if state.order]
        lapsed = [state.date for state in found if state.unmet and state.stage == "released"]
        if not force:
            changing = [order.date for order in orders if order.history]
            guards.check_not_played(changing, request.today)
            guards.check_not_printed(
                state.date for state in found if state.date in lapsed and state.is_printed
            )
        written = make_all(run, begin(run), orders)
        _drop_picks(intent, [each.date for each in written if each.date in lapsed])
        if link:
            link.send(dates, held_back=())
            run.commit(max(dates) if link.site.index else date.max, salt=intent.salt.record)
        kept = [state.date for state in found if not state.order]
        return _with_written(Outcome(kept=kept), written)

    def check(run: Run) -> None:
        check_has_no_archive(run)
        run.salt()

    if site:
        request.key.signers()
        check_exists(site)
    return running(request, work, None if site else request.archive, site, check=check)


def _link_to_released(run: Run, dates: Sequence[date]) -> Link:
    assert run.site
    prepare_archive(run)
    link, lost = Link(run, run.site), run.site.lost(run.request.profile.start)
    if absent := sorted(set(dates).difference(run.site.released, lost)):
        raise InputError(
            f"{run.site} has not released {ranges_text(absent)}, so there is nothing to replace: "
            "nightly follows the profile when a day is due"
        )
    link.take(dates)
    return link


def _replacement(state: DayState, order: Order) -> Order:
    """Turn a day's order into that of its next revision. Its stored file goes to history."""
    if state.stage != "released" and not state.stored:
        return order
    revision = order.recipe.revision
    order = replace(order, recipe=replace(order.recipe, revision=revision + 1), must_be=None)
    if state.stored:
        return replace(order, history=old_name(state.date, revision))
    return replace(order, causes=("damage",))


def _drop_picks(intent: Intent, dates: Sequence[date]) -> None:
    """Take out the picks of days that were replaced, which would otherwise seem to come late."""
    if dates:
        with picks.locked(intent.picks.path):
            read = picks.read_picks(intent.picks.path)
            if not read.faults and read.lines.keys() & dates:
                read.changed(dict.fromkeys(dates)).write()


def _sound_states(intent: Intent, dates: Sequence[date]) -> Iterator[DayState]:
    """Yield the state of each date whose file is not damaged, and report all that is wrong."""
    fail = intent.request.reporter.fail
    for state in states(intent, dates):
        if state.stage != "released":
            for error in pick_errors(intent, [state]):
                fail(error)
        if state.damage:
            fail(state.damage)
        else:
            yield state


def _with_written(outcome: Outcome, written: Sequence[Order]) -> Outcome:
    made = [order.date for order in written if not order.causes]
    remade = {order.date: order.causes for order in written if order.causes}
    return replace(outcome, made=made, remade=remade)
