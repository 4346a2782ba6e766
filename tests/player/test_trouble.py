"""What cannot be trusted is not shown, and there is always a way to try again."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.browser import serving
from tests.kit.command import sign, signed, write

pytestmark = pytest.mark.slow

MONDAY, TUESDAY = "2027-03-08", "2027-03-09"
NOT_AS_SENT = "did not arrive as it should"


def test_what_fails_verification_is_not_shown(player, site):
    game = player("small").open(MONDAY)
    game.solve()
    game.page.evaluate("caches.delete('lotgen files')")
    good = (game.folder / f"{MONDAY}.json").read_text()
    stranger = json.loads(good)
    stranger["signatures"][0]["kid"] = "x" * 43
    logged = []
    game.page.on("console", lambda message: logged.append(message.text))
    for response, words, cause in [
        ({"body": good.replace('"par":3', '"par":9')}, NOT_AS_SENT, "signature does not match"),
        ({"path": game.folder / f"{TUESDAY}.json"}, NOT_AS_SENT, f"its date is {TUESDAY}"),
        ({"path": site("trial")[1] / f"{MONDAY}.json"}, NOT_AS_SENT, "its series is trial"),
        ({"json": stranger}, NOT_AS_SENT, "no signature by a trusted key"),
        ({"body": good[:100]}, NOT_AS_SENT, "is not JSON"),
        ({"status": 503}, "not available just now", "error 503"),
    ]:
        game.instead(f"{MONDAY}.json", **response)
        game.visit().shows("#notices", words)
        expect(game("#game")).to_have_count(0)
        assert cause in [each for each in logged if each.startswith("lot-lines:")][-1]
    game.instead("keys.json", body="{}")
    game.visit().shows("#notices", NOT_AS_SENT)
    assert game.streaks() == [1, 1, 1]


def test_try_again_works_on_an_address_with_a_fragment(player):
    game = player("small").at(MONDAY)
    game.page.route("**/index.json", lambda route: route.abort(), times=1)
    game.visit("#comments").shows("#notices", "Check your connection")
    game.press("Try again")
    game.sees(MONDAY)


def test_a_request_that_hangs_is_given_up_and_made_again(player):
    game = player("small").at(MONDAY)
    game.page.route("**/index.json", lambda route: None, times=1)
    game.visit().shows("#notices", "Loading")
    game.wait(16_000).shows("#notices", "not available just now")
    game.wait(16_000).sees(MONDAY)


@pytest.mark.parametrize(
    ("script", "hangs", "words"),
    [
        ("board.js", False, "could not be loaded"),
        ("board.js", True, "could not be loaded"),
        ("start.js", False, "taking longer than it should"),
    ],
)
def test_a_script_that_does_not_arrive(player, script, hangs, words):
    game = player("small").at(MONDAY)
    game.page.route(f"**/{script}", lambda route: hangs or route.abort())
    with game.page.expect_request(f"**/{script}"):
        game.page.goto(f"{game.url}#comments", wait_until="domcontentloaded")
    game.wait(16_000 if hangs else 0)
    # Where no script arrives, an animation delays the words, and the page's clock cannot hurry it.
    game.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    expect(game.page.get_by_text(words)).to_be_visible()
    game.page.route(f"**/{script}", lambda route: route.continue_())
    game.page.get_by_text("Try again").click()
    game.sees(MONDAY)


def test_an_open_page_finds_a_day_that_comes_late(player, site):
    game = player("small").at(MONDAY)
    index = game.folder / "index.json"
    early = signed(index) | {"days": []}
    sign("early.json", early, game.folder.parents[2] / "key.pem")
    game.page.route("**/index.json", lambda route: route.fulfill(path="early.json"), times=1)
    game.visit().shows("#notices", "not here yet")
    expect(game.wait(31_000).sees(MONDAY)(".notice")).to_have_count(0)


def test_a_later_format_and_trusted_keys(player, site, lotgen):
    folder = Path(shutil.copytree(site("small")[1], "site"))
    ours = site("small")[1].parents[2] / "key.pem"
    sign(f"site/{TUESDAY}.json", signed(f"site/{TUESDAY}.json") | {"format": 3}, ours)
    lotgen("keys new")
    key = json.loads((folder / "keys.json").read_text())["keys"][0]
    del key["kid"]
    page = (folder / "index.html").read_text()
    with serving("site") as host:
        game = player((f"{host}/", folder))
        game.at(TUESDAY).visit().shows("#notices", "needs a newer version")
        (folder / "keys.json").unlink()
        for settings, selector, words in [
            (json.dumps({"keys": [key]}), "#dateline", "March 8"),
            (json.dumps({"keys": [key], "series": "other"}), "#notices", NOT_AS_SENT),
            (lotgen("keys show").out, "#notices", NOT_AS_SENT),
            ('{"keys": [...]}', "#notices", "not set up correctly"),
        ]:
            write("site/own.html", page.replace('"settings">{}', f'"settings">{settings}'))
            game.at(MONDAY).visit("own.html").shows(selector, words)


def test_a_page_without_https_says_so(player):
    game = player("small").at(MONDAY)
    game.url = "http://puzzles.test/"
    game.page.route(
        "**/*",
        lambda route: route.fulfill(
            path=game.folder / (route.request.url.removeprefix(game.url) or "index.html")
        ),
    )
    game.visit().shows("#notices", "needs a secure address")
