"""Playing by keyboard, with a screen reader, with large text, and for the first time."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners, has_long_trial, phone, serious_findings

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


def test_a_first_visit_shows_the_rule_before_anything_counts(player):
    game = player("trial", is_new=True, **phone(320, 454)).open(MONDAY)
    game.shows("#welcome", "Divide the whole board into rectangles.")
    assert game.is_in_sight("#welcome p, #start")
    expect(game.wait(5000)("#board")).to_be_hidden()
    game.tap(game.centre_of("#start"), times=2)
    expect(game("#tally dd")).to_contain_text(["0", "0:00", "Gold"])
    assert game.is_in_sight("#board")
    assert game.box()["width"] > 200
    expect(game.open(MONDAY)("#welcome")).to_have_count(0)
    game = player("shapes", is_new=True).open(MONDAY)
    game.page.clock.resume()
    assert serious_findings(game.page) == []


def test_a_second_enter_costs_nothing_and_a_cancelled_sizing_is_said(player):
    game = player("small").open(MONDAY)
    game.cell(0, 0).focus()
    for key in ("Shift+ArrowDown", "Shift+ArrowDown", "Enter", "Enter", "Space"):
        game.page.keyboard.press(key)
    expect(game.notes()).to_have_text(["✓"])
    expect(game("#placements")).to_have_text("1")
    for way_out in ("Escape", "ArrowUp", "Tab"):
        game.cell(1, 1).press("Shift+ArrowRight")
        game.shows("#announcer", "2×1 = 2")
        game.page.keyboard.press(way_out)
        game.shows("#announcer", "Cancelled.")
    game.cell(2, 2).press("Enter")
    game.shows("#announcer", "Hold Shift")
    # One Escape cancels a sizing that began after a corner was picked.
    game.cell(2, 1).evaluate("(cell) => cell.click()")
    for key in ("Shift+ArrowRight", "Escape"):
        game.cell(2, 1).press(key)
    game.cell(2, 2).press("Enter")
    game.shows("#announcer", "Hold Shift")
    expect(game("#placements")).to_have_text("1")


def test_a_screen_reader_draws_one_cell_at_a_time_and_is_never_told_to_drag(player):
    game = player("small", **phone(375, 553)).open(MONDAY)
    assert "drag" not in game("#app").aria_snapshot().lower()
    assert "activate one corner" in game("#usage").text_content()

    def activate(*cells):
        for cell in cells:
            game.cell(*cell).evaluate("(cell) => cell.click()")

    activate((0, 0))
    game.shows("#announcer", "One corner is row 1, column 1.")
    activate((0, 0))
    game.shows("#announcer", "Cancelled.")
    for row in range(3):
        activate((row, 0), (row, 2))
    game.shows("#announcer", "The best medal in reach is now Silver.")
    activate((0, 0), (1, 0), (2, 0))
    expect(game.lots()).to_have_count(0)
    for rect in game.day["solution"]:
        activate(*corners(rect))
    game.shows("#share-text", "6 placements")


def test_the_settings_hide_the_clock_and_draw_by_taps(player):
    game = player("small", **phone(375, 553)).open(MONDAY)
    game.press("Settings")
    for box in game("dialog input").all():
        box.check()
    game.press("Close$")
    expect(game("#time")).to_be_hidden()
    expect(game.open(MONDAY).wait(5000)("#time")).to_be_hidden()
    for rect in game.day["solution"]:
        for point in game.centres(*corners(rect)):
            game.tap(point)
    game.shows("#share-text", "3 placements · 0 hints · 0:0")


def test_tab_leads_from_hint_to_its_steps(player):
    game = player("trial").open(MONDAY)
    hint = game.hint_with(has_long_trial)
    for key in ("Tab", "Tab", "Enter"):
        game.page.keyboard.press(key)
    expect(game.button("Next step")).to_be_focused()
    expect(game("#hint-text")).not_to_have_text(hint["text"])


@pytest.mark.parametrize(("name", "percent"), [("trial", 150), ("de", 150), ("de", 200)])
def test_large_text_leaves_the_board_and_every_button_on_the_screen(player, name, percent):
    game = player(name, **phone(375, 553)).open(MONDAY).enlarge_text(percent)
    assert game.is_in_sight("#board, #controls button, #menu button:not([hidden])")
    assert game.box()["height"] >= 9 * 15
    game.wait(500)("#hint").click()
    game.hint_with(has_long_trial)
    assert game.is_in_sight("#viewport, #hint-box :is(button, select), #controls button")
    assert game.box("#viewport")["height"] >= 150
