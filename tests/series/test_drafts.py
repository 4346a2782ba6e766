"""A draft follows its entry and the salt, and repeats no board. test_picks.py has the rest."""

import json
from datetime import date
from pathlib import Path

import pytest

import lotgen as library
from lotgen.board.turns import likeness
from lotgen.commands.options import Setting
from lotgen.commands.output import Console
from lotgen.editing.preview import Preview
from lotgen.files.keyfile import default_key
from lotgen.files.keys import Signer
from tests.kit import boards
from tests.kit.command import ARCHIVE, contents, dates_in, signed, write
from tests.kit.site import QUICK, SITE, days_of, january, listed, night

DAY = "2099-01-08"
PIN = f'puzzle: "{boards.WORKED}"'
RETUNED = "days: {thursday: {size: 6}}"
MODES = pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])


@pytest.fixture(autouse=True)
def _in_the_series_folder(_quick, monkeypatch, lotgen):
    monkeypatch.delenv("LOTGEN_PROFILE")
    edit()
    lotgen("keys new")


def edit(entry=None, more=""):
    write("profile.yaml", QUICK + (f"dates: {{{DAY}: {{{entry}}}}}\n" if entry else "") + more)


def stored(day=DAY, folder=ARCHIVE):
    return signed(folder / f"{day}.json")


def approved(lotgen):
    return lotgen("status --json").json()["approved"]


def test_the_plain_cron_line_releases_what_the_editor_asked_for(lotgen):
    lotgen(night())
    edit(more=f"dates: {{2099-01-07: {{reroll: 2}}, {DAY}: {{{PIN}, note: Happy birthday}}}}")
    lotgen(night("2099-01-07"))
    assert stored("2099-01-07", SITE)["made_with"]["reroll"] == 2
    assert (stored(DAY, SITE)["width"], stored(DAY, SITE)["note"]) == (3, "Happy birthday")
    assert lotgen(night("2099-01-07", "--strict")) == (0, "", "")


def test_an_entry_that_cannot_be_met_fails_each_night_and_then_the_old_board_goes_out(lotgen):
    lotgen(night())
    before = stored()
    edit(f'puzzle: "{boards.AMBIGUOUS}"')
    for today in ("2099-01-06", "2099-01-07"):
        assert "keeps its old board" in lotgen(night(today), code=1).err
    assert stored(DAY, SITE) == before


@pytest.mark.parametrize("line", [f"--date {DAY}", f"print --date {DAY} -o x.pdf"])
def test_making_or_printing_a_draft_stores_it_as_its_entry_says(lotgen, line):
    lotgen(f"--date {DAY}")
    edit(PIN)
    lotgen(line)
    assert stored()["width"] == 3


@pytest.mark.parametrize("source", [DAY, f"{ARCHIVE}/{DAY}.json"])
def test_a_look_at_a_draft_shows_it_as_its_entry_says_and_stores_nothing(lotgen, source):
    lotgen(f"--date {DAY}")
    edit(PIN)
    before = contents(".")
    assert lotgen(f"solve {source} --json").json()["width"] == 3
    assert lotgen(f"convert {source} --to tatham").out == f"{boards.WORKED}\n"
    assert contents(".") == before


def test_a_draft_that_cannot_follow_its_entry_is_not_drawn(lotgen):
    lotgen(f"--date {DAY}")
    edit(f'puzzle: "{boards.AMBIGUOUS}"')
    assert lotgen(f"convert {DAY} --to svg", code=1).out == ""
    assert approved(lotgen) == []


@pytest.mark.parametrize("left", [None, QUICK], ids=["shipped", "in the folder"])
def test_a_forgotten_profile_remakes_nothing(lotgen, left):
    edit("reroll: 1")
    Path("profile.yaml").rename("ours.yaml")
    lotgen(night(more="--profile ours.yaml"))
    before = days_of(contents(ARCHIVE))
    if left:
        write("profile.yaml", left)
    for line in (night(), f"--date {DAY}"):
        assert "nothing is remade, as the drafts in" in lotgen(line).err
    for line in (f"swap {DAY}", f"--date {DAY} --replace"):
        assert "follow ours.yaml" in lotgen(line, code=2).err
    lotgen(f"convert {DAY} --to svg")
    assert days_of(contents(ARCHIVE)) == before
    lotgen(night("2099-01-07", "--profile ours.yaml"))
    assert days_of(contents(SITE)) == before


def test_a_profile_that_is_forgotten_with_the_salt_leaves_the_page_alone(lotgen, monkeypatch):
    write("ours.yaml", QUICK.replace("Lot Lines", "Our Puzzle"))
    lotgen(night(more="--profile ours.yaml"))
    page = (SITE / "index.html").read_bytes()
    monkeypatch.delenv("LOTGEN_SALT")
    assert "is made with a salt" in lotgen(night("2099-01-06"), code=2).err
    assert (listed(), signed(SITE / "index.json")["title"]) == (january(5, 7), "Our Puzzle")
    assert (SITE / "index.html").read_bytes() == page


def test_a_withdrawal_under_a_forgotten_profile_keeps_the_sites_title(lotgen):
    write("ours.yaml", QUICK.replace("Lot Lines", "Our Puzzle"))
    lotgen(night(more="--profile ours.yaml --lead 2"))
    lotgen("withdraw --site site --today 2099-01-05 --after tomorrow")
    assert (listed(), signed(SITE / "index.json")["title"]) == (january(5, 6), "Our Puzzle")
    lotgen(night(more="--profile profile.yaml"))
    assert signed(SITE / "index.json")["title"] == "Lot Lines"


def test_the_first_night_makes_a_salt_and_remakes_the_drafts_that_had_none(lotgen, monkeypatch):
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen("--date 2099-01-05 --days 4")
    public = library.make_day(library.load_profile("profile.yaml"), date(2099, 1, 8))
    assert stored() == public
    file = default_key().with_name("lot-lines.salt")
    assert f"Made a new salt, {file}" in lotgen(night()).err
    assert file.stat().st_mode & 0o777 == 0o600
    # Today's board may already be with players, so it stays.
    assert [bool(stored(day)["made_with"]["salt"]) for day in january(5, 8)] == [False] + [True] * 3
    assert stored()["id"] != public["id"]
    assert not any(file.read_bytes().strip() in data for data in contents(SITE).values())
    assert (
        lotgen(f"--date {DAY} --dry-run").out.split("\n")[:9]
        == (lotgen(f"--date {DAY}").out.split("\n")[:9])
    )
    assert "4 of 4 day files verified and rebuilt" in lotgen("verify --rebuild").out


@MODES
def test_a_salt_that_goes_missing_is_noticed_and_never_replaced(lotgen, monkeypatch, mode):
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen(night(more=mode))
    file, before = default_key().with_name("lot-lines.salt"), days_of(contents(ARCHIVE))
    file.rename("aside")
    assert f"there is no {file}" in lotgen(night("2099-01-06", mode), code=2).err
    assert (file.exists(), days_of(contents(ARCHIVE))) == (False, before)
    # As a Windows editor would save it.
    file.write_bytes(Path("aside").read_text().replace("\n", "\r\n").encode("utf-16"))
    assert lotgen(night("2099-01-06", mode)).err == ""
    file.unlink()
    assert "Made a new salt" in lotgen(night("2099-01-07", f"{mode} --new-salt")).err
    assert stored(DAY, SITE)["made_with"]["salt"] != stored("2099-01-07", SITE)["made_with"]["salt"]


@MODES
def test_with_nowhere_to_keep_a_salt_nothing_is_published_unless_that_is_meant(
    lotgen, monkeypatch, mode
):
    monkeypatch.delenv("LOTGEN_SALT")
    monkeypatch.setenv("LOTGEN_KEY_PEM", Signer.new().pem().decode())
    assert "salt: none" in lotgen(night(more=mode), code=2).err
    assert not (SITE.exists() or ARCHIVE.exists())
    edit(more="salt: none")
    assert lotgen(night(more=mode)) == (0, "", "")
    assert stored("2099-01-05", SITE)["made_with"]["salt"] is None


TINY = "series: lot-lines\nevery_day: {size: 3x2, max_area: 3}"


def boards_in(folder):
    files = sorted(folder.glob("2*.json"))
    return [likeness(library.read_puzzle(path.read_text())) for path in files]


def test_repeats_are_passed_over_in_the_same_way_by_every_command(lotgen):
    write("profile.yaml", "series: lot-lines\nevery_day: {size: 3, max_area: 4}")
    shown = lotgen("--date 2099-01-05 --days 14 --dry-run").out
    assert lotgen(night(more="--ahead 13")).err == ""
    assert len(set(boards_in(ARCHIVE))) == 14
    assert any("passed_over" in stored(day)["made_with"] for day in dates_in(ARCHIVE))
    for day in dates_in(ARCHIVE):
        assert lotgen(f"--date {day}").out.rpartition(str(ARCHIVE))[0] in shown
    assert "14 of 14 day files verified and rebuilt" in lotgen("verify --rebuild").out
    for today in ("2099-01-05", "2099-01-11", "2099-01-17"):
        lotgen(f"nightly --stateless --site alone --ahead 0 --today {today}")
    assert days_of(contents("alone")) == days_of(contents(ARCHIVE))


def test_a_profile_that_runs_out_takes_the_board_used_longest_ago_and_says_so(lotgen):
    write("profile.yaml", TINY)
    error = lotgen(night(more="--ahead 11")).err
    used = boards_in(ARCHIVE)
    count = len(set(used))
    assert 1 < count < 11
    assert used == (used[:count] * 12)[:12]
    assert f"{january(5, 16)[count]} (" in error.partition("repeats the board of 2099-01-05")[0]


def test_the_previews_advice_mends_a_stale_day_and_ends_no_approval(lotgen):
    lotgen(night())
    lotgen(f"swap {DAY}")
    picked, request = stored(), Setting(None, None, None, Console()).request()
    preview = Preview(request, lambda: library.load_profile("profile.yaml"), str)

    def notices(day):
        return json.loads(preview.file(f"preview/{day}.json"))

    edit(more=RETUNED)
    assert notices(DAY)["changed"] == []
    entries = f"2099-01-06: {{size: 6}}, 2099-01-07: {{size: 6}}, {DAY}: {{note: Enjoy}}"
    edit(more=f"{RETUNED}\ndates: {{{entries}}}")
    for day, keys in {"2099-01-06": ["size"], "2099-01-07": ["size"], DAY: ["note"]}.items():
        assert notices(day)["changed"] == keys
        lotgen(notices(day)["remake"])
        assert notices(day)["changed"] == []
    assert [stored(day)["revision"] for day in january(6, 8)] == [2, 1, 1]
    assert (stored()["id"], approved(lotgen)) == (picked["id"], [DAY])


def test_a_day_that_waited_out_an_outage_takes_its_own_entry_but_no_retuning(lotgen):
    lotgen(night())
    waited = stored("2099-01-07")
    edit("size: 4", "days: {wednesday: {size: 6}}")
    lotgen(night(DAY))
    assert (stored("2099-01-07", SITE), stored(DAY, SITE)["width"]) == (waited, 4)
