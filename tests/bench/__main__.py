"""`make bench`, or `make bench ARGS="generating tails"` for parts. Use an idle machine."""

import compileall
import os
import platform
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.bench import books, desk, effort, growth, looks, people, stages, tails, versus
from tests.kit.command import ROOT

USUAL = [stages.weekdays, versus.generating, versus.solving, versus.tuning]
USUAL += [
    desk.layouts,
    desk.repair,
    desk.results,
    looks.looks,
    looks.variety,
    people.people,
    growth.ten_years,
    books.book,
]
PARTS = {part.__name__: part for part in (*USUAL, tails.tails, tails.levels, effort.effort_fit)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. The parts: {', '.join(PARTS)}")
    compileall.compile_dir(ROOT / "generator", quiet=1)  # As pip does when it installs.
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for name in [name for name in os.environ if name.startswith("LOTGEN_")]:
            del os.environ[name]
        os.environ["LOTGEN_KEY"] = f"{scratch}/key.pem"
        for part in [PARTS[name] for name in sys.argv[1:]] or USUAL:
            part()
