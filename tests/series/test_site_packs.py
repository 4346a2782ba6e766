"""`nightly --pack` offers packs for practice."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
import rfc8785

from lotgen.commands.options import Setting
from lotgen.commands.output import Console
from lotgen.editing.preview import Preview
from lotgen.files import envelope
from lotgen.files.keys import read_key_set
from lotgen.files.pack import Pack
from lotgen.profile.loader import load_profile
from lotgen.series.packs import file_for
from tests.kit.command import ROOT, kids, sign, signed, trusted
from tests.kit.site import SITE, january, listed, night

MODES = pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])
ON_SITE = SITE / "packs/warm-up.json"


@pytest.fixture(autouse=True)
def pack(_quick, lotgen):
    lotgen("keys new")
    content = signed(ROOT / "tests/golden/1.1/pack.json") | {"name": "Warm up", "title": "Üben"}
    content["puzzles"] = content["puzzles"][:2]
    sign("pack.json", content)
    return content


def offered():
    return signed(SITE / "index.json").get("packs")


@MODES
def test_a_pack_is_listed_and_stays_until_its_file_is_deleted(lotgen, pack, mode):
    lotgen(night(more=mode))
    assert "packs" not in signed(SITE / "index.json")
    for more in ("--pack pack.json --pack pack.json", "--pack pack.json", ""):
        assert lotgen(night("2099-01-06", f"{mode} {more}")) == (0, "", "")
    digest = hashlib.sha256(rfc8785.dumps(pack)).hexdigest()
    entry = {"file": "packs/warm-up.json", "name": "Warm up", "title": "Üben", "count": 2}
    assert (offered(), signed(ON_SITE)) == ([entry | {"sha256": digest}], pack)
    lotgen("verify site", ON_SITE)
    for name in ("index.json", "lotgen/spare-index.json"):
        (SITE / name).unlink()
    lotgen(night("2099-01-06", mode))
    assert offered() == [entry | {"sha256": digest}]
    ON_SITE.unlink()
    for line in ("verify site", "status --site site --today 2099-01-06"):
        assert str(ON_SITE) in lotgen(line, code=1).err
    assert "stops offering it" in lotgen(night("2099-01-06", mode)).err
    assert "packs" not in signed(SITE / "index.json")


@MODES
def test_a_revocation_signs_it_again_and_the_cron_line_needs_no_change(lotgen, pack, mode):
    line, where = night(more=f"{mode} --pack pack.json"), mode and "--site site"
    lotgen(line)
    lotgen(f"keys rotate {where}")
    lotgen(f"keys revoke {where}", trusted(SITE)[0])
    assert lotgen(line) == (0, "", "")
    assert (signed(ON_SITE), kids(ON_SITE)) == (pack, trusted(SITE))
    lotgen("verify site")
    ON_SITE.unlink()
    assert "lotgen keys sign pack.json" in lotgen(line, code=1).err


def test_a_bad_pack_is_named_and_holds_up_no_day(lotgen, pack):
    sign("twin.json", pack | {"title": "Another"})
    pack["puzzles"][0]["par"] = 1
    sign("unsound.json", pack | {"name": "unsound"})
    lotgen("keys new --key other.pem")
    sign("foreign.json", pack, Path("other.pem"))
    lotgen("--date 2099-01-05")
    shutil.copy("output/lot-lines/2099-01-05.json", "day.json")
    causes = {
        "twin": "same name as pack.json",
        "unsound": "its par",
        "foreign": "no signature by a trusted key",
        "day": "does not fit the schema",
        "gone": "cannot be read",
    }
    packs = " ".join(f"--pack {name}.json" for name in ["pack", *causes])
    errors = lotgen(night(more=packs), code=1).err.splitlines()
    assert [cause in error for cause, error in zip(causes.values(), errors, strict=True)] == [
        True
    ] * 5
    assert (listed(), len(offered())) == (january(5, 6), 1)


def test_a_stray_file_among_the_packs_holds_up_no_day_when_the_index_is_lost(lotgen):
    lotgen(night(more="--pack pack.json"))
    shutil.copy(SITE / "2099-01-05.json", SITE / "packs/day.json")
    for name in ("index.json", "lotgen/spare-index.json"):
        (SITE / name).unlink()
    lotgen(night("2099-01-06"))
    assert (listed(), [each["name"] for each in offered()]) == (january(5, 7), ["Warm up"])


def test_a_preview_lists_the_pack_that_it_serves(pack):
    request = Setting("daily", None, None, Console()).request()
    preview = Preview(request, load_profile, str, Pack.read(rfc8785.dumps(pack)))
    (entry,) = json.loads(preview.file("index.json"))["signed"]["packs"]
    trusted_keys = read_key_set(preview.file("keys.json").decode()).trusted
    content = envelope.unseal(preview.file(entry["file"]), trusted_keys)
    assert (json.loads(content), envelope.digest(content)) == (pack, entry["sha256"])


def test_any_name_gives_a_plain_file_of_its_own():
    names = ["vol 1", "初級 1", "上級 1", "初級", "../vol 1", "x" * 70, "x" * 71]
    files = [Path(file_for(name)) for name in names]
    assert len(set(files)) == len(names)
    assert all(
        each.parent.name == "packs" and each.stem.replace("-", "").isalnum() for each in files
    )
    assert all(each.stem.isascii() for each in files)
