"""Whole commands beside the peer."""

import json
from pathlib import Path
from statistics import median
from time import process_time

from lotgen import read_puzzle
from lotgen.commands.output import table
from lotgen.formats import puzzlink
from lotgen.profile.limits import Limits
from lotgen.solve.count import count
from lotgen.solve.feel import work_of
from lotgen.solve.ladder import solve
from tests.bench.measure import heading, in_boards, interleaved, lotgen, peer
from tests.kit import boards, outside
from tests.kit.boards import search
from tests.kit.command import write

SIDES = 15, 20, 30, 40, 50


def making(profile, days):
    return lambda turn: lotgen(
        f"--profile {profile} --date 2027-01-04 --days {days} --out {profile}{days}-{turn}"
    )


def generating():
    heading("Making days: the whole process, beside sgt-rect")
    write("unreachable.yaml", "extends: daily\ndays: {sunday: {chain: [70, 80]}}")
    in_boards(
        {
            "365 days of daily": making("daily", 365),
            "365 days of shapes": making("shapes", 365),
            "ten 15x15s of level 8": lambda turn: lotgen(
                f"--size 15 --level 8 --date 202{7 + turn}-01-04 --days 10"
            ),
            "one 15x15 of level 8": lambda turn: lotgen(
                f"--size 15 --level 8 --date 202{7 + turn}-01-04"
            ),
            "giving up on a 9x9": lambda _: lotgen(
                "--profile unreachable.yaml --date 2027-01-03 --dry-run", (1,)
            ),
            **{f"7 days of {name}": making(name, 7) for name in ("expert", "crafted", "giant")},
        }
    )
    for archive in ("expert7-0", "crafted7-0", "giant7-0"):
        lotgen(f"verify {archive} --rebuild --jobs 2")


def tuning():
    heading("The default tune beside making as many days")
    tune, make = interleaved(lambda _: lotgen("tune --jobs 1"), making("daily", 140))
    print(f"tune {tune:.2f} s, 140 days {make:.2f} s: ratio {tune / make:.2f}")


def solving():
    heading("Solving")
    if (outside.DATA / "janko.jsonl").exists():
        records = outside.records("janko.jsonl")
        Path("links.txt").write_text(
            "\n".join(puzzlink.write(boards.puzzle(each["grid"])) for each in records)
        )

        def ours(_):
            found = lotgen("solve --json links.txt", (0, 1))
            counts = [json.loads(line)["solutions"] for line in found.out.splitlines()]
            assert counts == [each["solutions"] for each in records]
            return found

        own, theirs = interleaved(ours, lambda _: peer(10_000, "9x9"))
        print(
            f"{len(records)} of Janko's puzzles {own:.2f} s, sgt-rect 10000 9x9 {theirs:.2f} s: "
            f"ratio {own / theirs:.2f}\n"
        )
    else:
        print("Janko's puzzles are not here, so that comparison is skipped.\n")
    print("Milliseconds to count, grade and rate a board; in brackets, per cell against 15x15:")
    sources = {"sgt-rect's boards": _peers_boards, "our boards": _our_boards}
    rows = [["boards", *(f"{side}x{side}" for side in SIDES)]]
    for name, source in sources.items():
        costs = [median(map(_solve_time, source(side))) for side in SIDES]
        growth = [
            cost / costs[0] * (SIDES[0] / side) ** 2
            for cost, side in zip(costs, SIDES, strict=True)
        ]
        rows.append(
            [
                name,
                *(
                    f"{1000 * cost:.0f} ({each:.1f})"
                    for cost, each in zip(costs, growth, strict=True)
                ),
            ]
        )
    print(table(rows))


def _peers_boards(side):
    return [read_puzzle(text) for text in peer(7, f"{side}x{side}#bench").out.split()]


def _our_boards(side):
    return [search(Limits(side, side, 16), b"%d" % seed).puzzle for seed in range(7)]


def _solve_time(puzzle):
    began = process_time()
    assert count(puzzle).status == "unique"
    work_of(solve(puzzle).waves)
    return process_time() - began
