"""The desk in a real browser, and what a page of another origin can do to it."""

from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.kit.browser import KNOWS_RULES, PAUSE, phone, serious_findings, serving, stop_clock
from tests.kit.command import contents, dates_in, signed, write
from tests.kit.preview import playing

pytestmark = pytest.mark.slow

MONDAY, TUESDAY = "2038-02-01", "2038-02-02"
ARCHIVE = Path("output/s")
PROFILE = "series: s\ntitle: <img src=x>\nevery_day: {size: 5, level: 1, note: <img src=y>}\n"


@pytest.fixture
def printed(lotgen):
    lotgen(f"--date {MONDAY} --profile", write("profile.yaml", PROFILE))
    with playing() as address:
        yield address


@pytest.fixture
def host(printed):
    return printed[0]


@pytest.fixture
def token(printed):
    return printed[1].rpartition("&")[2]


@pytest.fixture
def device(browser):
    contexts, faults = [], []

    def new_page(**settings):
        contexts.append(browser.new_context(**settings))
        contexts[-1].add_init_script(KNOWS_RULES)
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


def stored(day):
    return signed(ARCHIVE / f"{day}.json")


def button(page, name):
    """Find a button, once the desk has done with the last press."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page.get_by_role("button", name=name, exact=True).first


def come_back(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def test_a_month_is_made_and_reviewed_by_keyboard_while_the_profile_changes(host, token, device):
    page = device()
    held = []
    page.route("**/desk/make*", lambda route: held.append(route), times=1)
    with page.expect_request("**/desk/make*"):
        page.goto(f"{host}desk/?month=2038-02&{token}")
    status, keys = page.get_by_role("status"), page.keyboard
    expect(page.get_by_role("progressbar", name="Making boards")).to_be_visible()
    page.locator(f"#day-{TUESDAY}").focus()
    held[0].continue_()
    expect(page.locator(".card svg")).to_have_count(28)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert dates_in(ARCHIVE) == [MONDAY]
    expect(page.locator(f"#day-{TUESDAY}")).to_be_focused()
    expect(page.locator("img")).to_have_count(0)
    for key in ("ArrowDown", "ArrowLeft", "Shift+Tab", "Enter"):
        keys.press(key)
    expect(status).to_contain_text("Approved 2038-02-08 to 2038-02-14.")
    expect(page.locator("#week-2038-02-08")).to_be_focused()
    assert serious_findings(page) == []

    page.locator(f"#day-{TUESDAY}").press("Enter")
    page.get_by_role("slider").press("End")
    button(page, "Approve").focus()
    keys.down("Enter")
    expect(button(page, "Undo approval")).to_be_focused()
    keys.down("Enter")
    keys.up("Enter")
    expect(button(page, "Undo approval")).to_be_visible()
    expect(page.locator("#board .captions p:visible")).to_contain_text("The answer")

    write("profile.yaml", PROFILE + "titel: x")
    come_back(page)
    expect(page.locator("#trouble")).to_contain_text("until the profile is mended. profile.yaml:4")
    expect(page.locator("#trouble")).to_be_in_viewport()
    expect(status).to_be_empty()
    button(page, "Approve the week").click()
    expect(status).to_contain_text("Error: Nothing can be changed")
    write("profile.yaml", PROFILE.replace("5", "4"))
    come_back(page)
    expect(page.locator(".card title", has_text="4x4")).to_have_count(6)
    assert (stored(MONDAY)["width"], stored(TUESDAY)["width"]) == (5, 5)
    page.once("dialog", lambda question: question.dismiss())
    button(page, "Undo approval").click()
    page.get_by_role("link", name="Play").click()
    expect(page.locator("[role=gridcell]")).to_have_count(25)
    page.go_back()
    expect(page.locator("#state")).to_contain_text("Approved")


def test_a_board_is_swapped_on_a_phone_with_double_taps(host, token, device):
    page, first = device(**phone(320, 568)), stored(MONDAY)["id"]
    page.goto(f"{host}desk/?date={MONDAY}&{token}")
    button(page, "Show six other boards").dblclick()
    pick = button(page, "Pick reroll 6")
    expect(page.locator("[data-reroll]")).to_have_count(6)
    expect(page.locator("[data-due], img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert serious_findings(page) == []
    # With the clock stopped, a double tap is one however slow the machine is.
    stop_clock(page)
    pick.dblclick(delay=60)
    page.clock.run_for(PAUSE)
    back = button(page, "Go back to the board before")
    expect(page.locator("#state")).to_be_in_viewport()
    assert stored(MONDAY)["made_with"]["reroll"] == 6
    back.dblclick(delay=100)
    page.clock.run_for(PAUSE)
    expect(button(page, "Undo approval")).to_be_visible()
    assert stored(MONDAY)["id"] == first


def test_with_no_archive_a_day_is_played_and_nothing_is_written(device, monkeypatch):
    monkeypatch.setenv("LOTGEN_SALT", "pepper")
    write("profile.yaml", PROFILE)
    page = device(**phone(320, 568))
    with playing() as (desk, token):
        page.goto(f"{desk}?date={MONDAY}&{token}")
        expect(page.locator("#notes")).to_contain_text("Commit or send s.picks.yaml")
        expect(page.get_by_role("link", name="Play")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.get_by_role("link", name="Play").click()
        expect(page.locator("[role=gridcell]")).to_have_count(25)
        page.go_back()
        expect(page.locator(".card svg")).to_have_count(7)
    button(page, "Show six other boards").click()
    expect(page.get_by_role("status")).to_contain_text("Is `lotgen play` still running?")
    assert list(contents(".")) == ["profile.yaml"]


# This tries each way in which a page can load another's file, and names those that work.
LOADS = """async ([address, change]) => {
  const tag = (name, fields) => new Promise((onload, onerror) =>
    document.body.append(Object.assign(document.createElement(name), fields, {onload, onerror})));
  const ways = {
    cors: fetch(`${address}index.json`),
    opaque: fetch(`${address}2038-02-01.json`, {mode: "no-cors"}),
    script: tag("script", {src: `${address}lotgen/verify.js`, type: "module"}),
    image: tag("img", {src: `${address}lotgen/icon.png`}),
    post: fetch(change, {method: "POST", mode: "no-cors"}),
  };
  const results = await Promise.allSettled(Object.values(ways));
  await tag("iframe", {src: `${address}desk/?month=2038-03`});
  return Object.keys(ways).filter((_, at) => results[at].status === "fulfilled");
}"""


def test_no_other_origin_or_user_reads_or_changes_a_day(host, token, device):
    before, page = contents(ARCHIVE), device()
    bare = f"{host}desk/approve?dates={MONDAY}&seen=draft-{stored(MONDAY)['id']}"
    change, day = f"{bare}&{token}", f"{host}{MONDAY}.json?{token}"
    ours = {"Origin": host.rstrip("/")}
    for guess in ("", "token=", "token=é", f"{token}0"):
        asked = [f"{host}{name}?{quote(guess, '=')}" for name in ("", "desk/", f"{MONDAY}.json")]
        for request in (
            *asked,
            Request(f"{bare}&{quote(guess, '=')}", headers=ours, method="POST"),
        ):
            with pytest.raises(HTTPError, match="403"):
                urlopen(request)
    page.goto(day)
    Path("other").mkdir()
    links = f'<a href="{host}desk/?month=2038-03">Link</a><form method=post action="{change}">'
    write("other/index.html", f"{links}<button>Form</button></form>")
    with serving(Path("other").resolve()) as other:
        # The first is the same site on another port, and the second is another site.
        for origin in (other, other.replace("127.0.0.1", "localhost")):
            page.goto(origin)
            assert page.evaluate(LOADS, [host, change]) == []
            assert [frame.url for frame in page.frames[1:]] == ["chrome-error://chromewebdata/"]
            for name in ("Link", "Form"):
                page.goto(origin)
                page.get_by_text(name).click()
                expect(page.locator("body")).to_contain_text("answers no other site")

    # These are a name that was pointed at loopback, and browsers that send no Sec-Fetch-Site.
    rebound = {"Host": "other.test", "Origin": "http://other.test", "Sec-Fetch-Site": "same-origin"}
    for address, method, headers in [
        (day, "GET", rebound),
        (day, "GET", {"Host": "127.0.0.1.other.test"}),
        (day, "GET", {"Origin": other}),
        (change, "POST", rebound),
        (change, "POST", {"Origin": other}),
        (change, "POST", {"Origin": "null"}),
        (change, "POST", {}),
    ]:
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(address, headers=headers, method=method))
    for name in ("desk/?month=9999-12", f"desk/other?date={MONDAY}"):
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{host}{name}&{token}")
    with pytest.raises(HTTPError, match="404"):
        urlopen(change)
    page.goto(f"{host}desk/?month=x")
    expect(page.locator(".problem")).to_contain_text("'x' is not a month")
    expect(page.get_by_role("link", name="Open the desk")).to_be_visible()
    assert contents(ARCHIVE) == before
    own = Request(change, headers=ours, method="POST")
    assert urlopen(own).read().startswith(f"Approved {MONDAY}.".encode())
