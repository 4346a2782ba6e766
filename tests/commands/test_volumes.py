"""A pack beside what there is already: an earlier volume, its own file, and the days that ran."""

from pathlib import Path

import pytest

from lotgen import read_puzzle
from lotgen.board.turns import turned
from lotgen.formats.writers import WRITERS
from lotgen.generate import packs
from tests.kit import boards, pdfs
from tests.kit.command import contents, signed, write
from tests.kit.packs import PROFILE, write_pack

PACK = "pack --level 1 --count"


@pytest.fixture(autouse=True)
def profile():
    pin = f"{{puzzle: '{boards.WORKED}', author: A. Guest}}"
    write("profile.yaml", f"{PROFILE}dates: {{2020-01-07: {pin}, 2020-01-09: {pin}}}")


def ids(path):
    return {each["id"] for each in signed(path)["puzzles"]}


def test_a_second_volume_has_none_of_the_first_and_can_be_rebuilt_alone(lotgen, monkeypatch):
    # The same name draws the first volume again, which must not count as running out of boards.
    monkeypatch.setattr(packs, "MOST_REPEATS", 3)
    lotgen(f"{PACK} 4 --name n -o one.json")
    lotgen(f"{PACK} 4 --name n -o two.json --exclude one.json")
    lotgen(f"{PACK} 4 --name n -o three.json --exclude one.json --exclude two.json")
    assert len(ids("one.json") | ids("two.json") | ids("three.json")) == 12
    Path("one.json").unlink()
    assert "verified and rebuilt" in lotgen("verify two.json --rebuild").out


def test_a_turned_board_is_excluded_too(lotgen):
    lotgen(f"{PACK} 1 --name n -o one.json")
    board = read_puzzle(Path("one.json").read_text())
    write_pack([WRITERS["tatham"](turned(board, 5))])
    lotgen(f"{PACK} 1 --name n -o two.json --exclude pack.json")
    assert ids("two.json") != ids("one.json")


def test_a_second_pack_of_one_title_is_refused_unless_it_excludes_the_first(lotgen):
    lotgen(f"{PACK} 2 --title Lots -o one.json")
    lotgen(f"{PACK} 2 --title Lots -o one.json")
    assert "--exclude one.json" in lotgen(f"{PACK} 2 --title Lots -o two.json", code=2).err
    lotgen(f"{PACK} 2 --title Lots -o two.json --exclude one.json")
    assert not ids("one.json") & ids("two.json")
    # A site tells its packs apart by their names.
    assert (signed("two.json")["name"], signed("two.json")["title"]) == ("two", "Lots")


def test_overwriting_loses_a_puzzle_only_when_asked(lotgen):
    lotgen(f"{PACK} 3 -o one.json")
    before = Path("one.json").read_bytes()
    for options in ("2", "3 --name other", "3 --skip 2 --size 7"):
        assert "--replace" in lotgen(f"{PACK} {options} -o one.json", code=2).err
    assert "is an input" in lotgen(f"{PACK} 3 -o one.json --exclude one.json", code=2).err
    assert Path("one.json").read_bytes() == before
    for options in ("4", "4 --skip 2", "4 --skip 2 --skip 2", "1 --replace"):
        lotgen(f"{PACK} {options} -o one.json")
    write("one.json", before[:-9].decode())
    assert "--replace" in lotgen(f"{PACK} 3 -o one.json", code=2).err


def test_the_days_that_ran_make_a_book_with_their_credits(lotgen):
    lotgen("--date 2020-01-06 --days 4")
    before = contents("output")
    assert "Left out 2020-01-09" in lotgen("pack --date 2020-01-06 --days 4 -o ran.json").out
    assert "lacks 2020-01-10" in lotgen("pack --date 2020-01-06 --days 5 -o x.json", code=2).err
    assert contents("output") == before
    days = {each["date"]: each for each in signed("ran.json")["puzzles"]}
    assert {on: each["id"] for on, each in days.items()} == {
        on: signed(f"output/s/{on}.json")["id"] for on in ("2020-01-06", "2020-01-07", "2020-01-08")
    }
    assert "3 puzzles verified" in lotgen("verify ran.json --rebuild").out
    lotgen("print ran.json -o ran.pdf")
    text = " ".join(pdfs.texts("ran.pdf"))
    assert f"Puzzle {days['2020-01-07']['number']} by A. Guest" in text
    assert text.count("A. Guest") == 1


def test_a_site_takes_no_pack_that_shows_a_coming_day(lotgen):
    night = "nightly --site site --ahead 2 --today"
    lotgen(f"{night} 2020-01-06")
    lotgen("pack --date 2020-01-06 --days 3 -o ran.json")
    said = lotgen(f"{night} 2020-01-06 --pack ran.json", code=1).err
    assert "2020-01-08, which the site has not" in said
    assert not Path("site/packs").exists()
    lotgen(f"{night} 2020-01-08 --pack ran.json")
    assert Path("site/packs/ran.json").exists()
