"""Which puzzles a pack holds."""

import hashlib
from collections import Counter
from datetime import date, timedelta
from itertools import count

import pytest

from lotgen import load_profile
from lotgen.base.dates import WEEKDAYS
from lotgen.board.puzzle import Puzzle
from lotgen.commands.output import Console
from lotgen.errors import DayError, InputError, LotgenError
from lotgen.formats.writers import WRITERS
from lotgen.generate import date_boards, packs
from lotgen.generate.pipeline import choose, make
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import NO_SALT, Salt
from tests.kit.command import write

# It has a few dozen boards, so they repeat often.
TINY = "series: s\nevery_day: {size: 3x3, max_area: 6}\n"
ROOMY = "series: s\nevery_day: {size: 7x6, level: 1, style: scattered}\n"


def profile(text):
    return load_profile(write("p.yaml", text))


def made(text, size, name="pack", salt=NO_SALT, **options):
    return packs.draw_pack(
        packs.PackRecipe(profile(text), name, size, salt, **options), 1, Console()
    )


def drawn(*arguments, **options):
    return [each.puzzle for each in made(*arguments, **options)]


def orientations(puzzle):
    found, grid = set(), puzzle.grid()
    for _ in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        found |= {grid, grid[::-1]}
    return frozenset(found)


def test_the_choice_is_the_documented_rule_done_one_search_at_a_time(monkeypatch):
    monkeypatch.setattr(date_boards, "MOST_DAYS", 10)
    tiny = profile(TINY)
    days = [recipe_of(tiny, date(2027, 1, 1) + timedelta(at), NO_SALT) for at in range(10)]
    taken = {orientations(choose(day.plan, day.seed).puzzle) for day in days}
    owed = Counter(WEEKDAYS[at % 7] for at in range(14))
    name, kept, repeats = hashlib.sha256(b"pack").hexdigest(), [], 0
    for turn in count(1):
        for weekday in +owed:
            seed = f"lotgen/pack/s/{name}/{weekday}/{turn}/".encode()
            found = make(tiny.usual_plan(weekday, date.min), seed)
            if orientations(found.puzzle) in taken:
                repeats += 1
            else:
                taken.add(orientations(found.puzzle))
                kept.append(found)
                owed[weekday] -= 1
        if not +owed:
            break
    assert repeats
    kept.sort(key=lambda each: (each.level, each.feel.work))
    assert drawn(TINY, 14) == [each.puzzle for each in kept]


@pytest.mark.parametrize(("size", "goes_on"), [("3x3", True), ("6x6", False)])
def test_more_dates_are_searched_once_two_are_alike(monkeypatch, capsys, size, goes_on):
    searched, real = [], date_boards._searched

    def at_one_step_each(recipe):
        searched.append(recipe.date)
        return real(recipe)[0], 1

    monkeypatch.setattr(date_boards, "_searched", at_one_step_each)
    monkeypatch.setattr(date_boards, "STEPS", 29)
    monkeypatch.setattr(date_boards, "STEPS_IF_FEW", 39)
    own = profile(TINY.replace("3x3", size) + "start: 2030-01-01\ndates: {2090-01-01: {note: A}}")
    limits = own.plan(date(2030, 1, 1)).limits
    date_boards.boards_of_dates(own, NO_SALT, [limits], 1, Console())
    assert searched[:2] == [date(2090, 1, 1), date(2030, 1, 1)]
    assert len(searched) == (40 if goes_on else 30)
    assert ("after 2030-02-08 may share" in capsys.readouterr().err) == goes_on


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


def test_a_level_takes_the_size_of_the_weekday_that_is_nearest_to_it():
    text = ROOMY + "days: {friday: {size: 8x5, level: 3}}"
    found = [(each.level, each.puzzle.size) for each in made(text, 3, levels=(1, 3))]
    assert found == [(1, "7x6"), (2, "7x6"), (3, "8x5")]


def test_a_skip_replaces_its_puzzle_and_leaves_the_others_at_their_numbers():
    skips = [(), (2,), (2, 6), (2, 6, 2)]
    versions = [drawn(ROOMY, 6, levels=(1, 2), skip=skip) for skip in skips]
    for before, after, skip in zip(versions, versions[1:], skips[1:], strict=False):
        assert [at + 1 for at in range(6) if before[at] != after[at]] == [skip[-1]]
    assert len(set().union(*versions)) == 9


def test_a_skip_that_cannot_keep_the_order_says_so(monkeypatch, capsys):
    before = drawn(ROOMY, 21)
    monkeypatch.setattr(packs, "REPLACEMENT_TRIES", -8)  # With three to a share, that leaves one.
    after = made(ROOMY, 21, skip=(1, 10, 21))
    assert set(before) - {each.puzzle for each in after} == {before[0], before[9], before[20]}
    assert [each.feel.work for each in after] == sorted(each.feel.work for each in after)
    assert "have moved" in capsys.readouterr().err


def test_a_failed_search_is_not_passed_over_as_a_larger_budget_would_change_the_pack(monkeypatch):
    def failing_once(plan, seed):
        if b"/tuesday/2/" in seed:
            raise DayError("out of steps")
        return make(plan, seed)

    monkeypatch.setattr(packs, "make", failing_once)
    assert len(drawn(ROOMY, 8)) == 8
    with pytest.raises(LotgenError, match="a tuesday puzzle cannot be made"):
        drawn(ROOMY, 9)


@pytest.mark.parametrize(
    ("text", "size", "skip", "cause"),
    [
        (
            "series: s\nevery_day: {size: 3x2, max_area: 4}",
            1,
            (),
            "too few distinct boards: monday",
        ),
        ("extends: rectangle-division", 1, (), "monday has only its pinned puzzle"),
        (ROOMY.replace("7x6", "30"), 223, (), "limit is 200,000: make several packs of up to 222"),
        (ROOMY, 3, (4,), "no puzzle 4 to skip"),
    ],
)
def test_what_cannot_be_filled_is_refused(monkeypatch, text, size, skip, cause):
    monkeypatch.setattr(date_boards, "MOST_DAYS", 200)
    with pytest.raises(InputError, match=cause):
        drawn(text, size, skip=skip)
