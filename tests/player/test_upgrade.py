"""What earlier releases left on sites and on players' devices."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.browser import serving
from tests.kit.command import ROOT, write

pytestmark = pytest.mark.slow

GOLDEN = ROOT / "tests/golden"
TODAY = "2027-01-11"


@pytest.fixture
def upgrade(lotgen, monkeypatch):
    """Lays out a site as release 1.0 left it. Calling it runs this release's nightly."""
    shutil.copytree(GOLDEN / "1.0", Path(), dirs_exist_ok=True)
    monkeypatch.setenv("LOTGEN_SALT", "golden-salt")
    where = "--profile profile.yaml --out archive --key test-key.pem --site site"
    return lambda: lotgen(f"nightly {where} --today {TODAY} --ahead 1")


@pytest.fixture
def game(player):
    with serving("site") as host:
        yield player((f"{host}/", Path("site")), is_new=True)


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


@pytest.mark.parametrize(("release", "time"), [("2.0", "0:07"), ("3.0", "0:06")])
def test_the_saved_data_and_the_results_file_of_a_release_open(player, lotgen, release, time):
    """Each is from the same three days of play, and one of practice, on release 2.0's site."""
    shutil.copytree(GOLDEN / "2.0", Path(), dirs_exist_ok=True)
    lotgen("nightly --out archive --key test-key.pem --site site --today 2027-01-07 --ahead 1")
    with serving("site") as host:
        old, new = (player((f"{host}/", Path("site"))).open("2027-01-06") for _ in range(2))
        old.save(json.loads((GOLDEN / release / "saved.json").read_text()))
        old.open("2027-01-06")
        for selector, count in {".notice": 0, ".lot": 2, ".lot.locked": 1, ".pencil": 1}.items():
            expect(old(selector)).to_have_count(count)
        expect(old("#tally dd")).to_contain_text(["1", time, "Silver"])
        # Only since release 3.0 is a mark a move, and the pencil's state saved.
        expect(old("#pencil")).to_have_attribute("aria-pressed", str(release == "3.0").lower())
        old.press("Undo")
        expect(old(".pencil" if release == "3.0" else ".lot:not(.locked)")).to_have_count(0)

        new.press("Statistics")
        with new.page.expect_file_chooser() as chooser:
            new.press("Load from a file")
        chooser.value.set_files(GOLDEN / release / "results.json")
        new.shows("#transfer-report", "have been added")
        for game in (old, new):
            game.open("2027-01-04", today="2027-01-06").shows("#share-text", "gold medal")
            expect(game("#score dd")).to_have_text(["0:43", "6", "6", "2"])
            assert game.streaks() == [2, 2, 2]
            game.press("Practice")
            expect(game("summary").first).to_contain_text("1 of 1 solved")


def test_an_own_page_from_release_1_1_still_plays_after_a_nightly(upgrade, game):
    page = (GOLDEN / "1.1/site/index.html").read_text()
    page = page.replace('<meta name="generator" content="lotgen">', "")
    write("site/index.html", page.replace("</main>", "</main><footer>Ours</footer>"))
    upgrade()
    game.open(TODAY).press("Start")
    game.solve()
    assert game.streaks() == [1, 1, 1]
    expect(game.page.locator("footer")).to_be_visible()
