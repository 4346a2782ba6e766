"""What the releases promised. Nothing under golden/ may ever be regenerated."""

import hashlib
import json
from datetime import date, timedelta

import pytest

import lotgen as library
from lotgen.commands.main import lotgen as command
from lotgen.files.body import puzzle_id
from lotgen.profile.limits import Limits
from lotgen.profile.loader import SHIPPED
from tests.kit.boards import search
from tests.kit.command import ROOT

GOLDEN = ROOT / "tests/golden"
SHARED = "--profile --out --key --quiet"
FLAGS = {
    "": "--date --days --jobs --dry-run --replace --force --new-salt --version --reroll --site",
    "verify": "--keys --rebuild --jobs",
    "nightly": "--ahead --site --lead --today --jobs --new-salt --stateless --refresh --strict",
    "status": "--min-ahead --today --json --site --lead --stateless --strict",
    "withdraw": "--after --site --stateless --today",
    "keys new": "",
    "keys show": "--site",
    "keys rotate": "--lost --site",
    "keys revoke": "--jobs --site",
    "solve": "--json --explain --html",
    "convert": "--to --number --width --answer --no-caption --font -o --output",
    "print": "--date --days -o --output --per-page --paper --font --jobs",
    "tune": "--samples --day --date --against --html --json --jobs --results --time",
    "rerolls": "--date --count --html --json --jobs",
    "repair": "--count --date --json",
    "pack": "--count -o --output --name --title --jobs",
    "play": "--date --port",
}
UNSHARED = {"init": "--series --github", "catalogue": "", "schema": ""}
IDS = json.loads((GOLDEN / "ids.json").read_bytes())
RUNS = [
    run for path in sorted(GOLDEN.glob("*/digests.json")) for run in json.loads(path.read_bytes())
]


def test_every_shipped_profile_is_held():
    assert {path.stem for path in SHIPPED.glob("*.yaml")} <= {
        *IDS,
        *(run["profile"] for run in RUNS),
    }


@pytest.mark.parametrize("name", IDS)
def test_a_shipped_profile_keeps_its_puzzles(name):
    profile = library.load_profile(name)
    for key, expected in IDS[name].items():
        day, _, salt = key.partition("/")
        assert library.make_day(profile, date.fromisoformat(day), salt)["id"] == expected


def digest_of(run):
    profile, first = library.load_profile(run["profile"]), date.fromisoformat(run["first"])
    days = (first + timedelta(offset) for offset in range(run["days"]))
    ids = " ".join(library.make_day(profile, day, run["salt"])["id"] for day in days)
    return hashlib.sha256(ids.encode()).hexdigest()


@pytest.mark.parametrize("run", RUNS, ids=lambda run: f"{run['profile']}-{run['first']}")
def test_long_runs_of_days_keep_their_puzzles(run, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    assert digest_of(run) == run["sha256"]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        (Limits(13, 4, 10, min_area=3), "18fd381e48d2f33f"),
        (Limits(7, 5, 8, symmetry="rotate180"), "fef1a6f7e54241df"),
        (Limits(4, 4, 4, min_area=1), "520001ae998bddaf"),
        (Limits(20, 14, 40, required=("trial",)), "0ad8e1f2b1971dd0"),
    ],
)
def test_algorithm_1_keeps_its_puzzles_for_other_limits(limits, expected):
    assert puzzle_id(search(limits, b"golden").puzzle) == expected


@pytest.mark.parametrize("name", FLAGS | UNSHARED)
def test_its_commands_and_flags_are_still_there(name):
    found = command
    for word in name.split():
        found = found.commands[word]
    flags = UNSHARED[name] if name in UNSHARED else f"{FLAGS[name]} {SHARED}"
    assert set(flags.split()) <= {flag for each in found.params for flag in each.opts}
