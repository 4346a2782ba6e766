"""What the releases promised.

The folders under golden/ hold what users stored, and may never be made again. ids.json only pins
the search: after a change to it, raise ALGORITHM and run `python -m tests.test_golden`.
"""

import json
from datetime import date, timedelta

import pytest

import lotgen as library
from lotgen.commands.main import lotgen as command
from lotgen.generate.search.search import ALGORITHM
from lotgen.profile.loader import SHIPPED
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
NAMES = [
    *sorted(path.stem for path in SHIPPED.glob("*.yaml")),
    *(f"tests/golden/1.1/{name}.yaml" for name in ("profile", "themes")),
]


def ids_of(name):
    """The ids of a week of the profile."""
    profile = library.load_profile(ROOT / name if "/" in name else name)
    days = [date(2027, 1, 4) + timedelta(at) for at in range(2 if name == "giant" else 7)]
    return [library.make_day(profile, day, "sél")["id"] for day in days]


@pytest.mark.parametrize("name", NAMES)
def test_a_profile_gives_the_same_boards_on_every_machine(name):
    pinned = json.loads((GOLDEN / "ids.json").read_bytes())
    assert (ALGORITHM, ids_of(name)) == (pinned["algorithm"], pinned[name])


@pytest.mark.parametrize("name", FLAGS | UNSHARED)
def test_its_commands_and_flags_are_still_there(name):
    found = command
    for word in name.split():
        found = found.commands[word]
    flags = UNSHARED[name] if name in UNSHARED else f"{FLAGS[name]} {SHARED}"
    assert set(flags.split()) <= {flag for each in found.params for flag in each.opts}


if __name__ == "__main__":
    ids = {"algorithm": ALGORITHM} | {name: ids_of(name) for name in NAMES}
    lines = (f"  {json.dumps(name)}: {json.dumps(own)}" for name, own in ids.items())
    (GOLDEN / "ids.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
