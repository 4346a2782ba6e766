"""The rules of play as a player meets them. units/rules.test.mjs has their boundaries."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners, phone

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"


def test_a_week_is_solved_by_mouse(player):
    game = player()
    for day in range(8, 15):
        *most, last = game.open(f"2027-03-{day:02}").day["solution"]
        game.solve(most)
        expect(game("#result")).to_be_hidden()
        game.solve([last])
        game.shows("#result", "Solved: gold medal")
        size = f"{game.day['width']}×{game.day['height']}"
        game.shows("#share-text", f"{size} · {game.day['par']} placements · 0 hints · 0:")
    assert game.streaks() == [7, 7, 7]


def test_solved_by_keyboard_alone(player):
    game = player("small").open(MONDAY)
    keys, at = game.page.keyboard, (0, 0)
    for _ in range(5):
        keys.press("Tab")
    expect(game.cell(0, 0)).to_be_focused()
    expect(game.cell(0, 0)).to_have_css("outline-style", "solid")

    def go(start, end, shift=""):
        for steps, (back, on) in zip(
            (end[0] - start[0], end[1] - start[1]), (("Up", "Down"), ("Left", "Right")), strict=True
        ):
            for _ in range(abs(steps)):
                keys.press(f"{shift}Arrow{on if steps > 0 else back}")

    for key in ("Enter", "ArrowRight", "Enter"):
        keys.press(key)
    game.shows("#announcer", "Drew 2×1 on row 1, columns 1–2")
    keys.press("Backspace")
    keys.press("ArrowLeft")
    expect(game.lots()).to_have_count(0)
    for rect in game.day["solution"]:
        start, end = corners(rect)
        go(at, start)
        go(start, end, "Shift+")
        game.shows(
            "#draft-size", f"{rect['width']}×{rect['height']} = {rect['width'] * rect['height']}"
        )
        keys.press("Enter")
        at = end
    game.shows("#result", "Solved: gold medal")


def test_drawing_judging_and_taking_back(player):
    game = player("small").open(MONDAY)
    game.drag((0, 0), (2, 1), release=False)
    game.shows("#draft-size", "2×3 = 6")
    game.page.mouse.up()
    game.shows(".lot.wrong", "2 numbers")
    game.drag((1, 0), (1, 1))
    expect(game.notes()).to_have_text(["2≠3"])
    expect(game.lots()).to_have_css("outline-style", "dashed")
    game.click(2, 0)
    game.drag((0, 0), (0, 1))
    expect(game.notes()).to_have_text(["2≠3", "no number", "✓"])
    expect(game.lots(".right")).to_have_css("outline-style", "solid")
    expect(game.cell(0, 1)).to_have_accessible_name(
        "Row 1, column 2: number 2. In a 2×1 rectangle. It fits its number."
    )
    game.click(1, 1)
    game.press("Clear")
    for count in (2, 3, 2):
        game.press("Undo")
        expect(game.lots()).to_have_count(count)
    expect(game("#placements")).to_have_text("4")


def test_all_that_a_move_changes_is_announced(player):
    game = player("small").open(MONDAY)
    game.page.keyboard.press("Tab")
    game.page.keyboard.press("Control+z")
    game.shows("#announcer", "There is nothing to undo.")
    game.drag((0, 0), (0, 1))
    game.drag((0, 1), (1, 1))
    game.shows("#announcer", "Removed the 2×1 on row 1, columns 1–2.")
    game("#clear").focus()
    game.page.keyboard.press("Control+z")
    game.shows(
        "#announcer",
        "Undone. Put back the 2×1 on row 1, columns 1–2. Removed the 1×2 on column 2, rows 1–2.",
    )
    game.drag((0, 0), (2, 2))
    game.press("Hint")
    game.shows("#announcer", f"{game.day['hints'][0]['text']} Removed the 3×3 on rows 1–3")


def test_in_reach_counts_the_rectangles_still_to_draw(player):
    game = player("small").open(MONDAY)
    for row, medal in enumerate(["Gold", "Gold", "Silver"]):
        game.drag((row, 0), (row, 2))
        expect(game("#medal")).to_have_text(medal)
    expect(game("#result")).to_be_hidden()
    game.solve()
    game.shows("#result", "Solved: silver medal")


def test_end_run_counts_for_the_streak_but_not_as_solved(player):
    game = player().open(MONDAY)
    game.press("End run")
    game.shows("dialog", "still counts for your streak")
    game.press("Keep playing")
    expect(game.lots()).to_have_count(0)
    game.end_run()
    game.open(MONDAY).shows("#result", "Run ended: no medal")
    game.click(0, 0)
    expect(game.lots(".right")).to_have_count(game.day["par"])
    figures = game.statistics()
    assert [figures["Wins"], figures["Win rate"], game.streaks()] == ["0", "0%", [1, 1, 1]]


def test_a_reload_keeps_the_game_and_the_result_can_be_shared(player):
    game = player("small", permissions=["clipboard-read", "clipboard-write"]).open(MONDAY)
    game.press("Hint")
    game.click(0, 0)
    game.wait(60_000).visit()
    expect(game.notes()).to_have_text(["✓ hint", "no number"])
    game.press("Undo")
    game.solve([hint["rect"] for hint in game.day["hints"][1:]])
    game.press("Share")
    game.shows("#share", "Copied")
    assert game.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "small 2027-03-08",
        "Solved: silver medal 🥈",
        "3×3 · 3 placements · 1 hint · 1:01",
        f"{game.url}?date={MONDAY}",
    ]


def choose(game, clue, rect):
    at = game.day["clues"].index(clue)
    game.click(clue["row"], clue["col"])
    choices = game.wait(500)("#choice-list button")
    expect(choices).to_have_count(len(game.day["candidates"][at]))
    choices.nth(game.day["candidates"][at].index(rect)).click()


def test_rectangle_division_on_two_days_running(player):
    game = player("division")
    for date in (MONDAY, "2027-03-09"):
        game.open(date).drag((0, 0), (1, 1))
        expect(game.lots()).to_have_count(0)
        for clue, rect in zip(game.day["clues"], game.day["solution"], strict=True):
            choose(game, clue, rect)
        game.shows("#result", "Solved: gold medal")
    assert game.streaks() == [2, 2, 2]


def test_choose_with_a_wrong_choice(player):
    game = player("choose").open(MONDAY)
    parts = list(zip(game.day["clues"], game.day["solution"], game.day["candidates"], strict=True))
    clue, right, offered = next(part for part in parts if len(part[2]) > 1)
    for _ in range(2):
        choose(game, clue, next(rect for rect in offered if rect != right))
    expect(game("#placements")).to_have_text("1")
    for other, rect, _ in parts:
        if other != clue:
            choose(game, other, rect)
    expect(game.lots()).to_have_count(len(parts) - 1)
    expect(game("#result")).to_be_hidden()
    game.cell(clue["row"], clue["col"]).press("Enter")
    game.wait(500)("#choice-list button").nth(offered.index(right)).press("Enter")
    game.shows("#share-text", f"{len(parts) + 1} placements")


def test_choices_are_reached_by_the_arrows_and_a_second_enter_places_nothing(player):
    game = player("choose", **phone(390, 720)).open(MONDAY)
    at = max(range(game.day["par"]), key=lambda at: len(game.day["candidates"][at]))
    clue, choices, keys = game.day["clues"][at], game("#choice-list button"), game.page.keyboard
    game.cell(clue["row"], clue["col"]).press("Enter")
    game.wait(1000).page.keyboard.press("Enter")
    expect(game("#placements")).to_have_text("0")
    boxes = [each.bounding_box() for each in choices.all()]
    assert min(box["width"] for box in boxes) >= 70
    across = sum(box["y"] == boxes[0]["y"] for box in boxes)
    for key, reached in [("Down", 0), ("Right", 1), ("Down", 1 + across), ("Left", across)]:
        keys.press(f"Arrow{key}")
        expect(choices.nth(reached)).to_be_focused()
    keys.press("Enter")
    assert game.places(".lot") == [game.day["candidates"][at][across]]
