"""`make bench`, or `make bench ARGS="generating tails"` for parts. Use an idle machine."""

import compileall
import os
import platform
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.bench import books, desk, effort, growth, looks, stages, tails, versus, years
from tests.kit.command import ROOT

USUAL = [versus.generating, versus.solving, desk.results, desk.layouts]
# These take minutes each, so they run only by name.
LONG = [stages.weekdays, versus.tuning, desk.repair, desk.long_log, looks.looks, looks.variety]
LONG += [years.decade, growth.ten_years, books.book, tails.tails, tails.levels, effort.effort_fit]
PARTS = {part.__name__: part for part in USUAL + LONG}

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
