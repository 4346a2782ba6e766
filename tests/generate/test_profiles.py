"""The shipped profiles, and those that earlier releases taught their users to write."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import mean

import pytest

from lotgen import count, load_profile, read_puzzle
from lotgen.board.symmetry import has_symmetry
from lotgen.board.turns import likeness, turned
from lotgen.generate.pipeline import make, prove
from lotgen.generate.recipe import day_seed
from tests.kit import boards, sameness
from tests.kit.command import ARCHIVE, ROOT, write
from tests.kit.week import WEEK, keeps_the_promises, meets

MONDAY = date(2027, 1, 4)


def days(name, weeks, first=MONDAY):
    profile = load_profile(name)
    plans = {day: profile.plan(day) for day in (first + timedelta(at) for at in range(7 * weeks))}
    return [make(plan, day_seed(profile.series, day, plan)) for day, plan in plans.items()]


def assert_rises(made):
    for start in range(0, len(made), 7):
        week = [each.feel.work for each in made[start : start + 7]]
        assert all(earlier < later for earlier, later in pairwise(week))


@pytest.mark.slow
def test_a_year_of_daily_keeps_the_promises_and_has_variety(lotgen):
    # The days are made as a series, since that is what passes over a small board that recurs.
    lotgen(f"--date {MONDAY} --days 364 --jobs 1")
    plan_of = load_profile("daily").plan
    year = [
        prove(read_puzzle(path.read_text()), plan_of(date.fromisoformat(path.stem)))
        for path in sorted(ARCHIVE.glob("2*.json"))
    ]
    assert len(year) == 364
    for at, made in enumerate(year):
        keeps_the_promises(at % 7, made)
    assert_rises(year)
    chains = [made.solve.grade.chain for made in year]
    assert min(chains[6::7]) > max(chain for at, chain in enumerate(chains) if at % 7 < 6)
    assert len({likeness(made.puzzle) for made in year}) == len(year)
    puzzles = [made.puzzle for made in year]
    cruxes = sameness.large_cruxes(puzzles)
    assert (len(cruxes) > 100, sameness.repeats(cruxes)) == (True, 0)
    assert sameness.repeats(map(sameness.layout, puzzles)) < 0.07 * len(year)
    assert min(mean(map(sameness.is_symmetric, puzzles[at::7])) for at in range(7)) >= 0.7
    for weekday, (_, _, side, max_area, *_) in enumerate(WEEK):
        own = year[weekday::7]
        fitting = {rows * cols for rows in range(1, side + 1) for cols in range(1, side + 1)}
        values = fitting.intersection(range(1 if weekday == 0 else 2, max_area + 1))
        assert {area for made in own for area in made.puzzle.areas} == values
        assert len(set(chains[weekday::7])) >= 3
        clues = [clue for made in own for clue in made.puzzle.clues]
        for place in ([clue.row for clue in clues], [clue.col for clue in clues]):
            assert mean(place) / (side - 1) == pytest.approx(0.5, abs=0.05)
    rects = [rect for made in year for rect in made.solve.solution if rect.width != rect.height]
    assert mean(rect.width > rect.height for rect in rects) == pytest.approx(0.5, abs=0.05)
    sundays = [area for made in year[6::7] for area in made.puzzle.areas]
    assert mean(area in (2, 3, 4, 6) for area in sundays) <= 0.75


def test_three_weeks_of_daily_keep_the_promises_and_look_hand_made():
    weeks = days("daily", 3)
    for at, made in enumerate(weeks):
        keeps_the_promises(at % 7, made)
    assert_rises(weeks)
    assert mean(sameness.is_symmetric(made.puzzle) for made in weeks) >= 0.7


def test_a_crux_is_the_same_however_its_board_is_turned():
    puzzle = read_puzzle(boards.DEEP_TRIAL)
    cruxes = sameness.large_cruxes(turned(puzzle, turn) for turn in range(8))
    assert (len(cruxes), sameness.repeats(cruxes)) == (8, 7)


def test_gentle_rises_without_a_trial():
    weeks = days("gentle", 3)
    assert_rises(weeks)
    assert [made.puzzle.width for made in weeks[:7]] == [6, 6, 7, 7, 8, 8, 9]
    assert {made.solve.grade.trial_depth for made in weeks} == {None}


def test_daily_2_is_daily():
    assert load_profile("daily-2").plan(MONDAY) == load_profile("daily").plan(MONDAY)


def test_kids_is_small_and_rises():
    weeks = days("kids", 8)
    assert_rises(weeks)
    assert {made.puzzle.size for made in weeks} == {"4x4", "5x5", "6x6"}
    assert {made.label for made in weeks} == {"Beginner", "Easy"}


def test_expert_needs_a_trial_each_day_and_has_short_hints():
    week = days("expert", 1)
    assert_rises(week)
    assert [made.level for made in week] == [6, 7, 7, 7, 8, 8, 9]
    assert min(made.puzzle.width for made in week) == 10
    assert max(made.feel.hint_steps for made in week) <= 6


def test_shapes_rises_without_a_trial_and_its_shapes_matter():
    weeks = days("shapes", 4)
    assert_rises(weeks)
    assert {made.puzzle.size for made in weeks} == {"6x6", "7x7", "8x8"}
    assert {made.solve.grade.trial_depth for made in weeks} == {None}
    for at, made in enumerate(weeks):
        meets(load_profile("shapes").plan(MONDAY + timedelta(at)).limits, made.puzzle)
    rubbed = [
        replace(made.puzzle, clues=tuple(clue._replace(shape=None) for clue in made.puzzle.clues))
        for made in weeks
    ]
    assert mean(count(puzzle).status == "multiple" for puzzle in rubbed) >= 0.5


def test_crafted_rises_and_varies():
    weeks = days("crafted", 5)
    assert_rises(weeks)
    assert [made.level for made in weeks] == [2, 3, 4, 5, 6, 7, 8] * 5
    assert {made.puzzle.size for made in weeks} == {"10x10"}
    assert min(made.feel.opening for made in weeks) >= 1
    assert len({len(made.puzzle.clues) for made in weeks}) >= 8
    assert min(len(set(made.puzzle.areas)) for made in weeks) <= 4
    for symmetry in ("rotate180", "rotate90", "mirror", "diagonal"):
        cells = ([clue.cell for clue in made.puzzle.clues] for made in weeks)
        assert 0 < mean(has_symmetry(each, symmetry, 10, 10) for each in cells) < 1


def test_classic_has_symmetric_numbers_but_not_symmetric_answers():
    week = days("classic", 1)
    for made in week:
        cells = {clue.cell for clue in made.puzzle.clues}
        assert {(9 - row, 9 - col) for row, col in cells} == cells
        turned = {
            (10 - row - height, 10 - col - width, height, width)
            for row, col, height, width in made.solve.solution
        }
        assert turned != set(made.solve.solution)
    chains = [made.solve.grade.chain for made in week]
    assert chains == sorted(set(chains))


def test_a_giant_board_is_not_all_strips_that_run_one_way():
    for made in days("giant", 1)[:4]:
        rects = [rect for rect in made.solve.solution if rect.width != rect.height]
        assert 0.25 < mean(rect.width > rect.height for rect in rects) < 0.75
        assert mean(1 in (rect.width, rect.height) for rect in made.solve.solution) < 0.6


@pytest.mark.parametrize(
    "name", ["1.0/profile", "1.1/profile", "1.1/themes", "1.1/nudged", "2.0/profile"]
)
def test_a_stored_profile_makes_every_day(name):
    path = ROOT / f"tests/golden/{name}.yaml"
    for at, made in enumerate(days(path, 1)):
        if not (plan := load_profile(path).plan(MONDAY + timedelta(at))).puzzle:
            meets(plan.limits, made.puzzle)


@pytest.mark.parametrize(
    ("weekday", "keys"),
    [
        (0, "size: 12x12, chain: [12, 30]"),
        (6, "size: 12x12, chain: [12, 30]"),
        (6, "chain: [20, 28]"),
        (6, "effort: [600, 850]"),
        pytest.param(6, "trial_depth: 2", marks=pytest.mark.slow),
        (3, "effort: [150, 180]"),
        (3, "techniques: {allowed: all, required: [shared_cells, only_owner]}"),
        (0, "algorithm: 2, effort: [6, 14], opening_at_least: 3, max_coast_percent: 50"),
        (5, "effort: [350, 450], max_hint_steps: 4, techniques: {required: [trial]}"),
        (5, "chain: [9, 14], effort: [105, 158], techniques: {required: []}"),
        (0, "include: [12], max_area: 12"),
        (4, "numbers: [2, 4, 6, 8]"),
        (0, "techniques: {allowed: all, required: [trial]}, chain: [8, 20]"),
    ],
)
def test_an_entry_in_the_manner_of_earlier_releases_makes_its_day(weekday, keys):
    day = MONDAY + timedelta(weekday)
    plan = load_profile(write("p.yaml", f"extends: daily\ndates: {{{day}: {{{keys}}}}}")).plan(day)
    meets(plan.limits, make(plan, b"seed").puzzle)
