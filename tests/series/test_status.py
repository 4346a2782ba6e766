import shutil

import pytest

from tests.kit import boards
from tests.kit.command import ARCHIVE, write
from tests.kit.site import SITE

NIGHT = "nightly --ahead 5 --today 2099-01-05"
STATUS = "status --today 2099-01-05"


def test_the_days_stored_ahead(lotgen):
    assert "0 days stored ahead" in lotgen(f"{STATUS} --min-ahead 1", code=1).err
    lotgen(NIGHT)
    assert "Ahead:    5 days" in lotgen(f"{STATUS} --min-ahead 5").out
    assert "fewer than --min-ahead 6" in lotgen(f"{STATUS} --min-ahead 6", code=1).err
    assert (
        "gap: 2099-01-11 to 2099-01-12"
        in lotgen("status --today 2099-01-12 --min-ahead 0", code=1).err
    )


def test_a_gap_fails_monitoring_but_a_day_made_by_hand_is_no_gap(lotgen):
    lotgen(NIGHT)
    lotgen("--date 2098-12-01")
    lotgen("--date 2099-12-25")
    lotgen(f"{STATUS} --min-ahead 5")
    (ARCHIVE / "2099-01-08.json").unlink()
    status = lotgen(f"{STATUS} --json").json()
    assert (status["gaps"], status["ahead"], status["stored"]) == (["2099-01-08"], 2, 7)
    assert "gap: 2099-01-08" in lotgen(f"{STATUS} --min-ahead 1", code=1).err


def test_repeats_under_turning_but_not_pins(lotgen):
    pins = ", ".join(f'2099-01-0{day}: {{puzzle: "2x2:4c"}}' for day in (5, 6))
    write(
        "p.yaml",
        f"series: tiny\nevery_day: {{size: 2, min_area: 4, max_area: 4}}\ndates: {{{pins}}}",
    )
    lotgen(f"{NIGHT} --profile p.yaml")
    repeats = lotgen(f"{STATUS} --profile p.yaml --json").json()["repeats"]
    assert repeats == [["2099-01-07", "2099-01-08", "2099-01-09", "2099-01-10"]]


def test_days_that_no_longer_match_and_pins_that_will_fail(lotgen):
    lotgen(NIGHT)
    write(
        "p.yaml",
        f"""
        extends: ../quick.yaml
        from: {{2099-01-09: {{every_day: {{max_area: 13}}}}}}
        dates: {{2099-06-01: {{puzzle: "{boards.AMBIGUOUS}"}}}}
        """,
    )
    report = lotgen(f"{STATUS} --profile p.yaml").out
    assert "No longer as in the profile (max_area): 2099-01-09 to 2099-01-10" in report
    assert "2099-06-01 will fail, as the pinned puzzle is refused: it is ambiguous" in report


def test_a_pin_that_cannot_be_read_is_named_in_advance(lotgen):
    lotgen(NIGHT)
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-06-01: {puzzle: gone.txt}}")
    report = lotgen(f"{STATUS} --profile p.yaml").out
    assert "2099-06-01 will fail, as the pinned puzzle cannot be read: p.yaml:2" in report


def test_the_note_on_salt_is_about_the_archive(lotgen, monkeypatch):
    lotgen(f"{NIGHT} --out salted")
    monkeypatch.delenv("LOTGEN_SALT")
    lotgen("--date 2099-01-05")
    assert "have no salt" in lotgen(STATUS).out
    assert "no salt" not in lotgen(f"{STATUS} --out salted").out


BAD = f'{{puzzle: "{boards.AMBIGUOUS}"}}'


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("dates: {2099-01-08: {reroll: 1}}", "No longer as in the profile (reroll): 2099-01-08"),
        (f"dates: {{2099-06-01: {BAD}}}", "2099-06-01 will fail"),
        (f"days: {{sunday: {BAD}}}", "2099-01-11 will fail"),
        (f"from: {{2105-03-01: {{friday: {BAD}}}}}", "2105-03-06 will fail"),
        (f"yearly: {{02-29: {BAD}}}", "2104-02-29 will fail"),
        ("yearly: {12-25: {layout: gone.txt}}", "2099-12-25 will fail"),
    ],
)
def test_strict_fails_on_what_is_otherwise_only_shown(lotgen, change, cause):
    lotgen(NIGHT)
    lotgen(f"{STATUS} --strict")
    write("p.yaml", f"extends: ../quick.yaml\n{change}")
    line = f"{STATUS} --min-ahead 5 --profile p.yaml"
    assert cause in lotgen(line).out
    error = lotgen(f"{line} --strict", code=1).err
    assert (cause in error, error.count("Error")) == (True, 1)


def test_strict_fails_on_a_repeat_until_it_is_past(lotgen):
    write("p.yaml", "series: tiny\nevery_day: {size: 2, min_area: 4, max_area: 4}")
    lotgen("--date 2099-01-05 --days 2 --profile p.yaml")
    assert "a board repeats" in lotgen(f"{STATUS} --profile p.yaml --strict", code=1).err
    write("q.yaml", f'extends: p.yaml\ndates: {{2099-01-07: {{puzzle: "{boards.WORKED}"}}}}')
    lotgen("--date 2099-01-07 --profile q.yaml")
    lotgen("status --today 2099-01-07 --profile q.yaml --strict")


def test_strict_does_not_pass_an_empty_folder(lotgen):
    assert "no day is stored" in lotgen("status --strict", code=1).err


@pytest.mark.parametrize("mode", ["", "--stateless"])
def test_it_checks_what_players_get(lotgen, mode):
    lotgen("keys new")
    lotgen(f"{NIGHT} --site site {mode}")
    line = f"{STATUS} --site site"
    site = lotgen(f"{line} --strict --json").json()["site"]
    assert (site["released"], site["last"], site["faults"]) == (2, "2099-01-06", [])
    late = lotgen("status --site site --today 2099-01-08", code=1).err
    assert "players cannot get 2099-01-07 to 2099-01-08" in late
    assert "not yet due (2099-01-06)" in lotgen(f"{line} --lead 0", code=1).err
    assert "players cannot get" in lotgen(f"{STATUS} --site nowhere", code=1).err
    for name in ("2099-01-06.json", "index.json", "keys.json", "index.html"):
        shutil.move(SITE / name, "aside")
        assert f"{SITE / name} is" in lotgen(line, code=1).err
        shutil.move("aside", SITE / name)


def test_a_replacement_that_the_site_lacks_needs_a_look(lotgen):
    lotgen(f"{NIGHT} --site site")
    write("p.yaml", "extends: ../quick.yaml\ndates: {2099-01-06: {reroll: 1}}")
    lotgen("--date 2099-01-06 --replace --profile p.yaml")
    line = f"{STATUS} --site site --profile p.yaml"
    assert "not as in the archive: 2099-01-06" in lotgen(line).out
    lotgen(f"{line} --strict", code=1)


def test_it_lists_the_coming_boards_that_the_profile_and_the_picks_show(lotgen):
    pins = ", ".join(
        f'{day}: {{puzzle: "{boards.WORKED}"}}' for day in ("2099-01-06", "2099-06-01")
    )
    write("p.yaml", f"extends: ../quick.yaml\ndates: {{{pins}}}")
    for line in (NIGHT, "swap 2099-01-09"):
        lotgen(f"{line} --profile p.yaml")
    status = lotgen(f"{STATUS} --json --profile p.yaml").json()
    assert status["exposed"] == ["2099-01-09", "2099-06-01"]
    assert lotgen(f"{STATUS} --json --profile rectangle-division").json()["exposed"] == []
