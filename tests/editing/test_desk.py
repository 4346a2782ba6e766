"""What the desk says and does, without a server. tests/player/test_desk.py uses a browser."""

import json
import re
import shutil
import subprocess
import sys
from functools import partial
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from lotgen.commands.options import Setting
from lotgen.commands.output import Console
from lotgen.editing.desk.actions import Desk
from lotgen.editing.preview import Preview
from lotgen.errors import LotgenError
from lotgen.profile.loader import load_profile
from tests.kit import boards
from tests.kit.command import contents, signed, write

MONDAY, TUESDAY, WEDNESDAY = "2090-01-02", "2090-01-03", "2090-01-04"
ARCHIVE = Path("output/s")
PROFILE = "series: s\nevery_day: {size: 5, level: 1}\n"
BACK = "Go back to the board before"


class Editor:
    """Reads the desk's pages and presses their buttons, as its script does."""

    def __init__(self):
        setting = Setting("p.yaml", None, None, Console())
        self.preview = Preview(setting.request(), partial(load_profile, "p.yaml"), setting.call)
        self.desk = Desk(self.preview, setting.call)

    def open(self, day):
        for _ in range(100):
            page = self.desk.page({"date": day}).split("<main>")[1]
            if not (due := re.findall(r'data-due="(.*?)"', page)):
                return page
            self.desk.make({"dates": " ".join(due)})
        raise AssertionError(f"{due} is never made")

    def card(self, day):
        markup = re.search(rf'(?s)id="day-{day}".*?>(.*?)</a>', self.open(day))[1]
        return " ".join(unescape(re.sub(r"(?s)<svg.*</svg>|<.*?>", " ", markup)).split())

    def board(self, day):
        self.open(day)
        return json.loads(self.preview.file(f"{day}.json"))["signed"]

    def other(self, day, reroll):
        query = re.search(r'data-others="/desk/other\?([^"]*)"', self.open(day))[1]
        return self.desk.other_board(dict(parse_qsl(unescape(query)), reroll=str(reroll)))

    def press(self, page, name):
        found = re.search(rf'data-post="/desk/([\w-]+)\?([^"]*)"[^>]*>{name}<', page)
        return self.desk.change(found[1], dict(parse_qsl(unescape(found[2]))))


def board(day):
    path = ARCHIVE / f"{day}.json"
    return signed(path)["id"] if path.exists() else ""


@pytest.fixture
def editor(lotgen):
    lotgen(f"--date {MONDAY} --profile", write("p.yaml", PROFILE))
    return Editor()


def test_a_pick_is_the_board_that_was_shown_and_outlives_a_retuning(editor):
    first, other = board(MONDAY), editor.other(MONDAY, 0)
    assert "Reroll 1" in other
    editor.press(other, "Pick reroll 1")
    picked = board(MONDAY)
    assert picked != first
    assert f"board={picked}" in other
    write("p.yaml", PROFILE.replace("5", "4"))
    page = editor.open(MONDAY)
    assert [editor.board(day)["width"] for day in (MONDAY, TUESDAY)] == [5, 4]
    assert ("data-confirm" in page, "5×5, reroll 1" in page) == (True, True)
    editor.press(page, BACK)
    assert (board(MONDAY), "Approved" in editor.card(MONDAY)) == (first, True)


def test_going_back_walks_through_the_boards_and_an_undo_ends_it(editor):
    had = [board(MONDAY)]
    for number in (1, 2):
        editor.press(editor.other(MONDAY, number), f"Pick reroll {number}")
        had.append(board(MONDAY))
    for expected in (had[1], had[0]):
        editor.press(editor.open(MONDAY), BACK)
        assert board(MONDAY) == expected
    editor.press(editor.open(MONDAY), "Undo approval")
    assert BACK not in editor.open(MONDAY)


@pytest.mark.parametrize("name", ["Undo approval", BACK, "Pick reroll 3"])
@pytest.mark.parametrize(
    ("meanwhile", "now"),
    [
        (f"swap {MONDAY}", "approved, with another board"),
        (f"convert {MONDAY} --to svg", "printed$"),
        (f"nightly --site site --ahead 0 --today {MONDAY}", "released$"),
    ],
)
def test_a_stale_window_is_refused_with_the_present_state(editor, lotgen, name, meanwhile, now):
    editor.press(editor.other(MONDAY, 1), "Pick reroll 1")
    stale = editor.open(MONDAY) + editor.other(MONDAY, 3)
    lotgen(f"{meanwhile} --profile p.yaml")
    before = contents(".")
    with pytest.raises(LotgenError, match=f"nothing was done. Its state is now {now}"):
        editor.press(stale, name)
    assert contents(".") == before


def test_a_printed_day_is_shown_as_such_and_offers_no_change(editor, lotgen):
    lotgen(f"convert {MONDAY} --to svg --profile p.yaml")
    assert editor.card(MONDAY).endswith("Printed")
    page = editor.open(MONDAY).partition('class="week"')[0]
    assert (re.search("data-post|data-others", page), "--force" in page) == (None, True)
    write("p.yaml", f"{PROFILE}dates: {{{MONDAY}: {{size: 4}}}}")
    assert "its own entry now asks for another board (size)" in editor.card(MONDAY)


@pytest.mark.parametrize(
    ("profile", "error"),
    [
        (PROFILE.replace("5", "4"), "has changed since the page showed it"),
        (PROFILE + "titel: x", "until the profile is mended. p.yaml:3"),
        (PROFILE.replace("series: s", "series: t"), "now names the series t"),
    ],
)
def test_a_page_from_before_an_edit_changes_nothing(editor, profile, error):
    page = editor.open(MONDAY) + editor.other(MONDAY, 1)
    write("p.yaml", profile)
    before = contents(".")
    for name in ("Approve", "Approve the week", "Pick reroll 1"):
        with pytest.raises(LotgenError, match=error):
            editor.press(page, name)
    assert contents(".") == before


def test_each_state_is_named_and_a_day_in_trouble_gives_its_reason(editor, lotgen):
    pins = {TUESDAY: boards.DEEP_TRIAL, WEDNESDAY: boards.AMBIGUOUS}
    dates = ", ".join(f"{day}: {{puzzle: '{pin}'}}" for day, pin in pins.items())
    write("p.yaml", f"{PROFILE}dates: {{{dates}}}")
    write(ARCHIVE / "2090-01-05.json", "{")
    work = signed(ARCHIVE / f"{MONDAY}.json")["feel"]["work"]
    assert re.search(rf"Level 1, work {work} +Draft *$", editor.card(MONDAY))
    assert re.search(r"Pinned +It is level \d, but a Tuesday is level 1", editor.card(TUESDAY))
    assert "No board the pinned puzzle is refused: it is ambiguous" in editor.card(WEDNESDAY)
    assert "Damaged it is not valid JSON" in editor.card("2090-01-05")
    assert "restore it" in editor.open("2090-01-05")
    assert editor.press(editor.open(MONDAY), "Approve the week").startswith(
        f"Approved {MONDAY} to {TUESDAY}, 2090-01-06 to 2090-01-08. "
        f"Left out {WEDNESDAY} (no board). Left out 2090-01-05 (damaged). "
    )
    assert "Pinned, approved" in editor.card(TUESDAY)
    write("p.yaml", PROFILE)
    assert re.search("Draft *$", editor.card(WEDNESDAY))

    lotgen("--profile p.yaml --date 2020-01-07")
    assert ("No board" in editor.card("2020-01-06"), board("2020-01-06")) == (True, "")
    assert "Released" in editor.card("2020-01-07")
    assert not re.search("data-post|data-others", editor.open("2020-01-07"))


@pytest.mark.parametrize(
    ("monday", "odd", "other", "reason"),
    [
        ("[1, 99999]", TUESDAY, MONDAY, "should be more work than Monday"),
        ("[1, 4]", MONDAY, TUESDAY, "should be less work than Tuesday"),
    ],
)
def test_where_the_week_does_not_rise_the_odd_day_is_blamed(editor, monday, odd, other, reason):
    pins = f"{MONDAY}: {{puzzle: '{boards.DEEP_TRIAL}'}}, {TUESDAY}: {{puzzle: '{boards.WORKED}'}}"
    days = f"days: {{monday: {{work: {monday}}}, tuesday: {{work: [5, 20]}}}}"
    write("p.yaml", f"series: s\nevery_day: {{size: 4, max_area: 6}}\n{days}\ndates: {{{pins}}}")
    assert reason in editor.card(odd)
    assert "should be" not in editor.card(other)


def test_without_the_series_salt_the_desk_says_why_it_makes_nothing(editor):
    shutil.rmtree("home")
    assert "salt is not at hand" in editor.open(MONDAY)
    assert [editor.card(day).split()[-1] for day in (MONDAY, TUESDAY)] == ["Draft", "board"]


@pytest.mark.parametrize("keys", ["size: 5", "shapes_percent: [30, 60], hidden_percent: [10, 40]"])
def test_with_no_key_or_archive_only_the_picks_are_written(lotgen, monkeypatch, keys):
    monkeypatch.setenv("LOTGEN_SALT", "the editor's own")
    write("p.yaml", f"{PROFILE}dates: {{{MONDAY}: {{note: Hello, {keys}}}}}")
    editor = Editor()
    assert "Commit or send s.picks.yaml" in editor.open(MONDAY)
    assert list(contents(".")) == ["p.yaml"]
    editor.press(editor.other(MONDAY, 1), "Pick reroll 1")
    assert "Commit or send" in editor.press(editor.open(MONDAY), "Approve the week")
    shown = [editor.board(day)["id"] for day in (MONDAY, TUESDAY)]
    assert list(contents(".")) == ["p.yaml", "s.picks.yaml"]
    monkeypatch.setenv("LOTGEN_SALT", "the server's")
    lotgen(f"--profile p.yaml --date {MONDAY} --days 2")
    assert [board(day) for day in (MONDAY, TUESDAY)] == shown
    assert signed(ARCHIVE / f"{MONDAY}.json")["note"] == "Hello"


def test_the_desk_needs_nothing_from_the_editor_extra():
    code = "import sys, lotgen.editing.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"matplotlib", "typst", "pypdf"}.isdisjoint(loaded)
