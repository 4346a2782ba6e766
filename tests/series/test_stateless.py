"""`nightly --stateless`: a run has nothing but the site, the profile and two secrets."""

import json
import shlex
import shutil
from datetime import date
from pathlib import Path

import pytest

import lotgen as library
from lotgen.errors import AuditError
from lotgen.files import envelope
from lotgen.files.keys import Signer
from lotgen.series import orders
from tests.kit import boards
from tests.kit.command import contents, dates_in, kids, sign, signed, start, trusted, write
from tests.kit.site import SITE, days_of, january, listed, night

RETUNED = "extends: ../quick.yaml\nevery_day: {reroll: 1}"


def alone(today="2099-01-05", more=""):
    return night(today, f"--stateless {more}")


@pytest.fixture(autouse=True)
def _secrets(_quick, monkeypatch):
    monkeypatch.setenv("LOTGEN_KEY_PEM", Signer.new().pem().decode())


def test_it_gives_the_days_that_an_archive_would_and_writes_nothing_else(lotgen):
    for today in ("2099-01-05", "2099-01-05", "2099-01-09"):
        assert lotgen(alone(today)) == (0, "", "")
    assert list(Path().iterdir()) == [SITE]
    assert dates_in(SITE) == listed() == january(5, 10)
    lotgen("--date 2099-01-05 --days 6 --out archive")
    assert days_of(contents(SITE)) == days_of(contents("archive"))
    assert "6 of 6" in lotgen("verify site --rebuild").out


def test_a_site_passes_between_the_two_modes(lotgen):
    lotgen(night())
    assert lotgen(alone("2099-01-06")).err == ""
    assert lotgen(night("2099-01-07")).err == ""
    assert listed() == january(5, 8)


def test_a_profile_edit_changes_no_released_day(lotgen):
    lotgen(alone())
    before = days_of(contents(SITE))
    lotgen(alone("2099-01-06", f"--profile {write('p.yaml', RETUNED)}"))
    assert before.items() < contents(SITE).items()
    assert signed(SITE / "2099-01-07.json")["made_with"]["reroll"] == 1


@pytest.mark.parametrize("line", ["", "--key gone.pem"])
def test_it_never_makes_a_key(lotgen, monkeypatch, line):
    monkeypatch.delenv("LOTGEN_KEY_PEM")
    assert "there is no key" in lotgen(alone(more=line), code=2).err
    assert list(Path().iterdir()) == []


KEYS = "keys.json", "lotgen/spare-keys.json"
INDEX = "index.json", "lotgen/spare-index.json"


@pytest.mark.parametrize("lost", [(KEYS[0], INDEX[0]), KEYS, INDEX, KEYS + INDEX])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LOTGEN_KEY_PEM", Signer.new().pem().decode()),
        ("LOTGEN_SALT", ""),
        ("LOTGEN_SALT", "mustard"),
        ("LOTGEN_PROFILE", "classic"),
    ],
    ids=["key", "no salt", "salt", "series"],
)
def test_the_guards_hold_even_on_a_damaged_site(lotgen, monkeypatch, lost, name, value):
    lotgen(alone(more="--ahead 0"))
    whole = contents(SITE)
    for each in lost:
        (SITE / each).unlink()
    before = contents(".")
    with monkeypatch.context() as patch:
        patch.setenv(name, value)
        lotgen(alone("2099-01-06"), code=2)
    assert contents(".") == before
    lotgen(alone(more="--ahead 0"))
    assert contents(SITE) == whole


def test_a_new_salt_is_accepted_once_even_on_a_night_with_nothing_to_make(lotgen, monkeypatch):
    lotgen(alone())
    monkeypatch.setenv("LOTGEN_SALT", "mustard")
    lotgen(alone(more="--new-salt"))
    assert lotgen(alone("2099-01-06")).err == ""
    assert not any(b"mustard" in data for data in contents(SITE).values())
    monkeypatch.setenv("LOTGEN_SALT", "pepper")
    assert "another salt" in lotgen(alone("2099-01-07"), code=2).err


def test_a_day_that_will_fail_is_named_in_advance_and_costs_no_other(lotgen):
    write(
        "p.yaml", f'extends: ../quick.yaml\ndates: {{2099-01-08: {{puzzle: "{boards.AMBIGUOUS}"}}}}'
    )
    warning = lotgen(alone(more="--profile p.yaml")).err
    assert warning.startswith("Warning: 2099-01-08 (Thursday) cannot be made")
    lotgen(alone("2099-01-08", "--profile p.yaml"), code=1)
    assert listed() == [*january(5, 7), "2099-01-09"]
    lotgen(alone("2099-01-08"))
    assert listed() == january(5, 9)


def test_the_days_made_before_an_audit_error_are_listed(lotgen, monkeypatch):
    def undecided_on_the_sixth(plan, seed, watch):
        if b"2099-01-06" in seed:
            raise AuditError("CP-SAT is undecided")
        return real(plan, seed, watch)

    real = orders.make
    monkeypatch.setattr(orders, "make", undecided_on_the_sixth)
    lotgen(alone(), code=1)
    assert listed() == january(5, 5)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_a_damaged_day_comes_back_only_as_it_was(lotgen, spoil):
    lotgen(alone())
    whole = contents(SITE)
    spoil(SITE / "2099-01-05.json")
    before = contents(SITE)
    write("p.yaml", RETUNED)
    assert "no longer give that day" in lotgen(alone(more="--profile p.yaml"), code=1).err
    assert contents(SITE) == before
    assert "written again" in lotgen(alone()).err
    assert contents(SITE) == whole
    spoil(SITE / "2099-01-05.json")
    lotgen("--date 2099-01-05 --replace --site site --profile p.yaml")
    assert lotgen(alone(more="--profile p.yaml")).err == ""


def test_a_day_is_replaced_only_on_purpose(lotgen):
    write("old.yaml", "extends: ../quick.yaml\nstart: 2020-01-06")
    write("p.yaml", f'extends: old.yaml\ndates: {{2020-01-07: {{puzzle: "{boards.WORKED}"}}}}')
    lotgen(alone("2020-01-06", "--profile old.yaml"))
    old = (SITE / "2020-01-07.json").read_bytes()
    assert "--replace --site site" in lotgen(alone("2020-01-06", "--profile p.yaml")).err
    line = "--replace --site site --profile p.yaml --date"
    assert "--force" in lotgen(f"{line} 2020-01-07", code=2).err
    assert "has not released 2020-01-08" in lotgen(f"{line} 2020-01-08", code=2).err
    assert "Replaced 2020-01-07 for its puzzle" in lotgen(f"{line} 2020-01-07 --force").out
    assert "matches the profile" in lotgen(f"{line} 2020-01-07 --force").out
    assert [entry["revision"] for entry in signed(SITE / "index.json")["days"]] == [1, 2]
    (SITE / "2020-01-07.json").write_bytes(old)
    assert "not the file that index.json" in lotgen(alone("2020-01-06", "--profile p.yaml")).err
    assert (SITE / "history/2020-01-07.r1.json").read_bytes() == old
    assert lotgen("verify site")[::2] == (0, "")


def test_a_rotation_from_start_to_end(lotgen, monkeypatch):
    def give_the_job_the_key_file():
        monkeypatch.setenv("LOTGEN_KEY_PEM", Path("key.pem").read_text())

    lotgen("keys new --key key.pem")
    give_the_job_the_key_file()
    first = Path("key.pem").read_text()
    lotgen(alone())
    advice = lotgen("keys rotate --site site --key key.pem").out
    old, new = trusted(SITE)
    assert f"lacks {new}" in lotgen(alone("2099-01-06")).err
    give_the_job_the_key_file()
    both = Path("key.pem").read_text()
    assert lotgen(alone("2099-01-07")).err == ""
    assert kids(SITE / "2099-01-08.json") == kids(SITE / "index.json") == [old, new]
    before = [signed(SITE / f"{day}.json") for day in listed()]
    assert "re-signed 4 files" in lotgen(advice.rpartition("run: lotgen ")[2]).out
    assert [signed(SITE / f"{day}.json") for day in listed()] == before
    give_the_job_the_key_file()
    assert lotgen(alone("2099-01-08")).err == ""
    assert "5 of 5" in lotgen("verify site").out

    monkeypatch.setenv("LOTGEN_KEY_PEM", first)
    assert "is revoked" in lotgen(alone("2099-01-09"), code=2).err
    monkeypatch.setenv("LOTGEN_KEY_PEM", both)
    (SITE / "keys.json").unlink()
    lotgen(alone("2099-01-09"))
    assert trusted(SITE) == kids(SITE / "2099-01-10.json") == [new]
    assert trusted(SITE, "revoked") == [old]
    for name in KEYS:
        (SITE / name).unlink()
    assert "If it listed revoked keys" in lotgen(alone("2099-01-09")).err
    assert trusted(SITE) == [new]


@pytest.mark.parametrize("damaged", [(), INDEX])
def test_a_lost_key_is_replaced_on_purpose(lotgen, monkeypatch, damaged):
    lotgen(alone())
    for name in damaged:
        write(SITE / name, "{")
    monkeypatch.delenv("LOTGEN_KEY_PEM")
    lotgen("keys rotate --site site", code=2)
    lotgen("keys rotate --lost --site site")
    lotgen(alone("2099-01-06"))
    old, new = trusted(SITE)
    lotgen("keys revoke --site site", old)
    assert [key["kid"] for key in lotgen("keys show --site site").json()["keys"]] == [new]
    assert "3 of 3" in lotgen("verify site").out


def test_no_key_joins_but_by_rotation(lotgen, monkeypatch):
    lotgen("keys new --key key.pem")
    lotgen(alone(more="--key key.pem"))
    before, stranger = trusted(SITE), Signer.new()
    monkeypatch.setenv("LOTGEN_KEY_PEM", Path("key.pem").read_text() + stranger.pem().decode())
    assert "it is not used" in lotgen(alone("2099-01-06")).err
    assert trusted(SITE) == before
    keys = json.loads((SITE / "keys.json").read_bytes())
    write(SITE / "keys.json", json.dumps({"keys": [*keys["keys"], stranger.public.jwk()]}))
    assert "not named by the signed index" in lotgen(alone(more="--key key.pem"), code=2).err
    assert stranger.public.kid in lotgen("status --site site --today 2099-01-06", code=1).err
    lotgen("keys revoke --site site --key key.pem", stranger.public.kid)
    assert lotgen(alone("2099-01-07", "--key key.pem")).err == ""


@pytest.mark.slow
@pytest.mark.usefixtures("whole_player")
def test_runs_at_once_take_turns(lotgen):
    runs = [start(alone(more="--lead 6")) for _ in range(2)]
    assert [(*run.communicate(), run.returncode) for run in runs] == [("", "", 0)] * 2
    crowded = contents(SITE)
    shutil.rmtree(SITE)
    lotgen(alone(more="--lead 6"))
    assert contents(SITE) == crowded


def test_a_site_is_not_changed_behind_its_archives_back(lotgen, monkeypatch):
    monkeypatch.delenv("LOTGEN_KEY_PEM")
    lotgen(night())
    lotgen("keys rotate")
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    before = contents(".")
    revoke = f"keys revoke {trusted(SITE)[0]}"
    for line in ("keys rotate", revoke, "--date 2099-01-06 --replace --profile p.yaml"):
        for where in ("", "--out elsewhere"):
            assert "Leave out --site" in lotgen(f"{line} --site site {where}", code=2).err
    assert contents(".") == before


def test_a_pin_outside_its_limits_is_mentioned_only_on_the_night_that_makes_it(lotgen):
    write("p.yaml", f'extends: ../quick.yaml\ndates: {{2099-01-07: {{puzzle: "{boards.WORKED}"}}}}')
    more = "--strict --profile p.yaml --ahead 2"
    lotgen(alone("2099-01-05", more))
    assert "outside the day's limits" in lotgen(alone("2099-01-06", more), code=1).err
    lotgen(alone("2099-01-07", more))


@pytest.mark.parametrize("day", ["2099-01-05", "2099-01-07"], ids=["first", "newest"])
def test_a_day_lost_with_the_index_does_not_come_back_as_another_board(lotgen, day):
    lotgen(alone(more="--lead 2"))
    whole = contents(SITE)
    for name in ("index.json", f"{day}.json"):
        (SITE / name).unlink()
    lotgen(alone(more=f"--lead 2 --profile {write('p.yaml', RETUNED)}"), code=1)
    assert day not in dates_in(SITE)
    lotgen(alone(more="--lead 2"))
    assert contents(SITE) == whole


def test_nor_does_it_if_the_spare_index_is_lost_too(lotgen):
    lotgen(alone(more="--lead 2"))
    for name in (*INDEX, "2099-01-06.json"):
        (SITE / name).unlink()
    for today in ("2099-01-06", "2099-01-07"):
        assert "--date 2099-01-06 --replace --site site" in lotgen(alone(today), code=1).err
    assert listed() == ["2099-01-05", *january(7, 8)]
    lotgen("--date 2099-01-06 --replace --site site")
    assert lotgen(alone("2099-01-07")).err == ""
    assert signed(SITE / "2099-01-06.json")["revision"] == 2


def test_the_command_that_is_advised_for_a_lost_day_in_the_past_works(lotgen):
    line = "nightly --stateless --ahead 0 --site 'our site' --today"
    for today in ("2020-01-05", "2020-01-06"):
        lotgen(*shlex.split(f"{line} {today}"))
    for name in (*INDEX, "2020-01-06.json"):
        Path("our site", name).unlink()
    error = lotgen(*shlex.split(f"{line} 2020-01-06"), code=1).err
    lotgen(*shlex.split(error.split("`")[1])[1:])
    assert signed("our site/2020-01-06.json")["revision"] == 2


def test_a_message_names_a_site_by_its_whole_path(lotgen):
    lotgen(alone(more="--lead 3"))
    assert f"the site {SITE.absolute()} holds days" in lotgen(alone(more="--ahead 3")).err


def test_a_replacement_on_a_site_without_an_index_lists_every_day(lotgen):
    lotgen(alone(more="--lead 2"))
    for name in INDEX:
        (SITE / name).unlink()
    lotgen(f"--date 2099-01-06 --replace --site site --profile {write('p.yaml', RETUNED)}")
    assert listed() == january(5, 7)


@pytest.mark.parametrize("claim", [{"algorithm": 2}, {"pinned": True}, {"salt": "0" * 16}, {}])
def test_revoke_does_not_sign_a_forgery_even_if_the_index_was_forged_too(lotgen, claim):
    lotgen("keys new --key key.pem")
    lotgen(alone(more="--key key.pem"))
    # With no claim, it is the date's public board, which rebuilds without the salt.
    forged = library.make_day(library.load_profile("../quick.yaml"), date(2099, 1, 6))
    forged["made_with"] |= claim
    index = signed(SITE / "index.json")
    index["days"][1] |= {"id": forged["id"], "sha256": envelope.digest(envelope.canonical(forged))}
    sign(SITE / "2099-01-06.json", forged, Path("key.pem"))
    sign(SITE / "index.json", index, Path("key.pem"))
    lotgen("keys rotate --site site --key key.pem")
    old, new = trusted(SITE)
    error = lotgen("keys revoke --site site --key key.pem", old, code=1).err
    assert "2099-01-06.json is not re-signed" in error
    assert [kids(SITE / f"{day}.json") for day in january(5, 6)] == [[new], [old]]


def test_a_file_restored_from_before_a_revocation_is_signed_again(lotgen):
    key, path = "--key key.pem", SITE / "2099-01-05.json"
    lotgen(f"keys new {key}")
    lotgen(alone(more=key))
    backup, before = path.read_bytes(), signed(path)
    lotgen(f"keys rotate --site site {key}")
    lotgen(f"keys revoke --site site {key}", trusted(SITE)[0])
    path.write_bytes(backup)
    lotgen(alone(more=f"{key} --profile {write('p.yaml', RETUNED)}"))
    assert (signed(path), kids(path)) == (before, trusted(SITE))


@pytest.mark.parametrize("name", ["keys.json", "index.json"])
def test_the_file_that_was_lost_is_the_one_that_is_named(lotgen, name):
    lotgen(alone())
    (SITE / name).unlink()
    assert lotgen(alone()).err == f"site/{name} was lost or damaged, and is written again.\n"
