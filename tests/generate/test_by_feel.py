"""Algorithm 2, and the profiles that it serves."""

from dataclasses import replace
from datetime import date
from functools import cache
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lotgen import load_profile
from lotgen.base.dates import between
from lotgen.board.symmetry import has_symmetry
from lotgen.generate.pipeline import make, prove
from lotgen.generate.search.outcome import SearchError
from lotgen.generate.seed import day_seed
from lotgen.profile.contradictions import contradiction
from lotgen.profile.limits import Limits
from lotgen.profile.plan import Plan
from tests.kit.boards import search
from tests.kit.command import write
from tests.kit.week import keeps_the_promises

# The promises to players: effort, the least opening, the most coast, the most hint steps.
FEEL = [
    (range(6, 15), 3, 50, 0),
    (range(24, 39), 2, 50, 0),
    (range(50, 76), 2, 40, 0),
    (range(105, 146), 2, 40, 2),
    (range(185, 246), 1, 40, 3),
    (range(350, 451), 1, 40, 4),
    (range(560, 801), 1, 40, 5),
]


@cache
def days(name, last):
    profile = load_profile(name)
    plans = {day: profile.plan(day) for day in between(date(2027, 1, 4), last)}
    return [make(plan, day_seed(profile.series, day, plan)) for day, plan in plans.items()]


def proved(limits, seed=b"seed", budget=None):
    """Proving holds the board to every limit, by code that the search does not share."""
    return prove(search(limits, seed, budget, 2).puzzle, Plan(limits, 2))


def test_every_day_of_daily_2_keeps_the_promises():
    half_a_year = days("daily", date(2027, 7, 4))
    for at, made in enumerate(half_a_year):
        efforts, opening, coast, steps = FEEL[at % 7]
        keeps_the_promises(at % 7, made.puzzle, made.solve)
        assert made.feel.effort in efforts
        assert made.feel.opening >= opening
        assert made.feel.coast_percent <= coast
        assert made.feel.hint_steps <= steps
    rects = [
        rect for made in half_a_year for rect in made.solve.solution if rect.width != rect.height
    ]
    assert mean(rect.width > rect.height for rect in rects) == pytest.approx(0.5, abs=0.05)
    for axis in (0, 1):
        places = [
            clue[axis] / (made.puzzle.width - 1)
            for made in half_a_year
            for clue in made.puzzle.clues
        ]
        assert mean(places) == pytest.approx(0.5, abs=0.02)


def test_daily_2_carries_on_an_archive_of_daily(lotgen):
    lotgen("--date 2090-01-02")
    assert (
        "1 day made, 1 already existed" in lotgen("--profile daily --date 2090-01-02 --days 2").out
    )
    assert "2 of 2" in lotgen("verify --rebuild").out


def test_crafted_rises_and_varies():
    weeks = days("crafted", date(2027, 2, 7))
    for start in range(0, len(weeks), 7):
        assert all(
            one.feel.effort < other.feel.effort for one, other in pairwise(weeks[start : start + 7])
        )
    assert {made.puzzle.size for made in weeks} == {"10x10"}
    assert min(made.feel.opening for made in weeks) >= 1
    assert len({len(made.puzzle.clues) for made in weeks}) >= 8
    assert min(len(set(made.puzzle.areas)) for made in weeks) <= 4
    for symmetry in ("rotate180", "rotate90", "mirror", "diagonal"):
        cells = ([clue.cell for clue in made.puzzle.clues] for made in weeks)
        assert 0 < mean(has_symmetry(each, symmetry, 10, 10) for each in cells) < 1


@pytest.mark.parametrize(
    "limits",
    [
        Limits(2, 2, 4),
        Limits(2, 2, 1, min_area=1),
        Limits(50, 2, 6, symmetry="mirror"),
        Limits(13, 4, 10, min_area=3, required=("shared_cells",)),
        Limits(8, 5, 9, min_area=1, max_ones=2, symmetry="rotate180"),
        Limits(9, 9, 12, symmetry="rotate90", effort=(100, 200), max_hint_steps=2),
        Limits(9, 9, 12, symmetry="diagonal", opening_at_least=4, max_coast_percent=30),
        Limits(8, 8, 12, numbers=(4, 6, 8, 12), include=(12,), required=("trial",)),
        Limits(10, 10, 30, include=(7, 25, 30)),
        Limits(7, 7, 9, style="crafted", symmetry="rotate90"),
        Limits(12, 8, 12, style="crafted", numbers=(2, 3, 4, 6), include=(3,)),
        Limits(30, 30, 16, symmetry="rotate180"),
        Limits(40, 40, 16, required=("trial",)),
    ],
    ids=lambda limits: f"{limits.width}x{limits.height}",
)
def test_limits_combine_on_any_size(limits):
    assert proved(limits).warning is None


@pytest.mark.parametrize(
    "limits",
    [
        Limits(7, 7, 8, symmetry="rotate90"),
        Limits(8, 8, 8, symmetry="diagonal", numbers=(2, 3, 5, 6, 8)),
    ],
)
def test_a_symmetry_needs_no_symmetric_answer(limits):
    assert proved(limits, budget=20_000).warning is None


@pytest.mark.parametrize(
    "keys", [{"symmetry": "rotate180"}, {"symmetry": "mirror"}, {"style": "crafted"}]
)
def test_a_drawn_layout_reaches_the_narrow_limits_of_a_thursday(keys):
    limits = replace(load_profile("daily").plan(date(2027, 1, 7)).limits, **keys)
    assert proved(limits).warning is None


def test_a_tiny_board_with_no_layout_runs_out_of_budget():
    with pytest.raises(SearchError, match="no way was found to cut"):
        search(Limits(3, 2, 6, numbers=(6,), symmetry="rotate180"), b"seed", 500, 2)


def test_the_order_of_a_list_of_symmetries_chooses_nothing():
    one, other = ("rotate180", "mirror"), ("mirror", "rotate180")
    assert proved(Limits(6, 6, 8, symmetry=one)) == proved(Limits(6, 6, 8, symmetry=other))


def test_a_list_of_symmetries_is_drawn_from():
    limits = Limits(8, 8, 10, symmetry=("mirror", "rotate90"))
    found = [
        [clue.cell for clue in proved(limits, b"%d" % seed).puzzle.clues] for seed in range(12)
    ]
    assert {has_symmetry(cells, "mirror", 8, 8) for cells in found} == {True, False}


@settings(max_examples=60)
@given(
    st.builds(
        Limits,
        width=st.integers(2, 7),
        height=st.integers(2, 7),
        max_area=st.integers(1, 14),
        min_area=st.integers(1, 4),
        largest_at_least=st.none() | st.integers(1, 9),
        symmetry=st.sampled_from(["none", "rotate180", "rotate90", "mirror", "diagonal"]),
        style=st.sampled_from(["scattered", "crafted"]),
        numbers=st.sampled_from([None, (2, 3), (4,), (3, 6, 9), (1, 5)]),
        include=st.sampled_from([None, (4,), (3, 6)]),
        effort=st.sampled_from([None, (0, 0), (0, 9), (20, 60)]),
        opening_at_least=st.none() | st.integers(0, 4),
        max_coast_percent=st.none() | st.integers(0, 100),
        max_hint_steps=st.none() | st.integers(0, 2),
        trial_depth=st.sampled_from([None, (0, 0), (1, 2)]),
    )
)
def test_a_search_gives_a_board_inside_its_limits_or_an_error(limits):
    refused = contradiction(limits)
    if not limits.areas():
        assert refused
        return
    try:
        if not (refused and {"symmetry", "include", "numbers"} & set(refused.keys)):
            proved(limits, budget=1500)
            assert not refused, "a board meets limits that were refused as contradictory"
    except SearchError:
        pass


def test_the_budget_never_changes_the_puzzle():
    limits = load_profile("daily").plan(date(2027, 1, 3)).limits
    found = search(limits, b"seed", None, 2)
    assert search(limits, b"seed", found.steps, 2) == found
    with pytest.raises(SearchError):
        search(limits, b"seed", found.steps - 1, 2)


def test_a_search_that_runs_dry_names_the_limit_and_the_range_reached():
    message = r"effort 2000-3000 was missed, the nearest was (\d+) \(reached: \d+-\1\)"
    with pytest.raises(SearchError, match=message):
        search(Limits(5, 5, 6, effort=(2000, 3000)), b"seed", 3000, 2)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("effort: 500, techniques: {allowed: [one_fit]}", "effort 500 is out of reach"),
        ("opening_at_least: 13", "opening_at_least 13 is too many"),
        ("max_coast_percent: 50, techniques: {allowed: [one_fit]}", "coasts from the start"),
        ("max_coast_percent: 2", "less than one number"),
        ("max_hint_steps: 0, techniques: {required: [trial]}", "puts a step into some hint"),
        ("numbers: [2, 4]", "no mix of numbers [2, 4]"),
        ("include: [8]", "asks for 8, which max_area 6 rules out"),
        ("size: 5x6, symmetry: rotate90", "needs a square board"),
    ],
)
def test_plain_contradictions_are_refused_without_a_search(lotgen, keys, cause):
    write(
        "p.yaml",
        f"series: s\nevery_day: {{algorithm: 2, size: 5, max_area: 6}}\ndays: {{mon: {{{keys}}}}}",
    )
    assert cause in lotgen("--profile p.yaml --dry-run", code=2).err


@pytest.mark.parametrize(
    "key", ["effort: [5, 9]", "symmetry: mirror", "style: crafted", "include: [4]"]
)
def test_a_limit_of_algorithm_2_on_a_day_of_algorithm_1_says_so(lotgen, key):
    write("p.yaml", f"extends: daily\ndays: {{monday: {{{key}}}}}")
    assert "add `algorithm: 2`" in lotgen("--profile p.yaml --dry-run", code=2).err
