"""Runs the real search and proof on sample dates, without an archive or a key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from lotgen.base.dates import WEEKDAYS, weekday_of
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order, watched, with_watch, worker_count
from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError
from lotgen.generate.pipeline import Made, choose, prove
from lotgen.generate.recipe import day_seed
from lotgen.generate.salt import Salt
from lotgen.generate.search.outcome import Found, Watch, unwatched
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

# Every run samples the same dates, so that only an edit changes the figures.
FIRST_MONDAY = date(2027, 1, 4)
# A salt of their own keeps real days out of a report that gets passed around.
SAMPLE_SALT = Salt(b"tune")
# Boards of up to this many cells are few enough to repeat, and cheap enough to draw a year of.
TINY, YEAR = 30, 52


@dataclass(frozen=True)
class Sample:
    found: Found
    made: Made


@dataclass(frozen=True)
class DaySamples:
    """Holds one weekday's samples. Sampling stops at the first failure."""

    plan: Plan
    asked: int
    samples: tuple[Sample, ...]
    failure: str | None

    @property
    def tried(self) -> int:
        return len(self.samples) + 1 if self.failure else len(self.samples)

    @property
    def level(self) -> int | None:
        """Return the level that the day's search is asked for, if there is one."""
        return self.plan.limits.level if self.plan.limits and not self.plan.puzzle else None


Week = Mapping[str, DaySamples]


@dataclass(frozen=True)
class Tuning:
    """Holds a profile's samples, made with the limits in force on a date."""

    name: str
    profile: Profile
    on: date
    # This says whether that date's own entry applies to its weekday.
    chosen: bool
    week: Week
    # These are the searched samples, and more boards where repeats are likely.
    boards: Sequence[Puzzle]


class _Job(NamedTuple):
    weekday: str
    plan: Plan
    seed: bytes


def sampled(
    name: str,
    profile: Profile,
    weekdays: Sequence[str],
    on: date,
    chosen: bool,
    count: int,
    jobs: int,
    reporter: Reporter,
    show: Callable[[str, DaySamples], None],
) -> Tuning:
    """Sample these weekdays, and `show` each when it is done.

    If `chosen`, the date's own entry applies to its weekday.
    """
    plans = {weekday: profile.usual_plan(weekday, on) for weekday in weekdays}
    if chosen and weekday_of(on) in plans:
        plans[weekday_of(on)] = profile.plan(on)
    week = {}
    for weekday, day in _sample_week(profile.series, plans, count, jobs, reporter):
        week[weekday] = day
        show(weekday, day)
    searched = {weekday: day for weekday, day in week.items() if not day.plan.puzzle}
    more = [
        _job(profile.series, weekday, day.plan, index)
        for weekday, day in searched.items()
        if not day.failure and day.plan.limits and day.plan.limits.cells <= TINY
        for index in range(count, YEAR)
    ]
    boards = [sample.found.puzzle for day in searched.values() for sample in day.samples]
    boards += filter(None, watched(_board, more, jobs, reporter))
    return Tuning(name, profile, on, chosen, week, boards)


def _sample_week(
    series: str, plans: Mapping[str, Plan], count: int, jobs: int, reporter: Reporter
) -> Iterator[tuple[str, DaySamples]]:
    asked = {weekday: 1 if plan.puzzle else count for weekday, plan in plans.items()}
    pending = [
        _job(series, weekday, plan, index)
        for weekday, plan in plans.items()
        for index in range(asked[weekday])
    ]
    samples: dict[str, list[Sample]] = {weekday: [] for weekday in plans}
    for weekday, result in reporter.track(_results(pending, jobs, reporter.watch), len(pending)):
        failure, own = None, samples[weekday]
        if isinstance(result, str):
            failure = result
        else:
            own.append(result)
        if failure or len(own) == asked[weekday]:
            yield weekday, DaySamples(plans[weekday], asked[weekday], tuple(own), failure)


def _job(series: str, weekday: str, plan: Plan, week: int) -> _Job:
    day = FIRST_MONDAY + timedelta(weeks=week, days=WEEKDAYS.index(weekday))
    return _Job(weekday, plan, day_seed(series, day, plan, SAMPLE_SALT))


def _results(pending: list[_Job], workers: int, watch: Watch) -> Iterator[tuple[str, Sample | str]]:
    """Yield each job's sample or failure. A failure cancels the other jobs of its weekday."""
    sample = with_watch(_sample, watch, worker_count(workers, len(pending)))
    while pending:
        jobs, pending = pending, []
        with closing(in_order(sample, jobs, workers, chunk=1)) as results:
            for index, result in enumerate(results):
                weekday = jobs[index].weekday
                yield weekday, result
                if isinstance(result, str):
                    pending = [job for job in jobs[index:] if job.weekday != weekday]
                    break


def _sample(job: _Job, watch: Watch = unwatched) -> Sample | str:
    try:
        found = choose(job.plan, job.seed, watch=watch)
        return Sample(found, prove(found.puzzle, job.plan))
    except DayError as error:
        return str(error)


def _board(job: _Job, watch: Watch = unwatched) -> Puzzle | None:
    try:
        return choose(job.plan, job.seed, watch=watch).puzzle
    except DayError:
        return None
