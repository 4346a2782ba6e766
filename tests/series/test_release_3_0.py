"""What release 3.0 stored still works. Nothing under golden/ may ever be regenerated.

Its archive has 2027-01-04 to 01-10, with shapes, a pin and a replaced day. The picks have 01-09 as
printed and 01-10 as swapped. The site has the days through 01-08, and a pack that excludes
`ran.json`, which is a pack of days.
"""

import shutil

import pytest

from tests.kit.command import contents, signed
from tests.kit.site import days_of

NIGHT = "nightly --site site --ahead 1 --strict --today"
PACK = "site/packs/golden-book.json"
PICKED = ["2027-01-09", "2027-01-10"]


@pytest.fixture(autouse=True)
def _stored(golden):
    golden("3.0")


def test_its_days_and_its_packs_verify_and_print(lotgen):
    out = lotgen(f"verify archive site {PACK} ran.json --rebuild").out
    for words in ("archive: 8 of 8", "site: 5 of 5", "4 puzzles verified", "2 puzzles verified"):
        assert words in out
    assert "2 puzzles on" in lotgen("print ran.json -o book.pdf").out


@pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
def test_nightly_carries_on_in_silence_with_its_picks(lotgen, mode):
    released = days_of(contents("site"))
    boards = [signed(f"archive/{day}.json")["id"] for day in PICKED]
    status = lotgen("status --today 2027-01-07 --json").json()
    assert (status["approved"], status["printed"]) == (PICKED, PICKED[:1])
    if mode:
        shutil.rmtree("archive")
    assert lotgen(f"{NIGHT} 2027-01-09 {mode}") == (0, "", "")
    assert released.items() < contents("site").items()
    assert [signed(f"site/{day}.json")["id"] for day in PICKED] == boards
