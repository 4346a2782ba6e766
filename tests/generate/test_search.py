from dataclasses import replace
from datetime import date
from functools import cache
from statistics import mean

import pytest

from lotgen import feel, load_profile, read_puzzle
from lotgen.base.dates import between
from lotgen.generate.pipeline import choose
from lotgen.generate.search.outcome import SearchError
from lotgen.generate.seed import day_seed
from lotgen.profile.limits import Limits
from lotgen.profile.misses import misses
from lotgen.solve.ladder import solve
from tests.kit import boards
from tests.kit.boards import search
from tests.kit.week import WEEK, keeps_the_promises


@cache
def days(name, last):
    profile = load_profile(name)
    puzzles = [
        choose(profile.plan(day), day_seed(profile.series, day, profile.plan(day))).puzzle
        for day in between(date(2027, 1, 4), last)
    ]
    return [(puzzle, solve(puzzle)) for puzzle in puzzles]


def year_of(weekday):
    return days("daily", date(2028, 1, 2))[weekday::7]


@pytest.mark.parametrize("weekday", range(7))
def test_every_day_of_a_year_keeps_the_promises(weekday):
    for puzzle, solved in year_of(weekday):
        keeps_the_promises(weekday, puzzle, solved)


@pytest.mark.parametrize("weekday", range(7))
def test_a_year_has_variety(weekday):
    side, max_area, *_, chains = WEEK[weekday]
    year = year_of(weekday)
    assert len({solved.grade.chain for _, solved in year}) >= min(len(chains), 5)
    fitting = {rows * cols for rows in range(1, side + 1) for cols in range(1, side + 1)}
    allowed = fitting.intersection(range(1 if weekday == 0 else 2, max_area + 1))
    assert {area for puzzle, _ in year for area in puzzle.areas} == allowed
    rects = [rect for _, solved in year for rect in solved.solution if rect.width != rect.height]
    assert mean(rect.width > rect.height for rect in rects) == pytest.approx(0.5, abs=0.09)
    clues = [clue for puzzle, _ in year for clue in puzzle.clues]
    for place in ([clue.row for clue in clues], [clue.col for clue in clues]):
        assert mean(place) / (side - 1) == pytest.approx(0.5, abs=0.05)


def test_a_large_board_is_not_all_strips_that_run_one_way():
    for _, solved in days("giant", date(2027, 1, 7)):
        rects = [rect for rect in solved.solution if rect.width != rect.height]
        assert 0.25 < mean(rect.width > rect.height for rect in rects) < 0.75
        assert mean(1 in (rect.width, rect.height) for rect in solved.solution) < 0.6


def test_classic_has_symmetric_numbers_but_not_symmetric_answers():
    weeks = days("classic", date(2027, 1, 17))
    for puzzle, solved in weeks:
        assert {(9 - row, 9 - col) for row, col, *_ in puzzle.clues} == {
            clue.cell for clue in puzzle.clues
        }
        turned = {
            (10 - row - height, 10 - col - width, height, width)
            for row, col, height, width in solved.solution
        }
        assert turned != set(solved.solution)
    chains = [solved.grade.chain for _, solved in weeks[:7]]
    assert chains == sorted(set(chains))


@pytest.mark.parametrize(
    "limits",
    [
        Limits(2, 2, 4),
        Limits(2, 2, 1, min_area=1),
        Limits(3, 3, 2, min_area=1),
        Limits(2, 50, 6),
        Limits(13, 4, 10, min_area=3, required=("shared_cells",)),
        Limits(7, 5, 8, symmetry="rotate180"),
        Limits(8, 5, 9, min_area=1, max_ones=2, symmetry="rotate180"),
        Limits(50, 50, 16, required=("trial",)),
    ],
    ids=lambda limits: f"{limits.width}x{limits.height}",
)
def test_any_size_is_taken(limits):
    puzzle = search(limits, b"seed").puzzle
    assert misses(limits, puzzle, solve(puzzle).grade, feel(puzzle)) == []
    cells = {clue.cell for clue in puzzle.clues}
    opposite = {(limits.height - 1 - row, limits.width - 1 - col) for row, col in cells}
    assert limits.symmetry == "none" or cells == opposite


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (
            Limits(5, 5, 6, chain=(40, 50)),
            r"chain 40-50 was missed, the nearest was \d+ \(reached: \d+-\d+\)",
        ),
        (Limits(2, 2, 4, required=("trial",)), r"techniques.required \[trial\] was missed"),
        (
            Limits(6, 6, 4, min_area=4, largest_at_least=5),
            "largest_at_least 5 was missed, the nearest was 4",
        ),
    ],
)
def test_a_search_that_runs_dry_names_the_limit(limits, message):
    with pytest.raises(SearchError, match=f"in 500 steps: .*{message}"):
        search(limits, b"seed", 500)


def test_the_budget_never_changes_the_puzzle():
    limits = load_profile("daily").plan(date(2027, 1, 3)).limits
    found = search(limits, b"seed")
    assert search(limits, b"seed", found.steps) == found
    with pytest.raises(SearchError):
        search(limits, b"seed", found.steps - 1)


@pytest.mark.parametrize(
    ("key", "held", "broken"),
    [
        ("width", 9, 8),
        ("min_area", 2, 3),
        ("max_area", 6, 5),
        ("largest_at_least", 6, 7),
        ("max_twos_percent", 31, 30),
        ("max_same_percent", 31, 30),
        ("symmetry", "none", "rotate180"),
        ("allowed", Limits.allowed, Limits.allowed[:3] + Limits.allowed[4:]),
        ("trial_depth", (2, 2), (0, 1)),
        ("trial_depth", (0, 2), (3, 4)),
        ("chain", (24, 24), (25, 30)),
        ("chain", (1, 24), (1, 23)),
    ],
)
def test_each_limit_is_held_to_the_last_unit(key, held, broken):
    puzzle = read_puzzle(boards.DEEP_TRIAL)
    grade, loose = solve(puzzle).grade, Limits(9, 9, 20)
    assert misses(replace(loose, **{key: held}), puzzle, grade, feel(puzzle)) == []
    assert len(misses(replace(loose, **{key: broken}), puzzle, grade, feel(puzzle))) == 1


def test_ones_and_required_techniques_are_held():
    puzzle = read_puzzle("1 1\n2 .")
    grade, loose = (
        solve(puzzle).grade,
        Limits(2, 2, 2, min_area=1, max_ones=2, required=("one_fit",)),
    )
    assert misses(loose, puzzle, grade, feel(puzzle)) == []
    tight = replace(loose, max_ones=1, required=("only_cover",))
    assert [miss.limit for miss in misses(tight, puzzle, grade, feel(puzzle))] == [
        "max_ones",
        "techniques.required",
    ]
