"""Builds a series' orders, passing over boards that it already has, and stores the results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from lotgen.base.reporter import Reporter
from lotgen.base.workers import CHUNK, watched
from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError, InvalidFileError
from lotgen.files import envelope
from lotgen.files.body import puzzle_id
from lotgen.files.folder import day_name
from lotgen.generate.pipeline import budget_of, choose
from lotgen.series import ledger
from lotgen.series.intent import Intent
from lotgen.series.orders import Built, Order, build, ids_in_turn
from lotgen.series.run import Run
from lotgen.series.store import digest_in

# After this many repeats in a row, or once they have used up one search's budget of steps, a day's
# limits are taken to have run out of boards.
MOST_PASSED_OVER = 300

# This gives the dates that have each board, by its id.
Uses = dict[str, set[date]]


def build_all(intent: Intent, orders: Sequence[Order], chunk: int = CHUNK) -> Iterator[Built]:
    """Build each order in turn, so that no searched board is like that of another date.

    Workers try each day's first board. The rare repeat is replaced here, in date order, so the
    result does not depend on the count of jobs.
    """
    if not orders:
        return
    used = intent.used_boards()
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
        ids = ids_in_turn(found.puzzle)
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
    if not built.has(release.id):
        cause = "the profile and salt no longer give that day"
        return Built(built.order, b"", cause if release.id else "nothing says which board it had")
    if envelope.digest(built.content) == release.sha256:
        return built
    return built.revised(release.revision + 1)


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
