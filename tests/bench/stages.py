"""Where a day's time goes, for each weekday of a year."""

from datetime import date
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from lotgen.base import disk
from lotgen.base.dates import WEEKDAYS, between
from lotgen.commands.output import table
from lotgen.files import envelope
from lotgen.files.day import day_of
from lotgen.files.keys import Signer
from lotgen.generate.pipeline import choose, prove
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT
from lotgen.profile.loader import load_profile
from tests.bench.measure import heading

STAGES = "search", "CP-SAT, regrade and feel", "wording", "signing and writing"


def timed(recipe, signer):
    marks = [perf_counter()]
    found = choose(recipe.plan, recipe.seed)
    marks.append(perf_counter())
    made = prove(found.puzzle, recipe.plan)
    marks.append(perf_counter())
    day = day_of(recipe, made)
    marks.append(perf_counter())
    disk.write(
        Path(f"stages/{recipe.date}.json"),
        envelope.seal(day.canonical(), [signer]),
    )
    marks.append(perf_counter())
    return [end - start for start, end in pairwise(marks)], found.graded


def weekdays():
    heading("A year of daily, by weekday, in one warm process")
    profile, signer = load_profile("daily"), Signer.new()
    recipes = [
        recipe_of(profile, day, NO_SALT) for day in between(date(2027, 1, 4), date(2028, 1, 2))
    ]
    timed(recipes[-1], signer)
    days = [timed(recipe, signer) for recipe in recipes]
    rows = [["day", "median ms", "worst ms", "boards graded", *STAGES]]
    for name, own in [*((name, days[at::7]) for at, name in enumerate(WEEKDAYS)), ("all", days)]:
        totals = [sum(times) for times, _ in own]
        shares = [
            sum(column) / sum(totals) for column in zip(*(times for times, _ in own), strict=True)
        ]
        figures = 1000 * median(totals), 1000 * max(totals), median(graded for _, graded in own)
        rows.append(
            [
                name.title(),
                *(f"{each:.0f}" for each in figures),
                *(f"{each:.0%}" for each in shares),
            ]
        )
    print(table(rows))
