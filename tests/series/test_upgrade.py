"""What releases 1.0 and 1.1 stored still works. Nothing under golden/ may ever be regenerated.

Each release left the same dates, 2027-01-04 to 01-10, with a reroll, a replaced day and a pin. The
site has them through 01-08.
"""

import shutil
from datetime import date
from pathlib import Path

import pytest

import lotgen as library
from lotgen.generate.search.search import ALGORITHM
from tests.kit.command import ROOT, contents, dates_in, kids, sign, signed, trusted, write
from tests.kit.site import days_of

GOLDEN = ROOT / "tests/golden"
NIGHT = "nightly --site site --ahead 2 --today"
MODES = pytest.mark.parametrize("mode", ["", "--site site"], ids=["archive", "stateless"])


@pytest.fixture(autouse=True, params=["1.0", "1.1"])
def release(golden, request, monkeypatch):
    golden(request.param)
    monkeypatch.setenv("LOTGEN_SALT", "golden-salt")
    return request.param


def loosen(more=""):
    """Give the two drafts an entry that they meet, whatever the shipped week has become."""
    sizes = {day: signed(f"archive/{day}.json")["width"] for day in ("2027-01-09", "2027-01-10")}
    stored = signed("archive/2027-01-09.json")
    write(
        "profile.yaml",
        f"series: golden\ntitle: Golden Café\nstart: 2027-01-04\n"
        f"language: {stored.get('language', 'en')}\nevery_day: {{size: 5, max_area: 20}}\n"
        f"days: {{saturday: {{size: {sizes['2027-01-09']}}}, "
        f"sunday: {{size: {sizes['2027-01-10']}}}}}\n"
        f'dates:\n  2027-01-07: {{puzzle: "5x4:b4f3a8e3_2a", author: "(name)"}}\n{more}',
    )


def test_it_verifies_and_rebuild_names_the_days_of_the_earlier_search(lotgen):
    out = lotgen("verify archive site --rebuild").out
    assert "archive: 8 of 8 day files verified." in out
    assert "site: 5 of 5" in out
    assert "search made 2027-01-04 to 2027-01-06, 2027-01-08 to 2027-01-10, so" in out
    day = signed("archive/2027-01-09.json")
    sign("archive/2027-01-09.json", day | {"par": 1}, Path("test-key.pem"))
    assert "its par" in lotgen("verify archive --rebuild", code=1).err


@pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
def test_nightly_carries_on_in_silence_and_changes_no_released_day(lotgen, mode):
    released = days_of(contents("site"))
    for today in ("2027-01-07", "2027-01-09"):
        assert lotgen(f"{NIGHT} {today} --strict {mode}") == (0, "", "")
    assert released.items() < contents("site").items()
    assert released.items() < contents("archive").items()
    assert dates_in("site")[-1] == "2027-01-10"
    status = lotgen(f"status --site site --today 2027-01-09 --strict --json {mode}").json()
    assert (status["changed"], status["salted"]) == ({}, True)
    assert "7 of 7" in lotgen("verify site").out


def test_a_draft_that_meets_its_entry_is_left_byte_for_byte_until_refresh(lotgen):
    loosen()
    before = days_of(contents("archive"))
    assert lotgen(f"{NIGHT} 2027-01-07 --ahead 3") == (0, "", "")
    assert days_of(contents("archive")) == before
    lotgen(f"{NIGHT} 2027-01-07 --ahead 3 --refresh")
    stamps = [
        signed(f"archive/{day}.json")["made_with"].get("algorithm") for day in dates_in("archive")
    ]
    assert [stamp == ALGORITHM for stamp in stamps] == [False] * 5 + [True] * 2


def test_such_a_draft_keeps_its_board_under_a_note_but_not_under_a_limit_that_it_misses(lotgen):
    ids = {day: signed(f"archive/{day}.json")["id"] for day in ("2027-01-09", "2027-01-10")}
    loosen("  2027-01-09: {note: Hello}\n  2027-01-10: {size: 5}")
    lotgen(f"{NIGHT} 2027-01-09 --ahead 1")
    noted, resized = (signed(f"site/{day}.json") for day in ids)
    assert (noted["id"], noted["note"]) == (ids["2027-01-09"], "Hello")
    assert resized["width"] == 5
    assert "7 of 7" in lotgen("verify site --rebuild").out


def rotated(lotgen, mode):
    if mode:
        lotgen(f"{NIGHT} 2027-01-07 --stateless --ahead 0")
    (old,) = trusted("site")
    lotgen(f"keys rotate {mode}")
    return f"keys revoke {mode} -- {old}"


@MODES
def test_revoke_signs_every_day_again_without_changing_one(lotgen, mode):
    folder = Path("site" if mode else "archive")
    files = [*folder.glob("2*.json"), *folder.glob("history/*")]
    before = [signed(path) for path in files]
    result = lotgen(rotated(lotgen, mode))
    assert f"re-signed {len(files)} files" in result.out
    assert "verified but not rebuilt" in result.err
    assert [signed(path) for path in files] == before
    assert {kid for path in files for kid in kids(path)} == set(trusted(folder))
    lotgen(f"{NIGHT} 2027-01-07 --strict --ahead 0 {mode and '--stateless'}")
    assert trusted("site") == trusted(folder)
    assert "5 of 5" in lotgen("verify site").out


@MODES
@pytest.mark.parametrize(
    ("claim", "cause"),
    [({"algorithm": 1}, "claims an earlier search"), ({"pinned": True}, "claims to be pinned")],
    ids=["search", "pin"],
)
def test_revoke_does_not_sign_a_forgery_that_claims_to_be_beyond_rebuilding(
    lotgen, mode, claim, cause
):
    shutil.copy("test-key.pem", "stolen.pem")
    revoke = rotated(lotgen, mode)
    loosen()
    forged = library.make_day(library.load_profile("profile.yaml"), date(2027, 1, 8), "theirs")
    forged["made_with"] |= claim | {"salt": signed("site/2027-01-08.json")["made_with"]["salt"]}
    path = Path("site" if mode else "archive", "2027-01-08.json")
    sign(path, forged | {"revision": 2}, Path("stolen.pem"))
    planted = path.read_bytes()
    assert f"{path} is not re-signed: it {cause}" in lotgen(revoke, code=1).err
    assert path.read_bytes() == planted


def test_a_pin_that_the_profile_lacks_is_not_taken_on_the_earlier_archives_word(lotgen):
    day = signed("archive/2027-01-07.json")
    sign("archive/2027-01-09.json", day | {"date": "2027-01-09"}, Path("test-key.pem"))
    error = lotgen(rotated(lotgen, ""), code=1).err
    assert (error.count("not re-signed"), "2027-01-09.json is not re-signed" in error) == (1, True)


def test_a_pack_is_signed_again_after_a_rotation(lotgen):
    pack = shutil.copy(GOLDEN / "1.1/pack.json", "old-pack.json")
    keys = GOLDEN / "1.1/site/keys.json"
    assert "cannot be rebuilt" in lotgen("verify --rebuild", pack, "--keys", keys).out
    sign(pack, before := signed(pack), Path("test-key.pem"))
    lotgen(rotated(lotgen, ""))
    assert "no signature by a trusted key" in lotgen("verify", pack, code=1).err
    lotgen("keys sign", pack)
    assert (signed(pack), kids(pack)) == (before, trusted("archive"))
    lotgen("verify", pack)
    lotgen("keys new --key other.pem")
    sign(pack, before, Path("other.pem"))
    assert "is not signed again" in lotgen("keys sign", pack, code=1).err
