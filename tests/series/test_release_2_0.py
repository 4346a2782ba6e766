"""What release 2.0 stored still works. Nothing under golden/ may ever be regenerated.

Its archive has 2027-01-04 to 01-10, with shapes, a pin, a replaced day and, last, a swapped one.
The site has them through 01-08, and a pack. The salt is the file beside the key.
"""

import shutil
from pathlib import Path

import pytest

from tests.kit.command import contents, dates_in, kids, signed, trusted, write
from tests.kit.site import days_of

NIGHT = "nightly --site site --ahead 1 --today"
PACK = "site/packs/golden-book.json"


@pytest.fixture(autouse=True)
def _stored(golden):
    golden("2.0")


def test_its_days_and_its_pack_verify_and_print(lotgen):
    out = lotgen(f"verify archive site {PACK} --rebuild").out
    assert "archive: 9 of 9 day files verified" in out
    assert "site: 5 of 5" in out
    assert "a pack of 4 puzzles verified" in out
    assert "4 puzzles on" in lotgen(f"print {PACK} -o book.pdf").out


@pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
def test_nightly_carries_on_in_silence_and_changes_no_released_day(lotgen, mode):
    released, pack = days_of(contents("site")), Path(PACK).read_bytes()
    assert lotgen(f"{NIGHT} 2027-01-09 --strict {mode}") == (0, "", "")
    assert released.items() < contents("site").items()
    assert dates_in("site")[-1] == "2027-01-10"
    assert Path(PACK).read_bytes() == pack
    assert [each["title"] for each in signed("site/index.json")["packs"]] == ["Golden Book"]


def test_its_approved_day_outlasts_a_retuning_that_remakes_its_draft(lotgen):
    write("later.yaml", "extends: profile.yaml\nfrom: {2027-01-09: {every_day: {size: 7}}}")
    approved = signed("archive/2027-01-10.json")
    lotgen(f"{NIGHT} 2027-01-08 --ahead 2 --lead 2 --profile later.yaml")
    assert signed("site/2027-01-09.json")["width"] == 7
    assert signed("site/2027-01-10.json") == approved


def test_revoke_signs_every_file_again_without_changing_one(lotgen):
    files = [*Path("archive").glob("2*.json"), *Path("archive").glob("history/*"), Path(PACK)]
    before, (old,) = [signed(path) for path in files], trusted("archive")
    for line in ("keys rotate", f"keys revoke -- {old}", f"{NIGHT} 2027-01-07"):
        lotgen(line)
    assert [signed(path) for path in files] == before
    assert {kid for path in files for kid in kids(path)} == set(trusted("site")) != {old}


PICKS = Path("golden.picks.yaml")


@pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
def test_its_approval_moves_into_the_picks_file_with_its_board_before(lotgen, mode):
    approved, before = (
        signed(f"archive/{name}.json")["id"] for name in ("2027-01-10", "history/2027-01-10.before")
    )
    found = contents(".")
    assert lotgen("status --today 2027-01-07 --json").json()["approved"] == ["2027-01-10"]
    assert contents(".") == found
    lotgen(f"{NIGHT} 2027-01-07 --strict {mode}")
    assert "approved" not in Path("archive/state.json").read_text()
    shutil.rmtree("archive")
    sent = PICKS.read_bytes()
    lotgen("swap 2027-01-10 --back")
    assert signed("archive/2027-01-10.json")["id"] == before
    PICKS.write_bytes(sent)
    lotgen(f"{NIGHT} 2027-01-09 --stateless")
    assert signed("site/2027-01-10.json")["id"] == approved


def test_its_approval_can_be_undone_and_holds_where_the_picks_cannot_be_written(lotgen):
    approved = signed("archive/2027-01-10.json")
    Path(f".{PICKS}.lock").mkdir()
    lotgen(f"{NIGHT} 2027-01-07 --ahead 3 --strict")
    assert (signed("archive/2027-01-10.json"), PICKS.exists()) == (approved, False)
    Path(f".{PICKS}.lock").rmdir()
    lotgen("approve --undo --date 2027-01-10")
    assert lotgen("status --today 2027-01-07 --json").json()["approved"] == []


def test_an_upgrade_moves_no_stored_board(lotgen):
    before = days_of(contents("archive"))
    lotgen(f"{NIGHT} 2027-01-07 --ahead 4 --strict")
    assert before.items() < contents("archive").items()


def test_a_day_that_it_released_is_not_made_again_with_another_board(lotgen):
    shutil.rmtree("site")
    Path("archive/2027-01-06.json").unlink()
    assert "2027-01-06 (Wednesday) cannot be made" in lotgen(f"{NIGHT} 2027-01-07", code=1).err
    assert "2027-01-06" not in dates_in("site")
