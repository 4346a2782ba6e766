import os
import sys
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotgen.base import workers
from lotgen.base.dates import WEEKDAYS
from lotgen.editing.tuning import sampling
from lotgen.editing.tuning.advice import RISKY, advise, failure_odds
from lotgen.editing.tuning.sampling import FIRST_MONDAY, Tuning
from lotgen.editing.tuning.weeks import _rising
from lotgen.profile.limits import Limits
from lotgen.profile.loader import load_profile
from tests.kit import boards
from tests.kit.command import write

PIN = "{puzzle: '4x4:4b4h4b4'}"
# Release 1.0's profiles were like this, with limits and no level.
NO_LEVELS = "series: s\nevery_day: {size: 6, max_area: 8}\n"


@pytest.fixture(autouse=True)
def _one_core(monkeypatch):
    """Starting workers takes longer than these tests' few samples do."""
    monkeypatch.setattr(os, "cpu_count", lambda: 1)


def tune(lotgen, profile, options, code=0):
    text = profile if profile.startswith("series") else f"extends: daily\n{profile}"
    return lotgen(f"tune --profile {write('p.yaml', text)} {options}", code=code)


def said(result):
    return " ".join(result.out.split())


def advice(report, kind):
    return {
        day: each["text"]
        for each in report["advice"]
        if each["kind"] == kind
        for day in each["days"]
    }


def test_daily_rises_by_level_and_work(lotgen, tmp_path):
    report = lotgen("tune --samples 4 --json").json()
    assert tuple(report["days"]) == WEEKDAYS
    assert [day["level"]["median"] for day in report["days"].values()] == [2, 3, 4, 5, 6, 7, 8]
    works = [day["work"]["median"] for day in report["days"].values()]
    assert works == sorted(set(works))
    assert tuple(report["weeks"]["not_harder_percent"]) == WEEKDAYS[1:]
    assert report["work_bands"] == {}
    assert all(each["text"].startswith("max_area") for each in report["advice"])
    assert list(tmp_path.iterdir()) == []


def test_every_core_is_used_and_changes_no_figure(lotgen, monkeypatch):
    line, used = "tune --profile kids --day sun --samples 2 --json", []
    alone = lotgen(line).out
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    pool = workers._pool
    monkeypatch.setattr(workers, "_pool", lambda count: used.append(count) or pool(count))
    assert (lotgen(line).out, used) == (alone, [2])


def test_each_day_is_shown_before_the_next_is_sampled(lotgen, monkeypatch):
    choose = sampling.choose

    def marked(*given, **named):
        print("search", file=sys.stderr)
        return choose(*given, **named)

    monkeypatch.setattr(sampling, "choose", marked)
    lines = tune(lotgen, NO_LEVELS, "--samples 1").err.splitlines()
    assert lines[::2] == ["search"] * 7
    assert [line.partition(", ")[0] for line in lines[1::2]] == [
        f"{weekday.title()}: 6x6" for weekday in WEEKDAYS
    ]


def test_the_table_and_the_json_agree(lotgen):
    day = lotgen("tune --day thu --samples 5 --json").json()["days"]["thursday"]
    row = lotgen("tune --day Thursday --samples 5").out.splitlines()[3].split()
    work = "{median} ({min}-{max})".format(**day["work"]).split()
    assert row[:6] == ["Thursday", "5/5", "7x7", "5", *work]
    assert (day["techniques"]["shared_cells"], day["techniques"]["trial"]) == (5, 0)


def test_size_and_level_stand_on_top_of_the_profile_and_not_of_the_other(lotgen):
    line = "tune --size 8 --level 3 --day mon --samples 3 --against daily"
    report = lotgen(f"{line} --json").json()
    assert report["days"]["monday"]["level"] == {"min": 3, "median": 3, "max": 3}
    assert advice(report, "never_binds") == {}
    assert "Monday: level 2 -> 3, size 6x6 -> 8x8; median work" in said(lotgen(line))


def test_a_large_easy_monday_is_more_work_than_a_small_tuesday(lotgen):
    report = tune(lotgen, "days: {monday: {size: 15}}", "--samples 2 --json").json()
    assert report["weeks"]["rising_percent"] == 0
    assert advice(report, "not_harder")["monday"].startswith("Monday is too hard")


@pytest.mark.parametrize(
    ("entry", "day", "fault"),
    [("tuesday: {level: 5, size: 8}", "tuesday", "hard"), ("friday: {level: 2}", "friday", "easy")],
)
def test_the_day_that_is_out_of_line_gets_the_blame(lotgen, entry, day, fault):
    found = advice(tune(lotgen, f"days: {{{entry}}}", "--samples 2 --json").json(), "not_harder")
    assert list(found) == [day]
    assert found[day].startswith(f"{day.title()} is too {fault}")


def test_a_day_whose_written_limits_beat_its_level_is_named(lotgen):
    entry = "days: {monday: {techniques: {allowed: [one_fit], required: []}}}"
    text = advice(tune(lotgen, entry, "--day mon --samples 2 --json").json(), "off_level")["monday"]
    assert "asks for level 2, but 2 of 2 samples are level 1" in text
    assert "techniques.allowed [one_fit]" in text


def test_date_chooses_the_limits_and_against_shows_only_what_was_written(lotgen):
    profile = "from: {2099-03-01: {tuesday: {level: 4}}}"
    line = "--against daily --day tue --samples 2"
    now = said(tune(lotgen, profile, line))
    assert "No weekday differs" in now
    assert "add --date 2099-03-01" in now
    report = tune(lotgen, profile, f"{line} --date 2099-03-01 --json").json()
    assert report["differences"]["tuesday"]["limits"] == {"level": ["3", "4"]}
    assert report["against"]["days"]["tuesday"]["level"]["max"] == 3


@pytest.mark.parametrize(
    ("entry", "told"),
    [(PIN, "Monday: level 2 -> 3; median work"), ("{level: 1}", "Mondays: level 2 -> 3")],
)
def test_a_dates_entry_in_both_profiles_does_not_hide_its_weekday(lotgen, entry, told):
    dates = f"dates: {{2090-01-02: {entry}}}"
    write("old.yaml", f"extends: daily\n{dates}")
    line = "--against old.yaml --date 2090-01-02 --day mon --samples 2"
    out = said(tune(lotgen, f"{dates}\ndays: {{monday: {{level: 3}}}}", line))
    assert told in out
    assert "No weekday differs" not in out


def test_every_dated_difference_is_listed_soonest_first(lotgen):
    yearly = ", ".join(f"{month:02}-20: {{note: Hi}}" for month in range(1, 13))
    week = "series: s\nevery_day: {size: 4, level: 1}\n"
    write("old.yaml", week)
    profile = f"{week}yearly: {{{yearly}}}\ndates: {{2090-01-09: {PIN}}}"
    line = "--against old.yaml --date 2090-01-02 --day mon --samples 1"
    first, *rest = tune(lotgen, profile, f"{line} --json").json()["dated_differences"]
    assert (first["kind"], first["date"], list(first["changes"])) == ("date", "2090-01-09", ["pin"])
    assert [each["changes"] for each in rest] == [{"note": [None, "Hi"]}] * 12
    assert said(tune(lotgen, profile, line)).count("note none -> Hi") == 12


def test_advice_on_a_day_that_is_not_harder_and_on_idle_limits(lotgen):
    write(
        "p.yaml",
        """
        series: s
        every_day: {size: 6, max_area: 8, chain: [6, 40], max_twos_percent: 100}
        days:
          tuesday: {chain: [1, 3], techniques: {allowed: [one_fit]}}
          friday: {max_twos_percent: 5}
        """,
    )
    report = lotgen("tune --profile p.yaml --json --samples 10").json()
    assert "not harder than Monday" in advice(report, "not_harder")["tuesday"]
    assert report["weeks"]["not_harder_percent"]["wednesday"] <= 10
    texts = "\n".join(each["text"] for each in report["advice"])
    assert "max_twos_percent 100 never binds" in texts
    assert "The top of chain 6-40 never binds" in texts
    assert "max_twos_percent 5 " not in texts


@pytest.mark.slow
def test_an_unreachable_day_is_tried_once_and_the_rest_go_on_whatever_the_jobs(lotgen):
    profile = "series: s\nevery_day: {size: 3, max_area: 4}\ndays: {tue: {chain: 30}}"
    report = tune(lotgen, profile, "--json --samples 4 --jobs 1", code=1).json()
    assert report == tune(lotgen, profile, "--json --samples 4 --jobs 2", code=1).json()
    tried = [(day["tried"], day["succeeded"]) for day in report["days"].values()]
    assert tried == [(4, 4), (1, 0), *[(4, 4)] * 5]
    assert "chain 30" in advice(report, "unreachable")["tuesday"]


def test_a_day_near_its_budget_is_flagged(lotgen, monkeypatch):
    monkeypatch.setattr("lotgen.editing.tuning.advice.budget_of", lambda _: 100)
    report = lotgen("tune --day wed --samples 5 --json").json()
    assert "one night in" in advice(report, "near_budget")["wednesday"]
    assert failure_odds([100, 200, 400], 1000) > RISKY > failure_odds([100, 200, 400], 30_000)


def test_a_pinned_week_is_sampled_once(lotgen):
    assert lotgen("tune --profile rectangle-division --json").json()["days"]["monday"]["tried"] == 1


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4), min_size=2, max_size=4))
def test_the_share_of_rising_weeks_counts_every_way_to_take_one_sample_a_day(days):
    weeks = list(product(*days))
    rising = sum(all(one < other for one, other in pairwise(week)) for week in weeks)
    assert _rising(list(map(sorted, days))) == pytest.approx(100 * rising / len(weeks))


def test_days_with_no_level_get_bands_of_work_that_make_every_week_rise(lotgen):
    profile = f"{NO_LEVELS}days: {{monday: {{size: 5, level: 1}}, sunday: {{size: 7}}}}"
    out = tune(lotgen, profile, "--samples 5 --date 2030-01-01").out
    bands = out[out.index("\nfrom:") :]
    assert ("monday" in bands, bands.count("{work: [")) == (False, 6)
    report = tune(lotgen, profile + bands, "--samples 2 --date 2030-01-01 --json").json()
    assert (report["weeks"]["rising_percent"], report["work_bands"]) == (100, {})


@pytest.mark.parametrize(("size", "warned"), [(3, True), (8, False)])
def test_a_profile_with_few_boards_is_warned_of_repeats(lotgen, size, warned):
    write("p.yaml", f"series: s\nevery_day: {{size: {size}, max_area: 6}}")
    found = advice(lotgen("tune --profile p.yaml --json --samples 2").json(), "repeats")
    assert tuple(found) == (WEEKDAYS if warned else ())


@pytest.mark.parametrize(("repeats", "warned"), [(1, False), (2, False), (3, True)])
def test_a_chance_repeat_among_forty_samples_is_not_called_scarcity(repeats, warned):
    drawn = [boards.search(Limits(7, 7, 6), b"%d" % seed).puzzle for seed in range(40 - repeats)]
    tuning = Tuning("daily", load_profile(), FIRST_MONDAY, False, {}, drawn + drawn[:repeats])
    assert [each.kind for each in advise(tuning, ())] == ["repeats"] * warned


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("days: {monday: {label: Gentle}}", "Monday: label none -> Gentle"),
        ("days: {monday: {note: Hello}}", "Monday: note none -> Hello"),
        ("rules: {hints: 0, input: choose}", "rules.input draw -> choose, rules.hints 3 -> 0"),
        ("rules: {gold: {over_par: 0}}", "rules.gold.over_par 2 -> 0"),
        ("language: de", "language en -> de"),
        ("timezone: UTC", "timezone America/New_York -> UTC"),
        ("series: other", "series lot-lines -> other, so every day has another board"),
        ("days: {monday: {reroll: 2}}", "reroll none -> 2, so it has other boards"),
        ("days: {monday: {puzzle: '4x4:4b4h4b4'}}", "Monday: pin none -> 4x4"),
        ("dates: {2090-01-02: {puzzle: '4x4:4b4h4b4'}}", "On 2090-01-02: pin none -> 4x4"),
        ("yearly: {02-14: {note: Hello}}", "-02-14: note none -> Hello"),
        ("from: {2090-01-02: {monday: {size: 7}}}", "From 2090-01-02, Mondays: size 6x6 -> 7x7"),
        ("days: {monday: {level: 2}}", "min_area 1 -> 2"),
    ],
)
def test_against_tells_every_difference_that_players_would_meet(lotgen, change, told):
    write("p.yaml", f"extends: daily\n{change}")
    out = lotgen("tune --profile p.yaml --against daily --day mon --samples 1").out
    assert told in " ".join(out.split())


@pytest.mark.parametrize(("entry", "noise"), [("reroll: 1", True), ("level: 3", False)])
def test_against_marks_a_shift_that_may_be_noise(lotgen, entry, noise):
    line = "--against daily --day mon --samples 10 --json"
    found = tune(lotgen, f"days: {{monday: {{{entry}}}}}", line).json()["differences"]["monday"]
    assert found["medians"]
    assert (found["noise"] == list(found["medians"])) == noise
    assert noise or "work" in found["medians"].keys() - found["noise"]


def test_a_pinned_day_is_one_fixed_puzzle_with_no_advice(lotgen):
    write("p.yaml", "extends: daily\ndays: {sunday: {puzzle: '4x4:4b4h4b4'}}")
    out = lotgen("tune --profile p.yaml --samples 1").out
    assert "Sunday     pinned" in out
    assert "Sunday: one fixed, pinned puzzle" in out
    assert "Sunday is not harder" not in out
