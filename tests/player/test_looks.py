"""What is on the screen: its words, its languages, and whether all can use it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lotgen.language.reader import SHIPPED
from tests.kit import boards
from tests.kit.browser import has_long_trial, phone, serious_findings, serving
from tests.kit.command import write

pytestmark = pytest.mark.slow

MONDAY = "2027-03-08"
RUNS_LEFT_TO_RIGHT = """({firstChild: text}, words) => {
  const [first, second] = [0, 1].map((offset) => {
    const [range, at] = [new Range(), text.data.indexOf(words) + offset];
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().left;
  });
  return first < second;
}"""


def test_what_an_editor_wrote_is_text(player):
    game = player("markup").open(MONDAY)
    game.shows("h1", "<img src=x> & Co")
    game.shows("#dateline", "<i> · 3×3 · by <b>Zoë</b>")
    expect(game("#note")).to_have_text("<u>Hello</u>")
    game.solve()
    game.press("Archive")
    expect(game.page.locator("img, i, b, u")).to_have_count(0)


def test_help_states_the_goal_the_medals_and_the_week(player):
    game = player(**phone(375, 553)).open(MONDAY)
    game.press("How to play")
    game.shows("dialog", f"Gold: at most {game.day['par'] + 2} placements and 0 hints.")
    game.shows("dialog", "You have 3 hints.")
    assert game.is_in_sight("dialog .content > p:first-child, #example li")
    expect(game("#week tr").last.locator("*")).to_have_text(["Sunday", "Expert", "9×9", "Trial"])


def test_every_note_is_legible_and_overprints_no_number(player):
    game = player("de", **phone(320, 550)).open(MONDAY)
    overprinted = """(board) => {
      const ink = (node) => {
        const range = new Range();
        range.selectNodeContents(node);
        return [...range.getClientRects()];
      };
      const digits = [...board.querySelectorAll("[role=gridcell]")].flatMap(ink);
      return [...board.querySelectorAll(".note")].filter((note) => ink(note).some((a) =>
        digits.some((b) => a.left < b.right && b.left < a.right &&
          a.top < b.bottom - 2 && b.top < a.bottom - 2)
      )).map((note) => note.textContent);
    }"""
    for top in range(0, 8, 2):
        for left in range(9):
            game.drag((top, left), (top + 1, left))
    assert game("#board").evaluate(overprinted) == []
    sizes = game(".note:not(.tight)").evaluate_all(
        "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 9
    expect(game(".brief:visible").first).to_be_visible()
    game.solve(game.day["solution"][1:])
    assert game("#board").evaluate(overprinted) == []


def test_a_japanese_site_has_no_english(player):
    game = player("ja").open(MONDAY)
    game.drag((0, 0), (1, 1))
    game.hint_with(has_long_trial)
    said = [game.page.locator("body").aria_snapshot()]
    for button in game("#menu button:visible").all():
        game.wait(500)
        button.click()
        said.append(game("dialog").aria_snapshot())
        game.page.keyboard.press("Escape")
    # A snapshot's line is `- role "name" [state]: text`.
    words = re.sub(r"(?m)^ *- '?\w+|\[[\w=]+\]", "", "\n".join(said))
    assert set(re.findall("[A-Za-z]{2,}", words)) == {"ja", "Enter", "Shift", "Backspace", "Ctrl"}
    expect(game.page.locator("html")).to_have_attribute("lang", "ja")


@pytest.mark.parametrize(("size", "scheme"), [((360, 560), "light"), ((1100, 700), "dark")])
def test_axe_finds_nothing_serious(player, size, scheme):
    game = player("trial", **phone(*size), color_scheme=scheme).open(MONDAY, today="2027-03-13")
    game.page.clock.resume()
    game.hint_with(lambda hint: hint["because"])
    assert serious_findings(game.page) == []
    game.drag((0, 7), (1, 7))
    assert game.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for dialog in ("End run", "Archive", "Statistics", "Settings", "How to play"):
        game.press(dialog)
        assert serious_findings(game.page) == []
        game.page.keyboard.press("Escape")
    game.end_run()
    assert serious_findings(game.page) == []
    game = player("choose", color_scheme=scheme).open(MONDAY)
    game.page.clock.resume()
    game.click(game.day["clues"][0]["row"], game.day["clues"][0]["col"])
    assert serious_findings(game.page) == []


@pytest.mark.parametrize(("tag", "year"), [("pt", "2027"), ("th", "2027"), ("fa", "۲۰۲۷")])
def test_any_language_has_our_calendar_its_own_plurals_and_fenced_text(player, lotgen, tag, year):
    english = (SHIPPED / "en.po").read_text(encoding="utf-8")
    write("own.po", english.replace("Language: en", f"Language: {tag}"))
    day = f"{{puzzle: '{boards.WORKED}', label: \"\\u202eEasy\"}}"
    write("p.yaml", f'series: s\ntitle: "Lots\\u202e"\nlanguage: own.po\nevery_day: {day}')
    lotgen(f"nightly --site site --today {MONDAY} --ahead 0 --lead 0 --profile p.yaml")
    with serving("site") as host:
        game = player((f"{host}/", Path("site"))).open(MONDAY)
        game.shows("#dateline", year)
        game.press("Hint")
        game.solve()
        game.shows("#share-text", "· 1 hint ·")
        game("#share-text").evaluate("(text) => { text.hidden = false }")
        for selector, words in (("#dateline", "3×3"), ("#share-text", "2027")):
            assert game(selector).evaluate(RUNS_LEFT_TO_RIGHT, words)
