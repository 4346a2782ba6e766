"""A level, as a measure of any board and as a limit."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise, repeat

import pytest

from lotgen import DayError, Grade, InputError, load_profile, make_day
from lotgen.board.turns import likeness
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import day_seed
from lotgen.generate.search import search
from lotgen.profile.levels import LEVELS, is_sure, limits_of
from lotgen.profile.plan import Plan
from lotgen.solve.level import level_of
from tests.kit import boards
from tests.kit.command import dates_in, write
from tests.kit.week import meets

MONDAY, SUNDAY = date(2027, 1, 4), date(2027, 1, 10)


def plan(text, day=MONDAY):
    return load_profile(write("p.yaml", f"extends: daily\n{text}")).plan(day)


def entry(keys, day=MONDAY):
    return plan(f"dates: {{{day}: {{{keys}}}}}", day)


@pytest.mark.parametrize(
    ("hardest", "depth", "effort", "level"),
    [
        ("one_fit", None, 9999, 1),
        ("only_cover", None, 44, 2),
        ("only_cover", None, 45, 3),
        ("only_cover", None, 85, 4),
        ("only_cover", None, 9999, 4),
        ("shared_cells", None, 0, 5),
        ("only_owner", None, 9999, 5),
        ("trial", 0, 9999, 6),
        ("trial", 1, 509, 7),
        ("trial", 1, 510, 8),
        ("trial", 1, 9999, 8),
        ("trial", 2, 0, 8),
        ("trial", 2, 880, 9),
        ("trial", 3, 0, 9),
    ],
)
def test_a_level_follows_from_the_idea_and_the_effort(hardest, depth, effort, level):
    assert level_of(Grade((hardest, "one_fit"), depth), effort, cells=100) == level


def test_the_bounds_grow_with_the_board():
    grade = Grade(("only_cover",), None)
    assert [level_of(grade, 100, side * side) for side in (10, 15, 20)] == [4, 3, 2]


@pytest.mark.parametrize("side", range(4, 31))
def test_at_one_size_each_level_is_more_work_than_the_one_below(side):
    sure = [level for level in LEVELS if is_sure(level, side, side)]
    bands = [limits_of((side, side), {"level": level}).work for level in sure]
    assert all(lower[1] < higher[0] for lower, higher in pairwise(bands))


@pytest.mark.parametrize(
    ("level", "side"),
    [
        pytest.param(level, side, marks=[pytest.mark.slow] if side >= 30 else [])
        for level, each in LEVELS.items()
        for side in (each.sides[0], 12, each.sides[1])
    ],
)
def test_a_size_and_a_level_are_a_whole_day(level, side):
    limits = limits_of((side, side), {"level": level})
    made = make(Plan(limits), b"seed")
    assert made.level == level
    meets(limits, made.puzzle)
    assert made.feel.hint_steps <= 6
    assert level == 1 or 100 * made.feel.opening <= 61 * len(made.puzzle.clues)


@pytest.mark.parametrize(("level", "side"), [(4, 4), (6, 5), (8, 25)])
def test_a_pair_outside_the_sure_sizes_is_made_if_it_can_be(level, side):
    made = make(Plan(limits_of((side, side), {"level": level})), b"seed")
    assert made.level == level
    assert made.feel.opening and made.feel.coast_percent <= 50 and made.feel.hint_steps <= 6


def test_a_size_alone_keeps_the_weekdays_level():
    made = make(entry("size: 12x12"), b"seed")
    assert (made.puzzle.size, made.level, made.label) == ("12x12", 2, "Easy")


def test_a_level_drops_the_difficulty_and_the_values_of_the_level_before():
    assert entry("size: 12, level: 7").limits == limits_of((12, 12), {"level": 7})
    text = "every_day: {max_area: 7, chain: 3, label: Easy}\ndays: {monday: {level: 5}}"
    found = plan(text)
    assert (found.limits.max_area, found.limits.chain, found.label) == (7, (1, 15), None)


def test_a_written_limit_wins_and_makes_the_levels_amount_an_aim():
    made = make(entry("chain: [2, 3], max_coast_percent: 100", date(2027, 1, 6)), b"seed")
    assert made.solve.grade.chain <= 3
    assert made.solve.grade.hardest == "only_cover"
    assert make(entry("chain: [20, 28]", SUNDAY), b"seed").level == 8


@pytest.mark.parametrize(("keys", "largest"), [("size: 4x4", 8), ("max_area: 7", 7), ("", 10)])
def test_an_inherited_largest_at_least_is_refitted(keys, largest):
    path = write("p.yaml", f"extends: classic\ndays: {{monday: {{{keys}}}}}")
    assert load_profile(path).plan(MONDAY).limits.largest_at_least == largest


@pytest.mark.parametrize("name", ["shapes", "kids"])
def test_a_resized_week_keeps_its_levels(name):
    profile = load_profile(write("p.yaml", f"extends: {name}\nevery_day: {{size: 12}}"))
    for day in (MONDAY + timedelta(at) for at in range(7)):
        limits = profile.plan(day).limits
        assert set(limits.aims or ()) <= {"style"}
        assert make(Plan(limits), b"seed").level == load_profile(name).plan(day).limits.level


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("every_day: {work: [500, 900]}\ndays: {monday: {size: 12}}", True),
        ("days: {monday: {size: 12, work: [500, 900]}}", True),
        ("days: {monday: {size: 7, work: [500, 900]}}\nyearly: {01-04: {size: 7}}", True),
        ("days: {monday: {size: 7, work: [500, 900]}}\nyearly: {01-04: {size: 12}}", False),
    ],
)
def test_work_is_dropped_only_if_it_was_written_for_another_size(text, is_kept):
    assert (plan(text).limits.work == (500, 900)) == is_kept


def test_a_tiny_thursday_has_boards_to_spare():
    tiny = plan("days: {thursday: {size: 5}}", date(2027, 1, 7))
    made = [make(tiny, b"%d" % seed) for seed in range(20)]
    assert {each.level for each in made} == {5}
    assert len({likeness(each.puzzle) for each in made}) == 20


@pytest.mark.parametrize(
    ("keys", "is_aimed"),
    [
        ("", True),
        ("size: 12, level: 3", True),
        ("size: 5", False),
        ("size: 30", False),
        ("style: scattered", False),
        ("symmetry: mirror", False),
    ],
)
def test_the_crafted_style_is_an_aim_where_nothing_places_the_numbers(keys, is_aimed):
    limits = entry(keys).limits
    assert ("style" in (limits.aims or ()), limits.style) == (is_aimed, "scattered")


def test_a_day_whose_style_is_out_of_reach_is_scattered_and_does_not_fail(monkeypatch):
    monkeypatch.setattr(search, "crafted", lambda *_: repeat(None))
    assert make(entry(""), b"seed").puzzle == make(entry("style: scattered"), b"seed").puzzle


@pytest.mark.slow
def test_the_nearest_level_that_is_offered_need_not_be_a_sure_one():
    with pytest.raises(DayError, match=r"entry:\n    level: [78]$"):
        make_day(load_profile(write("p.yaml", "extends: daily\ndays: {mon: {level: 9}}")), MONDAY)


def test_daily_loads_at_4x4_and_makes_its_monday():
    assert make(plan("every_day: {size: 4}"), b"seed").level == 2


def test_like_copies_a_weekday_as_it_stands_on_that_date():
    text = "from: {2027-01-01: {sunday: {size: 10, label: Big}}}\n"
    text += "dates: {2027-01-04: {like: Sun, note: Happy birthday, max_area: 12}}"
    sunday, found = plan(text, SUNDAY), plan(text)
    assert (found.label, found.note, found.limits.max_area) == ("Big", "Happy birthday", 12)
    assert replace(found.limits, max_area=14, largest_at_least=None) == replace(
        sunday.limits, largest_at_least=None
    )
    with pytest.raises(InputError, match="like each other, in a circle"):
        plan("days: {monday: {like: friday}, friday: {like: monday}}")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("dates: {2027-01-10: {puzzle: PIN}}", "Beginner"),
        ("days: {sunday: {label: Fiendish}}\ndates: {2027-01-10: {puzzle: PIN}}", "Beginner"),
        ("days: {sun: {level: 1, label: Calm}}\ndates: {2027-01-10: {puzzle: PIN}}", "Calm"),
        ("dates: {2027-01-10: {label: Guest, puzzle: PIN}}", "Guest"),
    ],
)
def test_a_pin_inherits_no_false_label(text, label):
    path = write("p.yaml", "extends: daily\n" + text.replace("PIN", f'"{boards.WORKED}"'))
    day = make_day(load_profile(path), SUNDAY)
    assert (day["grade"]["label"], day["level"], day["feel"]["work"]) == (label, 1, 7)


@pytest.mark.parametrize(
    ("keys", "offered"),
    [
        ("size: 4, level: 8", "level: 4"),
        ("size: 5, chain: [70, 80]", "chain: ["),
        ("size: 5, work: [90000, 99000]", "work: ["),
    ],
)
def test_a_failure_offers_keys_that_do_give_a_board(keys, offered):
    with pytest.raises(DayError) as failure:
        make(entry(keys), b"seed")
    lines = str(failure.value).split("entry:\n")[1]
    assert offered in lines
    write("mine.yaml", f"extends: p.yaml\ndates:\n  {MONDAY}:\n{lines}")
    pasted = load_profile("mine.yaml").plan(MONDAY)
    meets(pasted.limits, make(pasted, b"seed").puzzle)


def test_an_amount_that_is_far_off_is_given_up_soon():
    day = date(2027, 1, 3)
    limits = replace(entry("chain: [70, 80]", day).limits, aims=None)
    seed = day_seed("lot-lines", day, Plan(limits))
    assert search.search(limits, seed, 10**6, lambda *_: None).steps < 100_000


def test_size_and_level_show_a_board_and_store_nothing(lotgen):
    assert "Hard, level 7, 12x12" in lotgen("--size 12 --level 7").out
    assert "level 8, 9x9" in lotgen("--level 8 --date 2027-01-04").out
    assert "level 2, 4x4" in lotgen("--size 4 --date 2027-01-10").out
    assert dates_in("output/lot-lines") == []
    assert "outside the limit" in lotgen("--size 51", code=2).err


def test_solve_gives_any_puzzle_its_level_and_work(lotgen):
    (found,) = lotgen("solve --json", boards.WORKED).lines()
    assert (found["level"], found["feel"]["work"]) == (1, 7)
