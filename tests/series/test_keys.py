import base64
import os
import shutil
from datetime import date
from pathlib import Path

import pytest

import lotgen as library
from lotgen.files import envelope, keyfile
from lotgen.files.keys import Signer
from lotgen.generate.search.search import ALGORITHM
from tests.kit import boards
from tests.kit.command import ARCHIVE, contents, dates_in, kids, sign, signed, trusted, write

NIGHT = "nightly --site site --ahead 2 --today"
DAY = ARCHIVE / "2099-01-05.json"


def test_new_never_overwrites_and_show_gives_only_the_public_key(lotgen):
    lotgen("keys show", code=2)
    lotgen("keys new")
    (jwk,) = lotgen("keys show").json()["keys"]
    assert sorted(jwk) == ["crv", "kid", "kty", "x"]
    assert "already exists" in lotgen("keys new", code=2).err
    assert lotgen("keys show").json()["keys"] == [jwk]


def test_a_missing_or_foreign_key_never_starts_a_second_identity(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    before = contents(ARCHIVE)
    assert "does not exist" in lotgen("--key other.pem", code=2).err
    assert not Path("other.pem").exists()
    lotgen("keys new --key other.pem")
    for line in ("", f"{NIGHT} 2099-01-06", "keys rotate"):
        assert "is not among them" in lotgen(f"{line} --key other.pem", code=2).err
    assert contents(ARCHIVE) == before
    (ARCHIVE / "keys.json").unlink()
    assert "did not sign them" in lotgen("--key other.pem", code=2).err
    lotgen("--date 2099-01-05")
    assert contents(ARCHIVE) == before


def test_a_rotation_from_start_to_end(lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_SALT", "pepper")
    lotgen(f"{NIGHT} 2099-01-05")
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-06: {reroll: 1}}")
    lotgen("--date 2099-01-06 --replace --profile p.yaml")
    write("old.json", lotgen("keys show").out)
    assert "only key" in lotgen("keys revoke", *trusted(), code=2).err

    lotgen("keys rotate")
    old, new = trusted()
    assert "under way" in lotgen("keys rotate", code=2).err
    lotgen(f"{NIGHT} 2099-01-06")
    assert (
        kids(ARCHIVE / "2099-01-08.json")
        == kids("site/index.json")
        == trusted("site")
        == [old, new]
    )
    lotgen("verify site --keys old.json")

    files = [*ARCHIVE.glob("2*.json"), *ARCHIVE.glob("history/*")]
    before = [signed(path) for path in files]
    result = lotgen("keys revoke", old)
    assert ("re-signed 5 files" in result.out, result.err) == (True, "")
    assert [signed(path) for path in files] == before
    assert [kids(path) for path in files] == [[new]] * 5
    lotgen(f"{NIGHT} 2099-01-06")
    assert (
        trusted()
        == trusted("site")
        == [key["kid"] for key in lotgen("keys show").json()["keys"]]
        == [new]
    )
    assert "3 of 3" in lotgen("verify site").out
    assert "re-signed 0 files" in lotgen("keys revoke", old).out


def test_revoke_does_not_launder_a_forgery(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    forged = signed(DAY)
    forged["made_with"]["reroll"] = 7
    good = DAY.read_bytes()
    sign(DAY, forged)
    (old,) = trusted()
    lotgen("keys rotate")
    assert f"{DAY} is not re-signed: rebuilding" in lotgen("keys revoke", old, code=1).err
    assert kids(DAY) == [old]
    assert old not in trusted()
    DAY.write_bytes(good)
    assert "re-signed 1 file." in lotgen("keys revoke", old).out
    lotgen(f"{NIGHT} 2099-01-05")
    assert "2 of 2" in lotgen("verify site --rebuild").out


def test_revoke_warns_when_the_salt_is_gone(lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_SALT", "pepper")
    lotgen(f"{NIGHT} 2099-01-05")
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen("keys rotate")
    assert "3 files verified but not rebuilt" in lotgen("keys revoke", trusted()[0]).err
    assert "3 of 3" in lotgen("verify").out


def test_a_lost_key_is_replaced_only_on_purpose(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    assert "not lost" in lotgen("keys rotate --lost", code=2).err
    keyfile.default_key().unlink()
    lotgen("keys rotate", code=2)
    lotgen("keys rotate --lost")
    lotgen("keys revoke", trusted()[0])
    lotgen(f"{NIGHT} 2099-01-06")
    assert len(trusted("site")) == 1
    assert "3 of 3" in lotgen("verify site").out


def test_a_revoked_key_cannot_come_back_from_a_backup(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    lotgen("keys rotate")
    backup, (old, new) = keyfile.default_key().read_bytes(), trusted()
    lotgen("keys revoke", old)
    keyfile.default_key().write_bytes(backup)
    lotgen(f"{NIGHT} 2099-01-06")
    assert trusted() == kids(ARCHIVE / f"{dates_in(ARCHIVE)[-1]}.json") == [new]


def test_two_series_can_share_a_key_through_a_rotation(lotgen):
    other = "--profile rectangle-division"
    lotgen("--date 2099-01-05")
    lotgen(f"--date 2099-01-05 {other}")
    lotgen("keys rotate")
    old = trusted()[0]
    assert "`lotgen keys rotate` adds it" in lotgen(f"--date 2099-01-06 {other}").err
    assert trusted("output/rectangle-division") == [old]
    assert kids("output/rectangle-division/2099-01-06.json") == [old]
    assert "keys rotate` first" in lotgen(f"keys revoke {other}", old, code=2).err
    lotgen(f"keys rotate {other}")
    lotgen("keys revoke", old)
    lotgen(f"keys revoke {other}", old)
    assert trusted("output/rectangle-division") == trusted()
    assert "2 of 2" in lotgen(f"verify {other}").out


@pytest.mark.parametrize("start", ["-", "-h"])
def test_a_kid_may_begin_like_an_option(lotgen, start):
    signer = next(each for each in iter(Signer.new, None) if each.public.kid.startswith(start))
    Path("k.pem").write_bytes(signer.pem())
    lotgen("--date 2099-01-05 --key k.pem")
    lotgen("keys rotate --key k.pem")
    assert "re-signed 1 file" in lotgen("keys revoke", signer.public.kid, "--key", "k.pem").out


def test_a_key_pasted_as_a_path_is_not_echoed(lotgen):
    pem = Signer.new().pem().decode()
    for line in ("", "keys show", "keys new", "keys rotate", "nightly"):
        assert pem.splitlines()[1] not in lotgen(line, f"--key={pem}", code=2).err
    assert list(Path().iterdir()) == []


def test_no_other_slip_echoes_the_key(lotgen, monkeypatch):
    pem = Signer.new().pem().decode()
    body, twice = pem.splitlines()[1], base64.b64encode(pem.encode()).decode()
    results = [lotgen("nightly --key", *pem.split(), code=2)]
    for name, value in [
        ("LOTGEN_KEY", pem),
        ("LOTGEN_KEY", body),
        ("LOTGEN_KEY", twice),
        ("LOTGEN_KEY_PEM", pem[:-30]),
        ("LOTGEN_KEY_PEM", pem.replace(body, body[:-4])),
    ]:
        with monkeypatch.context() as patch:
            patch.setenv(name, value)
            results.append(lotgen("nightly", code=2))
    assert not [each for each in results if body[20:50] in each.err or twice[60:90] in each.err]
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("way", ["variable", "variable on one line", "pipe", "stdin"])
def test_the_key_may_come_without_a_file(lotgen, monkeypatch, way):
    signer, line = Signer.new(), f"{NIGHT} 2099-01-05"
    pem = signer.pem().decode()
    if way == "pipe":
        reading, writing = os.pipe()
        os.write(writing, signer.pem())
        os.close(writing)
        line += f" --key /dev/fd/{reading}"
    elif way == "stdin":
        line += " --key -"
    else:
        monkeypatch.setenv("LOTGEN_KEY_PEM", pem if way == "variable" else pem.replace("\n", r"\n"))
    assert lotgen(line, stdin=signer.pem()) == (0, "", "")
    assert kids("site/2099-01-05.json") == trusted("site") == [signer.public.kid]
    assert not any(b"PRIVATE" in data for data in contents(".").values())


def test_a_key_in_a_variable_cannot_be_rotated_and_an_empty_one_makes_no_key(lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_KEY_PEM", "")
    assert "set but empty" in lotgen("--date 2099-01-05", code=2).err
    assert list(Path().iterdir()) == []
    monkeypatch.setenv("LOTGEN_KEY_PEM", Signer.new().pem().decode())
    lotgen("--date 2099-01-05")
    assert "give --key FILE" in lotgen("keys rotate", code=2).err
    assert len(trusted()) == 1


def test_show_never_passes_a_local_key_off_as_the_archives(lotgen):
    lotgen("--date 2099-01-05 --key server.pem")
    lotgen("keys new")
    for line in ("keys show", f"keys show --out {ARCHIVE} --key {keyfile.default_key()}"):
        shown = lotgen(line)
        assert [key["kid"] for key in shown.json()["keys"]] == trusted()
        assert "These are the archive's" in shown.err
    assert "These are the key's" in lotgen("keys show --key", keyfile.default_key()).err


@pytest.mark.parametrize("line", ["keys rotate", "keys rotate --lost", "keys revoke x"])
def test_keys_are_not_changed_under_another_series_profile(lotgen, line):
    lotgen("--date 2099-01-05")
    before = contents(".")
    assert "holds the series" in lotgen(f"{line} --profile classic --out {ARCHIVE}", code=2).err
    assert contents(".") == before


def revoked_since_a_backup(lotgen, moment):
    """Leaves the archive and key as the backup has them. Gives the kids and the live key."""

    def back_up(now):
        if now == moment:
            shutil.copytree(ARCHIVE, "backup")
            shutil.copy(keyfile.default_key(), "backup.pem")

    lotgen(f"{NIGHT} 2099-01-05")
    back_up("before")
    lotgen("keys rotate")
    back_up("during")
    old, new = trusted()
    lotgen("keys revoke", old)
    lotgen(f"{NIGHT} 2099-01-05")
    shutil.rmtree(ARCHIVE)
    shutil.copytree("backup", ARCHIVE)
    keyfile.default_key().rename("live.pem")
    shutil.copy("backup.pem", keyfile.default_key())
    return old, new


def test_a_restored_key_that_was_revoked_is_refused(lotgen):
    old, new = revoked_since_a_backup(lotgen, "before")
    before = contents("site")
    assert "is revoked in the site" in lotgen(f"{NIGHT} 2099-01-06", code=2).err
    shutil.copy("site/keys.json", ARCHIVE)
    assert "is revoked" in lotgen(f"{NIGHT} 2099-01-06", code=2).err
    assert "is revoked" in lotgen("--date 2099-02-01", code=2).err
    assert contents("site") == before
    assert "re-signed 3 files" in lotgen(f"{NIGHT} 2099-01-06 --key live.pem").err
    assert (trusted("site"), trusted("site", "revoked")) == ([new], [old])
    assert "3 of 3" in lotgen("verify site").out


def test_rotating_a_lost_key_does_not_bring_a_revoked_one_back(lotgen):
    old, _ = revoked_since_a_backup(lotgen, "before")
    shutil.copy("site/keys.json", ARCHIVE)
    lotgen("keys rotate --lost")
    lotgen(f"{NIGHT} 2099-01-06")
    assert old not in trusted() + trusted("site") + kids("site/2099-01-07.json")


def test_the_site_tells_a_restored_archive_of_a_revocation(lotgen):
    old, new = revoked_since_a_backup(lotgen, "during")
    assert f"from before {old} was revoked" in lotgen(f"{NIGHT} 2099-01-06").err
    assert trusted() == trusted("site") == kids("site/2099-01-07.json") == [new]
    assert kids("site/index.json") == [new]
    assert "4 of 4" in lotgen("verify").out


def test_a_restore_from_the_site_alone_keeps_the_revocation(lotgen):
    old, new = revoked_since_a_backup(lotgen, "during")
    shutil.rmtree(ARCHIVE)
    shutil.copytree("site", ARCHIVE, ignore=shutil.ignore_patterns("index.*", "lotgen"))
    assert f"still holds {old}, which is revoked" in lotgen(f"{NIGHT} 2099-01-06").err
    assert trusted() == trusted("site") == kids("site/index.json") == [new]


def test_a_key_file_from_before_a_rotation_is_noticed(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    backup = keyfile.default_key().read_bytes()
    lotgen("keys rotate")
    keyfile.default_key().write_bytes(backup)
    assert f"lacks {trusted()[1]}" in lotgen(f"{NIGHT} 2099-01-06").err


@pytest.mark.parametrize("claim", [{"algorithm": 2}, {"pinned": True}, {"salt": "0" * 16}, {}])
def test_nor_one_that_claims_to_be_beyond_rebuilding(lotgen, claim):
    lotgen(f"{NIGHT} 2099-01-05")
    forged = library.make_day(library.load_profile("../quick.yaml"), date(2099, 1, 5))
    forged["made_with"] |= claim
    sign(DAY, forged)
    lotgen("keys rotate")
    assert f"{DAY} is not re-signed" in lotgen("keys revoke", trusted()[0], code=1).err


@pytest.mark.parametrize(
    ("words", "code"), [({}, 0), ({"note": "Ours now"}, 1), ({"author": "(name)"}, 1)]
)
def test_an_unlisted_day_may_lack_later_words_but_not_have_false_ones(lotgen, words, code):
    lotgen(f"{NIGHT} 2099-01-05")
    sign(DAY, signed(DAY) | words)
    (ARCHIVE / "signed.txt").write_text(f"algorithm-{ALGORITHM}\n")
    entry = f'note: Written later, puzzle: "{boards.WORKED}", author: (name)'
    write("p.yaml", f"extends: ../quick.yaml\ndates: {{2099-01-05: {{{entry}}}}}")
    lotgen("keys rotate")
    err = lotgen("keys revoke --profile p.yaml", trusted()[0], code=code).err
    assert ("its note or author" in err, kids(DAY) == trusted()) == (bool(code), not code)


def test_a_day_that_revoke_has_vetted_needs_the_profile_no_more(lotgen):
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-05: {note: Hello}}")
    lotgen(f"{NIGHT} 2099-01-05 --profile p.yaml")
    (ARCHIVE / "signed.txt").write_text(f"algorithm-{ALGORITHM}\n")
    for _ in range(2):
        lotgen("keys rotate")
        lotgen("keys revoke --profile p.yaml", trusted()[0])
        write("p.yaml", "extends: ../quick.yaml")
    assert kids(DAY) == trusted()


def test_a_day_restored_to_the_site_is_signed_again_though_the_archive_has_another(lotgen):
    lotgen("keys new")
    lotgen(f"{NIGHT} 2099-01-05 --stateless")
    released = Path("site/2099-01-05.json")
    backup, content = released.read_bytes(), signed(released)
    lotgen("keys rotate --site site")
    lotgen("keys revoke --site site", trusted("site")[0])
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {size: 4}")
    lotgen("--date 2099-01-05 --profile p.yaml")
    shutil.copy("site/keys.json", ARCHIVE)
    released.write_bytes(backup)
    lotgen(f"{NIGHT} 2099-01-05 --profile p.yaml")
    assert (signed(released), kids(released)) == (content, trusted("site"))


def test_a_pin_that_has_left_the_profile_is_signed_again(lotgen):
    write("p.yaml", f'extends: ../quick.yaml\ndates: {{2099-01-05: {{puzzle: "{boards.WORKED}"}}}}')
    lotgen(f"{NIGHT} 2099-01-05 --profile p.yaml")
    lotgen("keys rotate")
    assert lotgen("keys revoke", trusted()[0]).err == ""


def test_a_day_forged_on_the_site_gives_way_to_the_archives_after_the_revocation(lotgen):
    lotgen(f"{NIGHT} 2099-01-05")
    forged, index = signed(DAY) | {"note": "Ours now", "revision": 2}, signed("site/index.json")
    index["days"][0] |= {"revision": 2, "sha256": envelope.digest(envelope.canonical(forged))}
    sign("site/2099-01-05.json", forged)
    sign("site/index.json", index)
    lotgen("keys rotate")
    lotgen("keys revoke", trusted()[0])
    assert "is not re-signed" in lotgen(f"{NIGHT} 2099-01-05", code=1).err
    assert Path("site/2099-01-05.json").read_bytes() == DAY.read_bytes()
    assert lotgen(f"{NIGHT} 2099-01-05").err == ""
