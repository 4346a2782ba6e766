"""How the costs grow with the archive and the jobs."""

from datetime import date, timedelta

from tests.bench.measure import heading, interleaved, lotgen
from tests.kit.command import contents

START = date(2027, 1, 4)
TEN_YEARS = 3650


def night(days, more=""):
    today = START + timedelta(days)
    return lambda turn: lotgen(
        f"nightly --out a{days} --today {today + timedelta(turn)} {more.format(days)}"
    )


def ten_years():
    heading("Ten years")
    runs = {
        name: lotgen(f"--date {START} --days {days} --jobs {jobs} --out {name}")
        for name, days, jobs in (
            ("a365", 365, 1),
            ("one", TEN_YEARS, 1),
            (f"a{TEN_YEARS}", TEN_YEARS, 2),
        )
    }
    year, one, two = runs.values()
    assert contents("one") == contents(f"a{TEN_YEARS}")
    print(
        f"--jobs 1 {one.wall:.1f} s, --jobs 2 {two.wall:.1f} s: {one.wall / two.wall:.2f} times "
        "as fast, same bytes"
    )
    print(
        f"peak MB a process: one year {year.megabytes:.0f}, ten {one.megabytes:.0f}, ten with "
        f"--jobs 2 {two.megabytes:.0f}"
    )

    short, long, shared = (lotgen(f"verify {line}") for line in ("a365", "one", "one --jobs 2"))
    print(
        f"verify: one year {short.cpu:.1f} s, ten {long.cpu:.1f} s: {long.cpu / short.cpu:.1f} "
        "times for 10 times the days"
    )
    print(f"verify --jobs 2: {long.wall / shared.wall:.2f} times as fast")

    for days in (30, TEN_YEARS):
        for today in (START, START + timedelta(days - 1)):
            lotgen(f"nightly --out a{days} --site s{days} --today {today} --jobs 2")
    for name in ("a night that makes and releases a day", "a night with nothing to do"):
        month, decade = interleaved(*(night(days, "--site s{}") for days in (30, TEN_YEARS)))
        print(
            f"{name}: one month {month:.2f} s, ten years {decade:.2f} s: ratio {decade / month:.2f}"
        )
