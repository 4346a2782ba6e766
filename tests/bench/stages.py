"""Where a day's time goes, for each weekday of a year."""

from datetime import date
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from lotgen.archive import disk, envelope
from lotgen.archive.compose import compose, edition_of
from lotgen.archive.keys import Signer
from lotgen.commands.output import table
from lotgen.dates import WEEKDAYS, between
from lotgen.hints.walkthrough import hints_for
from lotgen.pipeline import Made, choose, prove
from lotgen.profile.loader import load_profile
from lotgen.salt import NO_SALT
from tests.bench.measure import heading

STAGES = "search", "CP-SAT and regrade", "hints", "signing and writing"


def timed(edition, signer):
    marks = [perf_counter()]
    found = choose(edition.order)
    marks.append(perf_counter())
    solved = prove(found.puzzle, edition.order.plan)
    marks.append(perf_counter())
    made = Made(found.puzzle, solved, hints_for(found.puzzle, solved.grade))
    marks.append(perf_counter())
    disk.write(
        Path(f"stages/{edition.order.date}.json"), envelope.seal(compose(edition, made), [signer])
    )
    marks.append(perf_counter())
    return [end - start for start, end in pairwise(marks)], found.graded


def weekdays():
    heading("A year of daily, by weekday, in one warm process")
    profile, signer = load_profile("daily"), Signer.new()
    editions = [
        edition_of(profile, day, NO_SALT) for day in between(date(2027, 1, 4), date(2028, 1, 2))
    ]
    timed(editions[-1], signer)
    days = [timed(edition, signer) for edition in editions]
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
