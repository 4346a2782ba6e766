"""How likely a day is to fail, from the steps that searches take, and how often boards repeat."""

import math
from collections import Counter
from datetime import date, timedelta
from functools import cache
from statistics import mean
from time import process_time

from lotgen.base.dates import WEEKDAYS
from lotgen.base.workers import in_order
from lotgen.board.turns import likeness
from lotgen.commands.output import table
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import day_seed
from lotgen.generate.search.search import near_wait
from lotgen.profile.levels import LEVELS, limits_of
from lotgen.profile.loader import load_profile
from lotgen.profile.plan import Plan
from tests.bench.measure import heading

START = date(2027, 1, 4)
WEEKS = {"daily": 1566, "shapes": 1566, "kids": 261, "expert": 52, "crafted": 52, "classic": 52}
# Each pair of a level and a size is searched for this many CPU seconds, and at least so often.
SECONDS, LEAST = 8, 12
profile_named = cache(load_profile)


def odds(steps, wait):
    """The chance that a search outlasts the wait, if the slowest fifth falls off exponentially."""
    cut, *slowest = sorted(steps)[-(len(steps) // 5 + 1) :]
    exponent = (wait - cut) / max(mean(slowest) - cut, 1) / math.log(10) + math.log10(5)
    return f"1 in 10^{exponent:.0f}" if exponent < 30 else "under 1 in 10^30"


def figures(steps, limits):
    counts = len(steps), mean(steps), max(steps), near_wait(limits)
    return [*(f"{each:,.0f}" for each in counts), odds(steps, near_wait(limits))]


COLUMNS = ["days", "mean steps", "most", "wait", "odds of a failed day"]


def searched(job):
    profile = profile_named(job[0])
    found = choose(profile.plan(job[1]), day_seed(profile.series, job[1], profile.plan(job[1])))
    return found.steps, likeness(found.puzzle)


def tails():
    heading("The shipped profiles: each one's slowest weekday")
    rows = [["profile", "all days", "boards to pass over", "weekday", *COLUMNS]]
    for name, weeks in WEEKS.items():
        dates = [START + timedelta(day) for day in range(7 * weeks)]
        steps, boards = zip(*in_order(searched, [(name, day) for day in dates], 2), strict=True)
        at = max(range(7), key=lambda at, steps=steps: mean(steps[at::7]))
        own = figures(steps[at::7], profile_named(name).plan(dates[at]).limits)
        rows.append(
            [name, f"{len(dates):,}", str(len(dates) - len(Counter(boards))), WEEKDAYS[at], *own]
        )
    print(table(rows))


def pair(job):
    level, side = job
    plan, steps, began = Plan(limits_of((side, side), {"level": level})), [], process_time()
    while len(steps) < LEAST or process_time() - began < SECONDS:
        steps.append(choose(plan, day_seed("levels", START + timedelta(len(steps)), plan)).steps)
    return [str(level), f"{side}x{side}", *figures(steps, plan.limits)]


def levels():
    heading("Each level at its smallest, a middle and its largest sure size")
    jobs = [(level, side) for level, each in LEVELS.items() for side in sorted({*each.sides, 12})]
    print(table([["level", "size", *COLUMNS], *in_order(pair, jobs, 2)]))
