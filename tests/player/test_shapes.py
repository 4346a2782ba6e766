"""Clues with a shape or a hidden number."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import phone

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


def test_shapes_are_shown_spoken_and_judged(player):
    game = player("shapes", **phone(320, 454)).open(MONDAY)
    assert game.day["format"] == 2
    expect(game("#grid .clue")).to_have_text(["4", "2", "?", "6"])
    outlines = [game.box(f"#grid .clue >> nth={at}") for at in range(4)]
    assert [round(box["height"] / box["width"], 1) for box in outlines] == [1, 1.7, 1.7, 0.6]
    expect(game.cell(0, 3)).to_have_accessible_name(
        "Row 1, column 4: a hidden number. Its rectangle must be taller than it is wide. Uncovered."
    )
    game.tap(*game.centres((0, 3)))
    expect(game("#placements")).to_have_text("0")
    game.swipe((1, 0), (3, 1))
    expect(game.notes()).to_have_text(["not wide"])
    game.shows("#announcer", "It is not wider than it is tall")
    game.swipe((0, 3), (2, 3))
    expect(game.lots(".right")).to_have_count(1)
    game.solve()
    game.shows("#result", "Solved: gold medal")


def test_the_rules_cover_shapes_only_on_a_board_that_has_them(player, site):
    game = player("small", is_new=True, also=[site("shapes")[0]]).open(MONDAY)
    expect(game("#welcome")).not_to_contain_text("outline")
    game.press("Start")
    game.press("How to play")
    for words in ("outline", "hidden"):
        expect(game("dialog")).not_to_contain_text(words)
    game.url, game.folder = site("shapes")
    game.open(MONDAY).shows("#welcome", "A ? is a hidden number")
    game.press("Start")
    game.press("How to play")
    game.shows("dialog", "An outline around a number")
