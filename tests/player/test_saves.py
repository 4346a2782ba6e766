"""Nothing is lost. units/storage.test.mjs has the cases that need no browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit import boards
from tests.kit.browser import serving
from tests.kit.command import write

pytestmark = pytest.mark.slow

MONDAY, TUESDAY, WEDNESDAY = (f"2027-03-{day:02}" for day in (8, 9, 10))


def test_a_replaced_day_in_two_tabs(player, lotgen):
    usual = f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}"
    write("p.yaml", usual)
    write("q.yaml", f"{usual}\ndates: {{{TUESDAY}: {{puzzle: '{boards.CORNERS}'}}}}")
    lotgen(f"nightly --site site --today {MONDAY} --ahead 1 --profile p.yaml")
    stale = Path(f"site/{TUESDAY}.json").read_text()
    with serving("site") as host:
        old = player((f"{host}/", Path("site")))
        old.open(MONDAY).solve()
        old.open(TUESDAY).press("Hint")
        lotgen(f"--date {TUESDAY} --replace --force --profile q.yaml")
        lotgen(f"nightly --site site --today {MONDAY} --ahead 1 --profile q.yaml")
        new = old.other_tab().visit().sees(TUESDAY)
        new.shows("#notices", "has been replaced")
        new.solve(new.day["solution"][:1])
        old.sees(TUESDAY).shows("#notices", "has been replaced")
        expect(old.wait(2000).lots()).to_have_count(1)
        old.solve()
        new.shows("#result", "Solved: gold medal")
        assert new.streaks() == [2, 2, 2]
        new.page.evaluate("caches.delete('lotgen files')")
        new.instead(f"{TUESDAY}.json", body=stale)
        new.visit().shows("#notices", "not available just now")


def test_blocked_storage_still_plays(player):
    game = player("small")
    game.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"
    )
    game.open(MONDAY).press("Start")
    game.solve()
    game.shows("#notices", "not letting the game save")
    assert game.streaks() == [1, 1, 1]


def test_a_damaged_result_neither_lowers_played_nor_raises_the_streak(player):
    game = player("small")
    game.open(MONDAY).solve()
    game.open(WEDNESDAY).solve()
    game.open(TUESDAY, today=WEDNESDAY).solve()
    before = game.statistics()
    keys = [f"lotgen/small/{kind}/{TUESDAY}/{game.day['id']}" for kind in ("result", "copy")]
    assert json.loads(game.saved()[keys[0]])["medal"] == "gold"
    game.save({keys[0]: "{oops"})
    assert game.open(WEDNESDAY).statistics() == before
    game.save({keys[1]: "{oops"})
    game.open(WEDNESDAY).shows("#notices", "could not be read")
    assert game.streaks() == [3, 1, 1]
    expect(game.open(WEDNESDAY)(".notice")).to_have_count(0)
    assert game.saved()[keys[0]] == "{oops"


def test_results_are_carried_to_another_device_in_a_file(player):
    old, new = player("small"), player("small")
    for game, date in ((old, MONDAY), (old, TUESDAY), (new, TUESDAY), (new, WEDNESDAY)):
        game.open(date).solve()
    old.press("Statistics")
    with old.page.expect_download() as download:
        old.press("Save to a file")
    good = Path(download.value.path()).read_text()
    new.press("Statistics")
    for text, words, played in [
        (good[:-9], "damaged", "2"),
        (good.replace('"small"', '"daily"'), "another game", "2"),
        (f"\ufeff{good}\r\n", "have been added", "3"),
    ]:
        with new.page.expect_file_chooser() as chooser:
            new.press("Load from a file")
        chooser.value.set_files(write("results.json", text))
        new.shows("#transfer-report", words)
        expect(new("#figures dd").first).to_have_text(played)
    assert new.open(WEDNESDAY).streaks() == [3, 3, 3]


@pytest.mark.parametrize(
    ("error", "downloads"), [("", 0), ("AbortError", 0), ("NotAllowedError", 1)]
)
def test_a_file_is_saved_by_the_share_sheet_where_there_is_one(player, error, downloads):
    game = player("small").open(MONDAY)
    game.page.evaluate(
        """(error) => {
          downloads = 0;
          HTMLAnchorElement.prototype.click = () => downloads++;
          navigator.canShare = () => true;
          navigator.share = async ({files}) => {
            shared = files[0];
            if (error) throw new DOMException("", error);
          };
        }""",
        error,
    )
    game.solve()
    game.press("Statistics")
    game.press("Save to a file")
    assert json.loads(game.page.evaluate("shared.text()"))["results"][0]["medal"] == "gold"
    assert game.page.evaluate("downloads") == downloads


def test_series_on_one_host_are_kept_apart(player, site):
    game = player("small").open(MONDAY)
    game.solve()
    game.url, game.folder = site("daily")
    assert game.open(MONDAY).streaks() == [0, 0, 0]
