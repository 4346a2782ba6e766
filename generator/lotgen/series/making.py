"""Builds days, passes over boards that the series already has, and stores the results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from lotgen.base.dates import weekday_of
from lotgen.base.reporter import Reporter
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import MEGABYTE
from lotgen.base.workers import watched
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import TURNS, turned
from lotgen.errors import AuditError, DayError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day, day_of
from lotgen.files.folder import before_name, day_name
from lotgen.generate.pipeline import budget_of, choose, make
from lotgen.generate.recipe import DayRecipe
from lotgen.generate.search.outcome import Watch, unwatched
from lotgen.series import ledger
from lotgen.series.run import Run
from lotgen.series.store import digest_in, verified

# After this many repeats in a row, or once they have used up one search's budget of steps, a day's
# limits are taken to have run out of boards.
MOST_PASSED_OVER = 300


@dataclass(frozen=True)
class Order:
    """Says how to make one day."""

    recipe: DayRecipe
    # A stored day is made again for these keys of the profile. A missing day has none.
    causes: tuple[str, ...] = ()
    # This day's board is kept, if only its note, label or the like has changed.
    keep: Day | None = None
    # If the stored file is to be kept in history, it gets this name.
    history: str | None = None

    @property
    def date(self) -> date:
        return self.recipe.date

    @property
    def name(self) -> str:
        return f"{self.date} ({weekday_of(self.date).title()})"


class Built(NamedTuple):
    """Holds what came of an order."""

    order: Order
    # The file's content is empty if the day cannot be made, and the note then says why.
    content: bytes
    note: str | None
    # These are the board's ids in each of its turns, beginning with its own.
    ids: tuple[str, ...] = ()


def build(order: Order, watch: Watch = unwatched) -> Built:
    """Search, prove and word one day. It may run in a worker, so it stores nothing."""
    recipe, plan = order.recipe, order.recipe.plan
    if order.keep:
        # A kept board is proved again as if it were pinned, and keeps its own record.
        plan = replace(plan, puzzle=order.keep.puzzle())
    try:
        made = make(plan, recipe.seed, watch)
    except DayError as error:
        return Built(order, b"", str(error))
    except AuditError as error:
        raise AuditError(f"{recipe.date}: {error}. The run is stopped") from None
    day, note = day_of(recipe, made), None
    if order.keep:
        day = day.model_copy(update={"made_with": order.keep.made_with})
    elif made.warning:
        note = f"the pinned puzzle of {order.name} is {made.warning}"
    if len(content := day.canonical()) > (MAX_JSON_MEGABYTES - 1) * MEGABYTE:
        return Built(order, b"", f"its file would come too near {MAX_JSON_MEGABYTES} MB")
    return Built(order, content, note, _ids(made.puzzle))


def _ids(puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(puzzle_id(turned(puzzle, turn)) for turn in range(TURNS))


def build_all(
    orders: Sequence[Order], used: Mapping[date, str], jobs: int, reporter: Reporter
) -> Iterator[Built]:
    """Build each order in turn, so that no searched board is like one in `used` or one before it.

    `used` has the id of each day of the series. Workers try each day's first board. The rare
    repeat is replaced here, in date order, so the result does not depend on the count of jobs.
    """
    leaving = {order.date for order in orders if not order.keep}
    uses: dict[str, list[date]] = {}
    for day, board in used.items():
        if day not in leaving:
            uses.setdefault(board, []).append(day)
    for built in watched(build, orders, jobs, reporter):
        is_searched = not (built.order.keep or built.order.recipe.plan.puzzle)
        if is_searched and any(each in uses for each in built.ids):
            built = _without_repeat(built.order, uses)
        if built.ids:
            uses.setdefault(built.ids[0], []).append(built.order.date)
        yield built


def _without_repeat(order: Order, uses: Mapping[str, list[date]]) -> Built:
    """Build the first board that is new, or else the one that was used longest ago."""
    nearest, steps_left = dict[int, date](), budget_of(order.recipe.plan) or 0

    def distance(day: date) -> int:
        return abs((day - order.date).days)

    for count in range(MOST_PASSED_OVER):
        recipe = replace(order.recipe, passed_over=count)
        try:
            found = choose(recipe.plan, recipe.seed)
        except DayError:
            break
        if not (dates := [day for each in _ids(found.puzzle) for day in uses.get(each, ())]):
            return build(replace(order, recipe=recipe))
        nearest[count] = min(dates, key=distance)
        if (steps_left := steps_left - found.steps) <= 0:
            break
    best = max(nearest, key=lambda count: distance(nearest[count]))
    built = build(replace(order, recipe=replace(order.recipe, passed_over=best)))
    return built._replace(
        note=f"{order.name} repeats the board of {nearest[best]}, the one used longest ago, as its "
        "limits have run out of new boards. Widen them for more"
    )


def reported(results: Iterator[Built], reporter: Reporter) -> Iterator[Built]:
    """Yield the days that were built. The others are reported as failures."""
    for built in results:
        if not built.content:
            # The note may end in lines to paste, so nothing follows it.
            stays = "keeps its old board, as a new one " if built.order.causes else ""
            reporter.fail(f"{built.order.name} {stays}cannot be made: {built.note}")
            continue
        if built.note:
            reporter.warn(f"Warning: {built.note}")
        yield built


def used_boards(run: Run) -> dict[date, str]:
    """Return the id of each day's board. Where the site and the archive differ, the site wins."""
    released = run.site.released if run.site else {}
    stored = run.archive.ids() if run.archive else {}
    return stored | {day: entry.id for day, entry in released.items()}


def make_all(run: Run, orders: Sequence[Order]) -> list[Order]:
    """Make the orders into the run's source, and return those that were written."""
    if not orders:
        return []
    request, written, digests = run.request, [], []
    results = build_all(orders, used_boards(run), request.jobs, request.reporter)
    try:
        for order, content, _, _ in reported(results, request.reporter):
            if order.history and not _keep_in_history(run, order.date, order.history):
                continue
            digests.append(envelope.digest(content))
            if run.archive:
                data = envelope.seal(content, run.signers)
                run.archive.storage.write_lazily(day_name(order.date), data)
            else:
                put_on_site(run, order.date, content)
            written.append(order)
    finally:
        # Writing the ledger also makes the days beside it safe from a power cut.
        if run.archive and digests:
            ledger.add(run.archive, digests)
    return written


def put_on_site(run: Run, day: date, content: bytes) -> None:
    """Sign and verify a day, and write it straight to the site."""
    assert run.site
    data, series = envelope.seal(content, run.signers), run.request.profile.series
    copy = verified(data, day_name(day), run.keys.trusted, series)
    if isinstance(copy, InvalidFileError):
        raise AuditError(f"{day} was made, but {copy}. The run is stopped")
    run.site.put(copy, run.request.reporter)


def _keep_in_history(run: Run, day: date, name: str) -> bool:
    """Copy a day into history before it is replaced, so that a crash loses nothing."""
    store, ever = run.source, run.keys.ever
    data, there = store.try_read(day_name(day)), store.file(name)
    if isinstance(data, InvalidFileError):
        raise data
    if there and digest_in(there, ever) != digest_in(data, ever) and name != before_name(day):
        place = store.storage.place(name)
        run.request.reporter.fail(
            f"{day} is not replaced: {place} holds another file. Move it away"
        )
        return False
    store.update(name, data)
    return True
