import json
import shutil
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import lotgen as library
from lotgen.errors import InvalidFileError
from lotgen.files.body import board_json, listed, puzzle_id
from lotgen.files.checks import verify_day
from lotgen.files.keyfile import read_trusted
from lotgen.files.keys import PublicKey
from tests.kit import boards
from tests.kit.command import ARCHIVE, ROOT, sign, signed, write

DAY = ARCHIVE / "2027-01-01.json"


@pytest.fixture(autouse=True)
def _day(_own_world, lotgen):
    lotgen("--date 2027-01-01")


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def changed(document, path, value):
    copy = deepcopy(document)
    reduce(getitem, path[:-1], copy)[path[-1]] = value
    return copy


def check(data):
    return verify_day(data, DAY.name, read_trusted(ARCHIVE / "keys.json"))


def test_changing_any_value_fails():
    file = json.loads(DAY.read_bytes())
    for path in leaves(file):
        old = reduce(getitem, path, file)
        new = old + 1 if isinstance(old, int) else f"{old}x"
        with pytest.raises(InvalidFileError, match="signature"):
            check(json.dumps(changed(file, path, new)).encode())


def test_any_json_spelling_passes(lotgen):
    DAY.write_text("\ufeff" + json.dumps(json.loads(DAY.read_bytes()), indent=2), newline="\r\n")
    assert "Trusted the folder's own keys" in lotgen("verify").out
    assert "already exists" in lotgen("--date 2027-01-01").out


def test_a_file_under_another_date_fails(lotgen):
    DAY.rename(ARCHIVE / "2027-01-02.json")
    assert "named 2027-01-02, but its signed date is 2027-01-01" in lotgen("verify", code=1).err


def test_keys_trusts_that_file_alone(lotgen):
    write("ours.json", lotgen("keys show").out)
    lotgen("keys new --key other.pem")
    write("theirs.json", lotgen("keys show --key other.pem").out)
    assert "own keys" not in lotgen("verify --keys ours.json").out
    assert "no signature by a trusted key" in lotgen("verify --keys theirs.json", DAY, code=1).err
    assert library.verify_file(DAY, "ours.json") == signed(DAY)
    with pytest.raises(library.InvalidFileError):
        library.verify_file(DAY, "theirs.json")


def test_the_librarys_feel_is_the_files():
    puzzle = library.read_puzzle(DAY.read_text())
    feel = library.feel(puzzle)
    assert {name: getattr(feel, name) for name in signed(DAY)["feel"]} == signed(DAY)["feel"]
    assert library.feel(library.read_puzzle(boards.AMBIGUOUS)) is None


def test_a_kid_is_the_thumbprint_of_rfc_8037s_example():
    raw = bytes.fromhex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a")
    assert PublicKey(raw).kid == "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k"


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("format",), 3, "it is in format 3"),
        (("format",), 2, "its clues are format 1"),
        (("type",), "lotgen/index", "schema at signed.type"),
        (("width",), "8", "schema at signed.width"),
        (("id",), "0" * 16, "its id"),
        (("par",), 1, "its par"),
        (("clues", 0, "row"), 30, "reading order"),
        (("solution", 0, "width"), 9, "its solution"),
        (("grade", "chain"), 1, "its grade"),
        (("grade", "trial_depth"), 1, "its grade"),
        (("feel", "effort"), 1, "its feel"),
        (("hints", 0, "rect", "height"), 9, "hint 1"),
        (("rules", "input"), "choose", "its candidates"),
        (("made_with", "limits", "chain"), [1, 2], "outside its own limit chain 1-2"),
        (("made_with", "reroll"), 1, "gives another puzzle"),
        (("made_with", "algorithm"), 99, "needs algorithm 99"),
        (("made_with", "salt"), "0" * 16, "LOTGEN_SALT is not set"),
        (("made_with",), {}, "cannot be rebuilt"),
    ],
)
def test_a_good_signature_does_not_excuse_wrong_content(lotgen, path, value, cause):
    sign(DAY, changed(signed(DAY), path, value))
    assert cause in lotgen("verify --rebuild", code=1).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [(boards.AMBIGUOUS, "exactly one solution"), (boards.NEEDS_GUESSING, "needs guessing")],
)
def test_an_unsound_puzzle_fails(lotgen, text, cause):
    puzzle = library.read_puzzle(text)
    day = signed(DAY) | board_json(puzzle) | {"id": puzzle_id(puzzle), "par": len(puzzle.clues)}
    day["solution"] = listed(library.count(puzzle).solutions[0])
    day["rules"]["gold"]["placements"] = day["rules"]["silver"]["placements"] = 99
    sign(DAY, day)
    assert cause in lotgen("verify", code=1).err


def test_unknown_fields_are_ignored(lotgen):
    sign(DAY, signed(DAY) | {"later": {"x": [1]}})
    assert "1 of 1" in lotgen("verify --rebuild").out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[:500], "not valid JSON"),
        (lambda data: data.replace(b'"par"', b'"par":1,"par"'), "same key twice"),
        (lambda data: data.replace(b'"sig":"', b'"sig":"!'), "signature does not match"),
        (lambda data: data.replace(b'"par"', b'"x":1e999,"par"'), "no RFC 8785 form"),
        (lambda data: b"[" * 100_000, "limit of 32"),
        (lambda data: b"[" * 40 + b"]" * 40, "limit of 32"),
        (lambda data: data + b" " * 10 * 2**20, "limit of 10 MB"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(lotgen, spoil, cause):
    DAY.write_bytes(spoil(DAY.read_bytes()))
    error = lotgen("verify", code=1).err
    assert f"{DAY}: " in error
    assert cause in error


JSON = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-2, 60),
        st.integers(-(2**53) + 1, 2**53 - 1),
        st.text(max_size=3),
    ),
    lambda inner: st.one_of(
        st.lists(inner, max_size=2), st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.data())
def test_any_bytes_give_the_day_or_a_clear_error(data):
    good = DAY.read_bytes()
    at = data.draw(st.integers(0, len(good)))
    spoilt = (
        good[:at] + data.draw(st.binary(max_size=4)) + good[at + data.draw(st.integers(0, 9000)) :]
    )
    with suppress(InvalidFileError):
        assert check(spoilt) == check(good)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data())
def test_any_signed_content_gives_a_day_or_a_clear_error(data):
    good = signed(DAY)
    path = data.draw(st.sampled_from(list(leaves(good))))
    sign("other.json", changed(good, path[: data.draw(st.integers(1, len(path)))], data.draw(JSON)))
    with suppress(InvalidFileError):
        assert check(Path("other.json").read_bytes())[0].id == good["id"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("verify gone", "no file or folder"),
        ("verify home", "no day files"),
        ("verify lone.json", "--keys FILE"),
    ],
)
def test_nothing_to_check_is_not_a_pass(lotgen, line, cause):
    shutil.copy(DAY, "lone.json")
    assert cause in lotgen(line, code=2).err


def test_a_sites_index_must_match_its_files(lotgen):
    lotgen("nightly --today 2027-01-01 --ahead 1 --site site")
    assert "2 of 2" in lotgen("verify site").out
    sign("site/2027-01-01.json", signed(DAY) | {"title": "Another"})
    Path("site/2027-01-02.json").unlink()
    error = lotgen("verify site", code=1).err
    assert "not the file that index.json lists" in error
    assert "lists 2027-01-02, which has no file" in error
    write("site/index.json", Path("site/index.json").read_text().replace("Lot Lines", "Lot Limes"))
    assert "index.json: its signature does not match" in lotgen("verify site", code=1).err


def test_a_site_without_its_index_fails(lotgen):
    lotgen("nightly --today 2027-01-01 --ahead 1 --site site")
    Path("site/index.json").unlink()
    assert "index.json is missing" in lotgen("verify site", code=1).err
    write("site/index.html", "a page of their own")
    assert "index.json is missing" in lotgen("verify site", code=1).err


def test_a_day_of_another_series_fails_in_a_folder(lotgen):
    lotgen("--date 2027-01-02")
    lotgen("--date 2027-01-03 --profile rectangle-division")
    shutil.copy("output/rectangle-division/2027-01-03.json", ARCHIVE)
    assert "belongs to the series rectangle-division" in lotgen("verify", code=1).err


@pytest.mark.slow
def test_the_published_schemas_are_current_and_fit_real_files(lotgen):
    lotgen("nightly --today 2027-01-01 --ahead 1 --site site")
    profiles = [yaml.safe_load(path.read_text()) for path in (ROOT / "profiles").glob("*.yaml")]
    files = {"day": [DAY], "index": [Path("site/index.json")]}
    for kind in ("day", "index", "profile"):
        schema = json.loads((ROOT / f"docs/schemas/{kind}.schema.json").read_text())
        assert schema == lotgen("schema", kind).json()
        for good in [json.loads(path.read_bytes()) for path in files.get(kind, ())] or profiles:
            jsonschema.validate(good, schema)
            with pytest.raises(jsonschema.ValidationError):
                jsonschema.validate(
                    changed(good, ("signed", "series") if kind in files else ("series",), "A!"),
                    schema,
                )
