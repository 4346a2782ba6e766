"""Runs the real search and proof on sample dates, without an archive or a key."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from lotgen.dates import WEEKDAYS, weekday_of
from lotgen.errors import DayError
from lotgen.grading.effort import effort
from lotgen.grading.ladder import Solve
from lotgen.pipeline import Order, choose, prove
from lotgen.profile.plan import Plan
from lotgen.salt import Salt
from lotgen.search.climb import Found, step_budget
from lotgen.voice import Voice
from lotgen.workers import in_order

# The same dates on every run, so that only an edit changes the figures.
FIRST_MONDAY = date(2027, 1, 4)
# A salt of their own keeps real days out of a report that gets passed around.
SAMPLE_SALT = Salt(b"tune")
# Once one weekday has run dry, the others' first samples get this fraction of the budget. That
# keeps a week of unreachable days near a minute, and a day that needs more is not safe anyway.
PROBE_SHARE = 6


@dataclass(frozen=True)
class Sample:
    found: Found
    solve: Solve
    effort: int


@dataclass(frozen=True)
class Yield:
    """One weekday's samples. Sampling stops at the first failure."""

    plan: Plan
    asked: int
    samples: tuple[Sample, ...]
    failure: str | None


Week = Mapping[str, Yield]


class _Job(NamedTuple):
    order: Order
    first: bool
    budget: int | None = None

    @property
    def weekday(self) -> str:
        return weekday_of(self.order.date)


def sample_week(
    series: str, plans: Mapping[str, Plan], count: int, jobs: int, voice: Voice
) -> Week:
    asked = {weekday: 1 if plan.puzzle else count for weekday, plan in plans.items()}
    pending = [
        _Job(Order(series, _date(weekday, index), plan, SAMPLE_SALT), index == 0)
        for weekday, plan in plans.items()
        for index in range(asked[weekday])
    ]
    samples: dict[str, list[Sample]] = {weekday: [] for weekday in plans}
    failures = {}
    for weekday, result in voice.track(_results(pending, jobs), len(pending)):
        if isinstance(result, str):
            failures[weekday] = result
        else:
            samples[weekday].append(result)
    return {
        weekday: Yield(plan, asked[weekday], tuple(samples[weekday]), failures.get(weekday))
        for weekday, plan in plans.items()
    }


def _date(weekday: str, week: int) -> date:
    return FIRST_MONDAY + timedelta(weeks=week, days=WEEKDAYS.index(weekday))


def _results(pending: list[_Job], workers: int) -> Iterator[tuple[str, Sample | str]]:
    while pending:
        jobs, pending = pending, []
        with closing(in_order(_sample, jobs, workers, chunk=1)) as results:
            for index, result in enumerate(results):
                weekday = jobs[index].weekday
                yield weekday, result
                if isinstance(result, str):
                    pending = [_probing(job) for job in jobs[index:] if job.weekday != weekday]
                    break


def _probing(job: _Job) -> _Job:
    limits = job.order.plan.limits
    return job._replace(budget=step_budget(limits) // PROBE_SHARE) if limits and job.first else job


def _sample(job: _Job) -> Sample | str:
    try:
        found = choose(job.order, job.budget)
        solved = prove(found.puzzle, job.order.plan)
    except DayError as error:
        return str(error)
    return Sample(found, solved, effort(found.puzzle, solved))
