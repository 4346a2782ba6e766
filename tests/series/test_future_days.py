"""A day that is not due never goes out, and one that did can be taken back."""

import shutil
from pathlib import Path

import pytest

from tests.kit.command import ARCHIVE, contents, dates_in, write
from tests.kit.site import PINNED, SITE, january, listed, night

MODES = pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])


@pytest.fixture(autouse=True)
def _series(_quick, lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_PROFILE", write("p.yaml", PINNED))
    lotgen("keys new")


@pytest.mark.slow
@MODES
def test_a_clock_more_than_90_days_past_the_site_is_not_believed(lotgen, clock, mode):
    line = f"nightly --site site --ahead 1 {mode}"
    lotgen(night(more=mode))
    before = contents(".")
    for day in ("2101-01-05", "2099-04-07"):
        clock(day)
        assert f"run once with --today {day}" in lotgen(line, code=2).err
        assert contents(".") == before
    clock("2099-04-06")
    lotgen(line)
    assert listed()[-1] == "2099-04-07"


@MODES
def test_nor_is_it_before_the_first_day_or_on_a_failed_night(lotgen, clock, monkeypatch, mode):
    write("p.yaml", f"{PINNED}start: 2099-01-08")
    lotgen(night(more=mode))
    clock("2101-01-05")
    lotgen(f"nightly --site site {mode}", code=2)
    monkeypatch.setenv("LOTGEN_SALT", "another")
    lotgen(f"nightly --site site {mode}", code=2)
    assert dates_in(SITE) == []


@pytest.mark.slow
@MODES
def test_an_empty_site_cannot_judge_the_clock_so_a_long_backlog_is_named(lotgen, clock, mode):
    write("p.yaml", f"{PINNED}start: 2099-01-01")
    clock("2099-04-02")
    line = f"nightly --site site --ahead 1 {mode}"
    assert "from 2099-01-01 to 2099-04-02 goes out now" in lotgen(line).err
    assert lotgen(line).err == ""


@MODES
def test_early_days_are_reported_until_they_are_withdrawn(lotgen, clock, mode):
    lotgen(night(more=mode))
    good = contents(SITE)
    lotgen(night("2099-01-25", mode))
    clock("2099-01-05")
    for line in (night(more=mode), "status --site site"):
        error = lotgen(line, code=1).err
        assert "not yet due (2099-01-07 to 2099-01-26)" in error
        assert "lotgen withdraw --after 2099-01-06" in error
    if not mode:
        assert "as if it were 2099-01-25" in lotgen("status --strict", code=1).err
    assert "Took 20 days off" in lotgen("withdraw --after tomorrow --site site").out
    assert contents(SITE) == good
    assert "no day after" in lotgen("withdraw --after tomorrow --site site").out
    lotgen("status --site site --strict")
    clock("2099-01-06")
    assert lotgen(night("2099-01-06", mode)) == (0, "", "")
    assert dates_in(SITE) == listed() == january(5, 7)


@MODES
def test_a_rehearsal_on_a_live_site_publishes_nothing_unless_it_is_forced(lotgen, clock, mode):
    clock("2099-01-05")
    lotgen(night(more=mode))
    before = contents(".")
    for today in ("2099-01-06", "2099-02-05"):
        assert "is live, and today is 2099-01-05" in lotgen(night(today, mode), code=2).err
    # A site is still live after a month's outage.
    clock("2099-02-05")
    assert "is live" in lotgen(night("2099-03-05", mode), code=2).err
    clock("2099-01-05")
    assert contents(".") == before
    lotgen(f"nightly --site other --out elsewhere --ahead 0 --today 2099-02-05 {mode}")
    lotgen(night("2099-01-08", f"{mode} --force"))
    assert listed() == january(5, 9)


@MODES
def test_what_a_killed_withdrawal_leaves_is_not_listed_again(lotgen, mode):
    lotgen(night(more=f"--lead 3 {mode}"))
    left = (SITE / "2099-01-08.json").read_bytes()
    lotgen("withdraw --after 2099-01-06 --site site")
    (SITE / "2099-01-08.json").write_bytes(left)
    assert "not yet due (2099-01-08)" in lotgen(night(more=mode)).err
    assert listed() == january(5, 6)
    lotgen("withdraw --after 2099-01-06 --site site")
    assert dates_in(SITE) == january(5, 6)


def test_a_series_begun_under_a_wrong_clock_begins_again(lotgen, clock):
    lotgen(night("2101-01-05"))
    clock("2099-01-05")
    lotgen("withdraw --after today --site site")
    assert lotgen(night()) == (0, "", "")
    assert listed() == january(5, 6)
    lotgen("status --site site --strict --min-ahead 3")


def test_withdrawn_days_get_new_boards_with_a_new_salt(lotgen, monkeypatch):
    monkeypatch.setenv("LOTGEN_PROFILE", "../quick.yaml")
    lotgen(night(more="--lead 3"))
    leaked = contents(SITE)
    assert "--new-salt" in lotgen("withdraw --after 2099-01-06 --site site").out
    monkeypatch.setenv("LOTGEN_SALT", "mustard")
    lotgen(night("2099-01-06", "--new-salt"))
    same = [day for day in listed() if contents(SITE)[f"{day}.json"] == leaked[f"{day}.json"]]
    assert (listed(), same) == (january(5, 7), january(5, 6))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--after 2099-01-04 --site site", "players keep the days through today"),
        ("--after today --site nowhere", "there is no site"),
        ("--after today --site site --out wrong", "there is no archive"),
        ("--after today --site site --profile classic", "another series"),
        ("--after today --site site --key other.pem", "is not among them"),
        (f"--after today --site {ARCHIVE}", "would hold the archive"),
        (f"--after today --site {ARCHIVE} --stateless", "would hold the archive"),
    ],
)
def test_a_slip_withdraws_nothing(lotgen, more, cause):
    lotgen(night())
    lotgen("keys new --key other.pem")
    before = contents("."), sorted(Path().iterdir())
    assert cause in lotgen(f"withdraw --today 2099-01-05 {more}", code=2).err
    assert (contents("."), sorted(Path().iterdir())) == before


@pytest.mark.parametrize("line", ["withdraw --after today", "nightly --stateless"])
def test_an_archive_made_by_hand_is_not_taken_for_a_site(lotgen, line):
    lotgen("--date 2099-01-05 --days 3 --out private")
    before = contents(".")
    assert "is an archive" in lotgen(f"{line} --site private --today 2099-01-05", code=2).err
    assert contents(".") == before


@pytest.mark.parametrize("out", ["site", "site/private", "link"])
def test_days_are_never_made_into_a_site(lotgen, out):
    lotgen(night())
    Path("link").symlink_to("site")
    before = sorted(SITE.rglob("*"))
    for line in ("--date 2099-06-01", "nightly --today 2099-01-05", "keys rotate"):
        assert "future days would be public" in lotgen(f"{line} --out {out}", code=2).err
    assert sorted(SITE.rglob("*")) == before


@pytest.mark.parametrize("held", ["the profile", "the archive", "the private key"])
def test_a_site_never_holds_what_is_private(lotgen, held):
    Path("www").mkdir()
    more = ""
    if held == "the profile":
        more = f"--profile {write('www/p.yaml', PINNED)}"
    elif held == "the archive":
        lotgen("--date 2099-01-05 --out www/output/other")
    else:
        lotgen("keys new", more := "--key=www/key.pem")
    before = contents(".")
    assert held in lotgen(f"nightly --stateless --site www {more}", code=2).err
    assert contents(".") == before


@pytest.mark.parametrize(
    "line",
    [
        "rerolls --date 2099-01-08 --html site/index.html",
        "solve 2099-01-08 --html site/more/answers.html",
        "convert 2099-01-08 --to svg -o site/soon.svg",
        f"convert {ARCHIVE}/2099-01-08.json --to grid -o site/soon.txt",
        "print --date 2099-01-06 --days 2 -o site/week.pdf",
    ],
)
def test_no_command_writes_a_future_day_into_a_site(lotgen, line):
    lotgen(night())
    before = contents(SITE)
    assert "is in the site" in lotgen(line, code=2).err
    assert contents(SITE) == before
    lotgen("convert 2099-01-05 --to svg -o site/today.svg")


def test_an_editors_page_that_was_there_before_the_site_is_noticed(lotgen):
    lotgen("rerolls --profile ../quick.yaml --count 1 --html site/index.html")
    shutil.copy("site/index.html", "site/more.html")
    assert "editor's page with answers" in lotgen(night(), code=1).err
    error = lotgen("status --site site --today 2099-01-05", code=1).err
    assert ("more.html is an editor's page" in error, "index.html" in error) == (True, False)
