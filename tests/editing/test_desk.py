"""What the desk says and does, without a server. tests/player/test_desk.py uses a browser."""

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
from lotgen.errors import LotgenError
from lotgen.profile.loader import load_profile
from lotgen.series.preview import Preview
from tests.kit import boards
from tests.kit.command import contents, signed, write

MONDAY, TUESDAY, WEDNESDAY = "2090-01-02", "2090-01-03", "2090-01-04"
ARCHIVE = Path("output/s")
PROFILE = "series: s\nevery_day: {size: 5, level: 1}\n"


class Editor:
    """Reads the desk's pages and presses their buttons, as its script does."""

    def __init__(self):
        setting = Setting("p.yaml", None, None, Console())
        self.preview = Preview(setting.archive, partial(load_profile, "p.yaml"), setting.call)
        self.desk = Desk(setting.request(), self.preview, setting.call)

    def open(self, day):
        for _ in range(8):
            page = self.desk.page({"date": day}).split("<main>")[1]
            if not (due := re.findall(r'data-due="(.*?)"', page)):
                return page
            self.desk.make({"dates": " ".join(due)})
        raise AssertionError(f"{due} is never made")

    def card(self, day):
        markup = re.search(rf'(?s)id="day-{day}".*?>(.*?)</a>', self.open(day))[1]
        return unescape(re.sub(r"(?s)<svg.*</svg>|<.*?>", " ", markup))

    def other(self, day, reroll):
        return self.desk.other_board({"date": day, "reroll": str(reroll), "seen": board(day)})

    def press(self, page, name):
        action, query = re.search(rf'data-post="/desk/(\w+)\?([^"]*)">{name}<', page).groups()
        return self.desk.change(action, dict(parse_qsl(unescape(query))))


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
    assert f"seen={picked}" in other
    editor.press(other, "Pick reroll 1")
    write("p.yaml", PROFILE.replace("5", "4"))
    page = editor.open(MONDAY)
    assert [signed(ARCHIVE / f"{day}.json")["width"] for day in (MONDAY, TUESDAY)] == [5, 4]
    assert "data-confirm" in page
    editor.press(page, "Go back to the board before")
    with pytest.raises(LotgenError, match="has changed since the page showed it"):
        editor.press(page, "Go back to the board before")
    assert (board(MONDAY), "Approved" in editor.card(MONDAY)) == (first, True)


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
    before = contents(ARCHIVE)
    write("p.yaml", profile)
    for name in ("Approve", "Approve the week", "Pick reroll 1"):
        with pytest.raises(LotgenError, match=error):
            editor.press(page, name)
    assert contents(ARCHIVE) == before


def test_each_state_is_named_and_a_day_in_trouble_gives_its_reason(editor, lotgen):
    pins = {TUESDAY: boards.DEEP_TRIAL, WEDNESDAY: boards.AMBIGUOUS}
    dates = ", ".join(f"{day}: {{puzzle: '{pin}'}}" for day, pin in pins.items())
    write("p.yaml", f"{PROFILE}dates: {{{dates}}}")
    write(ARCHIVE / "2090-01-05.json", "{")
    work = signed(ARCHIVE / f"{MONDAY}.json")["feel"]["work"]
    assert re.search(rf"Level 1, work {work} +Draft *$", editor.card(MONDAY))
    assert re.search(r"Pinned +It is level \d, but a Tuesday is level 1", editor.card(TUESDAY))
    assert re.search("No board .* cannot be made", editor.card(WEDNESDAY))
    assert re.search("Damaged .* restore it", editor.card("2090-01-05"))
    assert editor.press(editor.open(MONDAY), "Approve the week") == (
        f"Approved {MONDAY} to {TUESDAY}, 2090-01-06 to 2090-01-08."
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


def test_without_the_key_or_the_salt_the_desk_says_why_it_makes_nothing(
    editor, lotgen, monkeypatch
):
    monkeypatch.setenv("LOTGEN_SALT", "a long enough secret for a salt")
    lotgen(f"--date {MONDAY} --profile p.yaml --new-salt")
    before = contents(ARCHIVE)
    monkeypatch.delenv("LOTGEN_SALT")
    assert "salt is not at hand" in editor.desk.page({"date": MONDAY})
    with pytest.raises(LotgenError, match="salt"):
        editor.open(MONDAY)
    monkeypatch.setenv("LOTGEN_SALT", "a long enough secret for a salt")
    shutil.rmtree("home")
    with pytest.raises(LotgenError, match="key"):
        Editor().open(MONDAY)
    assert contents(ARCHIVE) == before


@pytest.mark.parametrize("keys", ["size: 5", "shapes_percent: [30, 60], hidden_percent: [10, 40]"])
def test_with_no_archive_nothing_is_written_and_the_entry_pins_the_board(lotgen, keys):
    write("p.yaml", f"{PROFILE}dates: {{{MONDAY}: {{note: Hello, {keys}}}}}")
    editor = Editor()
    page = editor.open(MONDAY)
    assert "There is no archive" in page
    assert "data-post" not in page + editor.other(MONDAY, 1)
    assert "<code>" in editor.other(MONDAY, 1)
    assert list(contents(".")) == ["p.yaml"]
    Path("shown.json").write_bytes(editor.preview.file(f"{MONDAY}.json"))
    entry = unescape(re.search("<code>(.*)</code>", page)[1])
    write("p.yaml", f"{PROFILE}dates:\n  {entry}")
    assert "Pinned" in editor.card(MONDAY)
    lotgen(f"--profile p.yaml --date {MONDAY}")
    assert board(MONDAY) == signed("shown.json")["id"]
    assert signed(ARCHIVE / f"{MONDAY}.json")["note"] == "Hello"


def test_the_desk_needs_nothing_from_the_editor_extra():
    code = "import sys, lotgen.editing.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"jinja2", "matplotlib", "typst", "pypdf"}.isdisjoint(loaded)
