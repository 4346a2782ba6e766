"""Packs on the site, for practice."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lotgen.board.candidates import candidates
from lotgen.board.puzzle import Clue, Puzzle
from lotgen.files import envelope
from tests.kit import boards
from tests.kit.browser import phone, serious_findings, serving
from tests.kit.command import ROOT, sign, signed, write

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"
PROFILE = f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}\n"


@pytest.fixture
def game(player, lotgen):
    """The site has release 1.1's pack, which has no levels, and the same puzzles with levels."""
    write("p.yaml", PROFILE)
    lotgen("keys new")
    old = signed(ROOT / "tests/golden/1.1/pack.json") | {"name": "old", "title": "Old"}
    sign("old.json", old)
    lotgen(f"nightly --site site --today {MONDAY} --ahead 0 --profile p.yaml --pack old.json")
    # The levels are set by hand, so that the test does not depend on how puzzles are graded.
    puzzles = [each | {"level": 2 + each["number"] // 3} for each in old["puzzles"]]
    new, index = old | {"title": "New", "puzzles": puzzles}, signed("site/index.json")
    sign("site/packs/new.json", new)
    digest = envelope.digest(envelope.canonical(new))
    listing = index["packs"][0] | {"file": "packs/new.json", "title": "New", "sha256": digest}
    sign("site/index.json", index | {"packs": [listing, *index["packs"]]})
    with serving("site") as host:
        yield player((f"{host}/", Path("site")), **phone(375, 553)).open(MONDAY)


def republish(order):
    """Put the new pack on the site again, with these of its puzzles."""
    pack, index = signed("site/packs/new.json"), signed("site/index.json")
    pack["puzzles"] = [pack["puzzles"][n - 1] | {"number": at} for at, n in enumerate(order, 1)]
    sign("site/packs/new.json", pack)
    index["packs"][0]["sha256"] = envelope.digest(envelope.canonical(pack))
    sign("site/index.json", index)


def practising(game, number):
    game.shows("#dateline", f"Puzzle {number}")
    game.day = signed("site/packs/new.json")["puzzles"][number - 1]
    return game


def test_practice_goes_by_level_is_remembered_and_is_no_part_of_the_streak(game):
    game.press("Practice")
    expect(game("summary").first).to_have_text("Level 2 · 0 of 2 solved")
    game.press("Puzzle 1 ")
    practising(game, 1).solve()
    game.shows("#share-text", "New · Puzzle 1\nSolved: gold medal")
    game.shows("#share-text", f"?pack=new&puzzle=1&board={game.day['id']}")
    game.press("Next puzzle")
    practising(game, 2).press("Hint")
    expect(game(".notice")).to_have_count(0)
    assert game.streaks() == [0, 0, 0]
    game.page.reload()
    expect(game.lots(".locked")).to_have_count(1)
    game.press("Practice")
    expect(game("summary").first).to_have_text("Level 2 · 1 of 2 solved")
    expect(game("details[open] button")).to_have_text(["1★", "2◐"])
    game.page.clock.resume()
    assert serious_findings(game.page) == []
    game("#pack-picker").select_option("Old")
    expect(game("summary").first).to_contain_text(f"{game.day['grade']['label']} · 1 of")
    game.page.go_back()
    game.page.go_back()
    game.sees(MONDAY).shows("#dateline", "March 8")


def test_a_pack_is_verified_and_kept_for_use_offline(game):
    shutil.copy("site/packs/new.json", "site/packs/old.json")
    game.visit("?pack=old").shows("#notices", "not available")
    for query in ("?pack=none", "?pack=new&puzzle=999", "?pack=new&puzzle=x"):
        game.visit(query).shows("#notices", "no such practice puzzle")
    Path("site/packs/new.json").unlink()
    game.visit("?pack=new&puzzle=3").shows("#dateline", "Puzzle 3")


def test_practice_can_be_tried_again_keeps_the_best_and_leads_back_to_today(game):
    practising(game.visit("?pack=new&puzzle=3"), 3).end_run()
    game.press("Play again")
    game.solve(game.day["solution"][:1])
    expect(game.visit("?pack=new&puzzle=3").lots()).to_have_count(1)
    game.solve(game.day["solution"][1:])
    game.press("Play again")
    game.end_run()
    expect(game.next_frame()("#result-title")).to_have_text("Run ended: no medal")
    game.press("Today's puzzle")
    game.shows("#dateline", "March 8")
    game.press("Practice")
    expect(game("details[open] [aria-current]")).to_have_text("3★")


def test_the_list_opens_on_the_pack_in_play_or_last_played(game):
    game.visit("?pack=old&puzzle=2").shows("#dateline", "Old")
    for query in ("?pack=old&puzzle=2", ""):
        game.visit(query).press("Practice")
        expect(game("#pack-picker")).to_have_value("Old")


def test_practice_follows_the_rules_of_the_series(game, lotgen):
    write("p.yaml", PROFILE + "rules: {input: choose, hints: 1, gold: {over_par: 0}}")
    lotgen(f"nightly --site site --today {MONDAY} --ahead 0 --profile p.yaml")
    game.visit("?pack=old").shows("#hint", "Hint (1)")
    game.day = signed("site/packs/old.json")["puzzles"][0]
    game.press("How to play")
    game.shows("dialog", f"Gold: at most {game.day['par']} placements")
    game.press("Close$")
    clues = tuple(Clue(**clue) for clue in game.day["clues"])
    ways = candidates(Puzzle(width=game.day["width"], height=game.day["height"], clues=clues))
    for clue, offered in zip(game.day["clues"], ways, strict=True):
        game.click(clue["row"], clue["col"])
        expect(game("#choice-list button")).to_have_count(len(offered))


def test_a_republished_pack_keeps_a_half_played_board_and_its_links(game):
    practising(game.visit("?pack=new&puzzle=1"), 1).solve(game.day["solution"][:2])
    link = f"?pack=new&puzzle=1&board={game.day['id']}"
    republish([2, 3, 1])
    game.page.evaluate("dispatchEvent(new Event('focus'))")
    game.shows("#dateline", "Puzzle 3")
    for query in ("?pack=new&puzzle=1", link):
        game.visit(query).shows("#dateline", "Puzzle 3")
        expect(game.lots()).to_have_count(2)
    republish([1, 2])
    game.page.evaluate("dispatchEvent(new Event('focus'))")
    game.shows("#notices", "you can still finish it")
    expect(game.lots()).to_have_count(2)
    game.visit(link).shows("#notices", "The pack has changed")


def test_a_first_visit_by_a_practice_link_keeps_today(game, player):
    new = player((game.url, game.folder)).at(MONDAY).visit("?pack=new")
    new.shows("#dateline", "Puzzle 1")
    for _ in range(200):
        if new.page.evaluate("async (name) => Boolean(await caches.match(name))", f"{MONDAY}.json"):
            break
        new.page.wait_for_timeout(20)
    write("site/down", "")
    new.press("Today's puzzle")
    new.shows("#dateline", "March 8")
