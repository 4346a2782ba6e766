"""<lot-lines> in someone's article, on another origin."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.browser import Player, phone, serving
from tests.kit.command import ROOT, write

pytestmark = pytest.mark.slow

MONDAY, TUESDAY = "2027-03-08", "2027-03-09"


@pytest.fixture
def article(player):
    """Gives the reader's page, on Tuesday."""

    def opened(url, body, also=(), device=None):
        script = f'<script type="module" src="{url}lotgen/embed.js"></script>'
        write("article.html", f"<!doctype html><meta charset=utf-8>{script}{body}")
        device = device or {"viewport": {"width": 900, "height": 1600}}
        reader = player((f"{host}/", None), also=(url, *also), **device)
        return reader.at(TUESDAY).visit("article.html").page

    with serving(Path.cwd()) as host:
        yield opened


def test_two_games_stand_apart_and_say_when_they_finish(article, site):
    (url, folder), (other_url, other_folder) = site("small"), site("daily")
    keys = (folder / "keys.json").read_text()
    page = article(
        url,
        f"""<style>* {{ color: red }} button, div {{ display: none }}</style>
        <script>finished = []</script>
        <script>addEventListener("lotgen:finish", (event) => finished.push(event.detail))</script>
        <lot-lines id=a src="{url.rstrip("/")}" date={MONDAY} keys='{keys}'>
        </lot-lines><lot-lines id=b src="{other_url}"></lot-lines>""",
        also=[other_url],
    )
    first = Player(page, url, folder, "#a").sees(MONDAY)
    second = Player(page, other_url, other_folder, "#b").sees(TUESDAY)
    second.drag((0, 0), (1, 1))
    first.press("Hint")
    first.wait(2000).drag((0, 0), (0, 1))
    page.keyboard.press("Control+z")
    expect(first.lots()).to_have_count(1)
    expect(second.lots()).to_have_count(1)
    first.solve()
    names = {"series": "small", "date": MONDAY, "id": first.day["id"]}
    score = {"outcome": "solved", "medal": "silver", "seconds": 2, "placements": 3, "hints": 1}
    assert page.evaluate("finished") == [names | score]
    assert page.url.endswith("article.html")
    assert page.title() == ""


def test_a_removed_game_does_nothing_more_and_can_come_back(article, site):
    url, folder = site("small")
    page = article(url, "<lot-lines></lot-lines>")
    game = Player(page, url, folder).sees(TUESDAY)
    game.drag((0, 0), (2, 0))
    game.press("How to play")
    page.evaluate("() => { gone = document.querySelector('lot-lines'); gone.remove() }")
    saved, requests = game.saved(), []
    page.on("request", requests.append)
    game.wait(400_000)
    page.evaluate("dispatchEvent(new Event('online'))")
    page.keyboard.press("Control+z")
    assert (game.saved(), requests) == (saved, [])
    page.evaluate("document.body.append(gone)")
    expect(game.lots()).to_have_count(1)
    page.evaluate(f"gone.setAttribute('date', '{MONDAY}')")
    game.shows("#dateline", "March 8")


def test_the_guides_examples_work(player, site):
    guide = (ROOT / "docs/front-end.md").read_text(encoding="utf-8")
    html, css = (re.search(f"```{each}\n(.*?)```", guide, re.DOTALL)[1] for each in ("html", "css"))
    url, folder = site("small")
    write("article.html", html.replace("https://example.org/puzzles/", url))
    with serving(Path.cwd()) as host:
        game = player((f"{host}/", folder), also=[url]).at(MONDAY)
        game.instead("theme.css", body=css, content_type="text/css")
        game.visit("article.html").sees(MONDAY)
        expect(game("#title")).to_have_css("font-family", '"Our Headline", serif')
        with game.page.expect_console_message(lambda said: said.text == f"{MONDAY} gold"):
            game.solve()


def test_a_theme_survives_nightly_and_reaches_an_article(article, lotgen):
    nightly = f"nightly --site site --today {TUESDAY} --ahead 0 --lead 0"
    lotgen(nightly)
    theme = Path("site/theme.css")
    edited = theme.read_text().replace("  /*\n", "").replace("  */\n", "").replace("#fff", "#fee")
    write(theme, edited + "#title { text-transform: uppercase }")
    lotgen(nightly)
    with serving("site") as host:
        url = f"{host}/"
        page = article(url, "<lot-lines style='--lot-lines-font: monospace'></lot-lines>")
        game = Player(page, url, Path("site")).sees(TUESDAY)
        expect(game("#board")).to_have_css("background-color", "rgb(255, 238, 238)")
        expect(game("#title")).to_have_css("text-transform", "uppercase")
        expect(game("#dateline")).to_have_css("font-family", "monospace")


def test_a_pages_small_type_and_centred_column_do_not_shrink_it(article, site):
    url, folder = site("daily")
    style = "html {font-size: 62.5%} body {display: flex; flex-flow: column; align-items: center}"
    game = Player(article(url, f"<style>{style}</style><lot-lines></lot-lines>"), url, folder)
    assert game.sees(TUESDAY).box()["width"] > 300
    assert game.box("#hint")["height"] >= 44


def test_a_reader_scrolls_past_the_board_and_draws_only_after_tapping_it(article, site):
    url, folder = site("daily")
    text = "<div style='height: 700px'></div>"
    body = f"<meta name=viewport content='width=device-width'>{text}<lot-lines></lot-lines>{text}"
    game = Player(article(url, body, device=phone(390, 720)), url, folder).sees(TUESDAY)
    expect(game("#board")).not_to_be_in_viewport()
    expect(game.wait(3000)("#time")).to_have_text("0:00")

    def scroll(x, y, distance):
        before = game.page.evaluate("scrollY")
        game.touch("Start", (x, y))
        for part in (0.3, 0.6, 1, 1, 1):
            game.touch("Move", (x, y - distance * part))
            game.page.wait_for_timeout(60)  # It comes to rest, so there is no fling.
        game.touch("End")
        assert game.next_frame().page.evaluate("scrollY") > before

    # Only the column numbers and the first row are on the screen.
    game.page.evaluate("(by) => scrollBy(0, by)", game.box()["top"] - 700)
    expect(game.next_frame().wait(3000)("#time")).to_have_text("0:00")
    game.page.evaluate("scrollTo(0, 500)")
    game.next_frame()
    for _ in range(2):
        scroll(*game.wait(5000).centres((3, 3))[0], 80)
    assert game.box("#knock")["height"] > 0
    game.tap(*game.centres((0, 0)), times=2)
    expect(game("#placements")).to_have_text("0")
    game.swipe((2, 2), (0, 2))
    expect(game.lots()).to_have_count(1)
    scroll(*game.centre_of("#status"), 40)
    scroll(*game.wait(5000).centres((3, 3))[0], 40)
    expect(game("#placements")).to_have_text("1")


def test_an_embed_installs_nothing_and_shares_a_link_to_a_page(article, site):
    url, folder = site("small")
    page = article(url, "<lot-lines></lot-lines>", device={"service_workers": "allow"})
    page.evaluate("() => { asked = 0; navigator.storage.persist = () => asked++ }")
    game = Player(page, url, folder).sees(TUESDAY)
    game.solve()
    game.shows("#share-text", f"{url}index.html?date={TUESDAY}")
    installed = "Promise.all([asked, caches.keys(), navigator.serviceWorker.getRegistrations()])"
    assert page.evaluate(installed) == [0, [], []]


@pytest.mark.parametrize(
    "colours",
    [{}, {"paper": "#fff", "ink": "#111", "accent": "#005689"}, {"paper": "#123"}, {"ink": "#eee"}],
    ids=["none", "light", "paper", "ink"],
)
def test_a_light_page_on_a_dark_phone_is_legible_whatever_it_sets(article, site, colours):
    url, folder = site("small")
    style = ";".join(f"--lot-lines-{name}: {value}" for name, value in colours.items())
    body = f"<lot-lines style='{style}'></lot-lines>"
    game = Player(article(url, body, device={"color_scheme": "dark"}), url, folder).sees(TUESDAY)
    ink, cell = game("#board").evaluate(
        """(board) => ["color", "backgroundColor"].map((name) => {
          const pen = new OffscreenCanvas(1, 1).getContext("2d");
          pen.fillStyle = getComputedStyle(board)[name];
          pen.fillRect(0, 0, 1, 1);
          return pen.getImageData(0, 0, 1, 1).data[1];
        })"""
    )
    assert abs(ink - cell) > 170
    assert (cell > 128) == (len(colours) != 1)
