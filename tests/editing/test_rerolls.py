import re
from datetime import date
from html import unescape
from pathlib import Path

import pytest

from lotgen import read_puzzle
from lotgen.errors import DayError
from lotgen.profile.entries import pin_entry
from lotgen.profile.loader import load_profile
from lotgen.series import orders
from tests.kit import boards
from tests.kit.command import ARCHIVE, signed, write

DAY = "2090-01-02"
LINE = f"rerolls --profile daily --date {DAY}"
ENTRY = f"""extends: daily
dates:
  {DAY}:
    reroll: 5
    size: 5
    level: 2
    numbers: [2, 3, 4, 6]
    max_ones: null
    techniques: {{required: [only_cover]}}
    label: "null"
    note: 'Zoë''s #1: "a, b" {{c}}'
"""


def words_of(page):
    markup = re.sub("</?kbd>", "`", Path(page).read_text("utf-8"))
    return " ".join(unescape(re.sub("<[^>]*>", " ", markup)).split())


def test_each_reroll_is_the_day_that_its_line_gives(lotgen):
    lotgen("keys new")
    lines = lotgen(f"{LINE} --count 3 --json").lines()
    assert [each["reroll"] for each in lines] == [0, 1, 2]
    assert len({str(each["clues"]) for each in lines}) == 3
    assert not Path("output").exists()
    pick, out = f"{DAY}: {{reroll: 2}}", lotgen(f"{LINE} --count 3").out
    assert pick in out
    assert f"level {lines[2]['level']}, work {lines[2]['feel']['work']}" in out
    write("p.yaml", f"extends: daily\ndates:\n  {pick}")
    lotgen(f"--profile p.yaml --date {DAY}")
    day = signed(ARCHIVE / f"{DAY}.json")
    assert all(day[key] == lines[2][key] for key in ("clues", "solution", "feel"))
    out = lotgen(f"rerolls --profile p.yaml --date {DAY} --count 3").out
    assert "Reroll 2 (in the profile, stored)" in out
    assert f"swap {DAY} --reroll N --profile p.yaml" in out


@pytest.mark.parametrize("call", ["rerolls --count 1", "--dry-run --reroll 0"])
def test_the_line_for_a_date_with_an_entry_holds_that_whole_entry(lotgen, call):
    wanted = load_profile(write("p.yaml", ENTRY.replace("reroll: 5", "reroll: 0")))
    out = lotgen(f"{call} --date {DAY} --profile", write("p.yaml", ENTRY)).out
    assert f"in place of the entry for {DAY} in p.yaml" in out
    line = re.search(rf"{DAY}: \{{.*\}}", out)[0]
    pasted = load_profile(write("p.yaml", f"extends: daily\ndates:\n  {line}"))
    assert pasted.plan(date(2090, 1, 2)) == wanted.plan(date(2090, 1, 2))


@pytest.mark.parametrize("text", [boards.WORKED, boards.SHAPES])
def test_the_line_that_pins_a_board_keeps_the_rest_of_the_entry(text):
    day, puzzle = date(2090, 1, 2), read_puzzle(text)
    line = pin_entry(load_profile(write("p.yaml", ENTRY)), day, puzzle)
    plan = load_profile(write("p.yaml", f"extends: daily\ndates:\n  {line}")).plan(day)
    assert (plan.puzzle, plan.note) == (puzzle, """Zoë's #1: "a, b" {c}""")


def test_boards_stand_side_by_side_as_far_as_the_terminal_allows(lotgen, monkeypatch):
    for columns, across in (("100", 3), ("30", 1)):
        monkeypatch.setenv("COLUMNS", columns)
        assert lotgen(f"{LINE} --count 4").out.splitlines()[3].count("┌") == across


def test_a_preview_without_the_archives_salt_says_so(lotgen, monkeypatch):
    assert "made without a salt" in lotgen(f"{LINE} --count 1").out
    monkeypatch.setenv("LOTGEN_SALT", "a long enough secret for a salt")
    lotgen(f"--profile daily --date {DAY}")
    assert lotgen(f"{LINE} --count 1").err == ""
    monkeypatch.delenv("LOTGEN_SALT")
    warning = lotgen(f"{LINE} --count 1 --html p.html").err.strip()
    assert "LOTGEN_SALT" in warning
    assert warning in words_of("p.html")
    write("p.yaml", "extends: daily\nsalt: required")
    assert "LOTGEN_SALT" in lotgen("rerolls --profile p.yaml", code=2).err


def test_the_page_says_all_that_the_terminal_does_when_one_reroll_fails(lotgen, monkeypatch):
    def make_but_the_first(plan, *more, make=orders.make):
        if plan.reroll == 0:
            raise DayError("no luck")
        return make(plan, *more)

    monkeypatch.setattr(orders, "make", make_but_the_first)
    result = lotgen(f"{LINE} --count 2 --html p.html", code=1)
    assert result.err == "Error: reroll 0 cannot be made: no luck\n"
    said = [line for line in (result.out + result.err).splitlines() if re.match(r"\w", line)]
    assert len(said) > 8
    assert [line for line in said if line not in words_of("p.html")] == []


def test_a_pinned_day_has_no_rerolls(lotgen):
    assert "pinned" in lotgen("rerolls --profile rectangle-division", code=2).err


def test_a_reroll_that_cannot_be_made_fails(lotgen):
    write("p.yaml", "series: s\nevery_day: {size: 2, max_area: 4, chain: 9}")
    result = lotgen("rerolls --profile p.yaml --count 1 --json --html p.html", code=1)
    assert result.lines()[0]["status"] == "error"
    assert "reroll 0 cannot be made" in result.err
    assert not Path("p.html").exists()
