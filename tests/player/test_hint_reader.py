"""Hints teach on the board."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.browser import corners, has_long_trial, phone, serving
from tests.kit.command import ROOT

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"
# What a mark is called in the key.
KEY = {"forced": "the answer", "move": "supposed", "ruled-out": "ruled out", "way": "possible"}


def texts_of(hint):
    yield hint["text"]
    for step in hint["because"]:
        if step["technique"] == "trial":
            yield from [*(move["text"] for move in step["moves"]), step["dead_end"]]
        else:
            yield step["text"]
    yield hint["conclusion"]


def marked(game, kind):
    return game.places(f".mark.{kind}")


@pytest.mark.parametrize("name", ["trial", "de", "es", "fr", "ja"])
def test_an_argument_is_stepped_through_without_scrolling(player, name):
    game = player(name, **phone(375, 553)).open(MONDAY)
    hint = game.hint_with(has_long_trial)
    trials = [step for step in hint["because"] if step["forces"]]
    chains = {step["dead_end"]: [move["rect"] for move in step["moves"]] for step in trials}
    labels = []
    for text in texts_of(hint):
        expect(game("#hint-text")).to_have_text(text)
        assert game.is_in_sight("#board, .ruler span, #hint-text, #key li, #hint-box button")
        if text in chains:
            assert marked(game, "move") == chains[text]
            assert len(marked(game, "stuck")) == 1
        assert len(marked(game, "ruled-out")) <= 1
        labels.append(game("#hint-step").text_content())
        if name == "trial":
            named = game("#key li").all_text_contents()
            assert all((word in named) == bool(marked(game, kind)) for kind, word in KEY.items())
        game.tap(game.centre_of("#stepper button:last-child"))
    assert marked(game, "forced") == [hint["rect"]]
    assert len(set(labels)) == len(labels)
    if name == "trial":
        count = len(labels) - 1
        assert labels == ["See why", *(f"Step {at + 1} of {count}" for at in range(count))]


def test_hints_from_a_board_with_wrong_rectangles(player):
    game = player("trial").open(MONDAY)
    hints = game.day["hints"]
    game.drag((0, 0), (8, 8))
    game.press("Hint")
    game.shows("#hint-body", f"{hints[0]['text']} This hint removed 1 rectangle of yours.")
    expect(game.notes()).to_have_text(["✓ hint"])
    game.click(*corners(hints[0]["rect"])[0])
    game.drag((0, 0), (8, 8))
    game.shows("#refusal", "locked")
    assert game.is_in_sight("#refusal")
    game.solve([hints[1]["rect"]])
    for given in hints[2:4]:
        game.press(r"Hint \(")
        game.shows("#hint-text", given["text"])
    game.wait(500)("#hint").click(force=True)
    expect(game.lots(".locked")).to_have_count(3)
    expect(game("#placements")).to_have_text("2")

    game.visit().press("Read hints again")
    game("#hint-picker").select_option("Hint 1")
    expect(game("#hint-text")).to_have_text(hints[0]["text"])
    assert marked(game, "forced") == [hints[0]["rect"]]
    expect(game.lots(".faded")).to_have_count(4)


def test_a_day_file_of_release_1_0_still_gets_its_text(player, site):
    shutil.copytree(site("small")[1], "site", ignore=shutil.ignore_patterns("*.json"))
    shutil.copytree(ROOT / "tests/golden/1.0/site", "site", dirs_exist_ok=True)
    with serving("site") as host:
        game = player((f"{host}/", Path("site"))).open("2027-01-08")
        hint = game.hint_with(lambda hint: hint["because"])
        assert "reason" not in hint
        for text in [hint["text"], *(step["text"] for step in hint["because"])]:
            expect(game("#hint-text")).to_have_text(text)
            game.press("Next step")
        game.shows("#hint-text", "So the rectangle takes")


def test_a_numbers_ways_are_drawn_apart_and_no_dashed_box_lies_over_them(player):
    def has_ways(step):
        return step["reason"] == "always_covers" and len(step["ways"]) > 1

    game = player("trial", **phone(390, 720)).open(MONDAY)
    hint = game.hint_with(lambda hint: any(map(has_ways, hint["because"])))
    step = next(filter(has_ways, hint["because"]))
    for _ in range(list(texts_of(hint)).index(step["text"])):
        game.press("Next step")
    assert marked(game, "way") == step["ways"]
    expect(game("#hint-ways .thumbnail")).to_have_count(len(step["ways"]))
    assert "dashed" not in game.css(".mark", "border-top-style")
    assert game.is_in_sight("#hint-ways .thumbnail, #key li")


@pytest.mark.parametrize("ending", ["solve", "end_run"])
def test_after_the_game_the_whole_solve_can_be_stepped_through_at_no_cost(player, ending):
    game = player("trial", **phone(375, 553)).open(MONDAY)
    getattr(game, ending)()
    before = game.saved(), game("#result").text_content().split("Next puzzle")[0]
    game.press("See the solve")
    hints = game.day["hints"]
    for at, hint in enumerate(hints):
        for text in texts_of(hint) if hint["because"] else [hint["text"]]:
            assert game("#hint-text").text_content() == text
            assert game.lots(":not(.faded)").count() == at
            game.page.keyboard.press("ArrowRight")
    expect(game.button("Next step")).to_be_disabled()
    game.press("Previous step")
    assert marked(game, "forced") == [hints[-2]["rect"]]
    game.press("Close the hint")
    expect(game.lots(":not(.faded)")).to_have_count(len(hints))
    assert (game.saved(), game("#result").text_content().split("Next puzzle")[0]) == before
