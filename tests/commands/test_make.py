import json
import os
import pty
import signal
import subprocess
import sys
import termios
from datetime import date
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed448, x25519

import lotgen as library
from lotgen.commands.main import lotgen as command
from lotgen.files.keyfile import default_key
from tests.kit import boards
from tests.kit.command import ARCHIVE, ROOT, contents, dates_in, process, signed, start, write
from tests.kit.site import QUICK, days_of

DAY = ARCHIVE / "2099-01-05.json"
MAKE = "--date 2099-01-05"
REROLL = "extends: daily\ndates: {2099-01-05: {reroll: 1}}"


def test_one_day_prints_the_board_its_grade_and_the_path(lotgen):
    result = lotgen(MAKE)
    day = signed(DAY)
    drawn = [row.strip("│").split() for row in result.out.splitlines()[2:8]]
    assert [int(cell) for row in drawn for cell in row if cell != "·"] == [
        clue["area"] for clue in day["clues"]
    ]
    assert f"Easy, level {day['level']}, 6x6, par {day['par']}: chain " in result.out
    assert f"chain {day['grade']['chain']}," in result.out
    assert str(DAY) in result.out
    assert day["rules"]["gold"] == {"hints": 0, "placements": day["par"] + 2}
    assert day["rules"]["silver"] == {"hints": 1, "placements": day["par"] + 6}


def test_the_first_run_makes_a_private_key_and_says_so(lotgen, tmp_path):
    assert str(default_key()) in lotgen(MAKE).err
    assert default_key().is_relative_to(tmp_path / "home")
    assert default_key().stat().st_mode & 0o777 == 0o600
    assert lotgen("--date 2099-01-06 --quiet") == (0, "", "")


def test_a_rerun_changes_no_past_day_but_says_if_the_profile_has_changed(lotgen):
    line, path = "--date 2020-01-06", ARCHIVE / "2020-01-06.json"
    lotgen(line)
    before = path.read_bytes(), path.stat().st_mtime_ns
    again = lotgen(line).out
    assert "already exists" in again
    assert "has changed" not in again
    write("p.yaml", "extends: daily\ndates: {2020-01-06: {reroll: 1, label: Gentle}}")
    assert "since 2020-01-06 was made (label, reroll)" in lotgen(f"{line} --profile p.yaml").out
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_a_dry_run_shows_the_same_board_and_touches_nothing(lotgen, tmp_path):
    shown = lotgen(f"{MAKE} --dry-run").out.splitlines()[:10]
    assert list(tmp_path.iterdir()) == []
    assert lotgen(MAKE).out.splitlines()[:10] == shown


@pytest.mark.slow
def test_the_default_days_verify_rebuild_and_rise_every_week(lotgen):
    """tests/generate searches a whole year of them. DAYS=364 also stores and rebuilds one."""
    days = int(os.environ.get("DAYS", "28"))
    assert f"{days} days made" in lotgen(f"--date 2027-01-04 --days {days}").out
    assert f"{days} of {days}" in lotgen("verify --rebuild --jobs 2").out
    work = [signed(ARCHIVE / f"{day}.json")["feel"]["work"] for day in dates_in(ARCHIVE)]
    for monday in range(0, days, 7):
        assert work[monday : monday + 7] == sorted(set(work[monday : monday + 7]))


@pytest.mark.slow
def test_the_same_bytes_whatever_the_machine_the_jobs_or_the_range():
    salt = {"LOTGEN_SALT": "sél"}
    process(
        "--date 2027-01-04 --days 14 --out a",
        env={**salt, "PYTHONHASHSEED": "1", "TZ": "Asia/Tokyo"},
    )
    odd = {
        **salt,
        "PYTHONHASHSEED": "2",
        "LC_ALL": "POSIX",
        "PYTHONUTF8": "0",
        "TZ": "Pacific/Apia",
    }
    process("--date 2027-01-10 --out b", env=odd)
    process("--date 2027-01-04 --days 14 --out b --jobs 2", env=odd)
    assert contents("a") == contents("b")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["--help", MAKE, "nightly --today 2099-01-05 --ahead 1 --site site"]
)
def test_help_and_reruns_never_load_or_tools(lotgen, line):
    lotgen(line)
    imports = process(line, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "lotgen.solve" in imports
    assert "ortools" not in imports


@pytest.mark.slow
def test_a_batch_shows_a_bar_only_on_a_terminal():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    running = start("--date 2027-01-04 --days 21", stderr=theirs)
    assert "21 days made" in running.communicate()[0]
    assert b"/21" in os.read(ours, 65536)
    assert process("--date 2027-01-04 --days 21 --out other").err == ""


@pytest.mark.slow
def test_the_module_and_the_script_are_one_command():
    version = subprocess.check_output(
        [sys.executable, "-m", "lotgen", "--version"], text=True, cwd=ROOT
    )
    assert version == process("--version").out == f"lotgen {library.__version__}\n"


def test_the_environment_may_give_the_options(lotgen, monkeypatch):
    for name, value in (("PROFILE", "rectangle-division"), ("OUT", "elsewhere"), ("KEY", "my.pem")):
        monkeypatch.setenv(f"LOTGEN_{name}", value)
    lotgen(MAKE)
    day = signed("elsewhere/2099-01-05.json")
    assert (day["rules"]["id"], day["rules"]["input"]) == ("rectangle-division/1", "choose")
    assert day["candidates"] == [[rect] for rect in day["solution"]]
    assert Path("my.pem").exists()
    assert "1 of 1" in lotgen("verify --rebuild").out


def pem(private, encryption=None):
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return private.private_bytes(*forms, encryption or serialization.NoEncryption()).decode()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--date 03/04/2027", "ambiguous"),
        ("--date 2027-02-29", "impossible"),
        ("--date 9999-12-31 --days 2", "would run past"),
        ("--days 0", "--days"),
        ("--force", "only goes with --replace"),
        ("--reroll 1", "only goes with --dry-run"),
        ("--site site", "only goes with --replace"),
        ("--out loop", "levels of symbolic links"),
        ("--key loop", "levels of symbolic links"),
        ("nightly --site loop", "levels of symbolic links"),
        ("keys rotate --out loop/deeper", "levels of symbolic links"),
        ("--out s3://bucket/archive", "a path on this machine"),
        ("nightly --stateless", "needs --site"),
        ("--out x nightly", "write --out after nightly"),
        ("--profile gone.yaml", "no profile file"),
        ("--profile ours", "did you mean ours.yaml?"),
        ("--profile file", "file:1: a profile is a mapping"),
        ("--key file", "not a whole private key"),
        ("--key ed448.pem", "wrong type (Ed448)"),
        ("--key x25519.pem", "wrong type (X25519)"),
        ("--key locked.pem", "passphrase"),
        ("--key out/key.pem --out out", "must not be inside"),
        ("--out file", "a file is in the way"),
        ("--out file/sub", "Not a directory"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(lotgen, tmp_path, line, cause):
    write("file", "text")
    Path("loop").symlink_to("loop")
    write("ours.yaml", "")
    write("ed448.pem", pem(ed448.Ed448PrivateKey.generate()))
    write("x25519.pem", pem(x25519.X25519PrivateKey.generate()))
    write(
        "locked.pem",
        pem(ed448.Ed448PrivateKey.generate(), serialization.BestAvailableEncryption(b"x")),
    )
    before = sorted(tmp_path.rglob("*"))
    result = lotgen(line, code=2)
    assert cause in result.err
    assert (result.out, result.err.count("Error"), sorted(tmp_path.rglob("*"))) == ("", 1, before)


@pytest.mark.slow
def test_a_day_that_cannot_be_made_fails_loudly_and_the_others_go_on(lotgen):
    write("p.yaml", f"{QUICK}dates: {{2099-01-06: {{size: 3, chain: 30}}}}")
    result = lotgen(f"{MAKE} --days 3 --profile p.yaml", code=1)
    assert "2099-01-06 (Tuesday) cannot be made" in result.err
    assert "chain 30 was missed, the nearest was" in result.err
    assert dates_in(ARCHIVE) == ["2099-01-05", "2099-01-07"]


def test_a_pin_is_a_day_like_any_other_with_a_warning_outside_its_limits(lotgen):
    write(
        "p.yaml",
        f'extends: daily\ndates: {{2099-01-05: {{puzzle: "{boards.WORKED}", author: Zoë}}}}',
    )
    (_, _, warning) = lotgen(f"{MAKE} --profile p.yaml").err.splitlines()
    assert "wanted size 6x6, got 3x3" in warning
    assert (signed(DAY)["author"], len(signed(DAY)["hints"])) == ("Zoë", 3)
    lotgen("verify --rebuild")
    assert "for its author, puzzle" in lotgen(f"{MAKE} --replace --profile daily").out


def test_replace_remakes_only_what_changed_and_keeps_the_old_file(lotgen):
    lotgen(f"{MAKE} --days 2")
    before = contents(ARCHIVE)
    assert "matches the profile" in lotgen(f"{MAKE} --replace").out
    write("p.yaml", REROLL)
    for said in ("1 replaced, 1 already existed", "0 days made, 2 already existed"):
        assert said in lotgen(f"{MAKE} --days 2 --replace --profile p.yaml").out
    after = contents(ARCHIVE)
    assert after.pop("history/2099-01-05.r1.json") == before[DAY.name]
    assert [name for name in days_of(after) if after[name] != before[name]] == [DAY.name]
    assert signed(DAY)["revision"] == 2
    assert signed(DAY)["id"] != json.loads(before[DAY.name])["signed"]["id"]
    assert "3 of 3" in lotgen("verify --rebuild").out


def test_a_revision_in_history_is_never_used_again(lotgen):
    lotgen(MAKE)
    lotgen(f"{MAKE} --replace --profile", write("p.yaml", REROLL))
    second = DAY.read_bytes()
    DAY.unlink()
    lotgen(f"{MAKE} --profile p.yaml")
    assert DAY.read_bytes() == second


@pytest.mark.parametrize("day", ["2020-01-06", "today"])
def test_replacing_today_or_the_past_needs_force(lotgen, day):
    lotgen(f"--date {day}")
    line = f"--date {day} --replace --profile p.yaml"
    write("p.yaml", "extends: daily\nevery_day: {reroll: 1}")
    assert "matches the profile" in lotgen(f"{line} --force").out
    write("p.yaml", f"extends: daily\ndates: {{{dates_in(ARCHIVE)[0]}: {{reroll: 1}}}}")
    before = contents(ARCHIVE)
    assert "--force" in lotgen(line, code=2).err
    assert contents(ARCHIVE) == before
    assert "revision 2" in lotgen(f"{line} --force").out


def test_another_series_is_stopped(lotgen):
    lotgen(MAKE)
    assert "holds the series lot-lines" in lotgen(f"--profile classic --out {ARCHIVE}", code=2).err


@pytest.mark.parametrize(("first", "second"), [("pepper", ""), ("pepper", "mustard")])
def test_another_salt_is_stopped_until_it_is_meant(lotgen, monkeypatch, first, second):
    monkeypatch.setenv("LOTGEN_SALT", first)
    lotgen(MAKE)
    before = DAY.read_bytes()
    monkeypatch.setenv("LOTGEN_SALT", second)
    refusal = lotgen("--date 2099-01-06", code=2).err
    assert "--new-salt" in refusal
    assert DAY.read_bytes() == before
    lotgen("--date 2099-01-04 --new-salt")
    assert "Remade 2099-01-05 for its salt" in lotgen(MAKE).out
    everything = b"".join([refusal.encode(), *contents(ARCHIVE).values()])
    assert not any(secret in everything for secret in (b"pepper", b"mustard", b"PRIVATE"))
    # A series with no salt may gain one at any time.
    monkeypatch.setenv("LOTGEN_SALT", first)
    lotgen("--date 2099-01-06", code=2 if second else 0)


@pytest.mark.parametrize("name", ["LOTGEN_SALT", "LOTGEN_KEY", "LOTGEN_OUT", "LOTGEN_PROFILE"])
def test_a_variable_that_is_set_but_empty_is_named(lotgen, monkeypatch, name):
    monkeypatch.setenv(name, "")
    for line in (MAKE, "nightly --today 2099-01-05 --ahead 0"):
        assert lotgen(line).err.count(f"{name} is set but empty") == 1


@pytest.mark.parametrize("salt", [None, " "])
def test_a_required_salt_is_required_for_making_and_previewing(lotgen, monkeypatch, salt):
    write("p.yaml", "extends: daily\nsalt: required")
    if salt:
        monkeypatch.setenv("LOTGEN_SALT", salt)
    for line in (MAKE, f"{MAKE} --dry-run", f"{MAKE} --new-salt", "nightly --site site"):
        assert "salt: required" in lotgen(f"{line} --profile p.yaml", code=2).err
    assert list(Path().iterdir()) == [Path("p.yaml")]
    profile = library.load_profile("p.yaml")
    with pytest.raises(library.InputError, match="salt: required"):
        library.make_day(profile, date(2099, 1, 5), salt or "")
    monkeypatch.setenv("LOTGEN_SALT", "pepper")
    lotgen(f"{MAKE} --profile p.yaml")
    assert library.make_day(profile, date(2099, 1, 5), "pepper") == signed(DAY)


@pytest.mark.slow
def test_the_librarys_salt_is_utf_8_in_any_locale():
    call = "lotgen.make_day(lotgen.load_profile(), datetime.date(2099, 1, 5), 's\\xe9l')['id']"
    ascii_only = {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    made = subprocess.check_output(
        [sys.executable, "-c", f"import datetime, lotgen; print({call})"],
        env=os.environ | ascii_only,
        text=True,
    )
    assert made.strip() == library.make_day(library.load_profile(), date(2099, 1, 5), "sél")["id"]


@pytest.mark.parametrize(("first", "second"), [("pepper", None), ("pepper", "mustard")])
def test_a_preview_without_the_archives_salt_says_so(lotgen, monkeypatch, first, second):
    def with_salt(salt, line):
        with monkeypatch.context() as patch:
            if salt:
                patch.setenv("LOTGEN_SALT", salt)
            return lotgen(line)

    with_salt(first, MAKE)
    assert with_salt(first, "--dry-run").err == ""
    assert "get other boards than these" in with_salt(second, "--dry-run").err


def test_a_profile_of_ones_own_gets_its_salt_with_its_key_but_a_shipped_one_does_not(lotgen):
    public = library.make_day(library.load_profile(), date(2099, 1, 5))
    lotgen(f"{MAKE} --key shipped/key.pem --out a")
    assert signed(f"a/{DAY.name}") == public
    write("p.yaml", "extends: daily")
    for number, line in enumerate((MAKE, "keys new", f"approve {MAKE}", "swap 2099-01-05")):
        made = lotgen(f"{line} --profile p.yaml --key {number}/key.pem --out out{number}")
        assert f"Made a new salt, {number}/lot-lines.salt" in made.err
        assert all(signed(each)["made_with"]["salt"] for each in Path(f"out{number}").glob("2*"))


def test_a_previewed_reroll_is_the_board_that_its_line_gives(lotgen):
    lotgen("keys new")
    shown = lotgen(f"{MAKE} --dry-run --reroll 3").out
    assert shown.splitlines()[:9] != lotgen(f"{MAKE} --dry-run").out.splitlines()[:9]
    write("p.yaml", f"extends: daily\ndates:\n  {shown.split('`')[1]}")
    assert lotgen(f"{MAKE} --profile p.yaml").out.splitlines()[:9] == shown.splitlines()[:9]


def test_a_catalogues_warnings_are_shown(lotgen):
    write("own.po", 'msgid ""\nmsgstr "Language: pt\\n"\n\nmsgid "Hard"\nmsgstr "Difícil"\n')
    write("p.yaml", "extends: daily\nlanguage: own.po")
    for line in ("--dry-run", "status"):
        assert lotgen(f"{line} --profile p.yaml").err.count("stay in English") == 1


@pytest.mark.slow
def test_output_in_a_windows_code_page_keeps_the_frame():
    assert "┌──" in process("--dry-run", env={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8").out


def test_help_groups_every_command_on_one_screen(lotgen):
    text = lotgen("--help").out
    rows = text.partition("Commands:\n")[2].splitlines()
    assert sorted(row[14:].split()[0] for row in rows) == sorted(command.commands)
    assert {"Operators", "Editors"} <= {row[:14].strip() for row in rows}
    assert len(text.splitlines()) <= 42


@pytest.mark.slow
@pytest.mark.parametrize(("more", "sign"), [("", b"of at most"), ("--days 2 --jobs 2", b"00:02<")])
def test_a_long_search_shows_progress_on_a_terminal(more, sign):
    write("p.yaml", "series: hard\nevery_day: {size: 50, max_area: 12, chain: 900}")
    ours, theirs = pty.openpty()
    running, seen = start(f"--dry-run --profile p.yaml {more}", stderr=theirs), b""
    os.close(theirs)
    while sign not in seen:  # The read fails if the search ends first.
        seen += os.read(ours, 4096)
    running.terminate()
    running.communicate()
    assert running.returncode == 143


def test_a_stop_that_a_library_wraps_in_its_own_error_is_still_a_stop(lotgen, monkeypatch):
    def as_pydantic_does(*_):
        try:
            signal.raise_signal(signal.SIGTERM)
        except BaseException as error:
            raise RuntimeError("cannot serialise") from error

    monkeypatch.setattr("lotgen.commands.make.make", as_pydantic_does)
    assert lotgen(code=143).err == "Interrupted. Whatever was written is whole.\n"
