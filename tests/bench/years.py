"""What years of `daily` are like for a regular player. No figure depends on the machine."""

from datetime import date, timedelta
from functools import cache
from statistics import mean

from lotgen import load_profile
from lotgen.base.dates import WEEKDAYS
from lotgen.base.workers import in_order
from lotgen.commands.output import table
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import day_seed
from tests.bench import people
from tests.bench.measure import heading
from tests.kit import sameness

START, YEAR = date(2027, 1, 4), 364
profile_named = cache(load_profile)


def board_of(offset):
    profile, day = profile_named("daily"), START + timedelta(offset)
    plan = profile.plan(day)
    return choose(plan, day_seed(profile.series, day, plan)).puzzle


def report(puzzles):
    years = [puzzles[start : start + YEAR] for start in range(0, len(puzzles), YEAR)]
    cruxes = sameness.large_cruxes(puzzles)
    print(f"Of {len(cruxes):,} cruxes of 20 cells or more, {sameness.repeats(cruxes)} are repeats.")
    repeats = [sameness.repeats(map(sameness.layout, year)) for year in years]
    print(f"Layouts that are repeats, in each year of {YEAR} days: {repeats}")
    rows = [["day", "symmetric", "in its worst year"]]
    for at, name in enumerate(WEEKDAYS):
        shares = [mean(map(sameness.is_symmetric, year[at::7])) for year in years]
        rows.append([name, f"{mean(shares):.0%}", f"{min(shares):.0%}"])
    print(table(rows))
    people.report(puzzles)


def decade():
    heading("Ten years of daily: looks, repeats, and a simulated player")
    report(list(in_order(board_of, range(10 * YEAR), 2)))
