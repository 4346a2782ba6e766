"""The map of tints, the motion, the quiet line and the moment of winning."""

import gzip

import pytest
from playwright.sync_api import expect

from lotgen import load_profile
from lotgen.series.page import player_files
from tests.kit.browser import phone

MONDAY, TUESDAY, NEXT_MONDAY = "2027-03-08", "2027-03-09", "2027-03-15"
# These are the bytes of release 2.0's player in English, plain and with each file gzipped.
WEIGHT_OF_2_0 = {"plain": 228_572, "gzipped": 86_759}


def fills(game):
    places = [tuple(place.values()) for place in game.places(".lot")]
    return dict(zip(places, game.css(".lot", "background-color"), strict=True))


def test_a_first_visit_is_within_a_fifth_of_release_2_0():
    files = player_files(load_profile()).values()
    assert sum(map(len, files)) <= 1.2 * WEIGHT_OF_2_0["plain"]
    assert sum(len(gzip.compress(each)) for each in files) <= 1.2 * WEIGHT_OF_2_0["gzipped"]


@pytest.mark.slow
def test_a_rectangle_keeps_its_tint_through_other_moves_a_reload_and_the_finish(player):
    game = player("trial").open(MONDAY)
    answer = game.day["solution"]
    game.solve(answer[:-13:-1])
    half = fills(game)
    assert fills(game.visit().sees(MONDAY)) == half
    game.solve(answer[:-12])
    whole = fills(game)
    assert half.items() < whole.items()
    assert len(set(whole.values())) >= 6
    assert fills(game.visit().sees(MONDAY)) == whole


@pytest.mark.slow
def test_a_theme_sets_the_palette_or_one_tint_and_an_accent_alone_gives_its_shades(player):
    def painted(theme):
        game.page.locator("lot-lines").evaluate("(game, css) => game.style.cssText = css", theme)
        pixels = game(".lot").evaluate_all(
            """(all) => all.map((each) => {
              const pen = new OffscreenCanvas(1, 1).getContext("2d");
              pen.fillStyle = getComputedStyle(each).backgroundColor;
              pen.fillRect(0, 0, 1, 1);
              return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
            })"""
        )
        return set(map(tuple, pixels))

    game = player("trial").open(MONDAY)
    game.solve(game.day["solution"][:8])
    assert painted("--lot-lines-tint: #e3edf5; --lot-lines-accent: #1f4e79") == {(227, 237, 245)}
    assert set(game.css(".lot", "outline-color")) == {"rgb(31, 78, 121)"}
    palette = ";".join(f"--lot-lines-tint-{at}: rgb(250 {200 + at} 0)" for at in range(1, 7))
    assert painted(palette) == {(250, 200 + at, 0) for at in range(1, 7)}
    shades = painted("--lot-lines-accent: #c00; --lot-lines-cell: #fff")
    assert len(shades) == 6
    assert all(red > green == blue for red, green, blue in shades)


@pytest.mark.slow
def test_in_forced_colours_lines_alone_tell_the_rectangles(player):
    game = player("small", forced_colors="active").open(MONDAY)
    game.drag((0, 0), (2, 0))
    game.drag((1, 1), (2, 1))
    assert game.css(".lot", "outline-style") == ["solid", "dashed"]
    assert game.css(".right", "outline-color") == game.css("#grid", "color")
    assert game.css(".right", "background-color") == game.css("#board", "background-color")
    expect(game.notes()).to_have_text(["✓", "no number"])


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_there_is_motion_only_for_those_who_allow_it(player, motion):
    game = player("small", reduced_motion=motion).open(MONDAY)
    first, *rest = game.day["solution"]
    game.solve([first])
    moving = [game.css(".lot", "animation-name"), game.css("#draft", "transition-duration")]
    game.solve(rest)
    moving += [game.css(each, "animation-name") for each in (".lot", "#badge")]
    assert [set(each) <= {"none", "0s"} for each in moving] == [motion == "reduce"] * 4
    assert game.visit().sees(MONDAY).css(".lot, #badge", "animation-name") == ["none"] * 4


@pytest.mark.slow
def test_the_line_speaks_only_when_there_is_something_to_say(player):
    game = player("small").open(MONDAY)
    expect(game("#guide")).to_be_visible()
    game.drag((0, 0), (2, 0))
    game.shows("#announcer", "Drew 1×3 on column 1, rows 1–3. It fits its number.")
    expect(game("#guide, #line")).to_have_text(["", ""])
    assert game.box("#announcer")["width"] <= 1
    game.drag((2, 1), (2, 2))
    expect(game("#line")).to_have_text("Its area is 2, not 4.")


@pytest.mark.slow
def test_a_win_shows_the_medal_the_usual_time_the_streak_and_what_is_next(player):
    game = player("small", **phone(375, 553))
    for date, seconds, remark, streak in [
        (MONDAY, 50, "", 1),
        (TUESDAY, 70, "On other days you usually take 0:50.", 2),
        (NEXT_MONDAY, 30, "0:20 faster than your usual Monday.", 1),
    ]:
        game.open(date).wait(seconds * 1000).solve()
        expect(game("#remark")).to_have_text(remark)
        time = f"{seconds // 60}:{seconds % 60:02}"
        expect(game("#score dd")).to_have_text([time, "3", "3", str(streak)])
    assert game.is_in_sight("#board, #badge, #result button:visible, #next-puzzle")
    assert "http" not in game("#result").inner_text()
    game.press("Play a day you missed")
    game.shows("#dateline", "March 14")


@pytest.mark.slow
def test_an_ended_run_looks_nothing_like_a_win(player):
    game = player("small").open(MONDAY)
    game.end_run()
    expect(game("#badge")).to_be_hidden()
    expect(game("#result .primary")).to_have_text("See the solve")
    assert len(set(fills(game).values())) == 1


@pytest.mark.slow
def test_a_phone_shares_by_its_sheet_and_without_any_way_the_text_is_shown(player):
    game = player("small", **phone(375, 553)).open(MONDAY)
    game.solve()
    game.page.evaluate("() => { navigator.share = async ({text}) => { shared = text } }")
    game.press("Share")
    assert game.page.evaluate("shared") == game("#share-text").text_content()
    expect(game("#share-text")).to_be_hidden()
    game.page.evaluate(
        "() => { navigator.share = navigator.clipboard.writeText = () => Promise.reject(Error()) }"
    )
    game.press("Share")
    expect(game("#share-text")).to_be_in_viewport()
