"""Works out what an editor could do about a week's samples."""

import math
from collections.abc import Collection, Iterator
from itertools import pairwise
from statistics import linear_regression, mean, median
from typing import Literal, NamedTuple

from lotgen.board.turns import likeness
from lotgen.editing.tuning.figures import depths, middle, spread, uses, values
from lotgen.editing.tuning.sampling import DaySamples, Tuning, Week
from lotgen.editing.tuning.weeks import is_flat, weeks_of
from lotgen.generate.pipeline import budget_of
from lotgen.profile.levels import AMOUNT, FLOW, IDEA
from lotgen.profile.limits import Limits, profile_key, wanted
from lotgen.solve.techniques import PLACING

# At these odds, a weekday has a 5% chance of failing within ten years.
RISKY = 1e-4
# With fewer samples than this, any limit can look idle.
ENOUGH = 10
OFTEN_PERCENT = 10
# This share of the samples may be repeats by chance, which a series passes over. The 6x6 days of
# `daily` last for thirty years, yet a pair of their forty samples is alike about one time in ten.
CHANCE_PERCENT = 5
# The search notes whether each of these limits turned a board away.
_WATCHED = (
    *("largest_at_least", "max_ones", "max_twos_percent", "max_same_percent"),
    *("opening_at_least", "max_coast_percent"),
)


class Advice(NamedTuple):
    kind: Literal["unreachable", "near_budget", "off_level", "repeats", "not_harder", "never_binds"]
    days: tuple[str, ...]
    text: str


def advise(tuning: Tuning, edited: Collection[str]) -> list[Advice]:
    """Return the advice, most pressing first. The `edited` weekdays differ from another profile."""
    week = tuning.week
    return [
        *_failures(week),
        *_off_level(week),
        *_repeats(tuning),
        *(() if is_flat(tuning) else _not_harder(week, edited)),
        *_idle_limits(week),
    ]


def failure_odds(steps: list[float], budget: int) -> float:
    """Estimate the chance of a failed search, taking the slower half for an exponential tail."""
    half = median(steps)
    excess = [each - half for each in steps if each > half] or [half]
    return math.exp(-(budget - half) / mean(excess)) / 2


def _failures(week: Week) -> Iterator[Advice]:
    for weekday, day in week.items():
        name = weekday.title()
        if day.failure and not day.samples:
            yield Advice("unreachable", (weekday,), f"{name} is unreachable: {day.failure}")
        elif day.failure:
            text = f"{name} failed on sample {len(day.samples) + 1}, so some nights will fail"
            yield Advice("near_budget", (weekday,), f"{text}: {day.failure}")
        elif budget := budget_of(day.plan):
            steps = values(day, "steps")
            odds = failure_odds(steps, budget)
            if odds > RISKY:
                text = (
                    f"{name} is close to its budget: a sample took {max(steps):,} of {budget:,} "
                    f"steps, so about one night in {float(f'{1 / odds:.1g}'):,.0f} will fail. "
                    "Use a lower level or a larger size, or widen a limit that you wrote."
                )
                yield Advice("near_budget", (weekday,), text)


def _off_level(week: Week) -> Iterator[Advice]:
    for weekday, day in week.items():
        if not (day.level and day.plan.limits):
            continue
        if others := sorted(
            each.made.level for each in day.samples if each.made.level != day.level
        ):
            keys = filter(day.plan.writes, (*IDEA, *AMOUNT, *FLOW))
            written = ", ".join(wanted(day.plan.limits, profile_key(key)) for key in keys)
            text = (
                f"{weekday.title()} asks for level {day.level}, but {len(others)} of "
                f"{len(day.samples)} samples are level {' or '.join(map(str, sorted(set(others))))}"
                f", because written limits win over a level ({written or 'some are null'}). "
                "Delete those, or change the level."
            )
            yield Advice("off_level", (weekday,), text)


def _repeats(tuning: Tuning) -> Iterator[Advice]:
    days: dict[str, list[str]] = {}
    for board in tuning.boards:
        days.setdefault(board.size, []).append(likeness(board))
    for size, boards in days.items():
        repeats = len(boards) - len(set(boards))
        if 100 * repeats > CHANCE_PERCENT * len(boards):
            weekdays = tuple(
                weekday
                for weekday, day in tuning.week.items()
                if day.samples and day.samples[0].found.puzzle.size == size and not day.plan.puzzle
            )
            text = (
                f"Boards are scarce: {repeats} of {len(boards)} sample days on {size} had an "
                "earlier day's board, or that board turned. Use a larger board or looser limits."
            )
            yield Advice("repeats", weekdays, text)


def _not_harder(week: Week, edited: Collection[str]) -> list[Advice]:
    weeks, found = weeks_of(week), []
    for (earlier, before), (later, after) in pairwise(week.items()):
        share = weeks.not_harder_percent[later]
        if share is None or share <= OFTEN_PERCENT or before.plan.puzzle or after.plan.puzzle:
            continue
        culprit = _culprit(week, earlier, later, edited)
        fault, cure = ("hard", "lower") if culprit == earlier else ("easy", "higher")
        band = "" if week[culprit].level else ", or else a band of work"
        text = (
            f"{culprit.title()} is too {fault}: {later.title()} is not harder than "
            f"{earlier.title()} in {share:.0f}% of weeks (median work {middle(after, 'work')} "
            f"against {middle(before, 'work')}). Its boards are level "
            f"{spread(week[culprit], 'level')}. Give it a {cure} level or size{band}."
        )
        found.append(Advice("not_harder", (culprit,), text))
    rising, is_pinned = weeks.rising_percent, any(day.plan.puzzle for day in week.values())
    if found or is_pinned or rising is None or 100 - rising <= OFTEN_PERCENT:
        return found
    days = tuple(weekday for weekday, share in weeks.not_harder_percent.items() if share)
    text = f"Only {rising:.0f}% of weeks rise. Give each day a higher level or size than the last."
    return [Advice("not_harder", days, text)]


def _culprit(week: Week, earlier: str, later: str, edited: Collection[str]) -> str:
    """Return the one of two days that was edited, or else the one further from the week's trend."""
    if (earlier in edited) != (later in edited):
        return earlier if earlier in edited else later
    points = {
        weekday: (at, math.log(middle(day, "work") + 1))
        for at, (weekday, day) in enumerate(week.items())
        if day.samples and not day.plan.puzzle
    }
    pair = points.pop(earlier), points.pop(later)
    if len(points) < 2:
        return later
    slope, intercept = linear_regression(*zip(*points.values(), strict=True))
    first, second = (work - slope * at - intercept for at, work in pair)
    return earlier if first > -second else later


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
    """Yield each written limit that had no effect, with the evidence."""
    binding = {limit for sample in day.samples for limit in sample.found.binding}
    for key in _WATCHED:
        if day.plan.writes(key) and getattr(limits, key) and key not in binding:
            yield wanted(limits, key), "it turned no board away, so only a tighter one would"
    largest = max(values(day, "largest_area"))
    if day.plan.writes("max_area") and largest < limits.max_area:
        cure = "raise largest_at_least for larger"
        yield wanted(limits, "max_area"), f"the largest number was {largest}; {cure}"
    if limits.chain and day.plan.writes("chain"):
        chain, chains = wanted(limits, "chain"), values(day, "chain")
        if max(chains) < limits.chain[1]:
            yield f"The top of {chain}", f"the longest was {max(chains)}; raise the bottom for more"
        if min(chains) > limits.chain[0] and "chain" not in binding:
            yield f"The bottom of {chain}", f"the shortest was {min(chains)}"
    depth = limits.trial_depth
    if depth and day.plan.writes("trial_depth") and max(depths(day), default=0) < depth[1]:
        evidence = "no trial went that deep; raise the bottom for deeper"
        yield f"The top of {wanted(limits, 'trial_depth')}", evidence
    hardest = limits.allowed[-1]
    if day.plan.writes("allowed") and hardest not in PLACING and not uses(day)[hardest]:
        yield f"Allowing {hardest}", "no sample needs it; add it to required to see it"
