"""`lotgen play` is the editor's preview, so it must not mislead."""

import re
import shutil
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.kit import boards
from tests.kit.command import ARCHIVE, ROOT, signed, write
from tests.kit.preview import playing

pytestmark = pytest.mark.slow

MONDAY, TUESDAY, FRIDAY = "2037-03-09", "2037-03-10", "2037-03-13"


def test_play_previews_future_days_and_serves_nothing_else(player, lotgen):
    lotgen(f"--date {MONDAY} --days 2")
    shutil.rmtree("home")
    write(ARCHIVE / "notes.txt", "private")
    with playing(f"--date {TUESDAY}") as (host, query):
        assert re.fullmatch(rf"http://127.0.0.1:\d+/date={TUESDAY}&token=\w{{32}}", host + query)
        game = player((host, ARCHIVE)).visit(f"?{query}")
        game.open(TUESDAY, today="2026-01-01")
        expect(game("#preview")).to_contain_text("This is a preview.")
        expect(game("#desk")).to_have_attribute("href", f"{host}desk/?month=2037-03")
        game.open(MONDAY)
        for dialog in ("End run", "How to play", "Archive", "Statistics"):
            game.press(dialog)
            expect(game("dialog")).to_be_visible()
            expect(game("#app")).not_to_contain_text(re.compile("streak", re.IGNORECASE))
            game.page.keyboard.press("Escape")
        game.solve()
        game.press("Play again")
        expect(game("#placements")).to_have_text("0")
        names = "notes.txt .lock ../../cli.py lotgen/../__init__.py lotgen preview/2037-13-01.json"
        refused = [f"{host}{name}?{query}" for name in names.split()]
        rebound = Request(f"{host}{MONDAY}.json?{query}", headers={"Host": "other.test"})
        for request in [*refused, rebound]:
            with pytest.raises(HTTPError, match=r"40[34]"):
                urlopen(request)
        assert "Try another --port" in lotgen("play --port", host.split(":")[2][:-1], code=2).err


def test_play_keeps_up_with_the_profile_and_the_archive(player, lotgen):
    write("p.yaml", "extends: daily")
    lotgen(f"--date {MONDAY} --days 2 --profile p.yaml")
    lotgen(f"--date {FRIDAY} --profile p.yaml")
    write(ARCHIVE / f"{TUESDAY}.json", "{")
    with playing(f"--date {TUESDAY} --profile p.yaml") as (host, query):
        game = player((host, ARCHIVE)).visit(f"?{query}").open(MONDAY, today="2026-01-01")
        expect(game.button("Previous day")).to_be_disabled()
        game.press("Next day")
        game.shows("#preview", "This day is damaged.")
        expect(game("#notices")).to_be_empty()
        game.press("Next day")
        game.sees(FRIDAY).shows("#dateline", "March 13")
        expect(game.button("Next day")).to_be_focused()

        write("p.yaml", f"extends: daily\ndates: {{{FRIDAY}: {{puzzle: '{boards.WORKED}'}}}}")
        game.page.reload()
        game.shows("#warnings .notice", "no longer matches the profile: puzzle.")
        lotgen(game("#warnings .notice").text_content().split("run: lotgen ")[1])
        game.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(game.sees(FRIDAY)("#warnings .notice")).to_have_count(0)

        day = f"{{puzzle: '{boards.WORKED}', label: Tiny, note: Hello}}"
        write("p.yaml", f"extends: daily\nrules: {{hints: 2}}\ndates: {{{FRIDAY}: {day}}}")
        lotgen(f"--date {FRIDAY} --replace --profile p.yaml")
        game.page.evaluate("dispatchEvent(new Event('focus'))")
        for selector, words in (("#dateline", "Tiny"), ("#note", "Hello"), ("#hint", "(2)")):
            game.shows(selector, words)

        title = "Plots, the daily puzzle of the Morning Post"
        write("p.yaml", f"extends: daily\ntitle: {title}")
        game.visit(f"?date={MONDAY}").shows("#title", title)
        assert game("#title").evaluate("(each) => each.scrollWidth <= each.clientWidth")
        expect(game.page).to_have_title(title)
        write("p.yaml", "extends: daily\nseries: other")
        game.visit(f"?date={MONDAY}").sees(MONDAY).shows("#preview", "another series, other.")
        write("p.yaml", "extends: daily\ntitel: Plots")
        game.visit(f"?date={MONDAY}").sees(MONDAY).shows("#preview", "cannot be read now. p.yaml")


def test_play_previews_a_pack_without_an_archive(player, lotgen):
    assert "none.json is not a pack" in lotgen("play --pack none.json", code=2).err
    pack = shutil.copy(ROOT / "tests/golden/1.1/pack.json", "pack.json")
    with playing(f"--pack {pack}") as (host, query):
        game = player((host, None)).at(MONDAY).visit(f"?{query}")
        game.shows("#dateline", "Puzzle 1")
        game.day = signed(pack)["puzzles"][0]
        game.solve()
        game.press("Next puzzle")
        game.shows("#dateline", "Puzzle 2")
