"""The records that a game sends, as a real nginx logs them."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.kit import boards
from tests.kit.browser import Player, serving
from tests.kit.command import ROOT, sign, signed, write
from tests.kit.nginx import nginx

pytestmark = pytest.mark.slow

MONDAY, TUESDAY = "2027-03-08", "2027-03-09"
# This waits until every tab has sent what it can.
IS_IDLE = "navigator.locks.request('lotgen/s/report/', () => {})"


@pytest.fixture
def publish(lotgen):
    def nightly(results, *more):
        write("p.yaml", f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}\n{results}")
        lotgen(f"nightly --site site --today {MONDAY} --ahead 1 --profile p.yaml", *more)

    return nightly


@pytest.fixture
def host():
    with nginx("site", "server") as url:
        yield url, Path("site")


def logged(game):
    """List the lines of the server's log that hold a record, once the game has sent all."""
    game.page.evaluate(IS_IDLE)
    # The server takes requests in turn, so it has logged the earlier ones when it answers this.
    game.page.request.get(game.url)
    return [
        line for line in Path("server/private.log").read_text().splitlines() if "lotgen=" in line
    ]


def records(game):
    return [dict(parse_qsl(line.split()[0].partition("?")[2])) for line in logged(game)]


def kinds(game):
    return [each["lotgen"] for each in records(game)]


def test_each_record_is_sent_once_and_says_nothing_of_the_player(player, publish, host):
    publish("results: site")
    game = player(host, service_workers="allow").open(MONDAY)
    game.page.evaluate("document.cookie = 'reader=1'; navigator.serviceWorker.ready")
    other = game.open(MONDAY).other_tab().visit().sees(MONDAY)
    assert game.page.evaluate("navigator.serviceWorker.controller !== null")
    assert logged(game) == []
    game.press("Hint")
    expect(other.lots()).to_have_count(1)
    other.drag((0, 0), (0, 1))
    # Each tab has a made-up clock of its own, so only one may be open while time passes.
    other.page.goto("about:blank")
    game.open(MONDAY).wait(75_000)
    other.visit().sees(MONDAY)
    game.solve()
    other.shows("#result", "Solved")
    names = f"series=s&date={MONDAY}&id={game.day['id']}"
    score = "outcome=solved&seconds=75&placements=3&hints=1"
    assert logged(other.visit().sees(MONDAY)) == [
        f"/lotgen/ping.txt?lotgen=start&{names} cookie=- referrer=-",
        f"/lotgen/ping.txt?lotgen=finish&{names}&{score} cookie=- referrer=-",
    ]
    assert Path("server/access.log").read_text().count(f'{score} HTTP/1.1" 200 0') == 1


def test_tune_reports_the_games_from_the_servers_own_log(player, publish, host, lotgen):
    publish("results: site")
    quick, helped, beaten, gone = (player(host).open(MONDAY) for _ in range(4))
    quick.wait(40_000).solve()
    helped.press("Hint")
    helped.wait(60_000).solve()
    beaten.wait(90_000).end_run()
    gone.drag((0, 0), (2, 0))
    for game in (quick, helped, beaten, gone):
        logged(game)
    report = lotgen("tune --profile p.yaml --results server/access.log --json --jobs 1").json()
    monday = report["weekdays"]["monday"]
    assert (monday["started"], monday["solved_percent"], monday["hinted_percent"]) == (4, 50, 50)
    assert monday["median_seconds"] >= 60


def test_a_game_played_offline_is_reported_later(player, publish, host):
    publish("results: site")
    game = player(host).open(MONDAY)
    game.page.context.set_offline(True)
    game.solve()
    game.page.evaluate(IS_IDLE)
    game.page.goto("about:blank")
    game.page.context.set_offline(False)
    assert kinds(game.open(TUESDAY)) == ["start", "finish"]
    assert kinds(game.open(TUESDAY)) == ["start", "finish"]


def test_a_collector_hears_of_an_embedded_game_and_its_failure_costs_nothing(player, publish, host):
    url, folder = host
    publish(f"results: {url}collect?paper=ours")
    with serving(Path.cwd()) as paper:
        script = f'<script type="module" src="{paper}/site/lotgen/embed.js"></script>'
        listener = "heard = []; addEventListener('lotgen:start', (e) => heard.push(e.detail))"
        write("article.html", f"<!doctype html>{script}<script>{listener}</script><lot-lines>")
        game = player((f"{paper}/", folder), also=[url]).at(MONDAY)
        game.page.route("**/collect?*", lambda route: route.abort(), times=1)
        game.visit("article.html").sees(MONDAY).press("Pencil")
        game.drag((2, 2), (1, 2))
        game.press("Undo")
        game.press("Pencil")
        game.end_run()
        game.shows("#result", "Run ended")
        expect(game(".notice")).to_have_count(0)
        names = {"series": "s", "date": MONDAY, "id": game.day["id"]}
        assert game.page.evaluate("heard") == [names]
        start, finish = records(Player(game.page, url, folder))
    assert start == {"paper": "ours", "lotgen": "start", **names}
    assert finish["outcome"] == "ended"


def test_a_record_that_keeps_failing_is_not_sent_for_ever(player, publish, host):
    publish("results: site")
    game, tried = player(host).open(MONDAY), []
    game.page.route("**/ping.txt?*", lambda route: (tried.append(route), route.abort()))
    game.drag((0, 0), (2, 0))
    for _ in range(4):
        game.page.evaluate(IS_IDLE)
        game.visit().sees(MONDAY)
    game.page.evaluate(IS_IDLE)
    assert len(tried) == 3


def test_nothing_is_sent_unless_the_site_asks_and_the_player_allows_it(player, publish, host):
    publish("")
    game = player(host).open(MONDAY)
    game.solve()
    game.press("Settings")
    expect(game("dialog input")).to_have_count(2)
    publish("results: site")
    game.open(TUESDAY).press("Settings")
    game.shows("dialog", "127.0.0.1 is told which puzzle it is")
    game("#sends").uncheck()
    game.open(TUESDAY).solve()
    assert logged(game) == []

    game = player(host)
    game.page.add_init_script("navigator.globalPrivacyControl = true")
    game.open(MONDAY).solve()
    game.press("Settings")
    expect(game("#sends")).not_to_be_checked()
    assert logged(game) == []


def test_a_record_that_waits_is_dropped_if_the_player_then_opts_out(player, publish, host):
    publish("results: site")
    game = player(host).open(MONDAY)
    game.page.context.set_offline(True)
    game.solve()
    game.press("Settings")
    game("#sends").uncheck()
    game.page.context.set_offline(False)
    assert logged(game.open(TUESDAY)) == []


def test_practice_and_a_preview_send_nothing(player, publish, host, lotgen):
    lotgen("keys new")
    sign("pack.json", signed(ROOT / "tests/golden/1.1/pack.json") | {"name": "old"})
    publish("results: site", "--pack", "pack.json")
    game = player(host).at(MONDAY).visit("?pack=old")
    game.end_run()
    game.shows("#result", "Run ended")
    page = Path("site/index.html").read_text()
    write("site/preview.html", page.replace('"settings">{}', '"settings">{"preview": true}'))
    game.instead(f"preview/{MONDAY}.json", json={"dates": [MONDAY], "changed": []})
    game.visit("preview.html").sees(MONDAY).solve()
    game.shows("#result", "Solved")
    assert logged(game) == []
