"""What an editor could do about a week's samples."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import mean, median
from typing import Literal, NamedTuple

from lotgen.board.turns import likeness
from lotgen.editing.tuning.figures import depths, middle, uses, values
from lotgen.editing.tuning.sampling import DaySamples, Tuning, Week
from lotgen.editing.tuning.weeks import is_level, weeks_of
from lotgen.generate.pipeline import budget_of
from lotgen.profile.limits import Limits, wanted
from lotgen.solve.techniques import PLACING

# Worth a warning: at one in 10,000, a weekday has a 5% chance of failing within ten years.
RISKY = 1e-4
# With fewer samples, any limit can look idle.
ENOUGH = 10
# One week in ten.
OFTEN_PERCENT = 10
_SEARCHED = "largest_at_least", "max_ones", "max_twos_percent", "max_same_percent"
_SEARCHED_FEEL = "opening_at_least", "max_coast_percent"


class Advice(NamedTuple):
    kind: Literal["unreachable", "near_budget", "repeats", "not_harder", "never_binds"]
    days: tuple[str, ...]
    text: str


def advise(tuning: Tuning) -> list[Advice]:
    """The most pressing first."""
    week = tuning.week
    return [*_failures(week), *_repeats(tuning), *_not_harder(week), *_idle_limits(week)]


def failure_odds(steps: list[float], budget: int) -> float:
    """The chance of running dry, if the slower half of the searches has an exponential tail."""
    half = median(steps)
    excess = [each - half for each in steps if each > half] or [half]
    return math.exp(-(budget - half) / mean(excess)) / 2


def _failures(week: Week) -> Iterator[Advice]:
    ease = "Widen a range, or ask for fewer techniques or a shallower trial."
    for weekday, day in week.items():
        name = weekday.title()
        if day.failure and not day.samples:
            # A layout's failure ends with lines to paste.
            told = day.plan.puzzle or "\n" in day.failure
            todo = "" if told else ". Move that limit to what was reached."
            yield Advice("unreachable", (weekday,), f"{name} is unreachable: {day.failure}{todo}")
        elif day.failure:
            text = (
                f"{name} ran out of budget on sample {len(day.samples) + 1}, so some "
                "nights will fail"
            )
            yield Advice("near_budget", (weekday,), f"{text}. {ease} It said: {day.failure}")
        elif budget := budget_of(day.plan):
            steps = values(day, "steps")
            if (odds := failure_odds(steps, budget)) > RISKY:
                text = (
                    f"{name} is close to its budget: a sample took {max(steps):,} of {budget:,} "
                    f"steps, so about one night in {float(f'{1 / odds:.1g}'):,.0f} will fail. "
                    f"{ease}"
                )
                yield Advice("near_budget", (weekday,), text)


def _repeats(tuning: Tuning) -> Iterator[Advice]:
    days: dict[str, list[str]] = {}
    for board in tuning.boards:
        days.setdefault(board.size, []).append(likeness(board))
    for size, boards in days.items():
        if repeats := len(boards) - len(set(boards)):
            weekdays = tuple(
                weekday
                for weekday, day in tuning.week.items()
                if day.samples and day.samples[0].found.puzzle.size == size and not day.plan.puzzle
            )
            text = (
                f"Days will repeat: {repeats} of {len(boards)} sample days on {size} had an "
                "earlier day's board, or that board turned. Use a larger board or looser limits."
            )
            yield Advice("repeats", weekdays, text)


def _not_harder(week: Week) -> Iterator[Advice]:
    if is_level(week):
        return
    weeks, advised = weeks_of(week), False
    for (earlier, before), (weekday, day) in pairwise(week.items()):
        share = weeks.not_harder_percent[weekday]
        if share is None or share <= OFTEN_PERCENT or day.plan.puzzle or before.plan.puzzle:
            continue
        was, now = middle(before, "effort"), middle(day, "effort")
        text = (
            f"{weekday.title()} is not harder than {earlier.title()} in {share:.0f}% of weeks "
            f"(median effort {now:g} against {was:g}). Give them separate effort bands."
        )
        advised = True
        yield Advice("not_harder", (weekday,), text)
    pinned = any(day.plan.puzzle for day in week.values())
    rising = weeks.rising_percent
    if not (advised or pinned) and rising is not None and 100 - rising > OFTEN_PERCENT:
        days = tuple(weekday for weekday, share in weeks.not_harder_percent.items() if share)
        text = f"Only {rising:.0f}% of weeks rise. Give the days effort bands that do not overlap."
        yield Advice("not_harder", days, text)


def _idle_limits(week: Week) -> Iterator[Advice]:
    days: dict[tuple[str, str], list[str]] = {}
    for weekday, day in week.items():
        if day.plan.limits and not day.plan.puzzle and len(day.samples) >= min(ENOUGH, day.asked):
            for finding in _idle(day, day.plan.limits):
                days.setdefault(finding, []).append(weekday)
    for (limit, evidence), weekdays in days.items():
        names = "any day" if len(weekdays) == len(week) > 1 else ", ".join(map(str.title, weekdays))
        few = " (but there are few samples)" if week[weekdays[0]].asked < ENOUGH else ""
        yield Advice(
            "never_binds", tuple(weekdays), f"{limit} never binds on {names}: {evidence}{few}."
        )


def _idle(day: DaySamples, limits: Limits) -> Iterator[tuple[str, str]]:
    binding = {limit for sample in day.samples for limit in sample.found.binding}
    for key in (*_SEARCHED, *_SEARCHED_FEEL):
        if getattr(limits, key) and key not in binding:
            yield (
                wanted(limits, key),
                "it turned no board away, so only a tighter one has an effect",
            )
    if (largest := max(values(day, "largest_area"))) < limits.max_area:
        yield (
            wanted(limits, "max_area"),
            f"the largest number was {largest}; raise largest_at_least for larger",
        )
    if limits.chain:
        shortest, longest = min(values(day, "chain")), max(values(day, "chain"))
        if longest < limits.chain[1]:
            yield (
                f"The top of {wanted(limits, 'chain')}",
                f"the longest was {longest}; raise the bottom for longer",
            )
        if shortest > limits.chain[0] and "chain" not in binding:
            yield f"The bottom of {wanted(limits, 'chain')}", f"the shortest was {shortest}"
    if limits.trial_depth and max(depths(day), default=0) < limits.trial_depth[1]:
        yield (
            f"The top of {wanted(limits, 'trial_depth')}",
            "no trial went that deep; raise the bottom for deeper",
        )
    hardest = limits.allowed[-1]
    if hardest not in PLACING and not uses(day)[hardest]:
        yield f"Allowing {hardest}", "no sample needs it; add it to required to see it"
