import shutil
from datetime import date
from pathlib import Path

import pytest

from lotgen.commands import options
from lotgen.series import page, site
from tests.kit.command import ROOT
from tests.kit.site import use_quick_series


@pytest.fixture(autouse=True)
def _quick(_own_world, monkeypatch):
    use_quick_series(monkeypatch)


@pytest.fixture
def clock(monkeypatch):
    """Set the date that commands in this process take for the real one."""
    return lambda day: monkeypatch.setattr(options, "today_in", lambda _: date.fromisoformat(day))


@pytest.fixture
def golden(_quick, monkeypatch, clock):
    """Make the working folder a copy of what a release stored, with its own profile and key."""

    def copy(release):
        clock("2026-12-01")
        shutil.copytree(ROOT / "tests/golden" / release, Path(), dirs_exist_ok=True)
        for name in ("PROFILE", "SALT"):
            monkeypatch.delenv(f"LOTGEN_{name}")
        monkeypatch.setenv("LOTGEN_OUT", "archive")
        monkeypatch.setenv("LOTGEN_KEY", "test-key.pem")

    return copy


@pytest.fixture
def whole_player():
    """Ask for this to have every script of the player written to the site."""


@pytest.fixture(autouse=True)
def _few_scripts(request, monkeypatch):
    """Write one of the player's fifty scripts, as they would take much of each first night."""

    def few(profile):
        files = page.player_files(profile).items()
        return {n: data for n, data in files if not page.is_immutable(n) or "built.js" in n}

    if "whole_player" not in request.fixturenames:
        monkeypatch.setattr(site, "player_files", few)
