"""Measures the editor's tools: filling hand-made layouts, repair, and reading players' times."""

import json
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from lotgen.commands.output import table
from lotgen.formats import puzzlink
from lotgen.generate.pipeline import prove
from lotgen.generate.search.outcome import SearchError
from lotgen.profile.plan import Plan
from tests.bench.measure import YARDSTICK, heading, in_boards, lotgen, peer
from tests.kit import boards, outside
from tests.kit.command import ROOT, dates_in, write


def layouts():
    heading("Janko's layouts, filled anew from their positions and largest number")
    if not (outside.DATA / "janko.jsonl").exists():
        return print("Janko's puzzles are not here, so this is skipped.")
    given = [boards.layout_of(each["grid"]) for each in outside.records("janko.jsonl")]
    board = peer(YARDSTICK, "9x9").cpu / YARDSTICK
    filled = {each: _filled(each) for each in given if max(each.width, each.height) <= 18}
    rows = [["up to", "layouts", "filled", "median ms", "slowest ms", "median in peer's boards"]]
    for side in (10, 18):
        own = [filled[each] for each in given if max(each.width, each.height) <= side]
        times = [each for each in own if each is not None]
        figures = (
            len(own),
            len(times),
            1000 * median(times),
            1000 * max(times),
            median(times) / board,
        )
        rows.append([f"{side}x{side}", *(f"{each:,.0f}" for each in figures)])
    return print(table(rows))


def _filled(limits):
    began = process_time()
    try:
        puzzle = boards.search(limits, b"bench").puzzle
    except SearchError:
        return None
    spent = process_time() - began
    prove(puzzle, Plan(limits))
    return spent


def repair():
    heading("Five repairs of a 30x30 that is ambiguous in many places")
    path = ROOT / "tests/editing/ambiguous-30x30.txt"
    in_boards({"repair": lambda _: lotgen(f"repair --json {path}")})
    heading("Five repairs for each of Demick's ambiguous boards: the whole process")
    if not (outside.DATA / "labelled.jsonl").exists():
        return print("His puzzles are not here, so this is skipped.")
    grids = [each["grid"] for each in outside.records("labelled.jsonl") if each["solutions"] > 1]
    board = peer(YARDSTICK, "9x9").cpu / YARDSTICK
    runs = [lotgen(f"repair --json {puzzlink.write(boards.puzzle(grid))}") for grid in grids]
    fewest = [json.loads(run.out.splitlines()[0])["changes"] for run in runs]
    times = [run.cpu for run in runs]
    return print(
        f"{len(runs)} mended, {fewest.count(1)} with one change, at most {max(fewest)}; median "
        f"{median(times):.1f} s ({median(times) / board:,.0f} boards), slowest {max(times):.1f} s"
    )


def results():
    heading("A million players' times")
    random, dates = Random(1), _played_year()
    rows = (f"{random.choice(dates)},{random.lognormvariate(5, 0.6):.0f}\n" for _ in range(10**6))
    write("times.csv", "date,seconds\n" + "".join(rows))

    def joining(_):
        found = lotgen("tune --results times.csv --profile kids --out played --json")
        assert json.loads(found.out)["games"] == 10**6
        return found

    in_boards({"tune --results": joining})


def _played_year():
    lotgen("--profile kids --date 2027-01-04 --days 365 --out played")
    return dates_in("played")


def long_log():
    heading("Ten million lines of a log, each a solved game with a fraction of a second")
    random, dates = Random(1), _played_year()
    with Path("access.log").open("w") as log:
        for _ in range(10**7):
            game = f"date={random.choice(dates)}&seconds={random.lognormvariate(5, 0.6):.3f}"
            log.write(f'"GET /lotgen/ping.txt?lotgen=finish&{game}&hints=0 HTTP/1.1" 200\n')
    found = lotgen("tune --results access.log --profile kids --out played --json")
    Path("access.log").unlink()
    assert json.loads(found.out)["games"] == 10**7
    print(f"{found.cpu:.0f} s of CPU, {found.megabytes:.0f} MB")
