"""How likely a day is to fail, from the steps that searches take."""

import math
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from statistics import mean
from time import process_time

from lotgen.base.dates import WEEKDAYS
from lotgen.base.workers import in_order
from lotgen.commands.output import table
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import day_seed
from lotgen.generate.search.search import NEAR_FACTOR, near_wait
from lotgen.profile.levels import LEVELS, limits_of
from lotgen.profile.loader import load_profile
from lotgen.profile.plan import Plan
from tests.bench.measure import heading

START = date(2027, 1, 4)
WEEKS = {"daily": 1566, "shapes": 1566, "kids": 261, "gentle": 261}
WEEKS |= {"expert": 52, "crafted": 52, "classic": 52}
# Each pair of a level and a size is searched for this many CPU seconds, and at least so often.
SECONDS, LEAST = 8, 30
profile_named = cache(load_profile)


def searched_for(plan, seed):
    """Return what a search found, and its longest stretch without progress before it came near.

    Only the last search, which has no aims, can fail a day. So that one is measured. A search that
    is far off gets less than the usual wait, so a stretch counts by its share of what was allowed.
    """
    plan = Plan(replace(plan.limits, aims=None))
    wait, set_at, stretches = near_wait(plan.limits) // NEAR_FACTOR, {}, [0]

    def watch(steps, deadline):
        since = set_at.setdefault(deadline, steps)
        stretches.append(wait * (steps - since) / max(deadline - since, 1))

    return choose(plan, seed, watch=watch), max(stretches)


def rarity(steps, wait):
    """Return n, for a chance of 1 in 10^n to outlast the wait if the tail is exponential."""
    cut, *slowest = sorted(steps)[-(len(steps) // 5 + 1) :]
    return (wait - cut) / max(mean(slowest) - cut, 1) / math.log(10) + math.log10(5)


def figures(runs, limits):
    """A search can be too slow to come near, or too slow from there. The likelier counts."""
    steps, wait = [found.steps for found, _ in runs], near_wait(limits)
    exponent = min(rarity(steps, wait), rarity([each for _, each in runs], wait // NEAR_FACTOR))
    odds = f"1 in 10^{exponent:.0f}" if exponent < 30 else "under 1 in 10^30"
    return [*(f"{each:,.0f}" for each in (len(steps), mean(steps), max(steps), wait)), odds]


COLUMNS = ["days", "mean steps", "most", "wait", "odds of a failed day"]


def searched(job):
    profile = profile_named(job[0])
    plan = profile.plan(job[1])
    return searched_for(plan, day_seed(profile.series, job[1], plan))


def tails():
    heading("The shipped profiles: each one's slowest weekday")
    rows = [["profile", "all days", "weekday", *COLUMNS]]
    for name, weeks in WEEKS.items():
        dates = [START + timedelta(day) for day in range(7 * weeks)]
        runs = list(in_order(searched, [(name, day) for day in dates], 2))
        at = max(range(7), key=lambda at, runs=runs: sum(found.steps for found, _ in runs[at::7]))
        own = figures(runs[at::7], profile_named(name).plan(dates[at]).limits)
        rows.append([name, f"{len(dates):,}", WEEKDAYS[at], *own])
    print(table(rows))


def pair(job):
    level, side = job
    plan, runs, began = Plan(limits_of((side, side), {"level": level})), [], process_time()
    while len(runs) < LEAST or process_time() - began < SECONDS:
        runs.append(searched_for(plan, day_seed("levels", START + timedelta(len(runs)), plan)))
    return [str(level), f"{side}x{side}", *figures(runs, plan.limits)]


def levels():
    heading("Each level at its smallest, a middle and its largest sure size")
    jobs = [(level, side) for level, each in LEVELS.items() for side in sorted({*each.sides, 12})]
    print(table([["level", "size", *COLUMNS], *in_order(pair, jobs, 2)]))
