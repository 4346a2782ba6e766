"""Playing by keyboard, with a screen reader, with large text, and for the first time."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners, has_long_trial, phone, serious_findings

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


def test_a_first_visit_shows_the_rule_before_anything_counts(player):
    game = player("trial", is_new=True, **phone(320, 454)).open(MONDAY)
    game.shows("#welcome", "Divide the whole board into rectangles.")
    game.shows("#welcome", f"Par is {game.day['par']}")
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
    # One Escape cancels a sizing that began after a corner was picked.
    game.cell(2, 1).evaluate("(cell) => cell.click()")
    for key in ("Shift+ArrowRight", "Escape"):
        game.cell(2, 1).press(key)
    game.cell(2, 2).press("Enter")
    game.shows("#announcer", "One corner is row 3, column 3.")
    expect(game("#placements")).to_have_text("1")


def test_enter_picks_corners_as_a_screen_reader_is_told_it_does(player):
    game = player("small").open(MONDAY)
    for _ in range(2):
        game.cell(0, 0).press("Enter")
    expect(game("#placements")).to_have_text("0")
    for rect in game.day["solution"]:
        for cell in corners(rect):
            game.cell(*cell).press("Enter")
    game.shows("#share-text", "gold medal 🥇\n3×3 · 3 placements")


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
    game.shows("#share-text", "3 placements · 0 hints\n")
    expect(game("#score dt")).to_have_text(["Placements", "Par", "Streak"])
    assert "0:0" not in "".join(game("#verdict, #score, #share-text").all_text_contents())


def test_tab_leads_from_hint_to_its_steps(player):
    game = player("trial").open(MONDAY)
    hint = game.hint_with(has_long_trial)
    for key in ("Tab", "Tab", "Enter"):
        game.page.keyboard.press(key)
    expect(game.button("Next step")).to_be_focused()
    expect(game("#hint-text")).not_to_have_text(hint["text"])


@pytest.mark.parametrize(("name", "percent"), [("trial", 150), ("fr", 150), ("de", 200)])
def test_large_text_leaves_the_board_and_every_button_on_the_screen(player, name, percent):
    game = player(name, **phone(375, 553)).open(MONDAY).enlarge_text(percent)
    assert game.is_in_sight("#board, #controls button, #menu button:not([hidden])")
    assert game.box()["height"] >= 9 * 15
    game.wait(500)("#hint").click()
    game.hint_with(has_long_trial)
    assert game.is_in_sight("#viewport, #hint-box :is(button, select), #controls button")
    assert game.box("#viewport")["height"] >= 150


def test_a_small_board_that_a_hint_has_zoomed_can_still_be_drawn_on(player):
    game = player("trial", **phone(375, 480)).open(MONDAY).enlarge_text(150)
    game.solve([game.day["hints"][0]["rect"]])
    game.press("Hint")
    expect(game("#viewport.zoomed")).to_be_visible()
    (locked,) = game.places(".locked")
    game.swipe((locked["row"], locked["col"] - 1), (locked["row"] + 1, locked["col"] - 1))
    expect(game("#placements")).to_have_text("2")


def test_at_double_size_numbers_and_coordinates_grow_and_each_step_starts_at_its_top(player):
    def sizes():
        return [float(game.css(each, "font-size")[0][:-2]) for each in ("#grid .clue", "#rows")]

    game = player("trial", **phone(390, 720)).open(MONDAY)
    before = sizes()
    game.enlarge_text(200).next_frame()
    assert all(large > 1.5 * small for large, small in zip(sizes(), before, strict=True))
    game.hint_with(has_long_trial)
    assert game("#hint-body").evaluate("(body) => { body.scrollTop = 999; return body.scrollTop }")
    game.press("Next step")
    game.press("Previous step")
    assert game("#hint-body").evaluate("(body) => body.scrollTop") == 0


def test_at_double_size_a_notice_leaves_room_and_settings_stand_apart(player):
    game = player("trial", **phone(375, 553)).open(MONDAY, today="2027-03-09").enlarge_text(200)
    assert game.box(".notice")["height"] < 0.6 * game.box("#panel")["height"]
    game.press("Settings")
    lines = game(".option").evaluate_all(
        """(all) => all.map((each) => {
          const range = new Range();
          range.selectNodeContents(each);
          return range.getBoundingClientRect().toJSON();
        })"""
    )
    assert lines[1]["top"] - lines[0]["bottom"] > 30
    game.press("Close$")
    game.press("Read the notice")
    game.shows("dialog", "does not count toward your streak.")
    game.press("Play today's puzzle")
    game.shows("#notices", "Today's puzzle is not here yet")


@pytest.mark.parametrize("is_phone", [False, True])
def test_only_a_touch_screen_is_told_of_fingers(player, is_phone):
    game = player("giant", **(phone(390, 720) if is_phone else {})).open(MONDAY)
    game.press("Zoom in")
    game.press("Draw")
    assert ("fingers" in game("#view-advice").text_content()) == is_phone
    game.press("How to play")
    assert ("fingers" in game("#app").text_content()) == is_phone
