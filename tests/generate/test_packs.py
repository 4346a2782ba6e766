"""Which puzzles a pack holds."""

import hashlib
import json
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import count

import pytest
from lotgen.generate.search.registry import ALGORITHMS

from lotgen import load_profile, make_day
from lotgen.base.dates import WEEKDAYS
from lotgen.board.puzzle import Puzzle
from lotgen.commands.output import Console
from lotgen.errors import InputError, LotgenError
from lotgen.files.body import puzzle_id
from lotgen.formats.writers import WRITERS
from lotgen.generate import packs
from lotgen.generate.pipeline import make
from lotgen.generate.salt import NO_SALT, Salt
from tests.kit.command import ROOT, write

GOLDEN = json.loads((ROOT / "tests/golden/packs.json").read_text())
# It has a few dozen boards, so they repeat often.
TINY = "series: s\nevery_day: {size: 3x3, max_area: 6}\n"
ROOMY = "series: s\nevery_day: {size: 7x6, max_area: 8}\n"


def profile(text):
    return load_profile(write("p.yaml", text))


def drawn(text, size, name="pack", salt=NO_SALT):
    recipe = packs.PackRecipe(profile(text), name, size, salt)
    return [each.made.puzzle for each in packs.draw_pack(recipe, 1, Console())]


def orientations(puzzle):
    found, grid = set(), puzzle.grid()
    for _ in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        found |= {grid, grid[::-1]}
    return frozenset(found)


@pytest.fixture
def few_dates(monkeypatch):
    monkeypatch.setattr(packs, "_COMPARED_DAYS", 10)
    return [date(2026, 1, 1) + timedelta(at) for at in range(10)]


@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: case["name"])
def test_a_name_gives_the_same_pack_for_good(case):
    puzzles = drawn(case["profile"], len(case["ids"]), case["name"], Salt.typed(case["salt"]))
    assert list(map(puzzle_id, puzzles)) == case["ids"]


def test_the_choice_is_the_documented_rule_done_one_search_at_a_time(few_dates):
    tiny = profile(TINY)
    days = [make_day(tiny, day) for day in few_dates]
    taken = {orientations(Puzzle.from_grid(grid_of(day))) for day in days}
    owed = Counter(WEEKDAYS[at % 7] for at in range(17))
    name, kept, repeats = hashlib.sha256(b"pack").hexdigest(), [], 0
    for turn in count(1):
        for weekday in +owed:
            seed = f"lotgen/pack/1/s/{name}/{weekday}/{turn}/".encode()
            made = make(tiny.usual_plan(weekday, date.min), seed)
            if orientations(made.puzzle) in taken:
                repeats += 1
            else:
                taken.add(orientations(made.puzzle))
                kept.append(made)
                owed[weekday] -= 1
        if not +owed:
            break
    assert repeats > 5
    kept.sort(key=lambda made: made.feel.effort)
    assert drawn(TINY, 17) == [made.puzzle for made in kept]


def grid_of(day):
    grid = [[0] * day["width"] for _ in range(day["height"])]
    for clue in day["clues"]:
        grid[clue["row"]][clue["col"]] = clue["area"]
    return grid


def test_name_series_and_salt_each_change_every_puzzle():
    others = [
        drawn(ROOMY, 7),
        drawn(ROOMY, 7, name="two"),
        drawn(ROOMY, 7, salt=Salt(b"secret")),
        drawn(ROOMY.replace("series: s", "series: t"), 7),
    ]
    assert len(set().union(*others)) == 28
    assert drawn(ROOMY + "title: Other\nlanguage: de\ntimezone: Asia/Tokyo", 7) == others[0]


def test_a_puzzle_that_is_pinned_to_a_date_leaves_the_pack_even_if_turned():
    before = drawn(ROOMY, 7)
    pin = WRITERS["tatham"](Puzzle.from_grid(before[3].grid()[::-1]))
    after = drawn(f"{ROOMY}dates: {{2090-01-01: {{puzzle: '{pin}'}}}}", 7)
    assert set(before) - set(after) == {before[3]}


def test_it_follows_the_latest_tuning_and_no_single_date():
    text = ROOMY + "from: {2090-01-01: {monday: {size: 8x5}}}\nyearly: {01-01: {size: 9}}"
    assert Counter(each.size for each in drawn(text, 8)) == {"8x5": 2, "7x6": 6}


def test_a_failed_search_is_not_skipped_as_a_larger_budget_would_then_change_the_pack(monkeypatch):
    first = ALGORITHMS[1]

    def search(limits, seed, budget, watch):
        return first.search(limits, seed, 1 if b"/tuesday/2/" in seed else budget, watch)

    monkeypatch.setitem(ALGORITHMS, 1, replace(first, search=search))
    hard = ROOMY.replace("}", ", chain: [6, 9]}")
    assert len(drawn(hard, 8)) == 8
    with pytest.raises(LotgenError, match="a tuesday puzzle cannot be made"):
        drawn(hard, 9)


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        ("series: s\nevery_day: {size: 3x2, max_area: 4}", 1, "too few distinct boards: monday"),
        ("extends: rectangle-division", 1, "monday has only its pinned puzzle"),
        ("extends: giant", 223, "limit is 200,000: make several packs of up to 222"),
    ],
)
def test_a_profile_that_cannot_fill_it_is_refused(monkeypatch, text, size, cause):
    monkeypatch.setattr(packs, "_COMPARED_DAYS", 200)
    with pytest.raises(InputError, match=cause):
        drawn(text, size)
