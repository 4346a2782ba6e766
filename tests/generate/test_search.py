"""The search finds a board inside any limits that can be met, and says why if it finds none."""

from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lotgen import feel, load_profile, read_puzzle
from lotgen.board.symmetry import has_symmetry
from lotgen.generate.search.outcome import SearchError
from lotgen.profile.contradictions import contradiction
from lotgen.profile.limits import Limits
from lotgen.profile.misses import misses
from lotgen.solve.ladder import solve
from tests.kit import boards
from tests.kit.boards import search
from tests.kit.command import write
from tests.kit.week import meets


@pytest.mark.parametrize(
    "limits",
    [
        Limits(2, 2, 4),
        Limits(2, 2, 1, min_area=1),
        Limits(3, 3, 2, min_area=1),
        Limits(2, 50, 6),
        Limits(7, 5, 8, symmetry="rotate180"),
        Limits(8, 8, 12, required=("trial",), shapes_percent=(30, 50), hidden_percent=(20, 40)),
        Limits(8, 8, 12, style="crafted", shapes_percent=(100, 100), hidden_percent=(0, 30)),
        Limits(7, 7, 9, symmetry="rotate90", hidden_percent=(20, 40)),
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
        Limits(50, 50, 16, required=("trial",)),
    ],
    ids=lambda limits: f"{limits.width}x{limits.height}",
)
def test_limits_combine_on_any_size(limits):
    meets(limits, search(limits, b"seed").puzzle)


@pytest.mark.parametrize(
    "limits",
    [
        Limits(7, 7, 8, symmetry="rotate90"),
        Limits(8, 8, 8, symmetry="diagonal", numbers=(2, 3, 5, 6, 8)),
    ],
)
def test_a_symmetry_needs_no_symmetric_answer(limits):
    meets(limits, search(limits, b"seed", 20_000).puzzle)


@pytest.mark.parametrize(
    "keys", [{"symmetry": "rotate180"}, {"symmetry": "mirror"}, {"style": "crafted"}]
)
def test_a_drawn_layout_reaches_the_narrow_limits_of_a_thursday(keys):
    limits = replace(load_profile("daily").plan(date(2027, 1, 7)).limits, **keys)
    meets(limits, search(limits, b"seed").puzzle)


def test_a_tiny_board_with_no_layout_runs_out_of_budget():
    with pytest.raises(SearchError, match="no way was found to cut"):
        search(Limits(3, 2, 6, numbers=(6,), symmetry="rotate180"), b"seed", 500)


def test_the_order_of_a_list_of_symmetries_chooses_nothing():
    one, other = ("rotate180", "mirror"), ("mirror", "rotate180")
    assert search(Limits(6, 6, 8, symmetry=one), b"") == search(
        Limits(6, 6, 8, symmetry=other), b""
    )


def test_a_list_of_symmetries_is_drawn_from():
    limits = Limits(8, 8, 10, symmetry=("mirror", "rotate90"))
    found = [
        [clue.cell for clue in search(limits, b"%d" % seed).puzzle.clues] for seed in range(12)
    ]
    assert {has_symmetry(cells, "mirror", 8, 8) for cells in found} == {True, False}


ANY_LIMITS = st.builds(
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


def test_a_search_gives_a_board_inside_its_limits_or_an_error():
    outcomes = Counter()

    @settings(max_examples=250)
    @given(ANY_LIMITS)
    def searched(limits):
        try:
            meets(limits, search(limits, b"seed", 1500).puzzle)
            outcomes["found"] += 1
        except SearchError:
            outcomes["refused" if contradiction(limits) else "gave up"] += 1

    searched()
    assert min(outcomes[each] for each in ("found", "refused", "gave up")) >= 10


@settings(max_examples=150)
@given(boards.solvable, st.randoms(use_true_random=True))
def test_limits_that_some_board_meets_are_never_refused(grid, random):
    puzzle = boards.puzzle(grid)
    assume(not puzzle.has_hidden and (solved := solve(puzzle)))
    felt, areas = feel(puzzle), sorted(set(puzzle.areas))
    exact = {
        "min_area": areas[0],
        "largest_at_least": areas[-1],
        "numbers": tuple(areas),
        "include": tuple(areas),
        "allowed": tuple(each for each in Limits.allowed if each in solved.grade.waves),
        "required": tuple(each for each in Limits.allowed if each in solved.grade.waves),
        "chain": (solved.grade.chain, solved.grade.chain),
        "effort": (felt.effort, felt.effort),
        "opening_at_least": felt.opening,
        "max_coast_percent": felt.coast_percent,
        "max_hint_steps": felt.hint_steps,
    }
    keys = {"min_area": 1} | {key: each for key, each in exact.items() if random.random() < 0.7}
    assert contradiction(Limits(puzzle.width, puzzle.height, areas[-1], **keys)) is None


def test_a_search_that_runs_dry_names_the_limit_and_the_range_reached():
    message = r"effort 2000-3000 was missed, the nearest was (\d+) \(reached: \d+-\1\)"
    with pytest.raises(SearchError, match=message):
        search(Limits(5, 5, 6, effort=(2000, 3000)), b"seed", 3000)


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
        f"series: s\nevery_day: {{size: 5, max_area: 6}}\ndays: {{mon: {{{keys}}}}}",
    )
    assert cause in lotgen("--profile p.yaml --dry-run", code=2).err


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (
            Limits(5, 5, 6, chain=(40, 50)),
            r"chain 40-50 was missed, the nearest was \d+ \(reached: \d+-\d+\)",
        ),
        (Limits(2, 2, 4, required=("trial",)), r"techniques.required \[trial\] was missed"),
        (
            Limits(6, 6, 4, min_area=3, max_common_percent=50),
            "max_common_percent 50 was missed, the nearest was 100",
        ),
    ],
)
def test_a_search_that_runs_dry_names_the_limit(limits, message):
    with pytest.raises(SearchError, match=f"in 500 steps: .*{message}"):
        search(limits, b"seed", 500)


def test_the_budget_never_changes_the_puzzle():
    limits = load_profile("daily").plan(date(2027, 1, 1)).limits
    found = search(limits, b"seed")
    assert search(limits, b"seed", found.steps) == found
    # Aims have an allowance of their own, so only a search without them runs out.
    firm = replace(limits, aims=None)
    found = search(firm, b"seed")
    assert search(firm, b"seed", found.steps) == found
    with pytest.raises(SearchError):
        search(firm, b"seed", found.steps - 1)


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
        ("max_common_percent", 92, 91),
        ("work", (0, 10**6), (0, 10)),
        ("shapes_percent", (0, 10), (1, 10)),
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
