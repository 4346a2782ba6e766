"""Runs the real search and proof on sample dates, without an archive or a key."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from lotgen.base.dates import WEEKDAYS, weekday_of
from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order, watched, with_watch, worker_count
from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError
from lotgen.generate.pipeline import budget_of, choose, prove
from lotgen.generate.salt import Salt
from lotgen.generate.search.outcome import Found, Watch, unwatched
from lotgen.generate.seed import day_seed
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Solve

# The same dates on every run, so that only an edit changes the figures.
FIRST_MONDAY = date(2027, 1, 4)
# A salt of their own keeps real days out of a report that gets passed around.
SAMPLE_SALT = Salt(b"tune")
# Once one weekday has run dry, the others' first samples get this fraction of the budget. That
# keeps a week of unreachable days near a minute, and a day that needs more is not safe anyway.
PROBE_SHARE = 6
# Boards of up to this many cells are few enough to repeat, and cheap enough to draw a year of.
TINY, YEAR = 30, 52


@dataclass(frozen=True)
class Sample:
    found: Found
    solve: Solve
    feel: Feel


@dataclass(frozen=True)
class DaySamples:
    """One weekday's samples. Sampling stops at the first failure."""

    plan: Plan
    asked: int
    samples: tuple[Sample, ...]
    failure: str | None


Week = Mapping[str, DaySamples]


@dataclass(frozen=True)
class Tuning:
    """A profile, sampled with the limits in force on a date."""

    name: str
    profile: Profile
    on: date
    # Whether that date was asked for, and so brings its own change with it.
    chosen: bool
    week: Week
    # Every searched board: the samples, and more where repeats are likely.
    boards: Sequence[Puzzle]


class _Job(NamedTuple):
    weekday: str
    plan: Plan
    seed: bytes
    first: bool
    budget: int | None = None


def sampled(
    name: str,
    profile: Profile,
    weekdays: Sequence[str],
    on: date,
    chosen: bool,
    count: int,
    jobs: int,
    reporter: Reporter,
) -> Tuning:
    plans = {
        weekday: profile.plan(on)
        if chosen and weekday == weekday_of(on)
        else profile.usual_plan(weekday, on)
        for weekday in weekdays
    }
    week = _sample_week(profile.series, plans, count, jobs, reporter)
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
) -> Week:
    asked = {weekday: 1 if plan.puzzle else count for weekday, plan in plans.items()}
    pending = [
        _job(series, weekday, plan, index)
        for weekday, plan in plans.items()
        for index in range(asked[weekday])
    ]
    samples: dict[str, list[Sample]] = {weekday: [] for weekday in plans}
    failures = {}
    for weekday, result in reporter.track(_results(pending, jobs, reporter.watch), len(pending)):
        if isinstance(result, str):
            failures[weekday] = result
        else:
            samples[weekday].append(result)
    return {
        weekday: DaySamples(plan, asked[weekday], tuple(samples[weekday]), failures.get(weekday))
        for weekday, plan in plans.items()
    }


def _job(series: str, weekday: str, plan: Plan, week: int) -> _Job:
    day = FIRST_MONDAY + timedelta(weeks=week, days=WEEKDAYS.index(weekday))
    return _Job(weekday, plan, day_seed(series, day, plan, SAMPLE_SALT), week == 0)


def _results(pending: list[_Job], workers: int, watch: Watch) -> Iterator[tuple[str, Sample | str]]:
    sample = with_watch(_sample, watch, worker_count(workers, len(pending)))
    while pending:
        jobs, pending = pending, []
        with closing(in_order(sample, jobs, workers, chunk=1)) as results:
            for index, result in enumerate(results):
                weekday = jobs[index].weekday
                yield weekday, result
                if isinstance(result, str):
                    pending = [_probing(job) for job in jobs[index:] if job.weekday != weekday]
                    break


def _probing(job: _Job) -> _Job:
    budget = budget_of(job.plan)
    return job._replace(budget=budget // PROBE_SHARE) if budget and job.first else job


def _sample(job: _Job, watch: Watch = unwatched) -> Sample | str:
    try:
        found = choose(job.plan, job.seed, job.budget, watch)
        made = prove(found.puzzle, job.plan)
    except DayError as error:
        return str(error)
    return Sample(found, made.solve, made.feel)


def _board(job: _Job, watch: Watch = unwatched) -> Puzzle | None:
    try:
        return choose(job.plan, job.seed, watch=watch).puzzle
    except DayError:
        return None
