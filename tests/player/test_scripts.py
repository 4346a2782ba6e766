"""The player's scripts without a browser: their types, and their units under `node --test`."""

import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from lotgen import load_profile
from lotgen.series.page import is_immutable, player_files
from tests.kit import outside, typescript
from tests.kit.command import write

HERE = Path(__file__).parent


def node(*arguments):
    done = subprocess.run([outside.program("node"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_units():
    assert "pass 0" not in node("--test", *sorted(HERE.glob("units/*.test.mjs")))


@pytest.mark.slow
@pytest.mark.parametrize("project", ["tsconfig.json", "tsconfig.worker.json"])
def test_the_scripts_are_well_typed(project):
    assert node(outside.npm_package("typescript") / "bin/tsc", "--project", HERE / project) == ""


@pytest.mark.slow
def test_the_published_types_are_those_of_the_schemas():
    """If this fails, run `python -m tests.kit.typescript`."""
    assert typescript.TYPES.read_text(encoding="utf-8") == typescript.from_schemas()


def test_a_site_carries_its_zone_as_a_browsers_rules_may_be_older():
    zone = "Australia/Lord_Howe"
    files = player_files(load_profile(write("p.yaml", f"extends: daily\ntimezone: {zone}")))
    built = next(data for name, data in files.items() if name.endswith("built.js"))
    offsets = json.loads(built[built.index(b"{") : -2])["zone"]["offsets"]

    def ahead(moment):
        return datetime.fromtimestamp(moment, UTC).astimezone(ZoneInfo(zone)).utcoffset().seconds

    assert len(offsets) == 1 + 2 * 40
    assert all(ahead(at - 1) != ahead(at) == offset for at, offset in offsets[1:])


def test_an_address_that_is_cached_forever_never_changes_its_bytes():
    german = load_profile(write("de.yaml", "extends: daily\nlanguage: de"))
    one, other = player_files(load_profile()), player_files(german)
    assert not any(map(is_immutable, one.keys() & other.keys()))
    assert all(map(is_immutable, one.keys() ^ other.keys()))
    assert list(one)[-1] == "index.html"
