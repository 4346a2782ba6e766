from pathlib import Path

from tests.kit.command import ARCHIVE, signed, write

DAY = "2090-01-02"
LINE = f"rerolls --profile daily --date {DAY}"


def test_each_reroll_is_the_day_that_its_line_gives(lotgen):
    lines = lotgen(f"{LINE} --count 3 --json --jobs 2").lines()
    assert [each["reroll"] for each in lines] == [0, 1, 2]
    assert len({str(each["clues"]) for each in lines}) == 3
    assert not Path("output").exists()
    pick = f"{DAY}: {{reroll: 2}}"
    assert pick in lotgen(f"{LINE} --count 3").out
    write("p.yaml", f"extends: daily\ndates:\n  {pick}")
    lotgen(f"--profile p.yaml --date {DAY}")
    day = signed(ARCHIVE / f"{DAY}.json")
    assert all(day[key] == lines[2][key] for key in ("clues", "solution", "feel"))
    out = lotgen(f"rerolls --profile p.yaml --date {DAY} --count 3").out
    assert "Reroll 2 (in the profile, stored)" in out
    assert f"swap {DAY} --reroll N --profile p.yaml" in out


def test_boards_stand_side_by_side_as_far_as_the_terminal_allows(lotgen, monkeypatch):
    for columns, across in (("100", 3), ("30", 1)):
        monkeypatch.setenv("COLUMNS", columns)
        assert lotgen(LINE).out.splitlines()[3].count("┌") == across


def test_a_preview_without_the_archives_salt_says_so(lotgen, monkeypatch):
    assert "made without a salt" in lotgen(f"{LINE} --count 1").out
    monkeypatch.setenv("LOTGEN_SALT", "a long enough secret for a salt")
    lotgen(f"--profile daily --date {DAY}")
    assert lotgen(f"{LINE} --count 1").err == ""
    monkeypatch.delenv("LOTGEN_SALT")
    assert "LOTGEN_SALT" in lotgen(f"{LINE} --count 1").err
    write("p.yaml", "extends: daily\nsalt: required")
    assert "LOTGEN_SALT" in lotgen("rerolls --profile p.yaml", code=2).err


def test_a_pinned_day_has_no_rerolls(lotgen):
    assert "pinned" in lotgen("rerolls --profile rectangle-division", code=2).err


def test_a_reroll_that_cannot_be_made_fails(lotgen):
    write("p.yaml", "series: s\nevery_day: {size: 2, max_area: 4, chain: 9}")
    result = lotgen("rerolls --profile p.yaml --count 1 --json --html p.html", code=1)
    assert result.lines()[0]["status"] == "error"
    assert "reroll 0 cannot be made" in result.err
    assert not Path("p.html").exists()
