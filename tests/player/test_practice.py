"""Packs on the site, for practice."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lotgen.files import envelope
from tests.kit import boards
from tests.kit.browser import phone, serious_findings, serving
from tests.kit.command import ROOT, sign, signed, write

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


@pytest.fixture
def game(player, lotgen):
    """The site has release 1.1's pack, which has no levels, and the same puzzles with levels."""
    write("p.yaml", f"series: s\nevery_day: {{puzzle: '{boards.WORKED}'}}")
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
    game.shows("#share-text", "?pack=new&puzzle=1")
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
