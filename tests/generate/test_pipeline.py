import doctest
from dataclasses import replace
from datetime import date, datetime

import pytest

import lotgen
from lotgen import read_puzzle
from lotgen.errors import AuditError, DayError
from lotgen.generate import pipeline
from lotgen.generate.recipe import day_seed
from lotgen.generate.salt import Salt
from lotgen.generate.search.outcome import Found
from lotgen.profile.limits import Limits
from lotgen.profile.plan import Plan
from lotgen.solve.count import Count
from tests.kit import boards

DAY, PLAN = date(2027, 1, 1), Plan(Limits(7, 7, 9))


def test_each_part_of_the_seed_changes_the_puzzle():
    seeds = [
        day_seed("test", DAY, PLAN),
        day_seed("other", DAY, PLAN),
        day_seed("test", date(2027, 1, 8), PLAN),
        day_seed("test", DAY, PLAN, Salt(b"secret")),
        day_seed("test", DAY, replace(PLAN, reroll=1)),
    ]
    assert len({pipeline.make(PLAN, seed).puzzle for seed in seeds}) == len(seeds)
    assert "secret" not in repr(Salt(b"secret"))


@pytest.mark.parametrize("status", ["multiple", "none", "undecided", "unique"])
def test_a_count_that_disagrees_with_the_ladder_stops_the_run(status, monkeypatch):
    right = pipeline.make(PLAN, b"seed").solve.solution
    solution = right[::-1] if status == "unique" else right
    monkeypatch.setattr(pipeline, "count", lambda _: Count(status, (solution,)))
    with pytest.raises(AuditError, match="CP-SAT"):
        pipeline.make(PLAN, b"seed")


@pytest.mark.parametrize(
    ("text", "cause"), [(boards.AMBIGUOUS, "does not finish"), (boards.WORKED, "outside")]
)
def test_the_search_is_not_taken_on_trust(text, cause, monkeypatch):
    monkeypatch.setattr(pipeline, "search", lambda *_: Found(read_puzzle(text), 1, 1))
    with pytest.raises(AuditError, match=cause):
        pipeline.make(PLAN, b"seed")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (boards.AMBIGUOUS, "is ambiguous"),
        (boards.NEEDS_GUESSING, "needs guessing"),
        ("3x3:a2a3d3", "no solution, as the numbers sum to 8"),
    ],
)
def test_an_unfit_pin_is_refused(text, cause):
    with pytest.raises(DayError, match=cause):
        pipeline.make(Plan(None, puzzle=read_puzzle(text)), b"seed")


def test_the_library_does_what_it_says():
    outcome = doctest.testmod(lotgen)
    assert (outcome.failed, outcome.attempted) == (0, 5)
    daily = lotgen.load_profile()
    assert lotgen.make_day(daily, datetime(2027, 1, 4, 9)) == lotgen.make_day(
        daily, date(2027, 1, 4)
    )
