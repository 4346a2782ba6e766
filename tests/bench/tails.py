"""How near the shipped profiles come to their step budgets, and how often they repeat a board."""

import math
from collections import Counter
from datetime import date, timedelta
from functools import cache
from statistics import mean

from lotgen.base.dates import WEEKDAYS
from lotgen.base.workers import in_order
from lotgen.board.turns import likeness
from lotgen.commands.output import table
from lotgen.generate.pipeline import budget_of, choose
from lotgen.generate.seed import day_seed
from lotgen.profile.loader import load_profile
from tests.bench.measure import heading

START = date(2027, 1, 4)
WEEKS = {"daily": 1566, "crafted": 400, "classic": 400, "giant": 60}
profile_named = cache(load_profile)


def searched(job):
    profile = profile_named(job[0])
    found = choose(profile.plan(job[1]), day_seed(profile.series, job[1], profile.plan(job[1])))
    return found.steps, likeness(found.puzzle)


def one_in_a_million(steps):
    """Extends the slowest twentieth as an exponential tail."""
    cut, *slowest = sorted(steps)[-(len(steps) // 20 + 1) :]
    return cut + (mean(slowest) - cut) * math.log(1e6 / 20)


def tails():
    heading("Steps beside the budget")
    rows = [["profile", "day", "days", "mean", "most", "one in a million", "budget"]]
    for name, weeks in WEEKS.items():
        dates = [START + timedelta(day) for day in range(7 * weeks)]
        steps, boards = zip(*in_order(searched, [(name, day) for day in dates], 2), strict=True)
        groups = (
            [("any", 0, 1)]
            if name == "giant"
            else [(day, at, 7) for at, day in enumerate(WEEKDAYS)]
        )
        for day, at, stride in groups:
            own, budget = steps[at::stride], budget_of(profile_named(name).plan(dates[at]))
            figures = len(own), mean(own), max(own), one_in_a_million(own), budget
            rows.append([name, day, *(f"{each:,.0f}" for each in figures)])
        print(
            f"{name}: {len(dates):,} days, none failed, {len(dates) - len(Counter(boards))} "
            "repeat another"
        )
    print(table(rows))
