"""What earlier releases left on sites, in caches and on players' devices."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lotgen import load_profile
from lotgen.series.page import is_immutable, player_files
from tests.kit.browser import serving
from tests.kit.command import ROOT, write

GOLDEN = ROOT / "tests/golden"
TODAY = "2027-01-11"


@pytest.fixture
def upgrade(lotgen, monkeypatch):
    """Lays out a site as release 1.0 left it. Calling it runs this release's nightly."""
    shutil.copytree(GOLDEN / "1.0", Path(), dirs_exist_ok=True)
    shutil.copytree(GOLDEN / "1.0-player", "site", dirs_exist_ok=True)
    monkeypatch.setenv("LOTGEN_SALT", "golden-salt")
    where = "--profile profile.yaml --out archive --key test-key.pem --site site"
    return lambda: lotgen(f"nightly {where} --today {TODAY} --ahead 1")


@pytest.fixture
def game(player):
    with serving("site") as host:
        yield player((f"{host}/", Path("site")))


@pytest.mark.parametrize("saved", ["1.0/saved.json", "1.1/saved.json"])
def test_saved_data_of_each_release_opens(upgrade, game, saved):
    """Each is localStorage after the same three days of play on release 1.0's site."""
    upgrade()
    game.open("2027-01-06").save(json.loads((GOLDEN / saved).read_text()))
    game.open("2027-01-06")
    expect(game(".notice")).to_have_count(0)
    expect(game.lots()).to_have_count(2)
    expect(game.lots(".locked")).to_have_count(1)
    figures = game.statistics()
    assert [figures["Wins"], figures["Best score"], game.streaks()] == ["1", "Gold", [2, 2, 2]]


def test_an_own_page_from_release_1_0_still_plays_after_a_nightly(upgrade, game):
    page = Path("site/index.html").read_text()
    page = page.replace('<meta name="generator" content="lotgen">', "")
    page = page.replace('"settings">{}', f'"settings">{Path("site/keys.json").read_text()}')
    page = page.replace("</main>", "</main><footer>Ours</footer><style>:root{--cell:#fee}</style>")
    write("site/index.html", page)
    upgrade()
    assert Path("site/index.html").read_text() == page
    Path("site/keys.json").unlink()
    game.open(TODAY).solve()
    assert game.streaks() == [1, 1, 1]
    expect(game.page.locator("footer")).to_be_visible()
    expect(game.page.get_by_role("button", name="Statistics")).to_have_count(1)
    expect(game("#board")).to_have_css("background-color", "rgb(255, 238, 238)")


@pytest.mark.parametrize(
    "cached", ["*.js", "index.html", "index.html app.js", "index.html verify.js board.js"]
)
def test_whatever_a_cache_kept_of_release_1_0_the_page_plays(upgrade, game, cached):
    upgrade()
    for pattern in cached.split():
        for path in (GOLDEN / "1.0-player").rglob(pattern):
            shutil.copy(path, "site" / path.relative_to(GOLDEN / "1.0-player"))
    game.within = "body"
    game.open(TODAY).solve()
    game.shows("#result", "Solved: gold medal")


def test_an_address_that_is_cached_for_good_never_changes_its_bytes():
    german = load_profile(write("de.yaml", "extends: daily\nlanguage: de"))
    one, other = player_files(load_profile()), player_files(german)
    assert not any(map(is_immutable, one.keys() & other.keys()))
    assert all(map(is_immutable, one.keys() ^ other.keys()))
    assert list(one)[-1] == "index.html"
