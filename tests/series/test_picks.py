"""What an editor picks is what goes out, wherever it was picked and whatever happens after."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

import lotgen as library
from lotgen.files.body import puzzle_id
from tests.kit import boards
from tests.kit.command import ARCHIVE, contents, signed, write
from tests.kit.site import QUICK, SITE, january, listed, night

DAY = "2099-01-08"
PICKS = Path("lot-lines.picks.yaml")
GUEST = f'puzzle: "{boards.WORKED}", author: (name)'
RETUNED = "days: {thursday: {size: 6}}"
DRAW = f"convert {DAY} --to svg"
MODES = pytest.mark.parametrize("mode", ["", "--stateless"], ids=["archive", "stateless"])


@pytest.fixture(autouse=True)
def _in_the_series_folder(_quick, monkeypatch, lotgen):
    monkeypatch.delenv("LOTGEN_PROFILE")
    edit()
    lotgen("keys new")


@pytest.fixture
def laptop(monkeypatch):
    """Work in a copy of the series' folder, with another salt and no key, and send the picks."""

    @contextmanager
    def at_work(name="laptop", sends=True):
        Path(name).mkdir(exist_ok=True)
        shutil.copy("profile.yaml", name)
        with monkeypatch.context() as patch:
            patch.chdir(name)
            patch.setenv("XDG_CONFIG_HOME", str(Path("config").absolute()))
            patch.setenv("LOTGEN_SALT", "the editor's own")
            yield
        if sends:
            shutil.copy(name / PICKS, PICKS)

    return at_work


def edit(entry=None, more=""):
    write("profile.yaml", QUICK + (f"dates: {{{DAY}: {{{entry}}}}}\n" if entry else "") + more)


def stored(day=DAY, folder=ARCHIVE):
    return signed(folder / f"{day}.json")


def board(lotgen, day=DAY):
    """The id of the board that a date has, as anyone who looks is shown it."""
    return puzzle_id(library.read_puzzle(lotgen(f"convert {day} --to grid").out))


def status(lotgen, today="2099-01-05", code=0):
    return lotgen(f"status --json --today {today}", code=code).json()


@MODES
def test_the_site_gets_the_boards_that_were_picked_on_another_machine(lotgen, laptop, mode):
    edit("shapes_percent: [30, 60], hidden_percent: [10, 40]")
    lotgen(night(more=mode))
    with laptop():
        for line in ("approve --date 2099-01-07 --days 4", f"swap {DAY}"):
            assert f"Commit or send {PICKS}" in lotgen(line).out
        assert f"Commit or send {PICKS}" in lotgen("print --date 2099-01-10 --days 2 -o x.pdf").err
        picked = [board(lotgen, day) for day in january(7, 11)]
        assert sorted(contents(".")) == [str(PICKS), "profile.yaml", "x.pdf"]
        assert (status(lotgen)["approved"], status(lotgen)["printed"]) == (
            january(7, 11),
            january(10, 11),
        )
    sent = PICKS.read_bytes(), PICKS.stat().st_mtime_ns
    assert lotgen(night("2099-01-10", f"{mode} --strict")) == (0, "", "")
    assert [stored(day, SITE)["id"] for day in january(7, 11)] == picked
    assert (PICKS.read_bytes(), PICKS.stat().st_mtime_ns) == sent
    lotgen("verify site --rebuild")
    lotgen(f"status --site site --strict --today 2099-01-10 {mode}")


def test_the_machine_that_feeds_the_site_sends_nothing_on(lotgen):
    lotgen(night())
    assert "Commit or send" not in lotgen(f"swap {DAY}").out


def test_picking_for_a_stateless_site_does_not_seem_to_give_it_an_archive(lotgen):
    lotgen(night(more="--stateless"))
    lotgen(f"swap {DAY}")
    lotgen("status --site site --strict --today 2099-01-05")


def git(line, folder="."):
    settings = "-c user.name=x -c user.email=x@example.invalid -c pull.rebase=false"
    command = ["git", "-C", folder, *settings.split(), *line.split()]
    subprocess.run(command, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("first", "second"), [((7, 12), (9, 11)), ((8,), (7, 9)), ((6, 10), (7, 9)), ((7, 9), (8, 10))]
)
def test_two_editors_who_pick_different_dates_merge_in_git(lotgen, monkeypatch, first, second):
    lotgen("init first --series lot-lines")
    write("first/profile.yaml", QUICK)
    monkeypatch.chdir("first")
    for day in ("2099-01-07", "2099-01-09"):
        lotgen(f"approve --date {day}")
    for line in ("init", "add -A", "commit -m start", "clone . ../second"):
        git(line)
    picked = {}
    for folder, days in {"first": first, "second": second}.items():
        monkeypatch.chdir(f"../{folder}")
        for day in (f"2099-01-{each:02}" for each in days):
            lotgen(f"swap {day}")
            picked[day] = board(lotgen, day)
        git("commit -am picks")
    git("pull --no-edit")
    lotgen(night())
    lotgen(night("2099-01-11"))
    assert {day: stored(day, SITE)["id"] for day in picked} == picked


def line_of(day):
    return next(line for line in PICKS.read_text().splitlines() if line.startswith(day))


UNSOUND = f'{DAY}: {{state: approved, board: "{boards.AMBIGUOUS}"}}'
OTHER = f'{DAY}: {{state: approved, board: "{boards.WORKED}"}}'


@MODES
@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda line: line[:-1], "not valid YAML"),
        (lambda line: line.replace("approved", "aproved"), "did you mean approved"),
        (lambda line: line.replace("board", "bord"), "did you mean board"),
        (lambda line: line.replace("5x5", "5x6"), "too few cells"),
        (lambda line: line.replace("id: ", "id: 0"), "not the one that was picked"),
        (lambda line: line.replace(DAY, "2099-01-38"), "impossible date"),
        (lambda line: line.replace(DAY, "Thursday"), "does not begin with a date"),
        (lambda line: UNSOUND, "it is ambiguous"),
        (lambda line: f"<<<<<<< HEAD\n{line}\n=======\n>>>>>>> theirs", "merge conflict"),
    ],
)
def test_a_bad_line_is_named_and_the_other_days_go_out(lotgen, laptop, mode, slip, cause):
    lotgen(night(more=mode))
    with laptop():
        lotgen("approve --date 2099-01-07 --days 3")
        picked = {day: board(lotgen, day) for day in ("2099-01-07", "2099-01-09")}
    write(PICKS, PICKS.read_text().replace(line_of(DAY), slip(line_of(DAY))))
    spoilt = PICKS.read_bytes()
    for line in (f"status --site site --today 2099-01-05 {mode}", night(DAY, mode)):
        errors = lotgen(line, code=1).err.splitlines()
        assert any(f"{PICKS}:7: " in error and cause in error for error in errors)
    assert {day: stored(day, SITE)["id"] for day in picked} == picked
    lotgen("swap 2099-01-20", code=None)
    assert set(spoilt.splitlines()) <= set(PICKS.read_bytes().splitlines())


def test_a_date_with_two_boards_is_refused_but_one_that_is_there_twice_is_printed(lotgen):
    lotgen(f"approve --date {DAY}")
    line = line_of(DAY)
    write(PICKS, f"{line.replace('approved', 'printed')}\n{line}\n")
    assert status(lotgen)["printed"] == [DAY]
    write(PICKS, f"{line}\n{OTHER}\n")
    assert "two boards, on lines 1 and 2" in lotgen(night(), code=1).err


def test_a_line_that_has_lost_its_date_costs_no_stored_board(lotgen):
    lotgen(night())
    lotgen(f"swap {DAY}")
    picked = stored()
    write(PICKS, PICKS.read_text().replace(DAY, "2O99-01-08"))
    lotgen(night("2099-01-07"), code=1)
    assert stored(DAY, SITE) == picked


def test_a_file_as_people_save_it_reads_alike_and_keeps_their_comments(lotgen):
    lotgen("approve --date 2099-01-07 --days 2")
    first, second = line_of("2099-01-07"), line_of(DAY)
    folded = first.replace(": {", ":\n  {\n    ").replace(", ", ",\n    ").replace("}", ",\n  }")
    curly = second.replace('"5', "“5").replace('",', "”,")
    PICKS.write_bytes(
        f"---\n# For the cover\n{curly}\n{folded}\n".replace("\n", "\r\n").encode("utf-16")
    )
    assert status(lotgen)["approved"] == january(7, 8)
    lotgen(f"swap {DAY}")
    assert f"# For the cover\n{DAY}" in PICKS.read_text()
    assert status(lotgen)["approved"] == january(7, 8)


@pytest.mark.parametrize(
    "line",
    [
        f"solve {DAY}",
        "solve 2099-01-07",
        "convert 2099-01-07 --to grid",
        "status",
        "tune --samples 1 --day wed",
        "rerolls --date 2099-01-07 --count 2",
        "--date 2099-01-07 --days 3 --dry-run",
    ],
)
def test_looking_writes_nothing_even_under_a_trial(lotgen, line):
    lotgen(night())
    lotgen(DRAW)
    write(
        "trial.yaml",
        f"extends: profile.yaml\nevery_day: {{size: 4}}\ndates: {{{DAY}: {{size: 6}}}}",
    )
    before = contents(".")
    lotgen(f"{line} --profile trial.yaml")
    assert contents(".") == before


@pytest.mark.parametrize(
    "line",
    [
        "--date 2099-01-07 --days 2",
        f"--date {DAY} --replace",
        f"approve --date {DAY}",
        f"print --date {DAY} -o x.pdf",
        night(),
    ],
)
def test_a_trial_takes_no_site_over_and_undoes_no_pick(lotgen, line):
    lotgen(night())
    lotgen(f"swap {DAY}")
    picked = stored()["id"]
    write(
        "trial.yaml",
        f"extends: profile.yaml\nevery_day: {{size: 4}}\ndates: {{{DAY}: {{size: 6}}}}",
    )
    result = lotgen(f"{line} --profile trial.yaml")
    assert ("only a trial" in result.err) == line.startswith("nightly")
    for today in ("2099-01-06", "2099-01-07"):
        assert lotgen(night(today, "--strict")) == (0, "", "")
    assert (stored("2099-01-07", SITE)["width"], stored(DAY, SITE)["id"]) == (5, picked)


@MODES
def test_todays_board_goes_out_as_it_was_drawn(lotgen, monkeypatch, mode):
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen("--profile daily")
    drawn = lotgen("convert today --to svg --profile daily").out
    lotgen(f"nightly --site site --ahead 0 --lead 0 --profile daily {mode}")
    assert lotgen(f"convert site/{listed()[0]}.json --to svg").out == drawn


def test_a_swapped_board_outlives_a_retuning_but_takes_new_words(lotgen):
    lotgen(night())
    first = stored()["id"]
    picked = lotgen(f"rerolls --date {DAY} --count 3 --json").lines()[2]["clues"]
    assert f"Approved {DAY}" in lotgen(f"swap {DAY}").out
    assert (stored()["made_with"]["reroll"], stored()["id"] == first) == (1, False)
    lotgen(f"swap {DAY}")
    assert (stored()["clues"], status(lotgen)["approved"]) == (picked, [DAY])
    edit("note: Enjoy, label: Tough", f"{RETUNED}\nlanguage: de\nrules: {{hints: 5}}")
    assert lotgen(night("2099-01-07", "--strict")).err == ""
    day = stored(DAY, SITE)
    assert (day["clues"], day["note"], day["grade"]["label"]) == (picked, "Enjoy", "Tough")
    assert (day["language"], day["rules"]["hints"]) == ("de", 5)
    lotgen("verify site --rebuild")
    after = status(lotgen, "2099-01-07")
    assert (DAY in after["changed"], after["approved"]) == (False, [])


@pytest.mark.parametrize("mode", ["", "--site site"], ids=["archive", "stateless"])
@pytest.mark.parametrize("entry", ["", "reroll: 1, "])
def test_mending_the_note_of_a_released_day_keeps_its_swapped_board(lotgen, mode, entry):
    edit(f"{entry}note: Helo")
    lotgen(f"swap {DAY}")
    tonight = night("2099-01-07", "--stateless" if mode else "")
    lotgen(tonight)
    released = stored(DAY, SITE)["id"]
    edit(f"{entry}note: Hello", RETUNED)
    assert "for its note" in lotgen(f"--date {DAY} --replace {mode}").out
    assert lotgen(tonight).err == ""
    day = stored(DAY, SITE)
    assert (day["id"], day["note"], day["revision"]) == (released, "Hello", 2)


@MODES
@pytest.mark.parametrize(("entry", "author"), [(GUEST, "(name)"), ("size: 3", None)])
def test_a_yearly_entry_gets_its_board_on_an_approved_day(lotgen, mode, entry, author):
    lotgen("approve --date 2099-01-07 --days 3")
    edit(more=f"yearly: {{01-08: {{{entry}, note: Hello}}}}")
    assert f"{DAY} was approved, but is now a draft" in lotgen(night("2099-01-07", mode)).err
    day = stored(DAY, SITE)
    assert (day["width"], day.get("author"), day["note"]) == (3, author, "Hello")


def test_an_author_never_goes_out_with_another_board(lotgen):
    lotgen(f"approve --date {DAY}")
    edit(more=f"days: {{thursday: {{{GUEST}}}}}")
    lotgen(night("2099-01-07"))
    assert (stored(DAY, SITE)["width"], "author" in stored(DAY, SITE)) == (5, False)


@pytest.mark.parametrize(
    ("entry", "is_kept"),
    [
        ("reroll: 1", True),
        ("reroll: 2", True),
        ("reroll: 1, max_area: 9", True),
        ("note: Hello", True),
        ("reroll: 5", False),
        ("reroll: 1, size: 4", False),
        ("like: monday", True),
        ("like: friday", False),
    ],
)
def test_an_approval_ends_only_with_a_change_that_its_board_does_not_meet(lotgen, entry, is_kept):
    edit("reroll: 1")
    lotgen(f"swap {DAY}")
    picked = stored()["id"]
    edit(entry, "days: {thursday: {size: 6}, friday: {size: 4}}")
    lotgen(night())
    assert (stored()["id"] == picked, status(lotgen)["approved"] == [DAY]) == (is_kept, is_kept)


def test_an_undone_approval_follows_its_entry_again(lotgen):
    lotgen(f"swap {DAY}")
    edit(more=RETUNED)
    assert "back into a draft" in lotgen(f"approve --date {DAY} --undo").out
    lotgen(night())
    assert (stored()["width"], status(lotgen)["approved"]) == (6, [])


def test_a_printed_day_changes_only_by_force(lotgen):
    lotgen(night())
    lotgen(DRAW)
    printed, before = stored()["id"], PICKS.read_bytes()
    for line in (f"swap {DAY}", f"swap {DAY} --back", f"approve --date {DAY} --undo"):
        assert "is printed" in lotgen(line, code=2).err
    for line in (f"approve --date {DAY}", f"--date {DAY} --replace --force"):
        lotgen(line)
    assert (stored()["id"], PICKS.read_bytes()) == (printed, before)
    lotgen(f"swap {DAY} --force")
    assert (stored()["id"] == printed, status(lotgen)["printed"]) == (False, [])
    lotgen(DRAW)
    lotgen(f"approve --date {DAY} --undo --force")
    assert status(lotgen)["approved"] == []


@MODES
def test_a_printed_board_goes_out_against_its_entry_with_an_error_until_then(lotgen, mode):
    lotgen(DRAW)
    printed = stored()["id"]
    edit(GUEST)
    for today in ("2099-01-05", "2099-01-07"):
        for line in (night(today, mode), f"status --site site --today {today} {mode}"):
            assert "is printed, but its own entry" in lotgen(line, code=1).err
    assert (stored(DAY, SITE)["id"], "author" in stored(DAY, SITE)) == (printed, False)
    lotgen(night(DAY, mode))


@pytest.mark.parametrize("is_printed", [True, False])
def test_an_edit_on_the_day_itself_undoes_an_approval_aloud_but_never_a_print(lotgen, is_printed):
    lotgen(night("2099-01-07", "--lead 0"))
    lotgen(DRAW if is_printed else f"approve --date {DAY}")
    picked = stored()["id"]
    edit("size: 4, note: Hello")
    err, out = lotgen(night(DAY, "--lead 0")).err, stored(DAY, SITE)
    assert (out["id"] == picked, out["note"]) == (is_printed, "Hello")
    assert ("was approved, but is now a draft" in err) != is_printed


@pytest.mark.parametrize(("today", "place"), [("2099-01-05", 1), ("2099-01-07", 3)])
def test_the_command_that_is_advised_settles_a_printed_day(lotgen, today, place):
    lotgen(DRAW)
    edit("size: 4")
    advice = lotgen(night(today), code=1).err.split("`")[place]
    lotgen(advice.removeprefix("lotgen "))
    assert lotgen(night("2099-01-07", "--strict")) == (0, "", "")
    assert stored(DAY, SITE)["width"] == 4


@pytest.mark.parametrize("today", ["2099-01-07", DAY, "2099-01-09"])
@pytest.mark.parametrize("mishap", ["restore", "stateless", "no salt"])
def test_a_printed_board_outlives_a_mishap(lotgen, monkeypatch, mishap, today):
    lotgen(night())
    shutil.copytree(ARCHIVE, "backup")
    lotgen(f"swap {DAY}")
    lotgen(DRAW)
    printed = stored()["id"]
    shutil.rmtree(ARCHIVE)
    shutil.copytree("backup", ARCHIVE)
    if mishap == "no salt":
        monkeypatch.delenv("LOTGEN_SALT")
    mode = "--stateless" if mishap == "stateless" else ""
    lotgen(night(today, mode), code=2 if mishap == "no salt" else 0)
    assert stored(DAY, SITE)["id"] == printed


def test_a_swapped_day_that_comes_back_from_the_site_is_as_it_should_be(lotgen):
    lotgen(night())
    shutil.copytree(ARCHIVE, "backup")
    lotgen(f"swap {DAY}")
    lotgen(night("2099-01-07"))
    shutil.rmtree(ARCHIVE)
    shutil.copytree("backup", ARCHIVE)
    lotgen(night("2099-01-07"))
    lotgen("status --site site --strict --today 2099-01-07")


@pytest.mark.parametrize("pick", [f"approve --date {DAY}", DRAW], ids=["approved", "printed"])
def test_a_picked_pin_that_is_moved_goes_out_once_or_is_reported(lotgen, pick):
    edit(GUEST)
    lotgen(pick)
    edit(more=f"dates: {{2099-01-09: {{{GUEST}}}}}")
    is_printed = pick == DRAW
    repeats = status(lotgen, code=int(is_printed))["repeats"]
    assert repeats == ([january(8, 9)] if is_printed else [])
    lotgen(night("2099-01-06"), code=int(is_printed))
    lotgen(night(DAY))
    credits = [
        (stored(day, SITE)["width"], stored(day, SITE).get("author")) for day in january(8, 9)
    ]
    assert credits == [(3, "(name)") if is_printed else (5, None), (3, "(name)")]


def test_on_small_boards_swap_takes_the_very_board_that_rerolls_shows(lotgen):
    write("profile.yaml", "series: lot-lines\nevery_day: {size: 3, max_area: 4}")
    lotgen(night(more="--ahead 9"))
    for shown in lotgen(f"rerolls --date {DAY} --count 12 --json").lines():
        lotgen(f"swap {DAY} --reroll {shown['reroll']}")
        assert stored()["clues"] == shown["clues"]


def test_going_back_passes_through_every_board_that_a_date_has_had(lotgen):
    lotgen(night())
    had = [stored()]
    assert "no board to go back to" in lotgen(f"swap {DAY} --back", code=2).err
    for _ in range(2):
        lotgen(f"swap {DAY}")
        had.append(stored())
    for expected in (had[1], had[0], had[2]):
        lotgen(f"swap {DAY} --back")
        assert (stored(), status(lotgen)["approved"]) == (expected, [DAY])
    edit(more=RETUNED)
    lotgen(f"swap {DAY} --back")
    assert stored()["id"] == had[1]["id"]
    edit(GUEST)
    assert "pinned puzzle" in lotgen(f"swap {DAY}", code=2).err


def test_a_released_day_is_swapped_only_by_force_and_as_a_new_revision(lotgen):
    lotgen(night("2099-01-07"))
    first = (SITE / f"{DAY}.json").read_bytes()
    assert "players may already have" in lotgen(f"swap {DAY}", code=2).err
    assert "is released" in lotgen(f"approve --date {DAY} --undo").out
    lotgen(f"swap {DAY} --force")
    assert lotgen(night("2099-01-07", "--strict")) == (0, "", "")
    assert (stored(DAY, SITE)["revision"], stored(DAY, SITE)["made_with"]["reroll"]) == (2, 1)
    assert (ARCHIVE / f"history/{DAY}.r1.json").read_bytes() == first
    lotgen("status --site site --strict --today 2099-01-07")


@MODES
def test_a_pick_that_comes_too_late_fails_one_night_and_can_still_be_had(lotgen, laptop, mode):
    tonight = night("2099-01-07", mode)
    lotgen(tonight)
    released = stored(DAY, SITE)
    with laptop():
        lotgen(f"swap {DAY}")
        picked = board(lotgen)
    error = lotgen(tonight, code=1).err
    assert f"{PICKS}:4: {DAY} was released with another board" in error
    assert (lotgen(f"{tonight} --strict").err, stored(DAY, SITE)) == ("", released)
    entry, _, _, _, command = error.split("`")[1:6]
    edit(more=f"dates: {{{entry}}}")
    lotgen(command.removeprefix("lotgen "))
    lotgen(tonight)
    assert stored(DAY, SITE)["id"] == picked


@pytest.mark.parametrize(
    ("line", "picks"),
    [
        (f"print --date {DAY} -o x.pdf", True),
        (DRAW, True),
        (f"convert {ARCHIVE}/{DAY}.json --to svg", True),
        (f"convert {DAY} --to pdf -o x.pdf", True),
        (f"convert {DAY} --to grid", False),
    ],
)
def test_a_board_drawn_for_paper_is_the_one_that_goes_out(lotgen, line, picks):
    lotgen(night())
    drawn = stored()
    result = lotgen(f"{line} --key none.pem")
    assert (f"Picked {DAY} as printed" in result.err, "Picked" in result.out) == (picks, False)
    assert status(lotgen)["printed"] == [DAY] * picks
    edit(more=RETUNED)
    lotgen(night("2099-01-07"))
    assert (stored(DAY, SITE) == drawn) == picks


def test_nothing_is_drawn_if_the_pick_cannot_be_recorded_nor_picked_if_it_is_not_drawn(lotgen):
    lotgen(f"{DRAW} --width 1mm", code=2)
    assert not PICKS.exists()
    PICKS.mkdir()
    assert lotgen(f"{DRAW} -o day.svg", code=2).out == ""
    assert not Path("day.svg").exists()


def test_a_shipped_profile_keeps_its_picks_in_the_archive_until_they_are_moved(lotgen):
    lotgen("swap 2099-01-05 --profile daily")
    picked = stored("2099-01-05")["id"]
    assert (ARCHIVE / PICKS).exists()
    assert f"{ARCHIVE / PICKS} holds this series' picks" in lotgen(night("2099-01-02"), code=1).err
    (ARCHIVE / PICKS).rename(PICKS)
    lotgen(night("2099-01-04"))
    assert stored("2099-01-05", SITE)["id"] == picked


def test_revoke_signs_a_picked_day_of_a_site_that_has_no_archive(lotgen, laptop):
    with laptop():
        lotgen(f"swap {DAY}")
    lotgen(night("2099-01-07", "--stateless"))
    old = lotgen("keys show").json()["keys"][0]["kid"]
    lotgen("keys rotate --site site")
    assert "re-signed 2 files" in lotgen("keys revoke --site site", old).out


@MODES
def test_a_search_passes_over_a_board_that_is_picked_for_a_date_far_ahead(lotgen, mode):
    lotgen(night(DAY, "--site unpicked --out rehearsal"))
    usual = lotgen(f"convert unpicked/{DAY}.json --to tatham").out.strip()
    taken = stored(folder=Path("unpicked"))["id"]
    write(PICKS, f"2099-06-01: {{state: approved, id: {taken}, board: '{usual}'}}")
    lotgen(night(DAY, mode))
    assert stored(folder=SITE)["id"] != taken
