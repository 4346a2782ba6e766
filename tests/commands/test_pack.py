"""`pack`, and the commands that read packs."""

import json
from collections import Counter
from pathlib import Path

import jsonschema
import pytest

from lotgen import InvalidFileError, verify_file
from lotgen.generate.search.search import ALGORITHM
from tests.kit.command import ARCHIVE, ROOT, contents, kids, process, sign, signed, write
from tests.kit.packs import PROFILE, make_pack

AGAIN = "pack --profile p.yaml --count 9"


def test_a_pack_is_numbered_by_level_and_work_and_every_command_reads_it(lotgen):
    said = make_pack(lotgen, "--count 9 --name one --title", "Café <1>").out
    assert said.startswith("Wrote pack.json: 9 puzzles (6 Beginner, ")
    assert all(share in said for share in ("2 Easy", "1 Finale"))
    pack = signed("pack.json")
    puzzles = pack.pop("puzzles")
    assert pack == {
        **{"type": "lotgen/pack", "format": 1, "series": "s"},
        **{"name": "one", "title": "Café <1>", "language": "en"},
        "search": {"algorithm": ALGORITHM, "skip": []},
    }
    assert [each["number"] for each in puzzles] == list(range(1, 10))
    ranks = [(each["level"], each["feel"]["work"]) for each in puzzles]
    assert ranks == sorted(ranks)
    assert ranks[0] < ranks[-1]
    assert Counter(each["height"] for each in puzzles) == {6: 6, 7: 3}
    jsonschema.validate(json.loads(Path("pack.json").read_bytes()), lotgen("schema pack").json())
    assert "a pack of 9 puzzles verified" in lotgen("verify pack.json").out
    solved = lotgen("solve pack.json --json").lines()
    for field in ("number", "solution", "feel"):
        assert [each[field] for each in solved] == [each[field] for each in puzzles]
    assert len(lotgen("convert pack.json --to tatham").out.split()) == 9
    assert "Café &lt;1&gt;, puzzle 4" in lotgen("convert pack.json --to svg --number 4").out
    write("keys.json", lotgen("keys show").out)
    for paths in (".", "keys.json pack.json"):
        assert "a pack of 9 puzzles verified" in lotgen(f"verify {paths}").out
    assert verify_file("pack.json")["puzzles"] == puzzles
    assert not Path("output").exists()


@pytest.mark.slow
def test_the_bytes_depend_on_neither_jobs_nor_the_files_name_nor_how_the_name_is_typed(lotgen):
    make_pack(lotgen, "--count 28 --name", " Cafe\u0301 ")
    line = "pack --profile p.yaml --count 28 --name Café -o other.json --jobs 2"
    process(line, env={"PYTHONHASHSEED": "7"})
    assert Path("other.json").read_bytes() == Path("pack.json").read_bytes()


def test_it_is_signed_by_the_series_key_and_no_other(lotgen):
    write("p.yaml", PROFILE)
    lotgen("--profile p.yaml --date 2027-01-04")
    lotgen("keys new --key stray.pem")
    for key, cause in {"stray.pem": "is not among them", "gone.pem": "does not exist"}.items():
        assert cause in lotgen(f"{AGAIN} -o pack.json --key {key}", code=2).err
    make_pack(lotgen)
    assert kids("pack.json") == kids("output/s/2027-01-04.json")
    both = lotgen("verify pack.json output/s --profile p.yaml").out
    assert all(words in both for words in ("9 puzzles verified", "1 of 1 day file verified"))
    write("stray.json", lotgen("keys show --key stray.pem").out)
    assert "no signature by a trusted" in lotgen("verify pack.json --keys stray.json", code=1).err
    assert "--keys FILE" in lotgen("verify pack.json --key gone.pem", code=2).err


def test_rebuilding_needs_its_profile_and_salt(lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_SALT", "secret")
    make_pack(lotgen, "--count 4 --size 8x6 --level 1-2 --skip 2")
    assert b"secret" not in Path("pack.json").read_bytes()
    assert "verified and rebuilt" in lotgen("verify pack.json --rebuild --profile p.yaml").out
    assert "--profile of the series s" in lotgen("verify pack.json --rebuild", code=1).err
    monkeypatch.delenv("LOTGEN_SALT")
    assert "other puzzles" in lotgen("verify pack.json --rebuild --profile p.yaml", code=1).err


def test_a_name_comes_from_the_title_or_else_the_file(lotgen):
    def made(file, *options):
        lotgen(f"pack --profile p.yaml --count 2 -o {file}", *options)
        return signed(file)["name"], {each["id"] for each in signed(file)["puzzles"]}

    write("p.yaml", PROFILE)
    one, two = (
        made("pack.json", "--replace", "--title", title) for title in ("Book One", "Book Two")
    )
    assert (one[0], two[0], one[1] & two[1]) == ("Book One", "Book Two", set())
    assert made("other.json", "--name", "Book One", "--title", "Renamed") == one
    assert made("vol-3.json")[0] == "vol-3"


def test_size_and_level_choose_the_mix_in_equal_shares(lotgen):
    make_pack(lotgen, "--count 7 --size 8x5 --level", "1 – 3")
    puzzles = signed("pack.json")["puzzles"]
    assert [each["level"] for each in puzzles] == [1, 1, 1, 2, 2, 3, 3]
    assert {(each["width"], each["height"]) for each in puzzles} == {(8, 5)}


def test_a_pack_of_release_1_1_is_held_to_its_own_order_and_prints(lotgen):
    lotgen("keys new")
    pack = signed(ROOT / "tests/golden/1.1/pack.json")
    sign("pack.json", pack)
    assert "cannot be rebuilt" in lotgen("verify pack.json --rebuild").out
    assert "7 puzzles on" in lotgen("print pack.json -o book.pdf").out
    sign("pack.json", pack | {"puzzles": renumbered(pack["puzzles"][::-1])})
    assert "its effort falls" in lotgen("verify pack.json", code=1).err


def renumbered(puzzles):
    return [each | {"number": number} for number, each in enumerate(puzzles, 1)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda own: own[1:], "its puzzle 1 is numbered 2"),
        (lambda own: renumbered(own[::-1]), "its level or work falls"),
        (lambda own: renumbered([own[0], *own]), "its puzzles 1 and 2 are alike"),
        (lambda own: [own[0] | {"solution": own[1]["solution"]}], "puzzle 1: its solution"),
        (lambda own: [own[0] | {"hints": own[0]["hints"][1:]}], "puzzle 1: "),
        (lambda own: [], "does not fit the schema"),
    ],
)
def test_a_wrong_pack_fails_though_it_is_signed_and_is_not_printed(lotgen, change, cause):
    make_pack(lotgen, "--count 5")
    pack = signed("pack.json")
    sign("pack.json", pack | {"puzzles": change(pack["puzzles"])})
    assert cause in lotgen("verify pack.json", code=1).err
    assert cause in lotgen("print pack.json -o book.pdf", code=1).err
    assert not Path("book.pdf").exists()


def test_a_damaged_pack_is_refused_with_or_without_its_key(lotgen):
    make_pack(lotgen, "--count 1")
    Path("pack.json").write_bytes(Path("pack.json").read_bytes().replace(b'"par":', b'"par"'))
    for key in ("", "--key none.pem"):
        assert "not valid JSON" in lotgen(f"print pack.json -o book.pdf {key}", code=1).err


def test_a_pack_may_be_saved_again_but_not_changed(lotgen):
    make_pack(lotgen, "--count 2")
    write("keys.json", lotgen("keys show").out)
    text = json.dumps(json.loads(Path("pack.json").read_bytes()), indent=2, sort_keys=True)
    for encoding in ("utf-8-sig", "utf-16"):
        Path("pack.json").write_text(text, encoding, newline="\r\n")
        lotgen("verify pack.json")
    write("pack.json", text.replace("Levels", "Stolen"))
    assert "changed after signing" in lotgen("print pack.json -o book.pdf", code=1).err
    with pytest.raises(InvalidFileError, match="changed after signing"):
        verify_file("pack.json")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--count 0 -o new.json", "from 1 to the limit of 2,000"),
        ("--count 2001 -o new.json", "from 1 to the limit of 2,000"),
        ("--count 1 -o p.yaml", "not a pack, so it is not overwritten"),
        ("--count 1 -o p.yaml/new.json", "not a folder that you may write to"),
        ("--count 1 -o .", "is a folder"),
        ("--count 1 -o book.pdf", "then `lotgen print` it"),
        ("--count 1 -o new.json --name=", "must be 1 to"),
        ("--count 1 -o new.json --level 0-3", "levels go from 1 to 9"),
        ("--count 1 -o new.json --level 8-3", "runs backwards"),
        ("--count 1 -o new.json --size 99", "outside the limit"),
        ("--count 1 -o new.json", "salt: required"),
    ],
)
def test_a_refusal_writes_nothing(lotgen, options, cause):
    write("p.yaml", PROFILE + "salt: required")
    before = contents(Path())
    assert cause in lotgen(f"pack --profile p.yaml {options}", code=2).err
    assert contents(Path()) == before


def test_it_starts_no_second_identity_and_borrows_no_other_series_keys(lotgen):
    write("p.yaml", PROFILE)
    lotgen("--date 2027-01-04")
    line = f"{AGAIN} -o pack.json --out {ARCHIVE}"
    assert "holds the series lot-lines" in lotgen(line, code=2).err
    (ARCHIVE / "keys.json").unlink()
    assert "did not sign them" in lotgen("pack --count 1 -o pack.json --key new.pem", code=2).err
    assert not any(Path(name).exists() for name in ("new.pem", "pack.json"))


def test_a_file_that_cannot_be_opened_is_invalid_as_in_release_1(lotgen):
    lotgen("--date 2027-01-04")
    with pytest.raises(InvalidFileError, match="cannot be read"):
        verify_file(ARCHIVE / ("x" * 300))
