"""The rules of play."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners

MONDAY, SUNDAY = "2027-03-08", "2027-03-14"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("day", range(8, 15))
def test_each_weekday_is_solved_by_mouse(player, day):
    game = player().open(f"2027-03-{day:02}")
    *most, last = game.day["solution"]
    game.solve(most)
    expect(game.page.locator("#result")).to_be_hidden()
    game.solve([last])
    game.shows("#result", "Solved: gold medal")
    game.shows(
        "#share-text",
        f"{game.day['width']}×{game.day['height']} · {game.day['par']} placements · 0 hints · 0:",
    )


def test_solved_by_keyboard_alone(player):
    game = player().open("2027-03-10")
    keys, at = game.page.keyboard, (0, 0)
    for _ in range(4):
        keys.press("Tab")
    expect(game.cell(0, 0)).to_be_focused()

    def go(start, end, shift=""):
        for steps, (back, on) in zip(
            (end[0] - start[0], end[1] - start[1]), (("Up", "Down"), ("Left", "Right")), strict=True
        ):
            for _ in range(abs(steps)):
                keys.press(f"{shift}Arrow{on if steps > 0 else back}")

    keys.press("Enter")
    game.shows("#announcer", "Drew 1×1 on row 1, column 1")
    keys.press("Backspace")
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


def test_solved_by_touch_without_scrolling_the_page(player):
    game = player(**PHONE).open("2027-03-09")
    assert game.page.evaluate("document.documentElement.scrollHeight > innerHeight")
    game.page.touchscreen.tap(*game.centre(0, 0))
    expect(game.lots()).to_have_count(1)
    for rect in game.day["solution"]:
        assert game.page.evaluate("scrollY") == 0
        game.swipe(*reversed(corners(rect)))
    game.shows("#result", "Solved: gold medal")


def test_drawing_judging_and_taking_back(player):
    game = player("small").open(MONDAY)
    game.drag((0, 0), (2, 1), release=False)
    game.shows("#draft-size", "2×3 = 6")
    game.page.mouse.up()
    game.shows(".lot.wrong", "2 numbers")
    game.drag((1, 0), (1, 1))
    expect(game.lots()).to_have_text(["2≠3"])
    expect(game.lots()).to_have_css("border-top-style", "dashed")
    game.cell(2, 0).click()
    game.drag((0, 0), (0, 1))
    expect(game.lots()).to_have_text(["2≠3", "no number", "✓"])
    expect(game.lots(".right")).to_have_css("border-top-style", "solid")
    expect(game.cell(0, 1)).to_have_accessible_name(
        "Row 1, column 2: number 2, in a 2×1 rectangle; it fits its number"
    )
    game.cell(1, 1).click()
    game.press("Clear")
    for count in (2, 3, 2):
        game.press("Undo")
        expect(game.lots()).to_have_count(count)
    expect(game.page.locator("#placements")).to_have_text("4")


def test_a_board_covered_wrongly_is_not_solved(player):
    game = player("small").open(MONDAY)
    for row in range(3):
        game.drag((row, 0), (row, 2))
    expect(game.lots()).to_have_count(3)
    expect(game.page.locator("#result")).to_be_hidden()


@pytest.mark.parametrize(
    ("over_par", "hints", "medal"),
    [
        (2, 0, "gold"),
        (3, 0, "silver"),
        (6, 0, "silver"),
        (7, 0, "bronze"),
        (0, 1, "silver"),
        (6, 1, "silver"),
        (7, 1, "bronze"),
        (0, 2, "bronze"),
    ],
)
def test_every_medal_boundary(player, over_par, hints, medal):
    game = player("small").open(MONDAY)
    for _ in range(over_par + hints):
        game.drag((0, 0), (2, 2))
    for _ in range(hints):
        game.press("Hint")
    game.solve([hint["rect"] for hint in game.day["hints"][hints:]])
    expect(game.page.locator("#placements")).to_have_text(str(3 + over_par))
    game.shows("#result", f"Solved: {medal} medal")


def test_hints_from_a_board_with_wrong_rectangles(player):
    game = player().open(SUNDAY)
    hints = game.day["hints"]
    game.drag((0, 0), (8, 8))
    game.press("Hint")
    game.shows("#hint-text", hints[0]["text"])
    expect(game.lots()).to_have_text(["✓ hint"])
    expect(game.page.locator(".mark")).to_have_count(2)
    game.cell(*corners(hints[0]["rect"])[0]).click()
    game.drag((0, 0), (8, 8))
    game.shows("#announcer", "locked")
    game.solve([hints[1]["rect"]])
    game.press("Clear")
    for _ in range(3):
        game.press("Undo")
    expect(game.lots()).to_have_text(["✓ hint"])
    game.solve([hints[1]["rect"]])
    for given in hints[2:4]:
        game.press("Hint")
        game.shows("#hint-text", given["text"])
    game.page.locator("#hint").click(force=True)
    expect(game.lots(".locked")).to_have_count(3)
    expect(game.page.locator("#placements")).to_have_text("3")


def test_the_full_argument_on_request(player):
    game = player().open(SUNDAY)
    hints = game.day["hints"]
    at = next(
        at for at, hint in enumerate(hints) if any(step["forces"] for step in hint["because"])
    )
    game.solve([hint["rect"] for hint in hints[:at]])
    game.press("Hint")
    game.page.get_by_text("The full argument").click()
    for place, step in enumerate(hints[at]["because"]):
        button = game.page.locator("#steps button").nth(place)
        expect(button).to_have_text(step["text"])
        button.click()
        expect(game.page.locator(".mark.ruled-out")).to_have_count(len(step["rules_out"]))
        expect(game.page.locator(".mark.forced")).to_have_count(len(step["forces"]))


def test_end_run_counts_for_the_streak_but_not_as_solved(player):
    game = player().open(MONDAY)
    game.press("End run")
    game.press("Keep playing")
    expect(game.lots()).to_have_count(0)
    game.end_run()
    game.open(MONDAY).shows("#result", "Run ended: no medal")
    game.cell(0, 0).click()
    expect(game.lots(".right")).to_have_count(game.day["par"])
    figures = game.statistics()
    assert [figures[name] for name in ("Played", "Wins", "Win rate", "Current streak")] == [
        "1",
        "0",
        "0%",
        "1",
    ]


def test_a_reload_keeps_the_game_and_the_result_can_be_shared(player):
    game = player("small", permissions=["clipboard-read", "clipboard-write"]).open(MONDAY)
    game.press("Hint")
    game.cell(0, 0).click()
    game.page.clock.run_for(61_000)
    game.visit()
    expect(game.lots()).to_have_text(["✓ hint", "no number"])
    game.shows("#time", "1:")
    game.press("Undo")
    game.solve([hint["rect"] for hint in game.day["hints"][1:]])
    game.press("Copy result")
    shared = game.page.evaluate("navigator.clipboard.readText()")
    assert shared[:-2] == "small 2027-03-08\nSolved: silver medal\n3×3 · 3 placements · 1 hint · 1:"


def choose(game, clue, rect):
    at = game.day["clues"].index(clue)
    game.cell(clue["row"], clue["col"]).click()
    choices = game.page.locator("#choice-list button")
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
    assert game.statistics()["Current streak"] == "2"


def test_choose_on_a_6x6_with_a_wrong_choice(player):
    game = player("choose").open(MONDAY)
    parts = list(zip(game.day["clues"], game.day["solution"], game.day["candidates"], strict=True))
    clue, right, offered = next(part for part in parts if len(part[2]) > 1)
    choose(game, clue, next(rect for rect in offered if rect != right))
    for other, rect, _ in parts:
        if other != clue:
            choose(game, other, rect)
    expect(game.lots()).to_have_count(len(parts) - 1)
    expect(game.page.locator("#result")).to_be_hidden()
    game.cell(clue["row"], clue["col"]).press("Enter")
    game.page.locator("#choice-list button").nth(offered.index(right)).press("Enter")
    game.shows("#share-text", f"{len(parts) + 1} placements")


def test_a_30x30_board_on_a_phone_can_be_zoomed_and_moved(player):
    game = player("giant", **PHONE).open(MONDAY)
    assert game.page.evaluate("document.documentElement.scrollWidth") == 360
    game.press("Zoom in")
    assert game.cell(0, 0).bounding_box()["width"] > 30
    game.swipe((0, 0), (1, 2))
    game.shows("#announcer", "Drew 3×2")
    game.press("Move the board")
    game.swipe((5, 8), (2, 1))
    game.page.wait_for_function("document.getElementById('viewport').scrollLeft > 0")
    expect(game.page.locator("#placements")).to_have_text("1")
