"""Which day is shown, what counts for a streak, and the clock."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit import boards
from tests.kit.browser import phone, serving
from tests.kit.command import sign, signed, write

pytestmark = pytest.mark.slow

MONDAY, TUESDAY, WEDNESDAY, FRIDAY = (f"2027-03-{day:02}" for day in (8, 9, 10, 12))


def test_a_streak_is_kept_broken_and_untouched_by_archive_play(player):
    game = player("small", **phone(375, 553))
    game.open(MONDAY).solve()
    game.shows("#next-puzzle", "Next puzzle in 12:00:00")
    game.open(TUESDAY).solve()
    game.open(WEDNESDAY).drag((0, 0), (2, 0))
    assert game.open(FRIDAY).streaks() == [2, 0, 2]
    game.press("Archive")
    expect(game("#days button")).to_have_text(["8★", "9★", "10◐", "11", "12"])
    assert game.is_in_sight("dialog button")
    game.press("Wednesday, March 10, 2027 · .* · Half played")
    game.shows("#notices", "does not count toward your streak")
    assert game.page.url.endswith(f"?date={WEDNESDAY}")
    game.solve()
    assert game.streaks() == [3, 0, 2]
    game.page.go_back()
    game.shows("#dateline", "March 12")
    game.solve()
    assert game.streaks() == [4, 1, 2]


@pytest.mark.parametrize(("finish", "streak"), [("05:00:10", 1), ("05:59:50", 1), ("06:00:10", 0)])
def test_a_game_begun_before_midnight_counts_for_an_hour(player, finish, streak):
    game = player("small").at("2027-03-09T04:59:50").visit().sees(MONDAY)
    game.drag((0, 0), (2, 0))
    game.at(f"2027-03-09T{finish}").visit(f"?date={MONDAY}").sees(MONDAY).press("End run")
    game.shows("dialog", "still counts" if streak else "does not count")
    game.press("Show the answer")
    assert game.streaks() == [1, streak, streak]


@pytest.mark.parametrize(
    ("zone", "utc", "before", "after"),
    [
        ("Asia/Tokyo", "2027-03-14T04:59:50", "March 13", "March 14"),
        ("America/Los_Angeles", "2027-03-15T03:59:50", "March 14", "March 15"),
    ],
    ids=["into the DST day", "out of it"],
)
def test_midnight_is_eastern_wherever_the_device_is(player, zone, utc, before, after):
    game = player("small", timezone_id=zone).at(utc).visit()
    game.shows("#dateline", before)
    expect(game.wait(5000)(".notice")).to_have_count(0)
    game.wait(6000).press("Play today's puzzle")
    game.shows("#dateline", after)


def test_a_zone_that_the_browser_does_not_know(player):
    game = player("markup", timezone_id="Asia/Tokyo")
    game.page.add_init_script(
        """Intl.DateTimeFormat = new Proxy(Intl.DateTimeFormat, {construct(Real, given) {
             if (given[1]?.timeZone === "America/Coyhaique") throw new RangeError("no such zone");
             return new Real(...given);
           }})"""
    )
    game.at("2027-03-09T02:59:50").visit().shows("#dateline", "March 8")
    game.at("2027-03-09T03:00:10").visit().shows("#dateline", "March 9")


def test_dates_in_the_address(player):
    game = player("small").at(TUESDAY)
    game.visit("?date=2027-3-8").shows("#dateline", "March 8")
    game.visit(f"?date={WEDNESDAY}").shows("#notices", "for Wednesday, March 10, 2027 yet")
    expect(game("#game")).to_have_count(0)
    game.visit("?date=2027-02-30").shows("#notices", "That is not a date")
    game.press("Play the latest puzzle")
    game.shows("#dateline", "March 9")


def test_a_day_that_was_not_listed_does_not_break_a_streak(player):
    game = player("small")
    game.open("2027-03-15").solve()
    game.at("2027-03-16").visit().shows("#notices", "will not break your streak")
    assert game.at("2027-03-17").streaks() == [1, 1, 1]


@pytest.mark.parametrize("fault", ["refuses", "drops", "hangs", "recovers"])
def test_a_day_that_the_host_did_not_give_does_not_break_a_streak(player, fault):
    game = player("small")
    answers = {"drops": lambda route: route.abort(), "hangs": lambda route: None}
    answer = answers.get(fault, lambda route: route.fulfill(status=503))
    game.page.route(f"**/{TUESDAY}.json", answer)
    game.open(MONDAY).solve()
    game.page.goto("about:blank")
    with game.page.expect_request(f"**/{TUESDAY}.json"):
        game.at(TUESDAY).visit()
    game.wait(16_000 if fault == "hangs" else 0).shows("#notices", "not available just now")
    if fault == "recovers":
        game.page.unroute(f"**/{TUESDAY}.json")
        game.press("Try again")
        game.sees(TUESDAY)
    assert game.at(WEDNESDAY).streaks() == [1, int(fault != "recovers"), 1]


def test_the_hour_after_midnight_keeps_the_game_and_the_streak_even_if_replaced(player, lotgen):
    for name, puzzle in (("p", boards.WORKED), ("q", boards.CORNERS)):
        write(f"{name}.yaml", f'series: s\nevery_day: {{puzzle: "{puzzle}"}}')
    lotgen(f"nightly --site site --today {MONDAY} --ahead 2 --lead 2 --profile p.yaml")
    with serving("site") as host:
        game = player((f"{host}/", Path("site")))
        game.open(MONDAY).solve()
        game.open(TUESDAY).drag((0, 0), (2, 0))
        game.at("2027-03-10T05:10").visit().shows("#dateline", "March 9")
        assert game.streaks() == [1, 1, 1]
        lotgen(f"--date {TUESDAY} --replace --force --profile q.yaml")
        lotgen(f"nightly --site site --today {TUESDAY} --ahead 1 --profile q.yaml")
        game.visit().sees(TUESDAY).solve()
        assert game.streaks() == [2, 2, 2]
        game.press("Play today's puzzle")
        game.shows("#dateline", "March 10")


def test_only_an_untouched_board_turns_overnight(player):
    game = player("small", **phone(375, 629)).open(MONDAY)
    game.at("2027-03-09T13:00").wait(2000).shows("#dateline", "March 9")
    game.drag((0, 0), (2, 0))
    game.at("2027-03-10T13:00").wait(2000).shows("#notices", "does not count")
    game.shows("#dateline", "March 9")


@pytest.mark.parametrize("size", [(375, 629), (320, 454)])
def test_the_way_to_todays_puzzle_is_in_sight(player, size):
    game = player("trial", **phone(*size)).open(MONDAY, today=TUESDAY)
    assert game.is_in_sight(".notice .link")
    game.solve()
    game.shows("#onward", "Play today's puzzle")
    assert game.is_in_sight("#onward, #share")


def test_the_calendar_reaches_any_month_at_once(player):
    game = player("small")
    index = signed(game.folder / "index.json")
    months = [f"{year}-{month:02}-01" for year in (2025, 2026) for month in range(1, 13)]
    days = [index["days"][0] | {"date": date} for date in months] + index["days"]
    sign("index.json", index | {"days": days}, game.folder.parents[2] / "key.pem")
    game.instead("index.json", path="index.json")
    game.open(MONDAY).press("Archive")
    game("#month").select_option("March 2025")
    expect(game.button("Saturday, March 1, 2025")).to_be_visible()


def test_the_clock_runs_once_and_only_while_the_board_is_seen(player):
    game = player("small").open(MONDAY)
    other = game.wait(500).other_tab().visit().sees(MONDAY)
    for _ in range(20):
        game.wait(500)
    seconds = [int(each("#time").text_content()[2:]) for each in (game, other)]
    assert 9 <= min(seconds) <= max(seconds) <= 11
    other.page.close()
    for dialog in ("How to play", "Archive"):
        game.press(dialog)
        before = game("#time").text_content()
        expect(game.wait(10_000)("#time")).to_have_text(before)
        game.press("Close$")
