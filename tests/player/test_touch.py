"""No move that the player did not mean, with real touch events."""

import json

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners, phone

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


def resume(game, drawn):
    """Open a saved game, as cells that are too small to hit cannot be drawn on."""
    entry = {"version": 1, "id": game.day["id"], "drawn": drawn, "locked": [], "past": []}
    entry |= {"placements": len(drawn), "seconds": 0}
    game.save({f"lotgen/giant/game/{MONDAY}/{game.day['id']}": json.dumps(entry)})
    game.open(MONDAY)


def fingers(game, start, end):
    """Two fingers land one after the other, move together, and lift one after the other."""
    game.touch("Start", start[0])
    game.touch("Move", (start[0][0] + 25, start[0][1] + 25))
    game.touch("Start", *start)
    for part in (0.5, 1):
        moved = [
            [a + (b - a) * part for a, b in zip(*ends, strict=True)]
            for ends in zip(start, end, strict=True)
        ]
        game.touch("Move", *moved)
    game.touch("End", end[0])
    game.touch("End")


@pytest.mark.parametrize("size", [(375, 553), (390, 720), (667, 331)])
def test_a_sunday_is_in_sight_and_solved_by_touch(player, size):
    game = player("trial", **phone(*size)).open(MONDAY)
    assert game.is_in_sight("#board, #controls button, #menu button:not([hidden]), #tally dd")
    assert game.box()["width"] >= 9 * 32
    assert game("#tally dt").evaluate_all(
        "(all) => all.every((e) => e.scrollWidth <= e.clientWidth)"
    )
    for rect in game.day["solution"]:
        game.swipe(*reversed(corners(rect)))
    game.shows("#result", "Solved: gold medal")
    assert game.is_in_sight("#board, #share, #next-puzzle")


def test_two_fingers_zoom_and_pan_and_draw_nothing(player):
    game = player("giant", **phone(390, 720)).open(MONDAY)
    resume(game, game.day["solution"][40:70])
    before = game.box()
    fingers(game, [(170, 270), (220, 320)], [(120, 220), (270, 370)])
    zoomed = game.box()
    assert zoomed["width"] == pytest.approx(3 * before["width"], rel=0.05)
    fingers(game, [(150, 300), (250, 300)], [(100, 240), (200, 240)])
    moved = game.box()
    assert [moved[key] - zoomed[key] for key in ("x", "y", "width")] == pytest.approx(
        [-50, -60, 0], abs=3
    )
    expect(game.lots(".right")).to_have_count(30)
    expect(game("#placements")).to_have_text("30")
    expect(game("#draft")).to_be_hidden()
    assert game.page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]


def test_a_second_finger_beside_the_board_cancels_a_drag(player):
    game = player("small", **phone(390, 720)).open(MONDAY)
    first, last = game.centres((0, 0), (2, 0))
    game.touch("Start", first)
    game.touch("Move", last)
    expect(game("#draft")).to_be_visible()
    game.touch("Start", last, (200, 620))
    game.touch("End")
    expect(game("#draft")).to_be_hidden()
    expect(game("#placements")).to_have_text("0")


def test_a_drag_past_a_zoomed_edge_creeps(player):
    game = player("giant", **phone(390, 720)).open(MONDAY)
    game.press("Zoom in")
    game.press("Draw")
    bottom = game.box("#viewport")["bottom"]
    game.touch("Start", (200, bottom - 120))
    for y in range(4, 16):
        game.touch("Move", (200, bottom + y))

    def height():
        return int(game("#draft-size").text_content().split("= ")[1])

    first = height()
    game.wait(300)
    assert height() <= first + 1 <= 6
    game.wait(1000)
    assert first + 2 <= height() <= first + 4


def test_a_mouse_moves_the_board(player):
    game = player("giant", viewport={"width": 700, "height": 720}).open(MONDAY)
    game.press("Zoom in")
    game.press("Move")
    before = game.box()
    game.drag((16, 16), (14, 13))
    assert [game.box()[key] - before[key] for key in "xy"] == pytest.approx([-102, -68], abs=2)
    expect(game("#placements")).to_have_text("0")


@pytest.mark.parametrize("size", [(320, 454), (390, 720)])
def test_a_tap_on_a_number_lists_its_choices_and_presses_none(player, size):
    game = player("choose", **phone(*size)).open(MONDAY)
    board = game.box()
    for clue, offered in zip(game.day["clues"], game.day["candidates"], strict=True):
        game.tap(*game.centres((clue["row"], clue["col"])), times=2)
        expect(game("#choice-list button")).to_have_count(len(offered))
        game.shows("#choices-title", f"{len(offered)} way")
        assert game.is_in_sight("#board, #choice-list button:nth-child(-n + 4)")
    assert game.box() == board
    expect(game("#placements")).to_have_text("0")


def test_a_double_tap_is_one_tap(player):
    game = player(**phone(375, 553)).open(MONDAY)
    game.swipe((0, 0), (1, 1))
    game.tap(*game.centres((0, 0)), times=2)
    expect(game.lots()).to_have_count(0)
    expect(game.cell(0, 0)).to_have_css("outline-style", "none")
    game.tap(game.centre_of("#hint"), times=2)
    game.tap(game.centre_of("#end"), times=2)
    game.shows("dialog", "End this run?")
    expect(game("#hint")).to_have_text("Hint (2)")
    expect(game("#placements")).to_have_text("1")


def test_slips_cost_nothing(player):
    game = player("small", **phone(375, 553)).open(MONDAY)
    three, corner = game.centres((1, 0), (2, 0))
    game.tap(three)
    game.shows("#announcer", "To draw the rectangle of this 3, drag")
    game.wait(500).touch("Start", corner)
    game.touch("Move", three)
    game.touch("Move", corner)
    game.touch("End")
    game.touch("Start", corner)
    game.touch("Move", three)
    game.touch("Cancel")
    expect(game("#draft")).to_be_hidden()
    expect(game("#placements")).to_have_text("0")


def test_midnight_does_not_move_the_board_under_a_finger(player):
    game = player("small", **phone(375, 553)).at("2027-03-09T04:59:58").visit().sees(MONDAY)
    board, (first, last) = game.box(), game.centres((0, 0), (2, 0))
    game.touch("Start", first)
    game.touch("Move", last)
    game.wait(3000).shows("#notices", "It is a new day")
    assert game.box() == board
    game.touch("End")
    expect(game.notes()).to_have_text(["✓"])
    assert game.is_in_sight(".notice")


def test_a_double_tap_beside_a_dialog_only_closes_it(player):
    game = player(**phone(390, 720)).open(MONDAY)
    hint = game.centre_of("#hint")
    game.tap(game.centre_of("#end"))
    game.tap(hint, times=2)
    expect(game("dialog")).to_have_count(0)
    game.tap(game.centre_of("#hint"))
    game.shows("#hint", "Hint (2)")


def test_a_tap_soon_after_a_quick_drag_lands(player):
    game = player(**phone(390, 720)).open(MONDAY)
    undo, (first, *rest) = game.centre_of("#undo"), game.centres(*((2, col) for col in range(6)))
    game.touch("Start", first)
    for point in rest:
        game.touch("Move", point)
    game.touch("End")
    expect(game.lots()).to_have_count(1)
    game.tap(undo)
    expect(game.lots()).to_have_count(0)


def test_one_finger_looks_around_a_zoomed_board_and_a_reload_keeps_the_view(player):
    game = player("giant", **phone(390, 720)).open(MONDAY)
    resume(game, [rect for rect in game.day["solution"] if rect["row"] == 15][5:10])
    game.tap(*game.centres((15, 15)), times=2)
    game.wait(500).shows("#view-advice", "Drag to move the board.")
    expect(game("#guide")).to_be_hidden()
    before = game.box()
    game.swipe((16, 16), (14, 13))
    assert [game.box()[key] - before[key] for key in "xy"] == pytest.approx([-102, -68], abs=2)
    game.tap(*game.centres((19, 18)))
    game.wait(500).swipe((18, 16), (18, 17), rest=800)
    game.wait(500).swipe((16, 16), (16, 16), rest=800)
    game.wait(500).press("Draw")
    game.wait(500).swipe((16, 16), (16, 16), rest=800)
    expect(game.wait(500).lots()).to_have_count(5)
    expect(game("#placements")).to_have_text("5")
    game.swipe((18, 16), (20, 17))
    expect(game.lots(".right")).to_have_count(6)
    view = game.box()
    assert game.visit().sees(MONDAY).box() == view
    game.tap(*game.centres((19, 18)), times=2)
    game.wait(500).shows("#zoom", "Zoom in")
    expect(game.lots()).to_have_count(6)
    expect(game("#placements")).to_have_text("6")


def test_on_cells_too_small_to_hit_a_tap_zooms_and_a_swipe_draws_nothing(player):
    game = player("giant", **phone(390, 720)).open(MONDAY)
    game.shows("#view-advice", "Tap the board to zoom in.")
    game.swipe((4, 4), (12, 9))
    (spot,) = game.centres((16, 15))
    game.tap(spot)
    assert game.wait(1000).box()["width"] >= 30 * 34
    assert game.centres((16, 15))[0] == pytest.approx(spot, abs=2)
    expect(game("#placements")).to_have_text("0")


def test_a_slow_double_click_is_one_click_and_on_a_large_board_it_only_zooms(player):
    def double_click(cell, pause):
        game.wait(1000).page.mouse.move(*game.centres(cell)[0])
        for count in (1, 2):
            game.page.mouse.down(click_count=count)
            game.wait(100).page.mouse.up(click_count=count)
            game.wait(pause)

    game = player("small").open(MONDAY)
    game.drag((0, 0), (2, 0))
    double_click((0, 0), 700)
    expect(game.lots()).to_have_count(0)
    expect(game("#placements")).to_have_text("1")
    game = player("giant").open(MONDAY)
    double_click((16, 15), 100)
    game.wait(1000).shows("#zoom", "Zoom out")
    expect(game("#placements")).to_have_text("0")


def test_a_small_board_never_stays_zoomed_without_a_way_out(player):
    game = player("trial", **phone(320, 400)).open(MONDAY)
    before = game.box()
    game.press("Hint")
    assert game.box()["width"] > before["width"]
    game.press("Close the hint")
    assert game.box() == before
    fingers(game, [(140, 200), (180, 240)], [(100, 160), (220, 280)])
    expect(game("#columns")).to_have_css("border-bottom-style", "dotted")
    assert game.is_in_sight("#zoom")
    game.press("Zoom out")
    assert game.box() == before


def test_a_candidate_is_chosen_by_tapping_it_on_the_board(player):
    game = player("choose", **phone(320, 454)).open(MONDAY)
    at = max(range(game.day["par"]), key=lambda at: len(game.day["candidates"][at]))
    clue, rect = game.day["clues"][at], game.day["solution"][at]
    game.tap(*game.centres((clue["row"], clue["col"])))
    game.tap(*game.centres((0, 0)))
    assert game.is_in_sight("#refusal")
    cells = [cell for cell in corners(rect) if cell != (clue["row"], clue["col"])]
    game.tap(*game.centres(cells[0]))
    assert 0 < game("#choice-list button").count() < len(game.day["candidates"][at])
    expect(game("#placements")).to_have_text("0")
    for cell in [*cells[1:], cells[0]]:
        if not game.lots().count():
            game.tap(*game.centres(cell))
    game.shows("#announcer", f"Drew {rect['width']}×{rect['height']}")
