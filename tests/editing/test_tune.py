from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotgen.base.dates import WEEKDAYS
from lotgen.editing.tuning.advice import RISKY, failure_odds
from lotgen.editing.tuning.weeks import _rising
from tests.kit.command import write

HARDER = "extends: daily\nfrom: {2099-03-01: {thursday: {chain: [13, 15]}}}"


def advice(report, kind):
    return {
        day: each["text"]
        for each in report["advice"]
        if each["kind"] == kind
        for day in each["days"]
    }


def test_daily_rises_by_its_medians_but_seldom_week_by_week(lotgen, tmp_path):
    report = lotgen("tune --json").json()
    assert tuple(report["days"]) == WEEKDAYS
    assert {day["succeeded"] for day in report["days"].values()} == {20}
    efforts = [day["effort"]["median"] for day in report["days"].values()]
    assert efforts == sorted(set(efforts))
    assert report["weeks"]["rising_percent"] < 30
    shares = report["weeks"]["not_harder_percent"]
    assert tuple(shares) == WEEKDAYS[1:]
    assert set(advice(report, "not_harder")) == {day for day in shares if shares[day] > 10}
    assert "wednesday" in advice(report, "not_harder")
    assert list(tmp_path.iterdir()) == []


def test_the_table_and_the_json_agree_whatever_the_jobs(lotgen):
    day = lotgen("tune --day thu --samples 9 --json --jobs 2").json()["days"]["thursday"]
    row = lotgen("tune --day Thursday --samples 9").out.splitlines()[3].split()
    assert row[:3] == ["Thursday", "9/9", str(day["steps"]["median"])]
    assert row[-2:] == [str(day["effort"]["median"]), "({min}-{max})".format(**day["effort"])]
    assert (day["techniques"]["shared_cells"], day["techniques"]["trial"]) == (9, 0)


def test_date_chooses_the_limits_and_against_shows_the_difference(lotgen):
    line = f"tune --profile {write('p.yaml', HARDER)} --against daily --day thu --samples 5"
    now = lotgen(line).out
    assert "No weekday differs" in now
    assert "add --date 2099-03-01" in now
    assert (
        "Thursday: chain [10, 11] -> [13, 15]; median chain"
        in lotgen(f"{line} --date 2099-03-01").out
    )
    report = lotgen(f"{line} --date 2099-03-01 --json").json()
    assert (
        report["against"]["days"]["thursday"]["chain"]["max"]
        <= 11
        < report["days"]["thursday"]["chain"]["min"]
    )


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
    assert "wednesday" not in advice(report, "not_harder")
    texts = "\n".join(each["text"] for each in report["advice"])
    assert "max_twos_percent 100 never binds" in texts
    assert "The top of chain 6-40 never binds" in texts
    assert "max_twos_percent 5 " not in texts


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_unreachable_day_is_tried_once_and_the_rest_go_on(lotgen, jobs):
    write(
        "p.yaml",
        "series: s\nevery_day: {size: 3, max_area: 4}\ndays: {mon: {chain: 30}, sat: {chain: 30}}",
    )
    report = lotgen(f"tune --profile p.yaml --json --samples 4 --jobs {jobs}", code=1).json()
    assert [(day["tried"], day["succeeded"]) for day in report["days"].values()] == [
        (1, 0),
        *[(4, 4)] * 4,
        (1, 0),
        (4, 4),
    ]
    assert "chain 30 was missed" in advice(report, "unreachable")["monday"]
    assert "(reached: 1-" in advice(report, "unreachable")["saturday"]


def test_a_day_near_its_budget_is_flagged(lotgen, monkeypatch):
    monkeypatch.setattr("lotgen.editing.tuning.advice.budget_of", lambda _: 1000)
    assert "one night in" in advice(lotgen("tune --day sun --json").json(), "near_budget")["sunday"]
    assert failure_odds([100, 200, 400], 1000) > RISKY > failure_odds([100, 200, 400], 30_000)


def test_a_pinned_week_is_sampled_once(lotgen):
    assert lotgen("tune --profile rectangle-division --json").json()["days"]["monday"]["tried"] == 1


def test_every_week_of_daily_2_rises(lotgen):
    report = lotgen("tune --profile daily --samples 4 --json").json()
    assert report["weeks"] == {
        "rising_percent": 100,
        "not_harder_percent": dict.fromkeys(WEEKDAYS[1:], 0),
    }
    assert report["bands"] == {}
    assert not any(each["text"].startswith("largest_at_least") for each in report["advice"])
    assert {each["kind"] for each in report["advice"]} <= {"never_binds"}


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4), min_size=2, max_size=4))
def test_the_share_of_rising_weeks_counts_every_way_to_take_one_sample_a_day(days):
    weeks = list(product(*days))
    rising = sum(all(one < other for one, other in pairwise(week)) for week in weeks)
    assert _rising(list(map(sorted, days))) == pytest.approx(100 * rising / len(weeks))


def test_the_printed_bands_can_be_pasted_and_make_every_week_rise(lotgen):
    out = lotgen("tune --samples 8 --date 2030-01-01").out
    write("p.yaml", "extends: daily\n" + out[out.index("\nfrom:") :])
    report = lotgen("tune --profile p.yaml --samples 3 --date 2030-01-01 --json").json()
    assert (report["weeks"]["rising_percent"], report["bands"]) == (100, {})


@pytest.mark.parametrize(("size", "warned"), [(3, True), (4, True), (8, False)])
def test_a_profile_with_few_boards_is_warned_of_repeats(lotgen, size, warned):
    write("p.yaml", f"series: s\nevery_day: {{size: {size}, max_area: 6}}")
    found = advice(lotgen("tune --profile p.yaml --json --samples 2").json(), "repeats")
    assert tuple(found) == (WEEKDAYS if warned else ())


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("days: {monday: {label: Gentle}}", "Monday: label Easy -> Gentle"),
        ("days: {monday: {note: Hello}}", "Monday: note none -> Hello"),
        ("rules: {hints: 0, input: choose}", "rules.input draw -> choose, rules.hints 3 -> 0"),
        ("rules: {gold: {over_par: 0}}", "rules.gold.over_par 2 -> 0"),
        ("language: de", "language en -> de"),
        ("timezone: UTC", "timezone America/New_York -> UTC"),
        ("series: other", "series lot-lines -> other, so every day has another board"),
        ("days: {monday: {reroll: 2}}", "reroll none -> 2, so it has other boards"),
        ("days: {monday: {puzzle: '4x4:4b4h4b4'}}", "Monday: pin none -> 4x4"),
        ("dates: {2090-01-02: {puzzle: '4x4:4b4h4b4'}}", "On 2090-01-02: pin none -> 4x4"),
        ("yearly: {02-14: {note: Hello}}", "Each 02-14: note"),
        ("from: {2090-01-02: {monday: {size: 7}}}", "From 2090-01-02: Monday changes"),
    ],
)
def test_against_tells_every_difference_that_players_would_meet(lotgen, change, told):
    write("p.yaml", f"extends: daily\n{change}")
    out = lotgen("tune --profile p.yaml --against daily --day mon --samples 5").out
    assert told in " ".join(out.split())


@pytest.mark.parametrize(("chain", "noise"), [("[10, 12]", True), ("[14, 15]", False)])
def test_against_marks_a_shift_that_may_be_noise(lotgen, chain, noise):
    write("p.yaml", f"extends: daily\ndays: {{thursday: {{chain: {chain}}}}}")
    line = "tune --profile p.yaml --against daily --day thu --json"
    found = lotgen(line).json()["differences"]["thursday"]
    assert "effort" in found["medians"]
    assert ("effort" in found["noise"]) == noise


def test_a_pinned_day_is_one_fixed_puzzle_with_no_advice(lotgen):
    write("p.yaml", "extends: daily\ndays: {sunday: {puzzle: '4x4:4b4h4b4'}}")
    out = lotgen("tune --profile p.yaml --samples 1").out
    assert "Sunday     pinned" in out
    assert "Sunday: one fixed, pinned puzzle" in out
    assert "Sunday is not harder" not in out
