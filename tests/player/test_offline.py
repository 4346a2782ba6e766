"""The site opens with no network, and is as fresh as ever with one."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit import boards
from tests.kit.browser import serving
from tests.kit.command import write

pytestmark = pytest.mark.slow

MONDAY, TUESDAY, WEDNESDAY, THURSDAY = (f"2027-03-{day:02}" for day in (8, 9, 10, 11))
IS_KEPT = "async (name) => Boolean(await caches.match(name))"


def profile(more=""):
    write("p.yaml", f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}\n{more}")


def own_board(date):
    return f"dates: {{{date}: {{puzzle: '{boards.CORNERS}'}}}}"


def night(today):
    return f"nightly --site site --today {today} --ahead 1 --profile p.yaml"


@pytest.fixture
def game(player, lotgen, tmp_path_factory):
    """A player who has visited once, on Tuesday. Monday and Wednesday are on the site too."""
    # The series is made once, and each test gets a copy to change.
    made = tmp_path_factory.getbasetemp() / "offline-series"
    if made.exists():
        shutil.copytree(made, Path(), dirs_exist_ok=True)
    else:
        profile()
        lotgen(night(MONDAY))
        lotgen(night(TUESDAY))
        shutil.copytree(Path(), made)
    with serving("site") as host:
        visitor = player((f"{host}/", Path("site")), service_workers="allow").open(TUESDAY)
        visitor.page.evaluate("navigator.serviceWorker.ready")
        while not visitor.page.evaluate(IS_KEPT, f"{WEDNESDAY}.json"):
            visitor.page.wait_for_timeout(20)
        yield visitor


def test_after_one_visit_today_and_tomorrow_open_offline(game):
    write("site/down", "")
    game.open(TUESDAY).solve()
    game.at(WEDNESDAY).visit("index.html").sees(WEDNESDAY).solve()
    assert game.streaks() == [2, 2, 2]
    game.visit(f"?date={MONDAY}").shows("#notices", "Check your connection")
    Path("site/down").unlink()
    game.press("Try again")
    game.sees(MONDAY)
    write("site/down", "")
    game.visit(f"?date={MONDAY}").sees(MONDAY)
    # An old index does not pass for a site without a puzzle, so being offline excuses no day.
    game.page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    game.at(THURSDAY).visit().shows("#notices", "Check your connection")
    assert game.at("2027-03-12").streaks() == [2, 0, 2]


def test_offline_the_archive_offers_only_what_it_can_open(game):
    write("site/down", "")
    game.open(WEDNESDAY).press("Archive")
    expect(game("#days button:enabled")).to_have_text(["9", "10"])
    game.shows("dialog", "only the days kept on this device")
    Path("site/down").unlink()
    game.open(WEDNESDAY).press("Archive")
    expect(game("#days button:enabled")).to_have_text(["8", "9", "10"])


@pytest.mark.parametrize(
    ("fault", "second", "third"),
    [("hang", "hang", "hang"), ("stall", "stall", "stall"), ("404", "403", "429"), ("", "", "")],
)
def test_a_host_that_fails_costs_neither_a_stored_day_nor_the_streak(game, fault, second, third):
    """The page's clock is stopped, so what is on the board has come within a second of waiting."""

    def waits_for(selector, words):
        with game.page.expect_request("**/index.json"):
            game.page.goto(game.url, timeout=10_000)
        game.wait(1000)
        game.shows(selector, words)

    game.solve()
    write("site/down", fault)
    game.at(WEDNESDAY)
    waits_for("#dateline", "March 10")
    game.sees(WEDNESDAY).solve()
    if second != fault:
        write("site/down", second)
    game.press("Archive")
    game.press("Tuesday")
    game.wait(1000).shows("#dateline", "March 9")
    if third != fault:
        write("site/down", third)
    game.at(THURSDAY)
    waits_for("#notices", "Loading" if third in ("hang", "stall") else "Try again")
    game.wait(2100)
    assert game.at("2027-03-12").streaks() == [2, 2, 2]


@pytest.mark.parametrize("change", ["replaced", "withdrawn", "revoked"])
def test_a_stored_day_is_corrected_when_a_slow_host_answers(game, lotgen, change):
    if change == "replaced":
        profile(own_board(WEDNESDAY))
        lotgen(f"--date {WEDNESDAY} --replace --force --profile p.yaml")
        lotgen(night(TUESDAY))
    elif change == "withdrawn":
        lotgen(f"withdraw --site site --after {TUESDAY} --today {TUESDAY} --profile p.yaml")
    else:
        keys = json.loads(Path("site/keys.json").read_text())
        write("site/keys.json", json.dumps(keys | {"revoked": keys["keys"]}))
    write("site/down", "hang")
    with game.page.expect_request("**/index.json"):
        game.at(WEDNESDAY).visit()
    expect(game.wait(1000)("[role=gridcell]")).to_have_count(9)
    Path("site/down").unlink()
    words = {"replaced": "been replaced", "withdrawn": "not here yet", "revoked": "as it should"}
    game.shows("#notices", words[change])
    expect(game("[role=gridcell]")).to_have_count(16 if change == "replaced" else 0)


def test_a_kept_day_is_verified_again(game):
    forged = Path(f"site/{TUESDAY}.json").read_text().replace('"par":3', '"par":9')
    game.page.evaluate(
        "async ([name, text]) => (await caches.open('lotgen files')).put(name, new Response(text))",
        [f"{TUESDAY}.json", forged],
    )
    write("site/down", "")
    game.visit().shows("#notices", "Check your connection")
    Path("site/down").unlink()
    expect(game.visit()("#par")).to_have_text("3")


def test_online_every_change_arrives_with_the_next_visit(game, lotgen):
    profile(f"{own_board(TUESDAY)}\nlanguage: de")
    lotgen(f"--date {TUESDAY} --replace --force --profile p.yaml")
    lotgen(night(TUESDAY))
    game.open(TUESDAY).shows("#end", "Aufgeben")
    assert game.day["width"] == 4
    keys = json.loads(Path("site/keys.json").read_text())
    write("site/keys.json", json.dumps(keys | {"revoked": keys["keys"]}))
    game.visit().page.wait_for_selector("#notice-absent .link")
    expect(game("#game")).to_have_count(0)


def test_a_withdrawn_day_goes_although_it_was_kept(game, lotgen):
    lotgen(f"withdraw --site site --after {TUESDAY} --today {TUESDAY} --profile p.yaml")
    game.at(WEDNESDAY).visit().shows("#notices", "not here yet")


def test_the_site_can_be_installed_and_asks_for_lasting_storage(game):
    found = game.page.context.new_cdp_session(game.page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in found["installabilityErrors"]} <= {"in-incognito"}
    game.page.evaluate("() => { asked = 0; navigator.storage.persist = () => asked++ }")
    game.solve()
    assert game.page.evaluate("asked") == 1
    for name, words in (("title", "s"), ("description", "A daily logic puzzle")):
        content = game.page.locator(f"[property='og:{name}']").get_attribute("content")
        assert content.startswith(words)


def test_a_service_worker_of_the_sites_owner_is_left_in_place(game):
    write("site/own.js", "skipWaiting()")
    script = "navigator.serviceWorker.getRegistration().then((each) => each.active.scriptURL)"
    game.page.evaluate("navigator.serviceWorker.register('own.js')")
    while not game.page.evaluate(script).endswith("own.js"):
        game.page.wait_for_timeout(20)
    game.page.add_init_script("navigator.serviceWorker.register = () => { window.replaced = 1 }")
    assert not game.open(TUESDAY).page.evaluate("'replaced' in window")
