"""A small site in January 2099, as the publishing tests make and read it."""

from pathlib import Path

from tests.kit import boards
from tests.kit.command import signed

SITE = Path("site")
# Small boards with no other limits, which take almost no search.
QUICK = "series: lot-lines\ntitle: Lot Lines\nevery_day: {size: 5, max_area: 6}\n"
# No search at all, for tests that need many days.
PINNED = f'series: lot-lines\nevery_day: {{puzzle: "{boards.WORKED}"}}\n'


def use_quick_series(monkeypatch):
    """Name a quick profile and a salt. A test's own profile can say `extends: ../quick.yaml`."""
    (file := Path("../quick.yaml").resolve()).write_text(QUICK)
    # All tests share that folder, and picks are kept beside the profile.
    file.with_name("lot-lines.picks.yaml").unlink(missing_ok=True)
    monkeypatch.setenv("LOTGEN_PROFILE", str(file))
    monkeypatch.setenv("LOTGEN_SALT", "pepper")


def night(today="2099-01-05", more=""):
    return f"nightly --site site --ahead 3 --today {today} {more}"


def january(first, last):
    return [f"2099-01-{day:02}" for day in range(first, last + 1)]


def listed(site=SITE):
    return [entry["date"] for entry in signed(Path(site, "index.json"))["days"]]


def days_of(files):
    """The day files among a folder's contents."""
    return {name: data for name, data in files.items() if name[:4].isdigit()}
