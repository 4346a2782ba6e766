import hashlib
import os
import shutil
import sys
from datetime import date
from pathlib import Path

import pytest
import rfc8785

from lotgen.base import disk
from tests.kit import boards
from tests.kit.command import ARCHIVE, contents, dates_in, sign, signed, write
from tests.kit.site import SITE, days_of, january, listed, night


def stamps():
    return {path: path.stat().st_mtime_ns for path in Path().rglob("*.*") if path.name != ".lock"}


@pytest.mark.usefixtures("whole_player")
def test_it_makes_ahead_releases_what_is_due_and_is_silent(lotgen):
    lotgen("keys new")
    assert lotgen("nightly --site site --today 2099-01-05") == (0, "", "")
    assert dates_in(ARCHIVE) == january(5, 19)
    assert dates_in(SITE) == listed() == january(5, 6)
    day = signed(SITE / "2099-01-05.json")
    assert signed(SITE / "index.json")["days"][0] == {
        **{key: day[key] for key in ("date", "revision", "id", "width", "height")},
        "label": day["grade"]["label"],
        "sha256": hashlib.sha256(rfc8785.dumps(day)).hexdigest(),
    }
    before = stamps()
    assert lotgen("nightly --site site --today 2099-01-05") == (0, "", "")
    assert stamps() == before


def test_lead_0_keeps_tomorrow_secret_and_nothing_is_taken_back(lotgen):
    lotgen(night(more="--lead 0"))
    assert dates_in(SITE) == listed() == january(5, 5)
    lotgen(night(more="--lead 2"))
    lotgen(night(more="--lead 0"))
    assert dates_in(SITE) == listed() == january(5, 7)


def test_an_outage_heals_itself_but_a_stray_early_day_is_left_out(lotgen):
    lotgen("--date 2099-01-01")
    lotgen(night())
    lotgen(night("2099-01-15"))
    assert dates_in(ARCHIVE) == ["2099-01-01", *january(5, 18)]
    assert dates_in(SITE) == listed() == january(5, 16)


@pytest.mark.parametrize(("start", "released"), [(3, january(3, 6)), (8, [])])
def test_the_profile_may_give_the_start(lotgen, start, released):
    write("p.yaml", f"extends: ../quick.yaml\nstart: 2099-01-0{start}")
    lotgen(night(more="--profile p.yaml"))
    assert (dates_in(ARCHIVE), listed()) == (january(start, 8), released)


def test_files_come_before_the_keys_and_the_index_comes_last(lotgen, monkeypatch):
    order, write_file = [], disk.write
    monkeypatch.setattr(
        disk, "write", lambda path, *rest: (order.append(path), write_file(path, *rest))
    )
    lotgen(night())
    names = [path.name for path in order if path.parent == SITE and path.suffix == ".json"]
    assert names == ["2099-01-05.json", "2099-01-06.json", "keys.json", "index.json"]


def modes(folder):
    paths = [path for path in [folder, *folder.rglob("*")] if path.name != ".lock"]
    return {path.stat().st_mode & 0o777 for path in paths}


@pytest.fixture
def umask():
    before = os.umask(0o022)
    yield os.umask
    os.umask(before)


@pytest.mark.parametrize(
    ("mask", "public"), [(0o022, {0o644, 0o755}), (0o027, {0o640, 0o750}), (0o077, {0o600, 0o700})]
)
def test_a_new_archive_is_its_owners_alone_and_files_follow_the_umask(lotgen, umask, mask, public):
    umask(mask)
    result = lotgen(night())
    assert ("chmod -R a+rX site" in result.err) == (mask == 0o077)
    assert ARCHIVE.stat().st_mode & 0o777 == 0o700
    assert modes(SITE) == public
    assert modes(ARCHIVE) == {0o700, min(public)}


@pytest.mark.usefixtures("whole_player")
def test_a_site_that_a_web_server_reads_stays_so_and_others_files_are_left_alone(lotgen, umask):
    SITE.mkdir()
    umask(0o077)
    assert "chmod" not in lotgen(night()).err
    assert modes(SITE) == {0o644, 0o755}
    theirs = {
        name: Path(write(SITE / name, "theirs")) for name in ("index.html", "worker.js", ".x.tmp")
    }
    lotgen(night("2099-01-06"))
    assert {path.read_text() for path in theirs.values()} == {"theirs"}


def test_a_day_that_cannot_be_made_stops_nothing_else(lotgen):
    bad = {
        "2099-01-05": (boards.AMBIGUOUS, "it is ambiguous"),
        "2099-01-06": ("gone.txt", "p.yaml:2: dates.2099-01-06.puzzle: there is no file gone.txt"),
        "2099-01-08": ("empty.txt", "p.yaml:2: dates.2099-01-08.puzzle: empty.txt"),
        "2099-01-10": ("3x3:a2", "too few cells"),
    }
    write("empty.txt", "")
    pins = ", ".join(f'{day}: {{puzzle: "{pin}"}}' for day, (pin, _) in bad.items())
    write("p.yaml", f"extends: ../quick.yaml\ndates: {{{pins}}}")
    line = night(more="--ahead 6 --lead 2")
    errors = lotgen(f"{line} --profile p.yaml", code=1).err.split("Error: ")[1:]
    for error, (day, (_, cause)) in zip(errors, bad.items(), strict=True):
        assert error.startswith(f"{day} ({date.fromisoformat(day):%A}) cannot be made")
        assert cause in error
    assert dates_in(ARCHIVE) == ["2099-01-07", "2099-01-09", "2099-01-11"]
    assert listed() == january(7, 7)
    lotgen(line)
    assert listed() == january(5, 7)


def test_a_stored_day_outlives_its_pinned_file(lotgen):
    write("holiday.txt", boards.WORKED)
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-08: {puzzle: holiday.txt}}")
    lotgen(night(more="--profile p.yaml"))
    Path("holiday.txt").unlink()
    report = lotgen("status --today 2099-01-05 --profile p.yaml").out
    assert "No longer" not in report
    assert "will fail" not in report
    assert lotgen(night("2099-01-08", "--profile p.yaml")).err == ""
    assert listed() == january(5, 9)
    assert signed(SITE / "2099-01-08.json")["made_with"]["pinned"]


def test_a_contradiction_on_a_later_date_stops_the_night(lotgen):
    write("p.yaml", "extends: ../quick.yaml\ndates: {2100-01-01: {min_area: 9, max_area: 4}}")
    assert "p.yaml:2: dates.2100-01-01" in lotgen(night(more="--profile p.yaml"), code=2).err


def test_a_new_profile_changes_no_released_day_and_a_replacement_is_carried(lotgen):
    lotgen(night())
    before = contents(SITE)
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    lotgen(night(more="--profile p.yaml"))
    lotgen("--date 2099-01-06 --replace --profile p.yaml")
    lotgen(night(more="--profile p.yaml"))
    assert contents(SITE) == before
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-06: {reroll: 1}}")
    lotgen("--date 2099-01-06 --replace --profile p.yaml")
    lotgen(night(more="--profile p.yaml"))
    assert [entry["revision"] for entry in signed(SITE / "index.json")["days"]] == [1, 2]
    assert "2 of 2" in lotgen("verify site").out


SPOILS = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:200]),
    "empty": lambda path: path.write_bytes(b""),
    "edited": lambda path: path.write_bytes(path.read_bytes().replace(b"Lot Lines", b"Lot Limes")),
    "misnamed": lambda path: shutil.copy(ARCHIVE / "2099-01-06.json", path),
}


@pytest.mark.parametrize("spoil", SPOILS)
@pytest.mark.parametrize(
    "day", ["2099-01-05", "2099-01-07", "2099-01-08"], ids=["released", "due", "later"]
)
def test_a_damaged_day_is_named_and_neither_released_nor_overwritten(lotgen, spoil, day):
    lotgen(night())
    path, released = ARCHIVE / f"{day}.json", contents(SITE)
    SPOILS[spoil](path)
    damaged = path.read_bytes()
    for line in (
        night("2099-01-06"),
        "nightly --ahead 0 --today 2099-01-06",
        f"--date {day} --replace",
        "status",
    ):
        error = lotgen(line, code=1).err
        assert error.count(f"{path} is damaged") == 1
        assert "To repair it" in error
    assert path.read_bytes() == damaged
    assert contents(SITE).get(path.name) == released.get(path.name)
    assert listed() == january(5, 6 if day == "2099-01-07" else 7)


def test_a_signed_but_unsound_day_is_not_released(lotgen):
    lotgen(night())
    path = ARCHIVE / "2099-01-07.json"
    sign(path, signed(path) | {"hints": []})
    assert "0 hints" in lotgen(night("2099-01-06"), code=1).err
    assert dates_in(SITE) == january(5, 6)


@pytest.mark.parametrize("name", ["2099-01-05.json", "keys.json", "index.json", "lotgen/verify.js"])
@pytest.mark.parametrize("spoil", [SPOILS["empty"], Path.unlink], ids=["empty", "gone"])
def test_a_damaged_site_is_mended(lotgen, name, spoil):
    lotgen(night())
    before = contents(SITE)
    spoil(SITE / name)
    lotgen(night())
    assert contents(SITE) == before


@pytest.mark.parametrize(
    ("first", "more", "cause"),
    [
        ("", "--out wrong", "keys that the archive lacks"),
        ("", "--profile rectangle-division", "another series"),
        (
            "--out new --key new.pem --date 2099-01-05 --days 4",
            "--out new --key new.pem",
            "keys that the archive lacks",
        ),
        ("", "--out site/archive", "would hold the archive"),
        ("", "--out site", "would hold the archive"),
    ],
)
def test_a_site_that_is_not_this_archives_is_not_touched(lotgen, first, more, cause):
    lotgen(night())
    if first:
        lotgen(first)
    before = stamps(), sorted(Path().iterdir())
    assert cause in lotgen(night("2099-01-09", more), code=2).err
    assert (stamps(), sorted(Path().iterdir())) == before


def test_someone_elses_index_is_not_overwritten(lotgen):
    SITE.mkdir()
    write("site/index.json", '{"theirs": 1}')
    assert "would be overwritten" in lotgen(night(), code=2).err
    assert sorted(Path().rglob("*")) == [SITE, SITE / "index.json"]


def test_a_lost_archive_comes_back_from_the_site_the_profile_and_the_salt(lotgen):
    lotgen(night())
    lotgen(night("2099-01-09"))
    before = contents(ARCHIVE)
    shutil.rmtree(ARCHIVE)
    ARCHIVE.mkdir()
    shutil.copy(SITE / "keys.json", ARCHIVE)
    assert "The archive now has the site's" in lotgen(night("2099-01-09")).err
    assert days_of(contents(ARCHIVE)) == days_of(before)


def test_a_sites_theme_and_its_older_player_files_stay(lotgen):
    lotgen(night())
    (SITE / "lotgen/0123abcd").mkdir()
    theirs = [Path(write(SITE / name, "theirs")) for name in ("theme.css", "lotgen/0123abcd/a.js")]
    lotgen(night("2099-01-06"))
    assert [path.read_text() for path in theirs] == ["theirs"] * 2


def test_a_bad_signature_is_noticed_even_where_both_copies_have_it(lotgen):
    lotgen(night())
    file = (SITE / "2099-01-05.json").read_bytes()
    start = file.rindex(b'"sig":"') + 7
    spoilt = file[:start] + file[start : start + 40][::-1] + file[start + 40 :]
    (SITE / "2099-01-05.json").write_bytes(spoilt)
    assert "written again, as its signature does not match" in lotgen(night()).err
    assert (SITE / "2099-01-05.json").read_bytes() == file
    for folder in (SITE, ARCHIVE):
        (folder / "2099-01-05.json").write_bytes(spoilt)
    assert "its signature does not match" in lotgen(night(), code=1).err


PIN = f'extends: ../quick.yaml\ndates: {{2099-01-07: {{puzzle: "{boards.WORKED}"}}}}'


def test_a_pin_that_comes_too_late_is_named(lotgen):
    lotgen(night("2099-01-06"))
    error = lotgen(night("2099-01-06", f"--profile {write('p.yaml', PIN)}")).err
    assert "that day is released. To replace it, run `lotgen --date 2099-01-07 --replace" in error


@pytest.mark.parametrize(
    "site",
    ["https://example.org/x", "s3:/bucket", "s3://", "gs://b/x", "me@host:/var/www", "web:www"],
)
def test_an_address_that_is_no_site_makes_no_folder(lotgen, site):
    assert "s3://BUCKET/PREFIX" in lotgen("nightly --site", site, code=2).err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("habit", ["", "--date 2099-01-07 --days 2 --replace"])
def test_a_board_that_was_never_released_does_not_beat_the_sites(lotgen, habit):
    def with_reroll(number, line):
        text = f"extends: ../quick.yaml\nfrom: {{2099-01-07: {{every_day: {{reroll: {number}}}}}}}"
        return lotgen(f"{line} --profile {write('p.yaml', text)}")

    lotgen(night())
    with_reroll(1, habit or night(more="--refresh"))
    with_reroll(2, night("2099-01-09", "--stateless"))
    released = days_of(contents(SITE))
    assert "2099-01-07 to 2099-01-10, which" in with_reroll(1, night("2099-01-09")).err
    assert days_of(contents(SITE)) == released
    assert released.items() < contents(ARCHIVE).items()
    assert with_reroll(1, night("2099-01-10")).err == ""


def test_the_days_of_a_lost_site_come_back_as_they_were_whatever_the_profile_says(lotgen):
    lotgen(night())
    released = days_of(contents(SITE))
    shutil.rmtree(SITE)
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    lotgen(night(more="--profile p.yaml"))
    assert days_of(contents(SITE)) == released


@pytest.mark.parametrize("mode", ["", "--stateless"])
def test_a_run_under_an_old_date_does_not_move_the_start(lotgen, mode):
    lotgen("keys new")
    lotgen(night(more=mode))
    lotgen(night("2098-11-01", mode), code=1)
    lotgen(night("2099-01-06", mode))
    assert dates_in(SITE) == listed() == january(5, 7)


def test_a_page_that_keeps_the_player_out_is_named_but_one_that_embeds_it_is_not(lotgen):
    lotgen("keys new")
    SITE.mkdir()
    write("site/index.html", "<h1>It works!</h1>")
    assert "does not load the player" in lotgen(night()).err
    status = "status --site site --today 2099-01-05 --strict"
    assert "does not load the player" in lotgen(status).out
    assert lotgen(night()).err == ""
    write("site/index.html", '<script src="lotgen/embed.js"></script><lot-lines></lot-lines>')
    assert "player" not in lotgen(status).out


@pytest.mark.parametrize("first", ["", "--site site"], ids=["no site", "site"])
def test_a_released_day_that_is_lost_everywhere_comes_back_only_with_its_board(lotgen, first):
    lotgen(f"nightly --ahead 3 --today 2099-01-05 {first}")
    path = ARCHIVE / "2099-01-05.json"
    released = path.read_bytes()
    shutil.rmtree(SITE, ignore_errors=True)
    path.unlink()
    write("p.yaml", "extends: ../quick.yaml\nevery_day: {reroll: 1}")
    for line in (night(), "--date 2099-01-05"):
        assert "no longer give that day" in lotgen(f"{line} --profile p.yaml", code=1).err
    assert (path.exists(), listed()) == (False, ["2099-01-06"])
    lotgen(night())
    assert (SITE / path.name).read_bytes() == released


def test_a_lost_day_that_comes_back_with_other_words_is_a_new_revision(lotgen):
    lotgen(night())
    before = signed(SITE / "2099-01-05.json")
    for folder in (SITE, ARCHIVE):
        (folder / "2099-01-05.json").unlink()
    lotgen(night(more=f"--profile {write('p.yaml', NOTED)}"))
    after = signed(SITE / "2099-01-05.json")
    assert (after["id"], after["revision"], after["note"]) == (before["id"], 2, "Hello")
    lotgen("verify site")


NOTED = "extends: ../quick.yaml\nevery_day: {note: Hello}"


@pytest.mark.parametrize("mode", ["", "--stateless"])
def test_a_start_that_is_moved_ahead_stops_no_running_series(lotgen, mode):
    lotgen("keys new")
    lotgen(night(more=mode))
    write("p.yaml", "extends: ../quick.yaml\nstart: 2099-02-01")
    more = f"{mode} --profile p.yaml --strict"
    for line in (night("2099-01-08", more), f"status --site site --today 2099-01-08 {more}"):
        assert "Set start back to 2099-01-05" in lotgen(line, code=1).err
    assert listed() == january(5, 9)


def test_a_catalogue_that_lacks_entries_is_named_and_fails_under_strict(lotgen):
    write("ours.po", 'msgid ""\nmsgstr "Language: it\\n"\n\nmsgid "Easy"\nmsgstr "Facile"\n')
    write("p.yaml", "extends: ../quick.yaml\nlanguage: ours.po")
    for line in (night(), "status --today 2099-01-05"):
        assert "ours.po" in lotgen(f"{line} --profile p.yaml").err
        lotgen(f"{line} --profile p.yaml --strict", code=1)


def test_a_first_night_at_a_terminal_says_what_it_did_and_what_comes_next(lotgen, monkeypatch):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: stream is sys.stdout, False)
    first, second = lotgen(night()).out, lotgen(night("2099-01-06")).out
    assert "4 days made in output/lot-lines; 2 days released to site" in first
    assert ("Serve site over HTTPS" in first, "lotgen play" in first) == (True, True)
    assert second == "lot-lines: 1 day made in output/lot-lines; 1 day released to site\n"
