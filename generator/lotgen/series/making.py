"""Builds days in memory, passes over boards that the series already has, and stores the results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from lotgen.base.reporter import Reporter
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import MEGABYTE
from lotgen.base.workers import CHUNK, watched
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import TURNS, turned
from lotgen.errors import AuditError, DayError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day, day_of
from lotgen.files.folder import day_name
from lotgen.generate.pipeline import budget_of, choose, make
from lotgen.generate.search.outcome import Watch, unwatched
from lotgen.series import ledger
from lotgen.series.intent import Intent
from lotgen.series.run import Run
from lotgen.series.states import Order
from lotgen.series.store import digest_in

# After this many repeats in a row, or once they have used up one search's budget of steps, a day's
# limits are taken to have run out of boards.
MOST_PASSED_OVER = 300

# This gives the dates that have each board, by its id.
Uses = dict[str, set[date]]


class Built(NamedTuple):
    """Holds what came of an order."""

    order: Order
    # The file's content is empty if the day cannot be made, and the note then says why.
    content: bytes
    note: str | None
    # These are the board's ids in each of its turns, beginning with its own.
    ids: tuple[str, ...] = ()

    def day(self) -> Day:
        return Day.read(self.content)

    def failure(self) -> str:
        """Say why the day was not made. The note may end in lines to paste, so it comes last."""
        stays = "keeps its old board, as a new one " if self.order.causes else ""
        return f"{self.order.name} {stays}cannot be made: {self.note}"


def build(order: Order, watch: Watch = unwatched) -> Built:
    """Search, prove and word one day. It may run in a worker, so it stores nothing."""
    recipe = order.recipe
    try:
        made = make(recipe.plan, recipe.seed, watch)
    except DayError as error:
        return Built(order, b"", str(error))
    except AuditError as error:
        raise AuditError(f"{recipe.date}: {error}. The run is stopped") from None
    day, note = day_of(recipe, made), order.warning
    if order.made_with:
        day = day.model_copy(update={"made_with": order.made_with})
    elif made.warning and not note:
        note = f"the pinned puzzle of {order.name} is {made.warning}"
    content = day.canonical()
    if len(content) > (MAX_JSON_MEGABYTES - 1) * MEGABYTE:
        return Built(order, b"", f"its file would come too near {MAX_JSON_MEGABYTES} MB")
    return Built(order, content, note, _ids(made.puzzle))


def _ids(puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(puzzle_id(turned(puzzle, turn)) for turn in range(TURNS))


def build_all(
    intent: Intent,
    orders: Sequence[Order],
    more: Mapping[date, str] | None = None,
    chunk: int = CHUNK,
) -> Iterator[Built]:
    """Build each order in turn, so that no searched board is like that of another date.

    `more` has the ids of boards that are neither stored nor picked. Workers try each day's first
    board. The rare repeat is replaced here, in date order, so the result does not depend on the
    count of jobs.
    """
    if not orders:
        return
    used = {**intent.used_boards(), **(more or {})}
    for order in orders:
        used.pop(order.date, None)
        if isinstance(order.recipe.plan.puzzle, Puzzle):
            used[order.date] = puzzle_id(order.recipe.plan.puzzle)
    uses: Uses = {}
    for day, board in used.items():
        uses.setdefault(board, set()).add(day)
    for built in watched(build, orders, intent.request.jobs, intent.request.reporter, chunk):
        if built.order.is_searched and _other_dates(uses, built.ids, built.order.date):
            built = _without_repeat(built.order, uses)
        if built.ids:
            uses.setdefault(built.ids[0], set()).add(built.order.date)
        yield _as_released(built)


def _other_dates(uses: Uses, ids: Iterable[str], day: date) -> list[date]:
    return sorted({other for each in ids for other in uses.get(each, ())} - {day})


def _without_repeat(order: Order, uses: Uses) -> Built:
    """Build the first board that is new, or else the one that was used longest ago."""
    nearest, steps_left = dict[int, date](), budget_of(order.recipe.plan) or 0

    def distance(day: date) -> int:
        return abs((day - order.date).days)

    def built_after(count: int) -> Built:
        built = build(replace(order, recipe=replace(order.recipe, passed_over=count)))
        return built._replace(order=order)

    for count in range(MOST_PASSED_OVER):
        recipe = replace(order.recipe, passed_over=count)
        try:
            found = choose(recipe.plan, recipe.seed)
        except DayError:
            break
        ids = _ids(found.puzzle)
        dates = _other_dates(uses, ids, order.date)
        if not dates or (order.must_be and order.must_be.id == ids[0]):
            return built_after(count)
        nearest[count] = min(dates, key=distance)
        steps_left -= found.steps
        if steps_left <= 0:
            break
    best = max(nearest, key=lambda count: distance(nearest[count]))
    return built_after(best)._replace(
        note=f"{order.name} repeats the board of {nearest[best]}, the one used longest ago, as its "
        "limits have run out of new boards. Widen them for more"
    )


def _as_released(built: Built) -> Built:
    """Hold a released day that is made again to its board. Other words make a new revision."""
    release = built.order.must_be
    if release is None or not built.content:
        return built
    if built.ids[0] != release.id:
        cause = "the profile and salt no longer give that day"
        return Built(built.order, b"", cause if release.id else "nothing says which board it had")
    if envelope.digest(built.content) == release.sha256:
        return built
    revised = built.day().model_copy(update={"revision": release.revision + 1})
    return built._replace(content=revised.canonical())


def reported(results: Iterable[Built], reporter: Reporter) -> Iterator[Built]:
    """Yield the days that were built. The others are reported as failures."""
    for built in results:
        if not built.content:
            reporter.fail(built.failure())
            continue
        if built.note:
            reporter.warn(f"Warning: {built.note}")
        yield built


def make_all(run: Run, intent: Intent, orders: Iterable[Order]) -> list[Order]:
    """Make the orders by date into the run's archive, and return those that were written."""
    results = build_all(intent, sorted(orders, key=lambda order: order.date))
    return store(run, reported(_with_advice(run, results), run.request.reporter))


def _with_advice(run: Run, results: Iterable[Built]) -> Iterator[Built]:
    for built in results:
        if built.order.must_be and not built.content:
            day = built.order.date
            yield built._replace(
                note=f"it was released, but {run.source.day_place(day)} is lost or damaged, and "
                f"{built.note}. Restore the file, or run `{run.replacing(day)}`"
            )
        else:
            yield built


def store(run: Run, results: Iterable[Built]) -> list[Order]:
    """Sign and write days that were built, and return their orders."""
    archive, written, digests = run.archive, [], []
    try:
        for order, content, _, _ in results:
            if order.history and not _keep_in_history(run, order.date, order.history):
                continue
            digests.append(envelope.digest(content))
            archive.storage.write_lazily(day_name(order.date), envelope.seal(content, run.signers))
            written.append(order)
    finally:
        # Writing the ledger also makes the days beside it safe from a power cut.
        if digests:
            ledger.add(archive, digests)
    replaced = {order.date for order in written if order.history or order.causes == ("damage",)}
    if replaced:
        archive.record_releases(replaced.intersection(archive.releases() or ()))
    return written


def _keep_in_history(run: Run, day: date, name: str) -> bool:
    """Copy a day into history before it is replaced, so that a crash loses nothing."""
    source, ever = run.source, run.keys.ever
    data, there = source.try_read(day_name(day)), source.file(name)
    if isinstance(data, InvalidFileError):
        raise data
    if there and digest_in(there, ever) != digest_in(data, ever):
        place = source.storage.place(name)
        run.request.reporter.fail(
            f"{day} is not replaced: {place} holds another file. Move it away"
        )
        return False
    source.update(name, data)
    return True
